"""A real Dask scheduler and two worker processes, all on loopback."""

import json
import socket
import subprocess
import sys
import time
from contextlib import ExitStack
from types import SimpleNamespace

import distributed
import numpy as np
import pytest
from click.testing import CliRunner

import cspmine
from cspmine.base import cluster
from cspmine.base.cluster import dask_executor
from cspmine.cli.main import cli

LOOPBACK = ["--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0"]


@pytest.fixture
def dask(tmp_path):
    """The scheduler's address, its process, and the workers' processes."""
    with ExitStack() as stack:

        def start(program, *arguments):
            command = [sys.executable, "-m", f"distributed.cli.dask_{program}", *LOOPBACK, *arguments]
            process = stack.enter_context(subprocess.Popen(command, stderr=subprocess.DEVNULL))
            stack.callback(process.kill)
            return process

        file = tmp_path / "scheduler.json"
        scheduler = start("scheduler", "--port", "0", "--scheduler-file", file)
        options = ["--scheduler-file", file, "--no-nanny", "--nthreads", "1", "--local-directory", tmp_path]
        workers = [start("worker", *options) for _ in range(2)]
        while not file.exists():
            assert scheduler.poll() is None
            time.sleep(0.05)
        with distributed.Client(scheduler_file=file, set_as_default=False) as client:
            client.wait_for_workers(2, timeout=120)
            address = client.scheduler.address
        yield address, scheduler, workers


def killing(process, after):
    return cspmine.Watch(lambda stage, share: after < share < 1 and process.kill())


def test_a_cluster_gives_the_same_results_while_it_falls_apart(dask, tmp_path, monkeypatch):
    address, scheduler, workers = dask
    boards = ["beginner", "expert"]
    alone = cspmine.study(boards, 4000, seed="cluster")
    with dask_executor(address, pytest.fail) as (executor, threads):
        watch = killing(workers[0], after=0.25)
        assert cspmine.study(boards, 4000, seed="cluster", executor=executor, jobs=threads, watch=watch) == alone
    assert (threads, workers[0].wait(30), workers[1].poll()) == (2, -9, None)

    def run(*arguments):
        return CliRunner().invoke(cli, [*map(str, arguments), "--scheduler", address])

    printed = run("study", "--board", "beginner", "--games", 4000, "--seed", "cluster", "--json")
    assert json.loads(printed.stdout) == {"schema": 1, **alone.to_dicts()[0]}
    np.save(tmp_path / "in.npy", [[[1, -1, -1]]])
    printed = run("label", tmp_path / "in.npy", "--mines", 1, "-o", "-")
    assert json.loads(printed.stdout)["probabilities"] == [[None, 1, 0]]
    run("dataset", "--board", "expert", "--positions", 500, "--seed", "cluster", "-o", tmp_path / "there.npz")
    cspmine.dataset("expert", 500, tmp_path / "here.npz", seed="cluster")
    assert (tmp_path / "there.npz").read_bytes() == (tmp_path / "here.npz").read_bytes()

    with monkeypatch.context() as patch:
        patch.setattr(cluster, "__version__", "99")
        assert "install cspmine 99 at tcp://127.0.0.1" in run("study", "--board", "beginner").stderr
    with monkeypatch.context() as patch:
        patch.setattr(cluster, "sys", SimpleNamespace(version_info=(3, 99)))
        for sending_code in ("run", "run_on_scheduler", "get_executor"):
            patch.delattr(distributed.Client, sending_code)
        refused = run("study", "--board", "beginner")
        assert (refused.exit_code, "and this is 3.99" in refused.stderr) == (2, True)

    monkeypatch.setattr(cluster, "_CONNECT_SECONDS", 1)
    notes = []

    def end_the_scheduler(note):
        notes.append(note)
        scheduler.kill()

    with pytest.raises(ConnectionError, match="lost the Dask"), dask_executor(address, end_the_scheduler) as (pool, _):
        cspmine.study("expert", 10**9, executor=pool, watch=killing(workers[1], after=0))
    assert notes == ["all the cluster's workers have gone: waiting for new ones, or for Ctrl-C"]


def test_a_scheduler_that_does_not_answer_is_one_message(monkeypatch):
    monkeypatch.setattr(cluster, "_CONNECT_SECONDS", 0.1)
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        address = f"tcp://127.0.0.1:{deaf.getsockname()[1]}"
        result = CliRunner().invoke(cli, ["study", "--board", "beginner", "--scheduler", address])
    assert result.exit_code == 2
    assert result.stderr.startswith(f"cspmine: error: cannot reach a Dask scheduler at {address}")
