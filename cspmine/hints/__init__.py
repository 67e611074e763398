"""Hints: the move to play, and the reason in a player's words."""
