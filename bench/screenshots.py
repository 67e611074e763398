"""How well screenshots are read, by skin.

    python bench/screenshots.py                 pictures drawn here, in invented skins
    python bench/screenshots.py FOLDER          labelled pictures
    python bench/screenshots.py FOLDER --degrade --crop
    python bench/screenshots.py FOLDER --page 8

In a folder, NAME.txt beside each picture holds its grid. An index.json may list {"file", "skin", "counter", "box",
"cut"} under "pictures"; otherwise the skin is the name up to its last dash, and the total is the one in the grid.
"""

import argparse
import io
import json
import random
import statistics
import time
from collections import Counter, defaultdict
from dataclasses import dataclass, replace
from pathlib import Path

from drawn.skins import STYLES, Skin, any_colour
from drawn.windows import COUNTERS, played, saved, window
from PIL import Image, ImageOps

import cspmine
from cspmine.board.edges import EDGES, named_edges

VERDICTS = ("exact", "cautious", "refused", "wrong")
COLUMNS = (*VERDICTS, "false safe", "total read", "total wrong", "wrong size", "edge missed", "taken as cut")
SIZES = ((9, 9, 10), (16, 16, 40), (30, 16, 99), (12, 10, 22), (20, 14, 55))


@dataclass(frozen=True)
class Case:
    name: str
    skin: str
    content: bytes
    truth: cspmine.Position
    box: tuple | None = None
    cut: tuple = ()


def labelled(folder):
    if (folder / "index.json").exists():
        entries = json.loads((folder / "index.json").read_text(encoding="utf-8"))["pictures"]
    else:
        suffixes = (".png", ".jpg", ".jpeg", ".webp", ".bmp", ".gif")
        entries = [{"file": path.name} for path in sorted(folder.iterdir()) if path.suffix.lower() in suffixes]
    for entry in entries:
        path = folder / entry["file"]
        if path.with_suffix(".txt").exists():
            truth = cspmine.read(path.with_suffix(".txt"), mines_left=entry.get("counter"))
            skin = entry.get("skin", path.stem.rpartition("-")[0] or path.stem)
            yield Case(path.name, skin, path.read_bytes(), truth, entry.get("box"), named_edges(entry.get("cut", ())))


def drawn(count, seed):
    for number in range(count):
        chance = random.Random(f"{seed} {number}")
        skin = Skin(chance, style=STYLES[number % len(STYLES)])
        width, height, mines = chance.choice(SIZES)
        rows, _ = played(chance, width, height, mines)
        pointer = (chance.randrange(height), chance.randrange(width)) if chance.random() < 0.3 else None
        pitch, desktop = chance.uniform(max(16, 9 / skin.height), 40), (1920, 1080) if chance.random() < 0.25 else None
        shot = window(chance, skin, rows, mines, counter=chance.choice(COUNTERS), pitch=pitch, pointer=pointer,
                      desktop=desktop)  # fmt: skip
        content = shot.saved("JPEG", quality=80) if chance.random() < 0.3 else shot.saved(compress_level=1)
        yield Case(f"drawn-{number}", skin.style, content, cspmine.Position.from_rows(rows, mines), shot.box)


def degraded(case):
    """Scaled to 83%, and saved as JPEG at quality 70."""
    picture = Image.open(io.BytesIO(case.content)).convert("RGB")
    picture = picture.resize((round(picture.width * 0.83), round(picture.height * 0.83)), Image.Resampling.LANCZOS)
    return replace(case, content=saved(picture, "JPEG", quality=70), box=case.box and [0.83 * x for x in case.box])


