"""Advice, generation, verification, studies and labels."""
