"""Positions from real play on which to practise a pattern."""
