"""A smoke test in Firefox, driven through Marionette, its own remote protocol. Playwright needs a patched build."""

import json
import shutil
import socket
import subprocess
import time
from contextlib import contextmanager

import pytest

FIREFOX = shutil.which("firefox-esr") or shutil.which("firefox")
PATIENCE = 120  # seconds


@contextmanager
def firefox(profile):
    """A function that sends one command and returns its value."""
    (profile / "user.js").write_text('user_pref("marionette.port", 0);\n')
    command = [FIREFOX, "--headless", "--marionette", "--no-remote", "--profile", profile]
    with subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL) as process:
        try:
            port, deadline = profile / "MarionetteActivePort", time.monotonic() + PATIENCE
            while not (port.exists() and port.read_text(encoding="utf-8")):
                assert process.poll() is None, "Firefox ended at once"
                assert time.monotonic() < deadline, "Firefox did not start"
                time.sleep(0.1)
            with socket.create_connection(("127.0.0.1", int(port.read_text(encoding="utf-8"))), PATIENCE) as connection:
                yield _commander(connection.makefile("rwb"))
        finally:
            process.terminate()


def _commander(stream):
    def receive():
        length = b"".join(iter(lambda: stream.read(1) or b":", b":"))
        return json.loads(stream.read(int(length)))

    def send(command, /, **parameters):
        message = json.dumps([0, 1, f"WebDriver:{command}", parameters]).encode()
        stream.write(b"%d:%s" % (len(message), message))
        stream.flush()
        _, _, error, result = receive()
        assert error is None, (parameters, error["message"])
        return result and result.get("value")

    receive()  # the greeting
    return send


@pytest.mark.skipif(FIREFOX is None, reason="needs Firefox on the PATH")
def test_editing_playing_and_reviewing(url, tmp_path):
    with firefox(tmp_path) as send:

        def find(selector):
            """Waits for the element."""
            return next(iter(send("FindElement", using="css selector", value=selector).values()))

        def click(selector):
            send("ElementClick", id=find(selector))

        send("NewSession", timeouts={"implicit": PATIENCE * 500})
        send("Navigate", url=url)
        send("ElementSendKeys", id=find("#grid[aria-busy=false]"), text="01\ue00701\ue007")
        find("#r3c1.safe")
        assert send("GetElementAttribute", id=find("#r2c2.n1"), name="aria-label") == "1"

        click("#edit-mode [data-import]")
        send("ElementSendKeys", id=find("#import-text"), text="5x3:0,0,m6cbe")
        click("#import .primary")
        click("#r3c4.safe")
        assert "r3c4" in send("GetElementText", id=find("#explanation .opens"))

        click("#play-dealt")
        click("#play-r3c4")
        find("#play-r3c4.n2")
        click("#play-r3c3")
        find("#review-status[data-kind=mines]")
        assert send("GetElementText", id=find("#review-headline")) == "Lost by a mistake at move 3:"

        click("#modes [href='#edit']")
        for selector in ("#open-variant", "#variant [value=hex]", "#variant-apply", ".shaped #r1c1"):
            click(selector)
        find("#r2c1[data-counted]")
