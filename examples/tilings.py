"""How often do hexagons and triangles force a guess? A table and a chart, density by density, beside squares."""

import argparse

import cspmine

TILINGS = ["hex", "square", "triangle"]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=10_000)
    parser.add_argument("--seed", default="manual")
    parser.add_argument("-o", "--output", default="tilings.png")
    options = parser.parse_args()
    boards = cspmine.sweep("30x16", "0.04:0.30:0.02")
    studies = {
        tiling: cspmine.study(boards, options.games, policy="none", tiling=tiling, seed=options.seed)
        for tiling in TILINGS
    }
    print("Games that force a guess")
    print(f"{'density':>8}", *(f"{tiling:>9}" for tiling in TILINGS))
    for results in zip(*studies.values(), strict=True):
        print(f"{results[0].density:8.1%}", *(f"{1 - result.no_guess / result.games:9.1%}" for result in results))
    cspmine.plot_study(studies, options.output)
    print("Chart:", options.output)


if __name__ == "__main__":
    main()
