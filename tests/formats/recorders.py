"""Writes each replay format from its description. An event is (milliseconds, name, x, y), over cells of 16 pixels."""

import math
import struct

CODES = {
    name: code for code, name in enumerate(["mv", "lc", "lr", "rc", "rr", "mc", "mr", "pf", "cc", "l", "r", "m"], 1)
}
GESTURES = {"open": "lc lr", "flag": "rc rr", "unflag": "rc rr", "chord": "lc rc lr rr"}
PLAYER = b"Some [Player]"


def mouse_events(replay):
    return [
        (round(1000 * action.seconds), name, 16 * action.cell[1] + 7, 16 * action.cell[0] + 9)
        for action in replay.actions
        for name in ["mv", *GESTURES[action.kind].split()]
    ]


def pairs(board, origin=0, row_first=False):
    return bytes(value + origin for cell in sorted(board.layout) for value in (cell if row_first else cell[::-1]))


def size(board):
    return struct.pack(">BBH", board.grid.width, board.grid.height, board.mines)


def avf(board, events, *, marks=False):
    codes = {"mv": 1, "lc": 3, "lr": 5, "rc": 9, "rr": 17, "mc": 33, "mr": 65, "sc": 11}
    data = b"\x34\0\0\0\0\x06" + struct.pack(">BBH", board.grid.width - 1, board.grid.height - 1, board.mines)
    data += pairs(board, 1, row_first=True) + PLAYER + (b"\x11" if marks else b"\x7f")
    data += b"\0[3|W9H9M9|1.1.2020.00:00:00:000|1.00:00:09:000|B9T9.00]" + b"\x4d" * 6
    for time, name, x, y in events:
        second = time // 1000 + 1
        data += bytes([codes[name], x >> 8, second & 255, x & 255, time % 1000 // 10, y >> 8, second >> 8, y & 255])
    return data + bytes(8) + b"cs=" + b"0" * 17 + b"\rRealTime: 9.00\rSkin: 1\r" + PLAYER + b"\rArbiter"


def rmv(board, events, *, version=2, flags=(), mode=0, marks=False):
    stored, last = b"\0date" * (version == 1), None
    first_release = [event[1] for event in events].index("lr")
    for time, name, x, y in events[first_release:]:
        steps = last and (time - last[0], x - last[1], y - last[2])
        if version == 2 and name == "mv" and steps[0] < 256 and -8 <= min(steps[1:]) <= max(steps[1:]) < 8:
            stored += bytes([28, steps[0], steps[1] % 16 << 4 | steps[2] % 16])
        else:
            left, top = (12, 56) if version == 1 else (0, 0)
            stored += struct.pack(">BIhh", CODES[name], time << 8, x + left, y + top) + b"\x0b\0\0" * (name == "lr")
        last = time, x, y
    middle = [
        b"Viennasweeper",
        PLAYER,
        bytes(4) + size(board) + pairs(board),
        struct.pack(">H", len(flags)) + bytes(value for cell in flags for value in cell[::-1]) if flags else b"",
        bytes([marks, 0, mode, 3, 0, 0, 16])[: 4 if version == 1 else 7],
    ]
    sections = [*([b"won", *middle] if version == 1 else [*middle, bytes(2)]), stored + b"\x10" + bytes(5), b"sum"]
    head = b"*rmv" + struct.pack(">H", version) + bytes(4 if version == 1 else 6)
    return head + struct.pack(">6HIH", *map(len, sections)) + b"".join(sections)


def evf(board, events, *, version=4, mode=0, converted=False):
    grid, total = board.grid, events[-1][0]
    data = bytes([version, 8 * converted]) + bytes(version >= 3)
    data += struct.pack(">BBHBHH", grid.height, grid.width, board.mines, 16, mode, 1)
    if version < 4:
        data += total.to_bytes(3) + b"Meta\0" + PLAYER + b"\0\0\0001\0002\0XX\0" + b"id\0" * (version >= 2)
    else:
        data += total.to_bytes(4) + b"XX" + bytes(16) + b"Meta\0" + b"tool\0utf-8\0" * converted
        data += PLAYER + b"\0\0\0" + b"\0\2id"
    data += sum(1 << -grid.size % 8 + grid.size - 1 - grid.index(cell) for cell in board.layout).to_bytes(
        -(-grid.size // 8)
    )
    data += b"\0\0" * (version == 4)
    before, left = (0, 0, 0), False
    for time, name, x, y in events:
        left = name == "lc" or (left and name != "lr")
        code = CODES["cc" if name == "rc" and left else name]
        if version < 4:
            data += bytes([code]) + time.to_bytes(3) + struct.pack(">HH", x, y)
        else:
            wait = time - before[0]
            data += struct.pack(">BH", 255, wait) if wait > 255 else b""
            data += struct.pack(">BBhh", code, wait * (wait <= 255), x - before[1], y - before[2])
        before = time, x, y
    return data + (b"\0" + bytes(32) if version < 4 else b"\0\0\3sum")


def samples(events):
    down = set()
    for time, name, x, y in events:
        down = down | {name[0]} if name[1] == "c" else down - {name[0]} if name != "mv" else down
        yield time, "l" in down, "r" in down, "m" in down, x, y


def mvf(board, events, *, version="5", key=4321, mode=1):
    a, b = math.sqrt(key), math.sqrt(key + 1000)
    c, d = math.sqrt(a + 1000), math.sqrt(b + 1000)
    waves = [math.cos(c + 1000), math.sin(b**0.5), math.cos(c), math.sin(a**0.5 + 1000), math.cos(d), math.sin(d)]
    length = 5 if version == "5" else 6
    digits = "".join(f"{abs(wave):.8f}"[2:] for wave in waves[:length])
    places = [place for digit in "0123456789" for place, found in enumerate(digits) if found == digit]
    data = (b"\x11\x4d".ljust(27, b" ") + version.encode()).ljust(74 if version == "5" else 71, b" ")
    data += bytes(7) + bytes([4, mode]) + bytes(14 if version == "5" else 4) + size(board) + pairs(board, 1)
    data += bytes([len(PLAYER)]) + PLAYER + key.to_bytes(2) + len(events).to_bytes(3)
    for time, left, right, middle, x, y in samples(events):
        plain = right | middle << 1 | left << 2
        if version == "5":
            plain |= y << 3 | x << 12 | time % 1000 // 10 << 21 | time // 1000 << 28
        else:
            plain |= y + 32 << 3 | x + 32 << 14 | time << 25
        data += sum((plain >> bit & 1) << place for bit, place in enumerate(places)).to_bytes(length, "little")
    return data


def early_mvf(board, events, *, tail=125):
    data = size(board) + pairs(board) + bytes(2)
    for time, left, right, middle, x, y in samples(events):
        data += struct.pack(">BBBHHx", time // 1000, time % 1000 // 10, left | middle << 1 | right << 2, x, y)
    data += struct.pack(">HB", time // 1000, time % 1000 // 10)
    return data + (PLAYER.ljust(122) if tail == 125 else b"0123456789".rjust(tail - 3))


def rawvf(board, events, **settings):
    grid = board.grid
    settings = {"Player": PLAYER.decode(), "Width": grid.width, "Height": grid.height, **settings}
    rows = ["".join("0*"[(r, c) in board.layout] for c in range(grid.width)) for r in range(grid.height)]
    lines = [f"{time / 1000:.3f} {name} {x // 16 + 1} {y // 16 + 1} ({x} {y})" for time, name, x, y in events]
    head = [f"{key}: {value}" for key, value in settings.items()]
    return "\r\n".join([*head, "Board:", *rows, "Events:", "0.000 start", "number1 1 1", *lines, ""]).encode()


def mines_save(game_id, moves, *, standing=None, private=True, ui="D0", game="Mines"):
    """`moves` are as the file holds them, or RESTART or SOLVE."""
    parameters, description = game_id.strip().split(":")
    records = [("SAVEFILE", "Simon Tatham's Portable Puzzle Collection"), ("VERSION", "1"), ("GAME", game)]
    records += [("PARAMS", "3x3n1"), ("CPARAMS", parameters), ("DESC", description)]
    records += [("PRIVDESC", description.split(",")[-1])] * private + [("UI", ui), ("TIME", "12.5")]
    records += [("NSTATES", len(moves) + 1), ("STATEPOS", 1 + (len(moves) if standing is None else standing))]
    records += [(move, "S") if move in ("RESTART", "SOLVE") else ("MOVE", move) for move in moves]
    return "".join(f"{key:8}:{len(str(value))}:{value}\n" for key, value in records).encode()
