"""`dataset` against labelling its own positions, and the batched environment against the plain one, in CPU time."""

import tempfile
import time
from pathlib import Path

import gymnasium
import numpy as np

import cspmine
from bench.common import print_table
from bench.processes import run_command

_POSITIONS = 10_000
_ENVIRONMENT = "cspmine.env:cspmine/Minesweeper-v0"
_BATCH = 256
_PLAIN = 16  # of the batch's environments, which the plain one plays again


def seconds(call, *arguments, **options):
    """The least CPU time of two calls."""
    times = []
    for _ in range(2):
        began = time.process_time()
        call(*arguments, **options)
        times.append(time.process_time() - began)
    return min(times)


def memory_rows(folder):
    """A child's peak memory starts from its parent's, so these run first."""
    for count in (10_000, 100_000):
        run = run_command("dataset", "--board", "expert", "--positions", count, "--jobs", 1, "-o", folder / "a.npz")
        assert run.status == 0
        yield [f"{count:,}", f"{run.seconds:.1f}", f"{run.megabytes:.0f}"]


def dataset_row(folder, board, at):
    npz, parquet = folder / "a.npz", folder / "a.parquet"
    made = [seconds(cspmine.dataset, board, _POSITIONS, path, at=at, seed="bench") for path in (npz, parquet)]
    data = dict(np.load(npz))
    in_memory = seconds(cspmine.label, data["positions"], int(data["mines"][0]))
    from_files = [seconds(cspmine.label_file, path, path.with_stem("labels")) for path in (npz, parquet)]
    ratios = [made[0] / in_memory, made[0] / from_files[0], made[1] / from_files[1]]
    return [
        board,
        at,
        *(f"{1e6 * each / _POSITIONS:.0f}" for each in (*made, in_memory)),
        *map("{:.1f}".format, ratios),
    ]


def recorded_clicks(board, careful, steps):
    """Actions are chosen beforehand, so that only the environment is timed."""
    envs = gymnasium.make_vec(_ENVIRONMENT, _BATCH, board=board, probabilities=careful)
    random, info, clicks = np.random.default_rng(1), envs.reset(seed=1)[1], []
    for _ in range(steps):
        risks = info["probabilities"].reshape(_BATCH, -1) if careful else random.random(info["action_mask"].shape)
        clicks.append(np.where(info["action_mask"], risks, 2).argmin(axis=1))
        info = envs.step(clicks[-1])[-1]
    return np.array(clicks)


def play_plain(env, clicks):
    for row, actions in enumerate(clicks.T.tolist()):
        env.reset(seed=1 + row)
        over = False
        for action in actions:
            if over:
                env.reset()
            over = not over and env.step(action)[2]


def chances_row(board):
    """The plain environment without and with `probabilities`, as an agent opens the safest cell."""
    clicks = recorded_clicks(board, True, 200)[:, :_PLAIN]
    envs = [gymnasium.make(_ENVIRONMENT, board=board, probabilities=wanted) for wanted in (False, True)]
    return [board, *(f"{1e6 * seconds(play_plain, env, clicks) / clicks.size:,.0f}" for env in envs)]


def environment_row(board, careful):
    clicks = recorded_clicks(board, careful, 200)
    envs, env = gymnasium.make_vec(_ENVIRONMENT, _BATCH, board=board), gymnasium.make(_ENVIRONMENT, board=board)

    def batched():
        envs.reset(seed=1)
        for actions in clicks:
            envs.step(actions)

    slow, fast = _PLAIN * len(clicks) / seconds(play_plain, env, clicks[:, :_PLAIN]), clicks.size / seconds(batched)
    return [board, "safest cell" if careful else "random cell", f"{slow:,.0f}", f"{fast:,.0f}", f"{fast / slow:.0f}"]


def main():
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        print_table(["`cspmine dataset`, Expert, one job: positions", "Seconds", "Peak MB"], list(memory_rows(folder)))
        print_table(
            [
                *("Board", "At", ".npz, µs a position", "Parquet, µs", "`label` in memory, µs"),
                *(".npz over `label` in memory", ".npz over `label_file`", "Parquet over `label_file`"),
            ],
            [
                dataset_row(folder, board, at)
                for board in ("expert", "intermediate", "beginner")
                for at in ("guesses", "rounds")
            ],
        )
    print_table(
        ["Board", "Agent", "Plain, steps a second", f"Batch of {_BATCH}", "Times as many"],
        [environment_row(board, careful) for board in ("expert", "beginner") for careful in (False, True)],
    )
    print_table(["Plain environment", "µs a step", "With `probabilities`"], map(chances_row, ("expert", "beginner")))


if __name__ == "__main__":
    main()
