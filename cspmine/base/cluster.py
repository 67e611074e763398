"""A Dask cluster as an executor, with its failures in plain words."""

import logging
import sys
import threading
import warnings
from collections.abc import Callable, Iterator
from concurrent.futures import CancelledError, Executor, Future, InvalidStateError
from contextlib import contextmanager, suppress
from typing import Any

from cspmine import __version__
from cspmine.base.errors import InputError
from cspmine.base.extras import import_extra

_CONNECT_SECONDS = 10
_POLL_SECONDS = 0.1
_CENSUS_SECONDS = 1


@contextmanager
def dask_executor(address: str, note: Callable[[str], None]) -> Iterator[tuple[Executor, int]]:
    """An executor on the Dask scheduler at `address`, and the number of worker threads that it has now.

    Work waits for as long as there are no workers, since a cluster may add some. `note` is told when that starts.
    """
    distributed = import_extra("distributed", "cluster")
    if not address.strip():
        raise InputError("the scheduler's address is empty: write it as tcp://HOST:PORT")
    with _without_logs(), _connect(distributed, address) as client:
        try:
            _require_same_versions(client, address)
            with _WatchedExecutor(client, note) as executor:
                yield executor, executor.threads
        except distributed.KilledWorker as error:
            raise ChildProcessError("one task killed several workers, perhaps for lack of memory") from error
        except Exception as error:
            if client.status == "running" and not isinstance(error, CancelledError | distributed.comm.CommClosedError):
                raise
            raise ConnectionError(f"lost the Dask scheduler at {address}") from error


class _WatchedExecutor(Executor):
    """Dask's executor can leave a future pending for ever when the scheduler dies (seen in 2026.11). This fails it."""

    def __init__(self, client: Any, note: Callable[[str], None]) -> None:
        self._client, self._executor = client, client.get_executor(pure=False)
        self._pending: set[Future[Any]] = set()
        self._closed = threading.Event()
        self.threads = sum(client.nthreads().values())
        threading.Thread(target=self._watch, daemon=True).start()
        threading.Thread(target=self._count_workers, args=(note,), daemon=True).start()

    def submit(self, function: Callable[..., Any], /, *arguments: Any, **options: Any) -> Future[Any]:
        future: Future[Any] = self._executor.submit(function, *arguments, **options)
        self._pending.add(future)
        future.add_done_callback(self._pending.discard)
        return future

    def shutdown(self, wait: bool = True, *, cancel_futures: bool = False) -> None:
        self._closed.set()

    def _watch(self) -> None:
        while not self._closed.wait(_POLL_SECONDS):
            if self._client.status != "running":
                for future in self._pending.copy():
                    with suppress(InvalidStateError):
                        future.set_exception(CancelledError())

    def _count_workers(self, note: Callable[[str], None]) -> None:
        before = self.threads > 0
        if not before:
            note("the scheduler has no workers yet: waiting for some")
        while not self._closed.wait(_CENSUS_SECONDS):
            with suppress(Exception):  # a lost scheduler is for `_watch` to report
                any_left = bool(self._client.nthreads())
                if before and not any_left:
                    note("all the cluster's workers have gone: waiting for new ones, or for Ctrl-C")
                elif any_left and not before:
                    note("the cluster has workers now")
                before = any_left


def _connect(distributed: Any, address: str) -> Any:
    try:
        with warnings.catch_warnings(action="ignore", category=distributed.versions.VersionMismatchWarning):
            return distributed.Client(address, timeout=_CONNECT_SECONDS, set_as_default=False)
    except (OSError, ValueError) as error:
        raise InputError(f"cannot reach a Dask scheduler at {address}: {error}") from error


def _require_same_versions(client: Any, address: str) -> None:
    """Dask's own check sends no code, which could crash another Python. The scheduler unpickles each task too."""
    found = client.get_versions(packages=["cspmine"])
    python = "{}.{}".format(*sys.version_info)
    for machine, versions in {address: found["scheduler"], **found["workers"]}.items():
        packages = versions["packages"]
        if (theirs := ".".join(packages["python"].split(".")[:2])) != python:
            raise InputError(f"Dask needs one Python throughout, but {machine} runs {theirs} and this is {python}")
        if (theirs := packages["cspmine"] or "none") != __version__:
            raise InputError(f"install cspmine {__version__} at {machine}, which has {theirs}, and restart Dask there")
    client.get_versions(check=True)  # warns of lesser differences


@contextmanager
def _without_logs() -> Iterator[None]:
    """Dask logs a traceback for each failure that it also raises."""
    loggers = [logging.getLogger(name) for name in ("distributed", "distributed.client", "tornado.application")]
    levels = [logger.level for logger in loggers]
    for logger in loggers:
        logger.setLevel(logging.CRITICAL + 1)
    try:
        yield
    finally:
        for logger, level in zip(loggers, levels, strict=True):
            logger.setLevel(level)
