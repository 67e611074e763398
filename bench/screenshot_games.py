"""Play Debian's real games from screenshots alone, under Xvfb. A cell wrongly called safe would lose a game.

    python bench/screenshot_games.py [tatham] [gnome] [kmines] [--keep FOLDER]

It needs the packages xvfb, xdotool, dbus, sgt-puzzles, gnome-mines and kmines.
Nothing is guessed after the first click.
"""

import argparse
import os
import signal
import subprocess
import tempfile
import time
from contextlib import contextmanager
from pathlib import Path

from drawn.windows import saved
from PIL import ImageGrab

import cspmine

GAMES = {
    "tatham": ["/usr/games/sgt-mines", "16x16n40"],
    "gnome": ["/usr/games/gnome-mines", "--medium"],
    "kmines": ["dbus-run-session", "/usr/games/kmines"],
}
ROUNDS = 5


@contextmanager
def running(command, **settings):
    with subprocess.Popen(command, stderr=subprocess.DEVNULL, start_new_session=True, **settings) as process:
        try:
            yield process
        finally:
            os.killpg(process.pid, signal.SIGTERM)  # with the message bus that it may have started


def steady_picture(display):
    """The screen, once something is on it and it has all but stopped changing."""
    before = None
    for _ in range(40):
        time.sleep(0.7)
        picture = ImageGrab.grab(xdisplay=display)
        now = picture.reduce(16).quantize(16).tobytes()
        if now == before and picture.getcolors(20) is None:
            break
        before = now
    return saved(picture)


def click(shot, cells, button, environment):
    left, top, right, bottom = shot.box
    width, height = (right - left) / shot.position.width, (bottom - top) / shot.position.height
    for row, column in cells:
        x, y = round(left + (column + 0.5) * width), round(top + (row + 0.5) * height)
        subprocess.run(["xdotool", "mousemove", str(x), str(y), "click", "--delay", "15", button], env=environment)


def play(name, display, environment, keep):
    for number in range(ROUNDS):
        content = steady_picture(display)
        if keep:
            (keep / f"{name}-{number}.png").write_bytes(content)
        shot = cspmine.read_screenshot(content)
        position = shot.position
        size = f"{position.width}x{position.height}, total {position.mines}"
        print(f"{name} {number}: {size}, {len(position.clues)} open, {len(shot.doubtful)} doubtful, lost: {shot.lost}")
        forced = cspmine.forced_cells(position)
        safe = forced.safe if position.clues else [(position.height // 2, position.width // 2)]
        if shot.lost or not safe:
            return
        click(shot, sorted(forced.mined), "3", environment)
        click(shot, sorted(safe), "1", environment)


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("names", nargs="*", metavar="GAME")
    parser.add_argument("--keep", type=Path, metavar="FOLDER", help="save the screenshots there")
    arguments = parser.parse_args()
    screen = ["Xvfb", "-displayfd", "1", "-screen", "0", "1280x900x24", "-nolisten", "tcp"]
    for name in arguments.names or GAMES:
        with running(screen, stdout=subprocess.PIPE, text=True) as server, tempfile.TemporaryDirectory() as home:
            display = f":{server.stdout.readline().strip()}"
            environment = {"PATH": os.environ["PATH"], "HOME": home, "DISPLAY": display, "GSETTINGS_BACKEND": "memory"}
            with running(GAMES[name], env=environment):
                try:
                    play(name, display, environment, arguments.keep)
                except cspmine.Error as error:
                    print(f"{name}: {error}")


if __name__ == "__main__":
    main()
