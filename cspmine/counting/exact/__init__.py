"""Exact counts, by joining tables of the ways to fill each box."""

from cspmine.counting.exact.count import ExactCount

__all__ = ["ExactCount"]  # stored pickles know it by this path
