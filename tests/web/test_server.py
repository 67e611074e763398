"""The server's guards and limits, and the command that starts it."""

import json
import os
import re
import signal
import subprocess
import sys
import threading
from contextlib import ExitStack, closing
from http.client import HTTPConnection
from urllib.parse import urlsplit

import pytest

from cspmine.web import server, streaming
from cspmine.web.app import JOBS, create_app
from cspmine.web.assets import page_assets
from tests.web.harness import serving

BOARD = {"rows": ["001??", "012??", "01???"], "mines": 3}


def connect(url):
    return closing(HTTPConnection(urlsplit(url).netloc, timeout=60))


def send(url, path, body=None, headers=()):
    """The path and the headers go out just as they are given."""
    with connect(url) as connection:
        content = json.dumps(body) if isinstance(body, dict | list) else body
        connection.request("GET" if body is None else "POST", path, content, dict(headers))
        response = connection.getresponse()
        return response.status, response.read().decode(), response.headers


@pytest.mark.parametrize(
    "host", ["example.com", "localhost.example.com", "127.0.0.1.example.com:80", "a@localhost", ""]
)
def test_a_foreign_host_is_refused(url, host):
    for path, body in (("/", None), ("/api/start", None), ("/api/analyze", BOARD)):
        status, text, _ = send(url, path, body, {"Host": host})
        assert (status, "Host header" in text) == (403, True)


@pytest.mark.parametrize("origin", ["http://example.com", "null", "http://127.0.0.1:1", "http://127.0.0.1"])
def test_a_foreign_origin_is_refused(url, origin):
    status, text, _ = send(url, "/api/analyze", BOARD, {"Origin": origin})
    assert (status, "Origin header" in text) == (403, True)


def test_its_own_page_is_answered_under_either_name(url):
    for host in (urlsplit(url).netloc, "localhost:9000"):
        assert send(url, "/api/analyze", BOARD, {"Host": host, "Origin": f"http://{host}"})[0] == 200


@pytest.mark.parametrize("path", ["/../app.py", "/..%2fapp.py", "/app.py", "/page/main.js", "/%00", "/..%5capp.py"])
def test_only_the_assets_are_served(url, path):
    assert send(url, path)[0] == 404


def test_the_assets_name_no_other_site_and_write_no_markup(url):
    for path in page_assets():
        status, text, headers = send(url, f"/{path}")
        assert status == 200
        assert "default-src 'self'" in headers["Content-Security-Policy"]
        assert not re.search(r"https?://(?!www\.w3\.org/2000/svg)|innerHTML|outerHTML|insertAdjacentHTML", text)


@pytest.mark.parametrize(
    ("route", "body", "message"),
    [
        ("analyze", "{", "not JSON"),
        pytest.param("analyze", "[" * 100_000, "not JSON", id="nested"),
        ("analyze", b"\xff", "not JSON"),
        ("analyze", {}, 'lacks "rows"'),
        ("analyze", {"rows": "1?"}, '"rows" must be a list'),
        ("analyze", {"rows": [1]}, "row 1 must be"),
        ("analyze", {"rows": []}, "a list of rows"),
        ("analyze", {"rows": ["1?", "?"]}, "row 2 has 1 cells"),
        ("analyze", {"rows": ["1\ud800"]}, "ud800"),
        ("analyze", {"rows": ["?" * 101]}, "limit is 100 cells a side"),
        ("analyze", {"rows": ["??"], "torus": True}, "a torus needs"),
        ("analyze", BOARD | {"mines": True}, "whole number"),
        ("analyze", BOARD | {"mines": -1}, "at least 0"),
        ("analyze", BOARD | {"mines": 10**30}, "too large"),
        ("analyze", BOARD | {"cut": ["north"]}, "north"),
        ("analyze", BOARD | {"mines": None, "left": -1}, "mines left"),
        ("analyze", BOARD | {"flags": "maybe"}, "trust, ignore"),
        ("moves", BOARD | {"count": 0}, "at least 1"),
        ("explain", BOARD | {"cell": 15}, "off the board"),
        ("explain", BOARD | {"cell": 0}, "open already"),
        ("advise", {"rows": ["1?", "??"]}, "mine total"),
        ("read", "?" * 101, "limit is 100 cells a side"),
        ("read?format=bmp", "1?", "not a format"),
        ("write", BOARD | {"to": "mbf"}, "must be one of"),
        ("deal", {"size": "101x9x9"}, "limit is 100 cells a side"),
        ("deal", {"size": "9x9x80"}, "room for at most"),
        ("deal", {"size": "beginner", "seed": "s" * 201}, "seed is too long"),
        ("play", {}, 'lacks "size"'),
        ("play", {"size": "101x9x9"}, "limit is 100 cells a side"),
        ("play", {"size": "beginner", "mode": "easy"}, "classic, no-guess, fair"),
        ("play", {"size": "beginner", "gestures": [3]}, "must be a JSON object"),
        ("play", {"size": "beginner", "gestures": [{"kind": "click", "cell": 81}]}, "off the board"),
        ("play", {"game": {"width": 9}}, "needs"),
        ("play", {"neighbours": {"rows": ["?" * 101]}}, "limit is 100 cells a side"),
        ("play", {"board": BOARD | {"deal": {"layout": [None]}}}, "a mine's place"),
        ("play", {"rules": ["Q"], "mode": "fair"}, "has no other mode"),
        ("play", {"rules": ["Q"], "size": "7x7x2"}, "2x2"),
        ("play", {"board": BOARD | {"rules": ["L"], "deal": {"layout": [3]}}}, "cannot be played"),
        ("play", {"board": {"deal": {"level": {"rows": 3}}}}, "needs"),
        ("shape", BOARD | {"tiling": "penrose"}, "the tiling must be"),
        ("shape", BOARD | {"rules": ["Z"]}, "is not a rule"),
        ("shape", BOARD | {"groups": [3]}, "as cspmine writes them"),
        ("analyze", BOARD | {"rules": ["L"], "cut": ["left"]}, "can be cut"),
        ("counted", {"rows": [["1", None]], "cell": 1}, "no cell at r1c2"),
        ("review", {"replay": {}}, "a replay needs"),
        ("sheet", {"size": "huge"}, "is not a board"),
    ],
)
def test_bad_input_gets_a_400_that_names_the_cause(url, route, body, message):
    status, text, _ = send(url, f"/api/{route}", body)
    assert status == 400
    assert message in json.loads(text)["text"]


