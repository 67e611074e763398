"""How often does Minesweeper force a guess? A table and a chart for the three levels, under three kinds of logic."""

import argparse

import cspmine

LEVELS = ["beginner", "intermediate", "expert"]
LOGICS = ["count", "subset", "full"]


def measure(games: int, seed: str) -> dict[str, cspmine.Study]:
    """One seed, so every logic meets the same boards."""
    return {logic: cspmine.study(LEVELS, games, policy="none", logic=logic, seed=seed) for logic in LOGICS}


def needing_a_guess(result: cspmine.BoardResult) -> str:
    value, low, high = (100 * (1 - share) for share in result.no_guess_rate)
    return f"{value:.1f}% ({high:.1f}-{low:.1f})"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=10_000)
    parser.add_argument("--seed", default="friday")
    parser.add_argument("-o", "--output", default="forced_guesses.png")
    options = parser.parse_args()
    studies = measure(options.games, options.seed)
    print("Games in which the logic gets stuck, with 95% intervals")
    print(f"{'':12}", *(f"{logic:>20}" for logic in LOGICS))
    for row, level in enumerate(LEVELS):
        print(f"{level:12}", *(f"{needing_a_guess(study[row]):>20}" for study in studies.values()))
    print("Only under full logic is the guess truly forced.")
    cspmine.plot_study(studies, options.output)
    print("Chart:", options.output)


if __name__ == "__main__":
    main()
