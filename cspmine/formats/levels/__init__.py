"""The levels of other games, and positions typed under other rules."""
