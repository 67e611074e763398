"""The time of a warm hint, beside `analyze` on the same positions. Run `python -m bench.hints`."""

import statistics
import time

import cspmine
from bench.common import load_set, median_and_worst, print_table
from cspmine.board.dealing import Deal
from cspmine.studies.selfplay import Player, play_games

EFFORTS = (0, 1, 3, 10)
TIME_LIMITS = (0.004, 0.016, 0.2)
GAMES = 40


def seconds(call, position, repeats=1, **options):
    """The least CPU time of some tries."""
    times = []
    for _ in range(repeats):
        began = time.process_time()
        call(position, **options)
        times.append(time.process_time() - began)
    return min(times)


def with_flags(position):
    return position.with_cells(dict.fromkeys(cspmine.forced_cells(position).mined, "F"))


def safe_row(name, positions):
    positions = [position for position in positions if cspmine.forced_cells(position).safe]
    hints, analyses = zip(
        *[(seconds(cspmine.advise, p, 3), seconds(cspmine.analyze, p, 3)) for p in positions], strict=True
    )
    ratio = statistics.median(hints) / statistics.median(analyses)
    return [name, len(positions), *median_and_worst(hints), *median_and_worst(analyses), f"{ratio:.1f}"]


def game_positions(games):
    """Every fifth position of some Expert games, played one safe cell at a time until a guess is needed."""
    positions = []
    for index in range(games):
        game = cspmine.Game("expert", seed="hints", index=index, start=(3, 3))
        while safe := cspmine.forced_cells(game.position).safe:
            positions.append(game.position)
            game.reveal(min(safe))
    return positions[::5]


def guessing_positions():
    """Every guess of some Expert games that follow the hints."""
    met = []

    def follow(position):
        met.append(position.without_flags())
        return cspmine.advise(position, effort=1).cell

    play_games(Deal.of("expert", start=(3, 3)), "hints", range(GAMES), Player(follow))
    return met


def limit_row(limit, positions):
    times, kinds = [], []
    for position in positions:
        began = time.perf_counter()
        kinds.append(cspmine.advise(position, budget=cspmine.Budget(time_limit=limit)).kind)
        times.append(time.perf_counter() - began)
    lesser = [kinds.count("safest"), kinds.count("rough")]
    return [f"{1000 * limit:g}", *median_and_worst(times), len(kinds) - sum(lesser), *lesser]


if __name__ == "__main__":
    sets = {name: [p for p, _ in load_set(name)] for name in ("played-expert", "played-100", "scattered-expert")}
    sets = {"whole Expert games": game_positions(10), **sets}
    sets |= {f"{name}, flagged": list(map(with_flags, sets[name])) for name in ("whole Expert games", "played-expert")}
    header = ["Safe hints", "Positions", "Median ms", "Worst", "`analyze`, median", "Worst", "Ratio of medians"]
    print_table(header, [safe_row(*named) for named in sets.items()])
    guesses = guessing_positions()
    rows = [[n, *median_and_worst([seconds(cspmine.advise, p, effort=n) for p in guesses])] for n in EFFORTS]
    print_table([f"Effort, for {len(guesses)} Expert guesses", "Median ms", "Worst"], rows)
    header = ["Time limit, ms", "Median ms", "Worst", "By the policy", "`safest`", "`rough`"]
    print_table(header, [limit_row(limit, guesses) for limit in TIME_LIMITS])
