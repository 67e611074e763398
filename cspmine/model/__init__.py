"""Labelled cardinality constraints over named booleans."""
