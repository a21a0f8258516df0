"""Files of deals."""
