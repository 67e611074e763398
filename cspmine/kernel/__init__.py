"""Compiled loops for bulk work. Importing any module here but `parts` and `cache` loads Numba."""
