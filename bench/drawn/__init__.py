"""Boards drawn in invented skins, for fitting, measuring and testing the screenshot reader."""
