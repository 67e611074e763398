"""Tables of plain text."""


def aligned(rows: list[list[str]]) -> list[str]:
    """A line for each row, with the first column set to the left and the others to the right."""
    first, *widths = (max(map(len, column)) for column in zip(*rows, strict=True))
    return ["  ".join([row[0].ljust(first), *map(str.rjust, row[1:], widths)]).rstrip() for row in rows]
