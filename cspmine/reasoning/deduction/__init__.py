"""Finding the easiest steps. Nothing here has words."""
