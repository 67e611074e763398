"""Reviews as one page to share. It runs no script, fetches nothing, and names neither the player nor their files."""

import math
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from html import escape
from importlib.resources import files

from cspmine.base.budget import Budget, Meter
from cspmine.reasoning.wording.passages import passages
from cspmine.render.pictures.composing import compose
from cspmine.render.pictures.scenes import Panel, Scene
from cspmine.render.pictures.svg import to_svg
from cspmine.render.titles import board_name, game_words
from cspmine.reviews.habits import drill_line, habit_lines
from cspmine.reviews.moves import LABELS, ReviewedMove
from cspmine.reviews.review import Review

_MOST_CELLS_DRAWN = 25_000  # about 4 MB of pictures
_AROUND = 4  # rows and columns drawn around the cells in question
_FIGURES = {
    "bbbv": ("3BV", "{}"),
    "bbbv_solved": ("Solved 3BV", "{}"),
    "bbbv_per_second": ("3BV/s", "{:.2f}"),
    "estimated_seconds": ("Estimated time", "{:.2f} s"),
    "clicks": ("Clicks", "{}"),
    "efficiency": ("Efficiency", "{:.0%}"),
    "correctness": ("Correctness", "{:.0%}"),
    "throughput": ("Throughput", "{:.2f}"),
    "zini": ("ZiNi", "{}"),
    "openings": ("Openings", "{}"),
    "islands": ("Islands", "{}"),
    "path": ("Path", "{:.0f} px"),
    "rqp": ("RQP", "{:.2f}"),
    "ios": ("IOS", "{:.2f}"),
    "stnb": ("STNB", "{:.1f}"),
}


def review_page(reviews: Sequence[Review], every_move: bool, budget: Budget, numbers: Sequence[int | None] = ()) -> str:
    """The time limit is for all the pictures together. Those that come after it show no chances.

    The games keep the `numbers` that their file gives them, if those tell them all apart.
    """
    labels = numbers if len(set(numbers) - {None}) == len(reviews) else range(1, len(reviews) + 1)
    drawn, meter = _moves_to_draw(reviews), Meter(budget)
    several = len(reviews) > 1
    title = f"A review of {len(reviews)} Minesweeper games" if several else "A review of a Minesweeper game"
    body = []
    if several:
        first, *rest = habit_lines(reviews)
        links = (
            f'<li value="{labels[n - 1]}"><a href="#game-{n}">{escape(review.headline)}</a></li>'
            for n, review in enumerate(reviews, 1)
        )
        body += [f"<h1>{escape(first)}</h1>", *_paragraphs(rest), "<ol>", *links, "</ol>"]
    for game, review in enumerate(reviews, 1):
        name = f"Game {labels[game - 1]}: " * several
        body += _game(review, game, name, every_move, {n for at, n in drawn if at == game}, meter)
    style = files("cspmine.render").joinpath("review_page.css").read_text(encoding="utf-8")
    return "\n".join(
        [
            '<!doctype html>\n<html lang="en">\n<head>\n<meta charset="utf-8">',
            '<meta name="viewport" content="width=device-width, initial-scale=1">',
            f'<title>{title}</title>\n<link rel="icon" href="data:,">\n<style>\n{style}</style>\n</head>\n<body><main>',
            *body,
            "<footer>Reviewed by cspmine. Each move is judged on what the player could see, with their flags ignored."
            " Rows and columns count from 1.</footer>\n</main></body>\n</html>\n",
        ]
    )


def _moves_to_draw(reviews: Sequence[Review]) -> set[tuple[int, int]]:
    """The game and number of each move that gets a picture: the turning moves, then mistakes, then other guesses."""
    ranked = sorted(
        (move.number != review.turning_move, not move.is_mistake, -(move.risk or 0), game, move.number)
        for game, review in enumerate(reviews, 1)
        for move in review.moves
        if move.matters
    )
    drawn, room = set(), _MOST_CELLS_DRAWN
    for *_, game, number in ranked:
        if room > 0:
            drawn.add((game, number))
            review = reviews[game - 1]
            position = review.position()
            window = review.moves[number - 1].window(position.grid, _AROUND)
            room -= math.prod(map(len, window)) if position.is_classic else len(position.grid.indices)
    return drawn


def _game(review: Review, game: int, name: str, every_move: bool, drawn: set[int], meter: Meter) -> Iterator[str]:
    heading = "h2" if name else "h1"
    yield f'<section id="game-{game}"><p class="board">{name}{escape(board_name(review.position()))}</p>'
    yield f"<{heading}>{escape(review.headline)}</{heading}>"
    yield from _paragraphs(
        [game_words(review.position(), with_groups=True), *review.summary, "" if name else drill_line([review])]
    )
    yield from (f'<p class="note">{escape(note)}</p>' for note in review.notes)
    yield from _timeline(review, game)
    yield "<details><summary>All statistics</summary><dl>"
    for key, (figure, form) in _FIGURES.items():
        if review.statistics[key] is not None:
            yield f"<div><dt>{figure}</dt><dd>{form.format(review.statistics[key])}</dd></div>"
    yield "</dl></details>"
    for move in review.moves:
        if every_move or move.matters:
            time = "" if move.seconds is None else f", {move.seconds:.2f} s"
            yield f'<article id="move-{game}-{move.number}" class="{move.verdict}">'
            yield f"<h3>Move {move.number}{time}</h3>"
            yield from _paragraphs([move.text])
            if move.number in drawn:
                yield f"<details{' open' * (move.number == review.turning_move)}><summary>The position</summary>"
                yield f'<div class="picture" tabindex="0">{_picture(review, move, meter)}</div></details>'
            if move.steps:
                yield from ("<ol>", *(f"<li>{escape(told.text)}</li>" for told in passages(move.steps)), "</ol>")
            yield "</article>"
    yield "</section>"


def _timeline(review: Review, game: int) -> Iterator[str]:
    """A bar for each move. Height tells the verdicts apart, as well as colour."""
    yield '<nav class="timeline" aria-label="Moves">'
    for move in review.moves:
        name = f"Move {move.number}: {move.label.lower()}"
        link = f'<a class="{move.verdict}" href="#move-{game}-{move.number}" title="{name}" aria-label="{name}"></a>'
        yield link if move.matters else "<i></i>"
    yield '</nav><p class="key">'
    verdicts = {move.verdict for move in review.moves} - {"first"}
    yield from (f'<span class="{verdict}">{label}</span>' for verdict, label in LABELS.items() if verdict in verdicts)
    yield "</p>"


def _picture(review: Review, move: ReviewedMove, meter: Meter) -> str:
    analysis = review.analysis(move.number, budget=replace(meter.budget, time_limit=meter.seconds_left))
    panel = Panel(
        analysis.position,
        safe=analysis.safe,
        mined=analysis.mined,
        undecided=analysis.undecided,
        chances=analysis.probabilities,
        reasons={clue for step in move.steps for clue in step.clues},
        clicked=move.cells,
        advised=[move.better] if move.better else (),
        window=move.window(review.replay.board.grid, _AROUND) if analysis.position.is_classic else None,
        lifted_flags=[cell for cell, verdict in (analysis.flags or {}).items() if verdict != "proved"],
    )
    return to_svg(compose(Scene(f"Before move {move.number}", (panel,))))


def _paragraphs(texts: Iterable[str]) -> Iterator[str]:
    return (f"<p>{escape(text)}</p>" for text in texts if text)
