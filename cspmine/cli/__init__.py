"""The command line: a thin front with no logic of its own."""
