"""Chances in floating point."""
