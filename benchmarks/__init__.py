"""Measurements beside other programs. Run them from the project's root with `python -m`."""
