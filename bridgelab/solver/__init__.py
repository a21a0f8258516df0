"""The double-dummy solver. `docs/solver.md` explains the search."""
