"""The rules of the game: what a shown clue says of the cells around it."""
