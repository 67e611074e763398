"""Grids, positions, boards and games."""
