"""What the `_repr_svg_` hooks return."""

from __future__ import annotations

from typing import TYPE_CHECKING

from cspmine.render.pictures.composing import compose
from cspmine.render.pictures.scenes import analysis_scene, explanation_scene, position_scene
from cspmine.render.pictures.svg import to_svg

if TYPE_CHECKING:
    from cspmine.analysis.analyze import Analysis
    from cspmine.board.position import Position
    from cspmine.reasoning.explain import Explanation


def position_svg(position: Position) -> str:
    return to_svg(compose(position_scene(position)))


def analysis_svg(analysis: Analysis) -> str:
    return to_svg(compose(analysis_scene(analysis)))


def explanation_svg(explanation: Explanation) -> str:
    return to_svg(compose(explanation_scene(explanation)))
