"""Scoring an event: each result against the others on its board, and the ranking."""