def test_unknown_routes_and_methods(url):
    assert (send(url, "/api/nothing", {})[0], send(url, "/api/analyze")[0]) == (404, 405)


@pytest.mark.parametrize("chunked", [False, True])
def test_request_size_is_capped(url, chunked):
    body = b"?" * 5_000_001
    status, text, _ = send(url, "/api/read", iter([body]) if chunked else body)
    assert (status, "5 MB" in text) == (413, True)
    assert "save a PNG" in send(url, "/api/read", b"II*\0" + body)[1]


def test_work_is_capped_and_ends_with_its_connection(monkeypatch):
    monkeypatch.setattr(streaming, "MOST_RUNNING", 2)
    monkeypatch.setattr(streaming, "MOST_WAITING", 0)

    def endless(question, watch):
        yield {"type": "started"}
        while not watch.cancelled:
            threading.Event().wait(0.01)
        ended.release()

    ended = threading.Semaphore(0)
    with serving(create_app(jobs={**JOBS, "endless": endless})) as url:
        with ExitStack() as stack:
            for _ in range(2):
                connection = stack.enter_context(connect(url))
                connection.request("POST", "/api/endless", "{}")
                assert stack.enter_context(connection.getresponse()).status == 200
            assert send(url, "/api/analyze", BOARD)[0] == 429
        assert ended.acquire(timeout=20)
        assert ended.acquire(timeout=20)
        assert send(url, "/api/analyze", BOARD)[0] == 200


def test_a_fault_is_reported_and_frees_its_place():
    with serving(create_app(jobs={"faulty": lambda question, watch: 1 / 0})) as url:
        for _ in range(streaming.MOST_RUNNING + 1):
            status, text, _ = send(url, "/api/faulty", {})
            assert (status, "a fault in cspmine itself" in text) == (500, True)


def test_a_taken_port_is_passed_over_unless_it_was_asked_for(cli, monkeypatch):
    with server.listen(0) as taken:
        host, port = taken.getsockname()
        assert host == "127.0.0.1"
        result = cli("edit", "--port", port, "--no-browser")
        assert (result.exit_code, f"port {port}: it is in use" in result.stderr) == (2, True)
        monkeypatch.setattr(server, "USUAL_PORT", port)
        with server.listen() as other:
            assert other.getsockname()[1] != port


@pytest.mark.parametrize(
    ("arguments", "message"), [(["-"], "limit is 100 cells a side"), (["--mines", 3], "there is none")]
)
def test_the_command_refuses_what_the_page_could_not_show(cli, arguments, message):
    result = cli("edit", *arguments, "--port", 0, "--no-browser", input="?" * 101)
    assert (result.exit_code, message in result.stderr) == (2, True)


@pytest.mark.skipif(os.name != "posix", reason="sends SIGINT")
def test_the_command_serves_its_input_and_stops_quietly_during_a_count():
    command = [sys.executable, "-m", "cspmine", "edit", "5x3:0,0,m6cbe", "--flags=ignore", "--port=0", "--no-browser"]
    lattice = {"rows": ["?" * 41, "?3" * 20 + "?"] * 20 + ["?" * 41], "mines": 480, "insist": True}
    with subprocess.Popen(
        command,
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        text=True,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),  # a background job inherits SIG_IGN
    ) as process:
        try:
            url = process.stdout.readline().strip()
            given = json.loads(send(url, "/api/start")[1])["given"]
            assert given["board"] == BOARD | {"torus": False, "cut": [], "flags": "ignore"}
            with connect(url) as connection:
                connection.request("POST", "/api/analyze", json.dumps(lattice))
                response = connection.getresponse()
                process.send_signal(signal.SIGINT)
                assert "cancelled" in response.read().decode()
            assert process.wait(30) == 0
            assert process.stderr.read() == "cspmine: the editor is running; press Ctrl-C to stop it\n"
        finally:
            process.kill()
