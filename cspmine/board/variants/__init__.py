"""The rules of other games, each a plain function of the mines on a few cells."""
