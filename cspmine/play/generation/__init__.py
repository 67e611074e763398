"""Dealing no-guess boards and puzzles. `cspmine.play.generate` is the way in."""
