"""Boards and charts as SVG and PNG."""
