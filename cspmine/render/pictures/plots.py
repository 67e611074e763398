"""Charts of studies, drawn by matplotlib without pyplot, so that no window opens and no global state changes."""

import os
from collections.abc import Mapping
from pathlib import Path
from typing import Any, NamedTuple

from cspmine.base.errors import InputError
from cspmine.base.extras import import_extra
from cspmine.base.files import atomic_writer
from cspmine.render.terminal.study_table import describe
from cspmine.studies.rates import Rate
from cspmine.studies.results import BoardResult, Study

_TITLES = {
    "no_guess_rate": "Cleared with no guess",
    "mines_found_share": "Mines found before the first guess",
    "win_rate": "Won",
}
_COLOURS = ["#0072b2", "#e69f00", "#009e73", "#cc79a7", "#d55e00", "#56b4e9", "#555555"]  # after Okabe and Ito
_MARKERS = "os^Dv"
_UNDATED = {"png": {}, "svg": {"Date": None}, "pdf": {"CreationDate": None}}
_FEWEST_IN_A_SWEEP = 3
_MOST_LABELLED_BARS = 9

Series = dict[str, list[BoardResult]]


class _Point(NamedTuple):
    board: str
    density: float
    rate: Rate


def plot_study(study: Study | Mapping[str, Study], path: str | os.PathLike[str] | None = None) -> Any:
    """Chart a study, or several by name, with 95% intervals: curves against density for a sweep, or else bars.

    Returns the matplotlib figure, after saving it to `path` (.png, .svg or .pdf) if that is given.
    """
    studies = {"": study} if isinstance(study, Study) else dict(study)
    if not studies:
        raise InputError("there is no study to plot")
    series = _by_policy(studies)
    by_size = _by_size(series)
    is_sweep = max(map(len, by_size.values())) >= _FEWEST_IN_A_SWEEP
    guesses = any(results[0].policy != "none" for results in series.values())
    figures = [name for name in _TITLES if guesses or name != "win_rate"]

    figure = import_extra("matplotlib.figure", "plot").Figure((4.6 * len(figures), 4.6), layout="constrained")
    for axes, name in zip(figure.subplots(1, len(figures)), figures, strict=True):
        (_draw_curves if is_sweep else _draw_bars)(axes, _points(by_size if is_sweep else series, name))
        _style(axes, _TITLES[name])
    handles, labels = figure.axes[0].get_legend_handles_labels()
    if is_sweep or len(labels) > 1:
        legend = figure.legend(handles, labels, loc="outside lower center", ncols=min(len(labels), 6), frameon=False)
        for text in legend.get_texts():
            text.set_parse_math(False)
    shared = [lines[0] for lines in zip(*map(describe, studies.values()), strict=True) if len(set(lines)) == 1]
    figure.suptitle(". ".join([*shared, "95% intervals."]), fontsize=10, parse_math=False)
    if path is not None:
        _save(figure, Path(path))
    return figure


def _by_policy(studies: Mapping[str, Study]) -> Series:
    series = {}
    for name, study in studies.items():
        rivals = [result.against for result in study if result.against is not None]
        for results in filter(None, (list(study), rivals)):
            series[f"{name} {results[0].policy if rivals else ''}".strip()] = results
    return series


def _by_size(series: Series) -> Series:
    curves: Series = {}
    for name, results in series.items():
        for result in results:
            curves.setdefault(f"{result.grid.width}x{result.grid.height} {name}".strip(), []).append(result)
    return curves


def _points(series: Series, name: str) -> dict[str, list[_Point]]:
    """The rate called `name` in percent, wherever it has a value."""
    return {
        label: [
            _Point(result.board, 100 * result.density, Rate(*(100 * number for number in rate)))
            for result in results
            if (rate := getattr(result, name)) is not None
        ]
        for label, results in series.items()
    }


def _draw_curves(axes: Any, curves: dict[str, list[_Point]]) -> None:
    for number, (label, points) in enumerate(curves.items()):
        points = sorted(points, key=lambda point: point.density)
        densities = [point.density for point in points]
        values, lows, highs = ([point.rate[part] for point in points] for part in range(3))
        colour, marker = _COLOURS[number % len(_COLOURS)], _MARKERS[number % len(_MARKERS)]
        axes.plot(densities, values, color=colour, marker=marker, markersize=4, label=label, clip_on=False)
        axes.fill_between(densities, lows, highs, color=colour, alpha=0.2, linewidth=0)
    axes.set_xlabel("Mine density (%)")


def _draw_bars(axes: Any, groups: dict[str, list[_Point]]) -> None:
    boards = list(dict.fromkeys(point.board for points in groups.values() for point in points))
    width = 0.8 / len(groups)
    for number, (label, points) in enumerate(groups.items()):
        places = [boards.index(point.board) + (number + 0.5) * width - 0.4 for point in points]
        rates = [point.rate for point in points]
        errors = [[rate.value - rate.low for rate in rates], [rate.high - rate.value for rate in rates]]
        colour = _COLOURS[number % len(_COLOURS)]
        bars = axes.bar(places, [rate.value for rate in rates], width, yerr=errors, color=colour, label=label)
        if rates and len(boards) * len(groups) <= _MOST_LABELLED_BARS:
            axes.bar_label(bars, fmt="%.1f", fontsize=8, padding=2)
    axes.set_xticks(range(len(boards)), boards, rotation=60 if len(boards) > 4 else 0)
    axes.set_xlim(-0.7, len(boards) - 0.3)


def _style(axes: Any, title: str) -> None:
    axes.set_title(title, fontsize=11, pad=14)
    axes.set_ylim(0, 100)
    axes.yaxis.set_major_formatter("{x:.0f}%")
    axes.spines[["top", "right"]].set_visible(False)
    axes.grid(axis="y", alpha=0.3)
    axes.set_axisbelow(True)


def _save(figure: Any, path: Path) -> None:
    kind = path.suffix.lower().removeprefix(".")
    if kind not in _UNDATED:
        raise InputError(f"cannot tell a chart's format from the name {path}: end it in .png, .svg or .pdf")
    # With no date and no random ids, the same study gives the same file.
    with import_extra("matplotlib", "plot").rc_context({"svg.hashsalt": "cspmine"}), atomic_writer(path) as stream:
        figure.savefig(stream, format=kind, dpi=130, metadata=_UNDATED[kind])
