"""Judging a recorded game, move by move."""
