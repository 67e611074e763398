"""Labelled constraints over named booleans, and the problem that every analysis takes."""
