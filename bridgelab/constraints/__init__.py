"""Expressions about the hands of a deal, and their evaluation."""
