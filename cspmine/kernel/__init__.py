"""Compiled loops for bulk work. Importing any module here loads Numba."""