def cropped(case, seed):
    """Cut through the board on one to four sides, at random, and half the time exactly between cells."""
    chance, picture = random.Random(f"{seed} {case.name}"), Image.open(io.BytesIO(case.content)).convert("RGB")
    left, top, right, bottom = case.box
    counts, sides = (case.truth.width, case.truth.height) * 2, (right - left, top - bottom)
    window, exact = [0, 0, *picture.size], chance.random() < 0.5
    for edge in (edges := chance.sample(range(4), chance.randint(1, 4))):
        cells = chance.randint(1, max(1, counts[edge] // 4)) - (0 if exact else chance.random() * 0.8)
        window[edge] = round(case.box[edge] + cells * abs(sides[edge % 2]) / counts[edge] * (1 if edge < 2 else -1))
    box = [edge - window[index % 2] for index, edge in enumerate(case.box)]
    return replace(case, content=saved(picture.crop(window), compress_level=1), box=box, cut=[EDGES[e] for e in edges])


def on_pages(case, seed, count):
    """Make so many crops of each board, and set each on a page: white for half of them, and else any colour."""
    try:
        shot = cspmine.read_screenshot(case.content, cut="none")
    except cspmine.InputError:
        return
    if case.cut or shot.position.grid != case.truth.grid:
        return
    case, cell = replace(case, box=shot.box), (shot.box[2] - shot.box[0]) / case.truth.width  # a label's box is rough
    for number in range(count):
        crop, chance = cropped(case, f"{seed} {number}"), random.Random(f"{seed} {number} page {case.name}")
        margin = round(chance.uniform(0.3, 3) * cell)
        colour = chance.choice(("black", "#202124", "#f0f0f0", any_colour(chance))) if number % 2 else "white"
        page = ImageOps.expand(Image.open(io.BytesIO(crop.content)), margin, colour)
        box = [edge + margin for edge in crop.box]
        yield replace(crop, name=f"{case.name} {number}", content=saved(page, compress_level=1), box=box)


def corner(case, shot):
    """The cell of the true board at which the reading begins."""
    if case.box is None:
        return 0, 0
    left, top, right, bottom = case.box
    rows, columns = (shot.box[1] - top) / (bottom - top), (shot.box[0] - left) / (right - left)
    return round(rows * case.truth.height), round(columns * case.truth.width)


def safe_cells(position):
    """With the flags trusted, and without. None where a wrong flag makes the position impossible."""
    analyses = [cspmine.analyze(position, flags=flags, method="exact") for flags in ("trust", "ignore")]
    return [None if analysis.conflict else analysis.safe for analysis in analyses]


def judge(case, shot):
    """A reading is cautious if it says less than the label and nothing against it, and knows where it is cut."""
    truth, read, (top, left) = case.truth, shot.position, corner(case, shot)
    shown = {(r + top, c + left): read[r, c] for r in range(read.height) for c in range(read.width)}
    real = {(r, c): truth[r, c] for r in range(truth.height) for c in range(truth.width)}
    against = [
        cell for cell, symbol in shown.items()
        if symbol not in ("?", real.get(cell)) and not (symbol == "S" and real.get(cell, "?").isdigit())
    ]  # fmt: skip
    total_wrong = read.mines is not None and truth.mines is not None and (read.mines != truth.mines)
    total_wrong |= read.mines is not None and shown.keys() != real.keys()
    false_safe = False
    if shown != real or total_wrong:
        for ours, true in zip(safe_cells(read), safe_cells(truth), strict=True):
            if ours is not None and true is not None:
                moved = {(r + top, c + left) for r, c in ours}
                false_safe |= any(real.get(cell, "0") in "?F" and cell not in true for cell in moved)
    verdict = "wrong" if against or total_wrong or false_safe else "exact" if shown == real else "cautious"
    found = {"false safe": false_safe, "total read": read.mines is not None, "total wrong": total_wrong}
    if case.cut:
        found["edge missed"] = not set(case.cut) <= set(shot.cut)
    else:
        found |= {"wrong size": read.grid != truth.grid, "taken as cut": bool(shot.cut)}
    return [verdict, *(name for name, holds in found.items() if holds)]


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("folder", nargs="?", type=Path)
    parser.add_argument("--count", type=int, default=60, help="of drawn pictures")
    parser.add_argument("--seed", default="bench")
    parser.add_argument("--degrade", action="store_true", help=degraded.__doc__.replace("%", "%%"))
    parser.add_argument("--crop", action="store_true", help=cropped.__doc__)
    parser.add_argument("--page", type=int, default=0, metavar="COUNT", help=on_pages.__doc__)
    arguments = parser.parse_args()
    table, seconds = defaultdict(Counter), []
    cases = labelled(arguments.folder) if arguments.folder else drawn(arguments.count, arguments.seed)
    cases = map(degraded, cases) if arguments.degrade else cases
    if arguments.page:
        cases = (crop for case in cases for crop in on_pages(case, arguments.seed, arguments.page))
    for case in cases:
        case = cropped(case, arguments.seed) if arguments.crop and case.box else case
        began = time.process_time()
        try:
            shot = cspmine.read_screenshot(case.content)
        except cspmine.InputError as error:
            shot, remarks = None, [str(error)]
        seconds.append(time.process_time() - began)
        found = judge(case, shot) if shot else ["refused"]
        if set(found) - {"cautious" if case.cut else "exact", "total read"}:
            print(f"{case.name}: {', '.join(found)}: {'; '.join(shot.notes if shot else remarks)}")
        for skin in (case.skin, "all"):
            table[skin].update(found)
    print(f"\n{'skin':14}" + "".join(f"{name:>13}" for name in COLUMNS))
    for skin in sorted(table, key=lambda skin: (skin == "all", skin)):
        print(f"{skin:14}" + "".join(f"{table[skin][name]:13}" for name in COLUMNS))
    print(f"\nprocessor time a picture: median {statistics.median(seconds):.2f} s, most {max(seconds):.2f} s")


if __name__ == "__main__":
    main()
