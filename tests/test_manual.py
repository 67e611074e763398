"""The manual's examples run, and print what it says they print.

Each page runs from top to bottom, in a folder of its own that holds `examples/`. A block's fence says how:

    pycon           as a doctest
    python          as a script; `python agent.py` is saved under that name instead
    console         each `$` line is run, and must print the lines under it, where a line `...` stands for any lines
    sh              each line that calls cspmine or an example is run, and must succeed
    sh parse-only   the commands are too slow to run or never end, so only their options are checked
"""

import doctest
import re
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

import click
import pytest

from cspmine.cli.main import COMMANDS
from cspmine.cli.main import cli as command_line

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
ILLUSTRATIONS = {"", "text", "diagram", "json", "powershell"}  # formats and patterns check their own diagrams

each_page = pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)


def text_of(page):
    return (ROOT / page).read_text(encoding="utf-8")


def fenced(page):
    """Each block's language, the rest of its fence, and its text."""
    return re.findall(r"^```(\w*) ?(.*?)\n(.*?)^```", text_of(page), re.MULTILINE | re.DOTALL)


def blocks(page, fence):
    return [text for language, detail, text in fenced(page) if f"{language} {detail}".strip() == fence]


def run(cli, line):
    """Runs `[echo TEXT |] cspmine ... [> FILE]` or `python ...`, and returns its exit status and what it showed."""
    match shlex.split(line, comments=True):
        case ["python", *arguments]:
            done = subprocess.run([sys.executable, *arguments], capture_output=True, encoding="utf-8")
            return done.returncode, done.stderr + done.stdout
        case ["cspmine", *arguments, ">", name]:
            result = cli(*arguments)
            Path(name).write_bytes(result.stdout_bytes)
            return result.exit_code, result.stderr
        case ["echo", text, "|", "cspmine", *arguments]:
            result = cli(*arguments, input=f"{text}\n")
        case ["cspmine", *arguments]:
            result = cli(*arguments)
        case _:
            pytest.fail(f"cannot run {line}")
    return result.exit_code, re.sub(r"(?m)^cspmine: compiling .*\n", "", result.output)


def check_console(cli, text):
    assert text.startswith("$ ")
    for example in re.split(r"(?m)^\$ ", text)[1:]:
        line, _, expected = example.partition("\n")
        status, shown = run(cli, line)
        if not re.fullmatch("(?:.*\n)+".join(map(re.escape, re.split(r"(?m)^\.\.\.\n", expected))), shown):
            assert shown == expected, line
        assert status in (0, 1), line


def check_options(line):
    _, name, *arguments = shlex.split(line, comments=True)
    assert name in COMMANDS
    command_line.get_command(click.Context(command_line), name).make_context(name, arguments)


def check_pycon(text, names, page):
    examples = doctest.DocTestParser().get_doctest(text, names, page.name, str(page), 0)
    failed, tried = doctest.DocTestRunner().run(examples, clear_globs=False)
    assert (failed, tried > 0) == (0, True)
    names.update(examples.globs)


@each_page
def test_the_examples(cli, page, tmp_path, monkeypatch):
    shutil.copytree(ROOT / "examples", tmp_path / "examples")
    monkeypatch.chdir(tmp_path)
    monkeypatch.syspath_prepend(tmp_path)
    names = {}
    for language, detail, text in fenced(page):
        match language, detail:
            case "pycon", "":
                check_pycon(text, names, page)
            case "python", "":
                exec(text, names)
            case "python", name:
                Path(name).write_text(text, encoding="utf-8")
                sys.modules.pop(Path(name).stem, None)
            case "console", "":
                check_console(cli, text)
            case "sh", "":
                for line in re.findall(r"(?m)^(?:cspmine |python examples/).*", text):
                    status, shown = run(cli, line)
                    assert status == 0, f"{line}\n{shown}"
            case "sh", "parse-only":
                for line in re.findall(r"(?m)^cspmine .*", text):
                    check_options(line)
            case _:
                assert language in ILLUSTRATIONS


@each_page
def test_links_lead_somewhere(page):
    broken = []
    for name, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", text_of(page)):
        target = page.parent / name if name else page
        headings = re.findall(r"^#+ (.*)", text_of(target), re.MULTILINE) if anchor and target.exists() else []
        anchors = [re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings]
        if not target.exists() or (anchor and anchor not in anchors):
            broken.append((name, anchor))
    assert broken == []


def test_the_readme_lists_every_page():
    table = text_of("README.md").partition("## Manual")[2]
    assert [page.name for page in PAGES[1:] if f"(docs/{page.name})" not in table] == []


@pytest.mark.parametrize("name", COMMANDS)
def test_each_command_and_option_is_in_the_manual(name):
    assert f"| `{name}` |" in text_of("docs/commands.md")
    named = set(re.findall(r"(?<![\w-])--?[a-z][a-z-]*", "".join(map(text_of, PAGES))))
    options = command_line.get_command(click.Context(command_line), name).params
    spellings = [[*option.opts, *option.secondary_opts] for option in options if isinstance(option, click.Option)]
    assert [spelling for spelling in spellings if not named.intersection(spelling)] == []
