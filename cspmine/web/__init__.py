"""The board editor: a thin front with no logic of its own."""
