"""Text and files, to and from positions and boards."""
