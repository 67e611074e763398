"""Pictures of positions, analyses and explanations, as SVG or PNG files."""

import os
from pathlib import Path

from cspmine.analysis.analyze import Analysis
from cspmine.base.budget import UNTIMED, Budget, Meter, Watch
from cspmine.base.errors import InputError
from cspmine.base.files import require_writable, write_atomically
from cspmine.board.board import Board
from cspmine.board.position import Position, require_position
from cspmine.formats.screenshots.screenshot import Screenshot
from cspmine.reasoning.explain import Explanation
from cspmine.render.pictures.composing import compose
from cspmine.render.pictures.scenes import Scene, analysis_scene, explanation_scene, position_scene
from cspmine.render.pictures.svg import to_svg


def save_image(
    subject: Position | Board | Analysis | Explanation,
    path: str | os.PathLike[str],
    *,
    over: Screenshot | None = None,
    budget: Budget = UNTIMED,
    watch: Watch | None = None,
) -> None:
    """Draw the board with its forced cells, chances, steps or conflict. The suffix, .svg or .png, is the format.

    A `Board` is drawn as it opens. With `over`, the marks go on the screenshot that the position was read from.
    """
    check_image_path(path)
    meter = Meter(budget, watch)
    scene, as_svg = _scene(subject), Path(path).suffix.lower() == ".svg"
    if over is not None:
        from cspmine.render.pictures.overlay import answer_over

        write_atomically(path, answer_over(over, scene, as_svg, meter))
        return
    drawing = compose(scene, meter)
    if as_svg:
        write_atomically(path, to_svg(drawing, meter=meter))
        return
    from cspmine.render.pictures.png import to_png  # Pillow is slow to import

    write_atomically(path, to_png(drawing, meter))


def check_image_path(path: str | os.PathLike[str]) -> None:
    """Refuse a path that no picture can be saved to, before any work is spent on one."""
    target = Path(path)
    if target.suffix.lower() not in (".svg", ".png"):
        raise InputError(f"cannot write {target}: a picture's name must end in .svg or .png")
    require_writable(target)


def _scene(subject: object) -> Scene:
    if isinstance(subject, Board):
        return position_scene(subject.opening())
    if isinstance(subject, Position):
        return position_scene(subject)
    if isinstance(subject, Analysis | Explanation):
        require_position(subject.position)
    if isinstance(subject, Analysis):
        return analysis_scene(subject)
    if isinstance(subject, Explanation):
        return explanation_scene(subject)
    raise InputError(
        f"only a Position, a Board, an Analysis or an Explanation can be drawn, not {type(subject).__name__}"
    )
