"""Self-play studies: their settings, the games, the totals, and the folder that keeps them."""
