"""Other programs' files and links."""
