"""The editor's routes. They serve its own page alone, and may change in any release."""

import secrets
from collections.abc import Mapping

from starlette.applications import Starlette
from starlette.exceptions import HTTPException
from starlette.middleware import Middleware
from starlette.requests import ClientDisconnect, Request
from starlette.responses import JSONResponse, Response
from starlette.routing import Route

from cspmine.base.errors import InputError
from cspmine.board.position import Flags, Position
from cspmine.formats.detect import FORMATS
from cspmine.formats.screenshots.signatures import MAX_PICTURE_BYTES, is_picture
from cspmine.formats.text import MAX_BYTES, refuse_foreign
from cspmine.web import (
    advising,
    analysing,
    dealing,
    drilling,
    explaining,
    helping,
    playing,
    reviewing,
    shapes,
    transfer,
)
from cspmine.web.assets import page_assets
from cspmine.web.guard import Guard, refusal
from cspmine.web.questions import Event, Job, Question, page_board
from cspmine.web.streaming import JobResponse, Workers

JOBS: Mapping[str, Job] = {
    "analyze": analysing.analyze_board,
    "moves": explaining.list_moves,
    "explain": explaining.explain_cell,
    "advise": advising.advise_move,
    "read": transfer.read_board,
    "shape": shapes.draw_shape,
    "counted": shapes.list_counted,
    "write": transfer.write_board,
    "deal": dealing.deal_board,
    "sheet": dealing.draw_sheet,
    "play": playing.play_game,
    "help": helping.give_help,
    "review": reviewing.review_game,
    "share": reviewing.write_review,
    "proof": reviewing.prove_move,
    "drill": drilling.deal_drill,
}


def create_app(
    opening: Position | Event | None = None, flags: Flags = "check", jobs: Mapping[str, Job] = JOBS
) -> Starlette:
    """The editor, which may open on a position or an `opening_event`. Its `state.workers` can cancel all its work."""
    workers = Workers()
    assets = page_assets()
    if isinstance(opening, Position):
        opening = {"type": "board", "board": page_board(opening)}
    # `launch` lets the page open it once, and not again over the user's edits at each reload.
    given = opening and opening | {
        "launch": secrets.token_hex(8),
        "board": {"flags": flags, **opening.get("board", {})},
    }

    async def asset(request: Request) -> Response:
        name = request.path_params.get("name", "index.html")
        if name not in assets:
            raise HTTPException(405 if name.removeprefix("api/") in jobs else 404)
        content, media_type = assets[name]
        return Response(content, media_type=media_type)

    async def start(request: Request) -> Response:
        return JSONResponse({"given": given, "formats": FORMATS, "rules": shapes.rule_choices()})

    async def job(request: Request) -> Response:
        if request.path_params["name"] not in jobs:
            raise HTTPException(404)
        question = Question(await _capped_body(request), dict(request.query_params))
        if workers.is_full:
            raise HTTPException(429, "the editor has too much work waiting; try again in a moment")
        return JobResponse(jobs[request.path_params["name"]], question, workers)

    app = Starlette(
        routes=[
            Route("/", asset),
            Route("/api/start", start),
            Route("/api/{name}", job, methods=["POST"]),
            Route("/{name:path}", asset),
        ],
        middleware=[Middleware(Guard)],
        exception_handlers={HTTPException: _refuse},
    )
    app.state.workers = workers
    return app


async def _capped_body(request: Request) -> bytes:
    body = bytearray()
    try:
        async for chunk in request.stream():
            body += chunk
            limit = MAX_PICTURE_BYTES if is_picture(bytes(body[:100])) else MAX_BYTES
            if len(body) > limit:
                refuse_foreign(bytes(body[:100]))
                raise HTTPException(413, f"the input is too large; the limit is {limit // 1_000_000} MB")
    except InputError as error:
        raise HTTPException(413, str(error)) from None
    except ClientDisconnect:
        raise HTTPException(400, "the request was cut short") from None
    return bytes(body)


async def _refuse(request: Request, error: Exception) -> Response:
    assert isinstance(error, HTTPException)
    response = refusal(error.status_code, error.detail)
    response.headers.update(error.headers or {})
    return response
