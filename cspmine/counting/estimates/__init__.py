"""Estimates, for components that are too wide to count."""
