"""The search, as Numba compiles it. Nothing here knows of tables or threads."""
