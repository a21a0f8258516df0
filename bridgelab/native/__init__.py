"""Everything that depends on Numba's private parts: options, intrinsics and the compile cache."""
