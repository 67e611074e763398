"""Running a job in a thread while its events go to the page, one JSON object a line.

Closing the connection cancels the job, so nothing is left running for a page that has moved on.
"""

import asyncio
import json
import logging
import threading
import time
from collections.abc import Callable
from contextlib import suppress

from starlette.responses import Response
from starlette.types import Receive, Scope, Send

from cspmine.base.budget import Watch
from cspmine.base.errors import Error, InputError
from cspmine.requests.answers import error_text
from cspmine.web.questions import Event, Job, Question

MOST_RUNNING = 6  # a page can keep four busy at once
MOST_WAITING = 32

_PROGRESS_SECONDS = 0.1


class Workers:
    """Bounds the jobs that run at once, and knows how to cancel them all."""

    def __init__(self) -> None:
        self.places = asyncio.Semaphore(MOST_RUNNING)
        self.watches: set[Watch] = set()

    @property
    def is_full(self) -> bool:
        return len(self.watches) >= MOST_RUNNING + MOST_WAITING

    def cancel_all(self) -> None:
        for watch in self.watches:
            watch.cancel()


class JobResponse(Response):
    """The first event sets the status, so that bad input gets a 4xx. A whole answer ends with a `done` event."""

    def __init__(self, job: Job, question: Question, workers: Workers) -> None:
        self._job, self._question, self._workers = job, question, workers
        self._events: asyncio.Queue[Event | None] = asyncio.Queue()
        self._watch = Watch()

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        self._workers.watches.add(self._watch)
        tasks = [asyncio.create_task(self._start()), asyncio.create_task(self._notice_disconnect(receive))]
        try:
            await self._send_events(send)
        finally:
            self._watch.cancel()
            self._workers.watches.discard(self._watch)
            for task in tasks:
                task.cancel()

    async def _send_events(self, send: Send) -> None:
        event = await self._events.get()
        status = event.get("status", 200) if event else 200
        headers = [(b"content-type", b"application/x-ndjson")]
        await send({"type": "http.response.start", "status": status, "headers": headers})
        while event is not None:
            line = json.dumps(event, separators=(",", ":")) + "\n"
            await send({"type": "http.response.body", "body": line.encode(), "more_body": True})
            event = await self._events.get()
        await send({"type": "http.response.body"})

    async def _notice_disconnect(self, receive: Receive) -> None:
        while (await receive())["type"] != "http.disconnect":
            pass
        self._events.put_nowait(None)

    async def _start(self) -> None:
        loop = asyncio.get_running_loop()

        def deliver(event: Event | None) -> None:
            with suppress(RuntimeError):  # the server has stopped
                loop.call_soon_threadsafe(self._events.put_nowait, event)
                if event is None:
                    loop.call_soon_threadsafe(self._workers.places.release)

        await self._workers.places.acquire()
        # A daemon, because compiling the kernel cannot be cancelled and must not hold up Ctrl-C.
        threading.Thread(target=self._work, args=(deliver,), daemon=True).start()

    def _work(self, deliver: Callable[[Event | None], None]) -> None:
        self._watch.on_progress = _throttled(deliver)
        try:
            for event in self._job(self._question, self._watch):
                deliver(event)
            deliver({"type": "done"})
        except Error as error:
            deliver({"type": "error", "status": 400 if isinstance(error, InputError) else 422, "text": str(error)})
        except Exception as error:
            logging.getLogger(__name__).exception("a fault in cspmine itself; please report it")
            deliver({"type": "error", "status": 500, "text": error_text(error)})
        finally:
            deliver(None)


def _throttled(deliver: Callable[[Event], None]) -> Callable[[str, float], None]:
    """Each stage is reported as it begins, and then a few times a second."""
    due: dict[str, float] = {}

    def report(stage: str, share: float) -> None:
        if (now := time.monotonic()) >= due.get(stage, now):
            due[stage] = now + _PROGRESS_SECONDS
            deliver({"type": "progress", "stage": stage, "share": share})

    return report
