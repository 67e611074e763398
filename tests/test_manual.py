"""The manual's examples run, and print what it says they print."""

import doctest
import re
import shlex
import shutil
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def blocks(page, language):
    return re.findall(rf"^```{language}\n(.*?)^```", (ROOT / page).read_text(), re.MULTILINE | re.DOTALL)


@pytest.fixture(autouse=True)
def beside_the_examples(tmp_path, monkeypatch):
    shutil.copytree(ROOT / "examples", tmp_path / "examples")
    monkeypatch.chdir(tmp_path)


def test_the_readme_script_prints_its_comments(capsys):
    [script] = blocks("README.md", "python")
    exec(script, {})
    assert capsys.readouterr().out.splitlines() == re.findall(r"  # (.*)", script)


@pytest.mark.parametrize("line", blocks("README.md", "sh")[2].splitlines())
def test_the_readme_commands(cli, line):
    assert cli(*shlex.split(line)[1:]).exit_code == 0


@pytest.mark.parametrize("page", ["library", "proofs"])
def test_the_python_of_a_page(page):
    failed, tried = doctest.testfile(str(ROOT / f"docs/{page}.md"), module_relative=False)
    assert (failed, tried > 0) == (0, True)


@pytest.mark.parametrize("page", ["commands", "proofs", "patterns"])
def test_the_session_that_a_page_opens_with(cli, page):
    [session] = blocks(f"docs/{page}.md", "console")
    line, output = session.split("\n", 1)
    assert cli(*shlex.split(line)[2:]).stdout == output


@pytest.mark.parametrize("session", blocks("docs/hints.md", "console"), ids=["endgame", "flags"])
def test_the_hints_of_the_manual(cli, session):
    line, output = session.split("\n", 1)
    assert cli(*shlex.split(line)[2:]).stdout.startswith(output.removesuffix("...\n"))


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    broken = []
    for name, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", page.read_text()):
        target = page.parent / name if name else page
        headings = re.findall(r"^#+ (.*)", target.read_text(), re.MULTILINE) if anchor and target.exists() else []
        anchors = [re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings]
        if not target.exists() or (anchor and anchor not in anchors):
            broken.append((name, anchor))
    assert broken == []
