"""The value types that every layer shares, with errors, budgets and the random source."""
