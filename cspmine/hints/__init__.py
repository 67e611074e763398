"""Hints: the move to play, and the reason in a player's words."""

HINT_EFFORT = 10
"""The usual effort of a guess."""
