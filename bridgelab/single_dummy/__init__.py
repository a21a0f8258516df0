"""Play without sight of the hidden hands: suit combinations, lines, and playing deals out."""
