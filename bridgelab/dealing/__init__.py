"""Dealing: every deal that fits is equally likely."""
