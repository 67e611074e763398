"""Reading a board from a picture of it."""
