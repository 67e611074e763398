"""What a position implies: forced cells, chances, contents, conflicts and explanations."""
