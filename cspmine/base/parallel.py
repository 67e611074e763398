"""An ordered map in flat memory: in this process, over local processes, or on any executor."""

import math
import multiprocessing.resource_tracker
import os
import signal
import threading
import time
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Executor, Future, wait
from contextlib import ExitStack, contextmanager, suppress
from itertools import chain
from multiprocessing import Pipe
from typing import Any, TypeVar

from cspmine.base.arguments import whole_number
from cspmine.base.budget import UNTIMED, Meter, MutedWatch, Watch
from cspmine.base.errors import InputError

Task = TypeVar("Task")
Result = TypeVar("Result")

HEAD_START = 0.5  # seconds; work that ends sooner is not worth starting processes for
MAX_LOCAL_JOBS = 1024  # each job is a process, so a slip of the finger must not start millions

_TASKS_A_JOB = 4  # enough in flight that one slow task does not idle the other workers
_JOBS_ON_AN_EXECUTOR = 16  # an executor does not say how many workers it has
_POLL_SECONDS = 0.05
_ENDINGS = [getattr(signal, name) for name in ("SIGINT", "SIGTERM", "SIGHUP") if hasattr(signal, name)]


def all_cores() -> int:
    """The cores that this process may use, within its affinity and its container's quota."""
    import loky

    return int(loky.cpu_count())


@contextmanager
def ordered_map(
    function: Callable[[Task], Result],
    tasks: Iterable[Task],
    *,
    jobs: int | None = None,
    executor: Executor | None = None,
    meter: Meter | None = None,
    head_start: float = 0.0,
) -> Iterator[Iterator[Result]]:
    """The results of `function` on each task, in order, drawing only a few tasks ahead. `tasks` may be endless.

    With an `executor`, `jobs` is how many of its workers to keep busy. Without one, more than one job means local
    processes, which end with the block or with this process. They start only after this process has worked alone for
    `head_start` seconds. Waiting raises `LimitError` once `meter` says stop.

    >>> with ordered_map(abs, [-1, -2]) as results:
    ...     list(results)
    [1, 2]
    """
    meter = meter or Meter(UNTIMED)
    jobs = checked_jobs(jobs, executor)
    alone = 0.0 if executor is not None else math.inf if jobs == 1 else head_start
    pending: deque[Future[Result]] = deque()

    def results(stack: ExitStack) -> Iterator[Result]:
        deadline = time.monotonic() + alone
        remaining = iter(tasks)
        for task in remaining:
            if time.monotonic() >= deadline:
                submit = stack.enter_context(
                    _local_processes(jobs) if executor is None else _borrowed(executor, pending)
                )
                futures = (submit(function, each) for each in chain([task], remaining))
                yield from _in_order(futures, jobs * _TASKS_A_JOB, meter, pending)
                return
            meter.check()
            yield function(task)

    with ExitStack() as stack:
        yield results(stack)


def checked_jobs(jobs: int | None, executor: Executor | None) -> int:
    """The number of workers to keep busy, refusing what `ordered_map` cannot use."""
    if executor is not None and not hasattr(executor, "submit"):
        raise InputError(f"the executor must be a concurrent.futures.Executor, not {executor!r}")
    if jobs is None:
        return 1 if executor is None else _JOBS_ON_AN_EXECUTOR
    jobs = whole_number(jobs, "the number of jobs", 1)
    if executor is None and jobs > MAX_LOCAL_JOBS:
        raise InputError(f"the number of jobs must be at most {MAX_LOCAL_JOBS}, not {jobs}")
    return jobs


def require_sendable(value: object, name: str) -> None:
    """Refuse at once what local processes could not be sent, since a short trial would never find out."""
    from loky.backend.reduction import dumps

    try:
        dumps(value)
    except Exception as error:  # pickling can raise anything
        raise InputError(f"{name} cannot be sent to other processes ({error}): use jobs=1") from error


class TaskWatch(MutedWatch):
    """A watch for one task of a map. In another process it is a plain one, since the map can stop waiting."""

    def __reduce__(self) -> tuple[type[Watch], tuple[()]]:
        return Watch, ()


def _in_order(
    futures: Iterator[Future[Result]], window: int, meter: Meter, pending: deque[Future[Result]]
) -> Iterator[Result]:
    while True:
        while len(pending) < window and (future := next(futures, None)) is not None:
            pending.append(future)
        if not pending:
            return
        meter.check()
        if wait([pending[0]], _POLL_SECONDS).done:
            yield pending.popleft().result()


@contextmanager
def _borrowed(executor: Executor, pending: Iterable[Future[Any]]) -> Iterator[Callable[..., Future[Any]]]:
    """Yields a `submit`. The executor is the caller's, so it is left running, with none of our tasks queued."""
    try:
        yield executor.submit
    finally:
        for future in pending:
            future.cancel()


@contextmanager
def _local_processes(jobs: int) -> Iterator[Callable[..., Future[Any]]]:
    """Yields a `submit`. Unlike the standard pool, loky takes lambdas and notebook functions, and can kill workers."""
    import loky.backend.resource_tracker

    if os.name == "posix":  # starting a tracker unblocks Ctrl-C, so it must not happen while the workers start
        multiprocessing.resource_tracker.ensure_running()
        loky.backend.resource_tracker.ensure_running()
    lifeline, held_end = Pipe(duplex=False)
    # loky takes growth for a leak, and warns; a worker may rightly use its whole memory budget.
    no_leak_check = {"LOKY_MAX_MEMORY_LEAK_SIZE": "1e15"}
    pool = loky.ProcessPoolExecutor(jobs, initializer=_start_worker, initargs=(lifeline,), env=no_leak_check)

    def submit(*call: Any) -> Any:
        with _endings_deferred(), _interrupts_held():  # workers start here, and inherit the mask
            return pool.submit(*call)

    with lifeline, held_end:
        try:
            yield submit
        except loky.BrokenProcessPool as error:
            raise ChildProcessError("a worker process died, perhaps for lack of memory; try fewer jobs") from error
        finally:
            pool.shutdown(kill_workers=True)


@contextmanager
def _endings_deferred() -> Iterator[None]:
    """A handler that raises while loky starts its workers leaves a pool that cannot be shut down.

    A mask will not do, since another thread may take the signal, and Python then runs the handler here all the same.
    """
    is_main = threading.current_thread() is threading.main_thread()
    handlers = {ending: handler for ending in _ENDINGS if is_main and callable(handler := signal.getsignal(ending))}
    heard: list[int] = []
    for ending in handlers:
        signal.signal(ending, lambda number, _: heard.append(number))
    try:
        yield
    finally:
        for ending, handler in handlers.items():
            signal.signal(ending, handler)
        if heard:
            signal.raise_signal(heard[0])


@contextmanager
def _interrupts_held() -> Iterator[None]:
    if not hasattr(signal, "pthread_sigmask"):
        yield
        return
    before = signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT])
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, before)


def _start_worker(lifeline: Any) -> None:
    """Leave Ctrl-C to the parent, and exit when the parent does: even `kill -9` closes its end of the pipe."""

    def exit_with_parent() -> None:
        with suppress(EOFError, OSError):
            lifeline.recv_bytes()
        os._exit(1)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=exit_with_parent, daemon=True).start()
