"""The hardest step against brute force, the rating, `--max-clues`, and the advice on a puzzle's clues."""

import json
from itertools import combinations, product

import pytest

import cspmine
from cspmine import Board, Position, generate, generate_pack, verify


def forces(position, known, clues, with_total):
    """The cells that these clues settle, by trying every way to mine the unknown cells."""
    unknown = sorted(position.covered - known.keys())
    near = {clue: position.grid.neighbours(clue) for clue in clues}
    inside = [cell for cell in unknown if any(cell in cells for cells in near.values())]
    outside = [cell for cell in unknown if cell not in inside]
    seen = {cell: set() for cell in unknown}
    for mines in product((0, 1), repeat=len(inside)):
        values = known | dict(zip(inside, mines, strict=True))
        left = position.mines - sum(values.values())
        if all(sum(values.get(cell, 0) for cell in near[clue]) == int(position[clue]) for clue in clues) and (
            not with_total or 0 <= left <= len(outside)
        ):
            for cell in inside:
                seen[cell].add(values[cell])
            for cell in outside:
                seen[cell] |= {left > 0, left == len(outside)} if with_total else {0, 1}
    return {cell: int(values.pop()) for cell, values in seen.items() if len(values) == 1}


def naive_hardest_step(puzzle):
    known = {}
    size = 0
    while len(known) < len(puzzle.covered):
        size += 1
        while True:
            groups = (clues for fewer in range(size + 1) for clues in combinations(puzzle.clues, fewer))
            if not (found := next(filter(None, (forces(puzzle, known, clues, True) for clues in groups)), None)):
                break
            known |= found
    return size


def test_the_hardest_step_is_the_least_that_brute_force_needs():
    sizes = set()
    for puzzle in generate_pack("4x4x5", count=40, seed="twin", puzzle=True, difficulty="tricky"):
        naive = naive_hardest_step(puzzle.position)
        assert max(puzzle.hardest_step, 2) == max(naive, 2)  # two clues are always preferred to the total
        sizes.add(naive)
    assert {2, 3} <= sizes


def test_the_rating_tells_apart_what_the_grade_does_not():
    trivial = verify(cspmine.parse("1???", mines=1))
    hard = generate("9x9x20", seed=1, index=12, puzzle=True)
    assert (trivial.difficulty, trivial.rating, trivial.hardest_step) == ("tricky", 2.1, 1)
    assert (hard.difficulty, hard.rating > 10, hard.hardest_step) == ("tricky", True, 3)


def test_a_dealt_board_has_the_rating_that_verify_gives():
    for board in generate_pack("12x12x30", count=12, seed="same"):
        verdict = verify(board)
        assert (board.rating, board.hardest_step) == (verdict.rating, verdict.hardest_step) != (None, None)


def test_what_needs_a_guess_has_no_rating():
    assert verify(Board(cspmine.Grid(4, 2), {(0, 3)}, (0, 0))).rating is None


@pytest.mark.parametrize("most", [1, 2, 3])
@pytest.mark.parametrize("options", [{"board": "9x9x22"}, {"board": "6x6x10", "puzzle": True}], ids=["board", "puzzle"])
def test_max_clues_bounds_the_hardest_step(most, options):
    demand = {"require": "enumeration"} if most == 3 else {}
    pack = generate_pack(count=6, seed="bounded", max_clues=most, verify=True, **options, **demand)
    assert max(verify(dealt).hardest_step for dealt in pack) == most


def test_max_clues_refuses_boards_that_the_seed_would_deal_and_is_pinned():
    options = {"board": "9x9x22", "count": 12, "seed": "bounded", "require": "enumeration"}
    free, bounded = list(generate_pack(**options)), list(generate_pack(**options, max_clues=3))
    assert [a.layout != b.layout for a, b in zip(free, bounded, strict=True)] == [a.hardest_step > 3 for a in free]
    assert max(board.hardest_step for board in free) > 3
    assert [board.bbbv for board in bounded] == [29, 35, 26, 44, 38, 29, 38, 24, 36, 44, 39, 46]
    assert generate("6x6x10", seed="bounded", puzzle=True, max_clues=3).position.rows == [
        "?2??11",
        "3?????",
        "??10??",
        "??4???",
        "3?????",
        "??3???",
    ]


