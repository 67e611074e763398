"""Exact counts and estimates of a model's solutions."""
