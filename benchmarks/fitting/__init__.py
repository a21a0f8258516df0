"""Fit the weights of the solver's move order."""
