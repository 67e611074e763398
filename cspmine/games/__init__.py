"""Games to play, in which the board can be dealt or redrawn as play goes on."""
