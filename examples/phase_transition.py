"""The phase transition: as mines get denser, logic goes from finding nearly all of them to finding almost none.

The boards are tori, which have no edges to blur it. A deduction's core is the set of clues that it needs, and the
largest core of a game says how hard that game was. Cores come from the solver path, so they use fewer games.
"""

import argparse
from statistics import mean

from matplotlib.figure import Figure

import cspmine
from cspmine import BoardResult


def largest_core(board: str, seed: str, index: int) -> int:
    """The most clues that one step needs, in game `index` of a study, up to the point where logic ends."""
    game = cspmine.Game(board, seed=seed, index=index, torus=True)
    verdict = cspmine.verify(game.board, walkthrough=True, budget=cspmine.Budget(time_limit=None))
    return max((len(step.clues) for each in verdict.rounds for step in each.steps), default=0)


def draw(cores: dict[BoardResult, float], path: str) -> None:
    figure = Figure((9, 4), layout="constrained")
    left, right = figure.subplots(1, 2)
    for side in dict.fromkeys(result.grid.width for result in cores):
        results = [result for result in cores if result.grid.width == side]
        densities = [100 * result.density for result in results]
        found, lows, highs = ([100 * result.mines_found_share[part] for result in results] for part in range(3))
        left.plot(densities, found, "o-", label=f"{side}x{side} torus")
        left.fill_between(densities, lows, highs, alpha=0.2)
        right.plot(densities, [cores[result] for result in results], "o-")
    left.set(title="Mines found by logic (%), with 95% intervals", xlabel="Mine density (%)", ylim=(0, 100))
    right.set(title="Clues in a game's largest core, on average", xlabel="Mine density (%)", ylim=(0, None))
    left.legend()
    figure.savefig(path, dpi=130)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--sides", type=int, nargs="+", default=[10, 20, 30])
    parser.add_argument("--densities", default="0.12:0.36:0.03", metavar="FIRST:LAST:STEP")
    parser.add_argument("--games", type=int, default=1000)
    parser.add_argument("--core-games", type=int, default=40)
    parser.add_argument("--seed", default="friday")
    parser.add_argument("-o", "--output", default="phase_transition.png")
    options = parser.parse_args()
    boards = cspmine.sweep(options.sides, options.densities)
    study = cspmine.study(boards, options.games, policy="none", torus=True, seed=options.seed)
    print(f"{'board':10} {'density':>8} {'mines found':>12} {'largest core: mean':>19} {'most':>5}")
    cores = {}
    for result in study:
        sizes = [largest_core(result.board, options.seed, index) for index in range(options.core_games)]
        cores[result], found = mean(sizes), result.mines_found_share.value
        print(f"{result.board:10} {result.density:8.1%} {found:12.1%} {cores[result]:19.1f} {max(sizes):5}")
    draw(cores, options.output)
    print("Chart:", options.output)


if __name__ == "__main__":
    main()
