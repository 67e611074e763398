"""Positions from real play on which to practise, or to test an agent."""
