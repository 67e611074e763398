"""Laying mines, and searching for boards and puzzles that need no guess."""
