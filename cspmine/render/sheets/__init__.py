"""Exercises and their keys, on paper."""
