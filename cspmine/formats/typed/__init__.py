"""Grids that people type or print."""