def test_max_clues_that_no_board_can_meet_is_refused():
    pytest.raises(cspmine.InputError, generate, max_clues=2, require="enumeration").match("raise --max-clues")
    pytest.raises(cspmine.InputError, generate, max_clues=1, difficulty="steady").match("raise --max-clues")


def test_a_large_pack_is_rated_only_on_request(cli):
    def ratings(*options):
        lines = cli("generate", "--board", "5x5x3", "--seed", 1, "--jobs", 1, *options).stdout.splitlines()
        return {json.loads(line)["rating"] is not None for line in lines}

    assert [ratings("--count", 2), ratings("--count", 201, "--rating")] == [{True}] * 2
    assert [ratings("--count", 201), ratings("--count", 2, "--no-rating")] == [{False}] * 2


def test_a_spare_clue_is_one_that_can_be_covered():
    puzzle = generate("6x6x8", seed="spare", puzzle=True)
    assert verify(puzzle, clues=True).spare_clues == ()
    extra = min(puzzle.position.covered - puzzle.layout)
    richer = puzzle.position.with_cells({extra: len(puzzle.layout.intersection(puzzle.grid.neighbours(extra)))})
    spare = verify(richer, clues=True).spare_clues
    assert extra in spare
    assert spare == tuple(cell for cell in richer.clues if verify(richer.with_cells({cell: "?"})))


def test_suggested_clues_leave_one_solution():
    puzzle = generate("6x6x8", seed="lacking", puzzle=True).position
    for clue in puzzle.clues:
        poorer = puzzle.with_cells({clue: "?"})
        suggested = verify(poorer, clues=True).suggested_clues
        assert suggested
        assert verify(poorer.with_cells(suggested))
    assert verify(Position.from_rows(["?" * 30], mines=4), clues=True).suggested_clues == {}


@pytest.mark.parametrize(("text", "advice"), [("*1??*", "write 0 at r1c3."), ("*1?*?", "write 1 at r1c3.")])
def test_a_suggestion_keeps_the_authors_answer(cli, text, advice):
    result = cli("verify", "-", "--clues", input=f"Mines: 2\n{text}\n")
    assert (result.exit_code, advice in result.stdout) == (1, True)


def test_verify_shows_a_solution_only_on_request(cli):
    puzzle = "Mines: 1\n1???\n"
    assert "1  *  -  -" in cli("verify", "-", "--solution", input=puzzle).stdout
    assert "*" not in cli("verify", "-", input=puzzle).stdout
    assert ".  .  1  *" in cli("verify", "4x3:0,0,u101", "--solution").stdout


def test_a_marked_puzzle_that_shows_every_number_is_no_layout_unless_its_blanks_may_be_zeros(cli):
    assert "write 0 at r1c3." in cli("verify", "-", "--clues", input="Mines: 1\n*1??").stdout
    assert "no start cell" in cli("verify", "-", input="Mines: 1\n*1..").stderr


def test_no_clue_can_show_a_mine_that_only_mines_touch(cli):
    result = cli("verify", "-", "--clues", "--no-total", input="Mines: 2\n**10?")
    assert (result.exit_code, "No way was found" in result.stdout) == (1, True)


def test_clues_are_not_for_boards(cli):
    result = cli("verify", "4x3:0,0,u101", "--clues")
    assert (result.exit_code, "--clues is for puzzles" in result.stderr) == (0, True)


def test_a_rating_gives_up_on_counted_work_and_the_verdict_stands(monkeypatch):
    puzzle = generate("9x9x20", seed=1, index=12, puzzle=True).position
    monkeypatch.setattr("cspmine.generation.rating._RATING_WORK", 1)
    verdict = verify(puzzle)
    assert (verdict.status, verdict.no_guess, verdict.rating, verdict.hardest_step) == ("ok", True, None, None)


def test_a_rating_is_the_cost_of_the_walk_through():
    easy = {"count": 0.1, "subset": 1, "overlap": 2}
    for puzzle in generate_pack("7x7x11", count=12, seed="friday", puzzle=True):
        points = 0
        for played in verify(puzzle, walkthrough=True).rounds:
            for step in played.steps[: 1 if played.technique in easy else None]:
                size = len(step.clues)
                points += easy.get(step.technique) or (2 + size if step.total else size * size / 2)
        assert puzzle.rating == pytest.approx(points)
    assert puzzle.rating == 11.1
