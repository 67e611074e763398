import importlib.util
import os
import shutil
import threading
from types import SimpleNamespace

import pytest

from cspmine.base.errors import LimitError
from cspmine.counting.exact.count import ExactCount
from cspmine.web.app import create_app
from cspmine.web.questions import ANALYZER
from tests.web.harness import chromium, serving

collect_ignore = ["editor.py"]  # it imports Playwright, which may be missing


@pytest.fixture(scope="package")
def url():
    with serving(create_app()) as address:
        yield address


@pytest.fixture(autouse=True)
def _nothing_remembered():
    ANALYZER.memo.clear()


@pytest.fixture
def hold_count(monkeypatch):
    """Call it to make every count go on, reporting progress, until it is cancelled or the `release` event is set."""
    finish = ExactCount.finish
    gate = SimpleNamespace(release=threading.Event(), cancelled=threading.Event())

    def held(self, meter, **options):
        if options.get("share", 1) < 1:  # a quick count gives up on a long one
            raise LimitError("budget")
        while not gate.release.wait(0.01):
            meter.report("Counting", 0.25)
            if meter.watch.cancelled:
                gate.cancelled.set()
                raise LimitError("cancelled")
        return finish(self, meter, **options)

    def hold():
        monkeypatch.setattr(ExactCount, "finish", held)
        return gate

    yield hold
    gate.release.set()


# Not for the whole session: Playwright holds this thread's event loop for as long as it runs.
@pytest.fixture(scope="module")
def browser():
    needs = {"Playwright": importlib.util.find_spec("playwright"), "`chromium` on the PATH": shutil.which("chromium")}
    if missing := [name for name, found in needs.items() if not found]:
        stop = pytest.fail if os.environ.get("CSPMINE_REQUIRE_BROWSER") else pytest.skip
        stop(f"the browser tests need {' and '.join(missing)}")
    with chromium() as launched:
        yield launched


@pytest.fixture(scope="module")
def shared_editor(browser):
    """One page serves all the tests, since opening it costs more than most of them do."""
    from tests.web.editor import Editor

    return Editor(browser.new_context().new_page())


@pytest.fixture
def editor(shared_editor, url):
    """The page with a new board. Any script error, or any request to another address, fails the test."""
    shared_editor.start_over(url)
    yield shared_editor
    assert shared_editor.faults == []
