"""What the tricks are worth: scores, par, and comparisons of contracts and leads."""
