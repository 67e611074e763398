"""A Minesweeper analysis engine. The names listed here are the public library."""

__version__ = "0.1.0"
