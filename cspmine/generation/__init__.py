"""Dealing and verifying no-guess boards and puzzles."""
