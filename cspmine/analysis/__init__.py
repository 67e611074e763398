"""What is true of a position: forced cells, chances, contents and conflicts."""
