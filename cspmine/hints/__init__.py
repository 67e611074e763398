"""Hints: the move to play, and the reason in a player's words."""

HINT_EFFORT = 10
"""The usual effort of a guess, which wins the most of those that `bench.effort` compares."""
