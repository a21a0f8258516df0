"""Scripts: what they produce, and the languages, flags and cell magics that run them."""
