"""The marks that go in a cell. They are shapes, not characters, so that they need no font."""

from typing import NamedTuple

from cspmine.render.pictures.drawing import Circle, Line, Point, Polygon, Shape, Text

INK = "#1a1a1a"
FLAG_RED = "#c8321e"
CLUE_COLOURS = ("#a0a0a0", "#1552c4", "#1e7a2e", "#c62828", "#2a1a85", "#7b1f1f", "#00727a", INK, "#5f5f5f")

_CAP_HEIGHT = 0.71  # of the font size


class Square(NamedTuple):
    """The top left corner and side of the room for a cell's mark. If the cell is no square, it has an `outline`."""

    x: float
    y: float
    side: float
    outline: tuple[Point, ...] = ()

    def at(self, across: float, down: float) -> Point:
        """The point at these shares of the side."""
        return self.x + across * self.side, self.y + down * self.side


def caption(square: Square, text: str, share: float, colour: str = INK, *, bold: bool = False) -> list[Shape]:
    """Centred text whose size is `share` of the side."""
    x, y = square.at(0.5, 0.5 + share * _CAP_HEIGHT / 2)
    return [Text(x, y, text, share * square.side, colour, "middle", bold)]


def clue(square: Square, number: int, colour: str | None = None) -> list[Shape]:
    """A number, in its customary colour unless another is given."""
    return caption(square, str(number), 0.6, colour or CLUE_COLOURS[number], bold=number > 0)


def token(square: Square, text: str, colour: str = INK, bold: bool = True) -> list[Shape]:
    """A clue of any length. The tag of its rule goes below it."""
    tag, _, value = text.rpartition(":")
    shapes = caption(square, value, min(0.56, 1.5 / (len(value) + 0.5 - value.count(".") / 2)), colour, bold=bold)
    return (
        [*shapes, Text(*square.at(0.5, 0.95), tag, square.side * 0.24, colour, "middle")]
        if tag not in ("", "blue")
        else shapes
    )


def mine(square: Square, colour: str = INK) -> list[Shape]:
    spikes = ((0.32, 0.0), (0.0, 0.32), (0.22, 0.22), (0.22, -0.22))
    return [
        *(
            Line((square.at(0.5 - dx, 0.5 - dy), square.at(0.5 + dx, 0.5 + dy)), colour, square.side * 0.06)
            for dx, dy in spikes
        ),
        Circle(*square.at(0.5, 0.5), square.side * 0.21, colour),
    ]


def flag(square: Square) -> list[Shape]:
    return [
        Polygon((square.at(0.58, 0.18), square.at(0.22, 0.37), square.at(0.58, 0.56)), FLAG_RED),
        Line((square.at(0.58, 0.18), square.at(0.58, 0.78)), INK, square.side * 0.06),
        Line((square.at(0.34, 0.78), square.at(0.78, 0.78)), INK, square.side * 0.08),
    ]


def tick(square: Square, colour: str = INK) -> list[Shape]:
    return [Line((square.at(0.26, 0.52), square.at(0.44, 0.7), square.at(0.75, 0.3)), colour, square.side * 0.11)]
