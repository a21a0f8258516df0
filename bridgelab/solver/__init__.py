"""The double-dummy solver. `docs/search.md` explains the search."""
