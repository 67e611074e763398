"""Thin adapters for CP-SAT and PySAT, and export to other people's solvers."""
