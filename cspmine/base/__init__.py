"""What any part may need, with nothing of Minesweeper in it: errors, budgets, randomness, files and workers."""
