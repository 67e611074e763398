"""What a sample and a query cost once a position is counted, beside a `probabilities` call in the same run."""

from statistics import median
from time import process_time

import cspmine
from bench.common import load_set, print_table

SAMPLES = {"played-expert": 200, "played-50": 200, "played-100": 50, "scattered-expert": 200, "lattice": 100}


def seconds(call, *arguments, times=1):
    began = process_time()
    for _ in range(times):
        call(*arguments)
    return (process_time() - began) / times


def costs(position, samples):
    cspmine.probabilities(position)
    fitting = cspmine.layouts(position)
    fitting_again = cspmine.layouts(position)
    chances = cspmine.probabilities(position)
    unsure = [cell for cell in chances if 0 < chances[cell] < 1]
    return [
        seconds(cspmine.probabilities, position, times=3),
        seconds(cspmine.layouts, position),
        seconds(fitting_again.sample, 1, "bench"),
        seconds(fitting.sample, samples, "bench") / samples,
        seconds(fitting.chance, unsure[:1], unsure[-1:]),
        seconds(fitting.mines_among, unsure[: len(unsure) // 2]),
    ]


def row(name):
    found = [costs(position, SAMPLES[name]) for position, _ in load_set(name)]
    shares = [each[3] / each[0] for each in found]
    medians = [f"{1000 * median(column):.3f}" for column in zip(*found, strict=True)]
    return [name, SAMPLES[name], *medians, f"{median(shares):.2f}", f"{max(shares):.2f}"]


if __name__ == "__main__":
    calls = ["probabilities", "layouts", "First sample", "Each sample", "chance", "mines_among"]
    print_table(
        ["Set", "Samples", *(f"{call}, ms" for call in calls), "Sample over probabilities", "worst"], map(row, SAMPLES)
    )
