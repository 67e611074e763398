import itertools
import os
import signal
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor

import loky
import psutil
import pytest

from cspmine.base.budget import Budget, Meter
from cspmine.base.errors import InputError, LimitError
from cspmine.base.parallel import ordered_map


def test_one_job_stays_in_this_process():
    with ordered_map(lambda _: os.getpid(), range(2)) as results:
        assert list(results) == [os.getpid()] * 2


def test_local_processes_keep_the_order_and_end_with_the_block():
    with ordered_map(lambda n: (time.sleep(0.02 * (n % 3)), n, os.getpid()), itertools.count(), jobs=2) as results:
        _, numbers, workers = zip(*itertools.islice(results, 12), strict=True)
    assert numbers == tuple(range(12))
    assert not any(map(psutil.pid_exists, workers))


def test_only_a_few_tasks_are_drawn_ahead():
    tasks = itertools.count()
    with ThreadPoolExecutor(2) as pool, ordered_map(abs, tasks, jobs=2, executor=pool) as results:
        assert list(itertools.islice(results, 100)) == list(range(100))
    assert next(tasks) <= 110


def test_the_meter_ends_a_wait():
    meter = Meter(Budget(time_limit=0.2))
    with pytest.raises(LimitError), ordered_map(time.sleep, [600], jobs=2, meter=meter) as results:
        next(results)


def test_a_dead_worker_is_one_plain_error():
    with pytest.raises(ChildProcessError, match="worker process died"), ordered_map(os._exit, [1], jobs=2) as results:
        next(results)


def test_workers_do_not_outlive_a_killed_parent():
    script = (
        "import time\nfrom cspmine.base.parallel import ordered_map\n"
        "with ordered_map(time.sleep, [0, 600, 600], jobs=2) as results:\n"
        "    for _ in results: print(flush=True)"
    )
    with subprocess.Popen([sys.executable, "-c", script], stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as parent:
        parent.stdout.readline()
        assert len(psutil.Process(parent.pid).children()) >= 2
        parent.kill()
        parent.communicate(timeout=30)  # the pipe closes only when every child has exited


@pytest.mark.parametrize("options", [{"jobs": 0}, {"jobs": 1.5}, {"jobs": 10**6}, {"executor": "tcp://host"}])
def test_bad_options_are_refused(options):
    with pytest.raises(InputError), ordered_map(abs, [], **options):
        pass


def test_a_signal_waits_until_the_workers_have_started(monkeypatch):
    submit, submitted = loky.ProcessPoolExecutor.submit, []

    def signalled(pool, *call):
        signal.raise_signal(signal.SIGTERM)
        submitted.append(submit(pool, *call))

    monkeypatch.setattr(loky.ProcessPoolExecutor, "submit", signalled)
    before = signal.signal(signal.SIGTERM, lambda number, _: sys.exit(number))
    try:
        with pytest.raises(SystemExit), ordered_map(abs, [-1], jobs=2) as results:
            next(results)
    finally:
        signal.signal(signal.SIGTERM, before)
    assert len(submitted) == 1
