"""A request in, a record out: what the command line, `serve` and the page share."""
