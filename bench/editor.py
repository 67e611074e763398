"""The editor's delay from an edit to the new overlay, and from a move to its result: `python -m bench.editor`.

The clock runs in the page, from a click on a cell to the end of the first frame that holds the final answer.
The click turns a blank back into a covered cell, so the board is a stored position that the server has not yet seen.
A move is timed from the mouse's release to the end of the first frame with the cell open, over a whole Expert game.
"""

import json
import subprocess
import sys
from contextlib import contextmanager

from bench.common import load_set, median_and_worst, print_table
from cspmine import Game, cell_name
from cspmine.base.percent import cell_percent
from tests.web.harness import chromium, paste

RUNS = (("played-expert", 20, "Probabilities"), ("played-expert", 10, "Contents"), ("played-100", 3, "Probabilities"))

_TIME_EDIT = """async (name) => {
    const grid = document.getElementById("grid");
    const cell = document.getElementById(name);
    const answered = new Promise((resolve) => {
        const observer = new MutationObserver(() => grid.ariaBusy === "false" && resolve(observer.disconnect()));
        observer.observe(grid, { attributeFilter: ["aria-busy"] });
    });
    const began = performance.now();
    cell.dispatchEvent(new MouseEvent("click", { bubbles: true, shiftKey: true }));
    await answered;
    await new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)));
    return (performance.now() - began) / 1000;
}"""

_TIME_MOVE = """async (name) => {
    const cell = document.getElementById(`play-${name}`);
    const classes = { attributeFilter: ["class"] };
    const opened = new Promise((resolve) => new MutationObserver(resolve).observe(cell, classes));
    cell.dispatchEvent(new MouseEvent("mousedown", { bubbles: true, buttons: 1 }));
    const began = performance.now();
    cell.dispatchEvent(new MouseEvent("mouseup", { bubbles: true }));
    await opened;
    await new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)));
    return (performance.now() - began) / 1000;
}"""


@contextmanager
def editor_address():
    command = [sys.executable, "-m", "cspmine", "edit", "--port", "0", "--no-browser"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True) as server:
        try:
            yield server.stdout.readline().strip()
        finally:
            server.terminate()


def time_edit(page, position, record, overlay):
    cell = max(position.covered)
    page.evaluate("document.getElementById('notice').replaceChildren()")
    paste(page, json.dumps({"rows": position.with_cells({cell: 0}).rows, "mines": position.mines}))
    page.wait_for_selector("#notice:not(:empty)")
    page.wait_for_selector("#grid[aria-busy=false]")
    page.dispatch_event(f"#{cell_name(cell)}", "contextmenu")  # selects it, which scrolls it into view
    page.wait_for_timeout(500)  # a player looks before clicking
    seconds = page.evaluate(_TIME_EDIT, cell_name(cell))
    check(page, position, record, overlay)
    return seconds


def check(page, position, record, overlay):
    def count(kind):
        return page.locator(f"#grid .{kind}").count()

    assert (count("safe"), count("mined")) == (record["safe_count"], record["mined_count"])
    if overlay == "Contents":
        assert count("contents") == len(position.covered) - record["mined_count"]
        return
    for cell, chance in record["chances"]:
        if 0 < chance < 1:
            # The stored float may lie either side of a rounding boundary.
            right = {cell_percent(chance + error) for error in (-1e-9, 1e-9)}
            assert page.locator(f"#{cell_name(cell)}").text_content() in right


def time_moves(page):
    game = Game("expert", seed="editor")
    paste(page, json.dumps({key: value for key, value in game.to_dict().items() if key != "actions"}))
    page.get_by_role("button", name="Play this board").click()
    for cell in sorted(game.position.covered - game.board.layout):
        if game.position[cell] == "?":
            page.wait_for_selector("#play-grid[aria-busy=false]")
            yield page.evaluate(_TIME_MOVE, cell_name(cell))
            game.reveal(cell)
    page.wait_for_selector("#play-status[data-kind=safe]", state="attached")


def main():
    rows = []
    with editor_address() as address, chromium() as browser:
        page = browser.new_page(viewport={"width": 1440, "height": 900})
        page.goto(address)
        page.wait_for_selector("#grid[aria-busy=false]")
        page.get_by_label("Click edits").check()
        for name, count, overlay in RUNS:
            page.get_by_label(overlay, exact=True).check()
            seconds = [time_edit(page, *case, overlay) for case in load_set(name)[:count]]
            rows.append([name, overlay.lower(), len(seconds), *median_and_worst(seconds)])
        moves = list(time_moves(page))
    print_table(["Set", "Overlay", "Edits", "Median ms", "Worst"], rows)
    print_table(["Game", "Moves", "Median ms", "Worst"], [["expert", len(moves), *median_and_worst(moves)]])


if __name__ == "__main__":
    main()
