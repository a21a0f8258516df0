"""Scripts in the language of Hans van Staveren's `dealer`."""
