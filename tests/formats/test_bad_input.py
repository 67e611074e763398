import io
import random
import tracemalloc
from contextlib import suppress

import numpy as np
import pytest

from cspmine import Board, InputError, Position, convert, parse, parse_board
from cspmine.formats.detect import FORMATS
from cspmine.formats.writers import WRITERS
from tests.formats import dressing
from tests.formats.test_levels import LEVELS
from tests.formats.test_other_readers import DISCORD, MATRIX, METASWEEPER, RAWVF, npy

PIECES = [
    *(bytes([byte]) for byte in b"0129-x#?F.,;|\t \n\r\"'[]{}():=&%\\/`>*\x00\xff"),
    *(text.encode() for text in ("99999999999", "1e99", "null", "true", "```", "||", "²", "🚩", "\u2028", "\\ud800")),
]


def samples(source):
    board = dressing.board(source, most=5)
    rows = dressing.spelled(dressing.played(source, most=5), source)
    return [
        *(convert(board, to) for to in WRITERS if to != "hexcells"),
        *LEVELS.values(),
        convert(parse_board(LEVELS["hexcells"]), "json"),
        convert(parse_board(LEVELS["tametsi"]), "json"),
        "Tiling: triangle\nRules: C, W\nMines: 3\n1.1 ? ?\n? L:2 ~",
        convert(board.opening(), "json"),
        *(dressing.saved(dressing.laid_out(rows, source), source) for _ in range(4)),
        "2\n3\n1..\n...",
        "2 3 1\n1 - -\n- - -",
        ",,1,?\n,,1,?\n,,,",
        METASWEEPER + "[real]\n001*1\n01232\n01*2*\n[view]\n001UU\n012UU\n01FUU",
        RAWVF + "0.10 lr 1 1 (8 8)",
        DISCORD,
        str(MATRIX),
        repr(np.array(MATRIX)),
        npy(np.array(MATRIX, "i1")),
    ]


def mutated(sample, source):
    data = bytearray(sample.encode() if isinstance(sample, str) else sample)
    for _ in range(source.choice((1, 1, 2, 4))):
        at = source.randint(0, len(data))
        copied = data[source.randint(0, len(data)) :][: source.randint(1, 12)]
        data[at : at + source.choice((0, 1, 1, 3, 999))] = source.choice(
            (b"", source.choice(PIECES), source.choice(PIECES), source.randbytes(1), copied)
        )
    return bytes(data)


def read_mutants(seed):
    source = random.Random(seed)
    for sample in samples(source):
        data = mutated(sample, source)
        options = {
            "format": source.choice(FORMATS) if source.random() < 0.15 else None,
            "torus": source.random() < 0.1,
            "start": "r1c1" if source.random() < 0.2 else None,
            "symbols": source.choice((None, None, None, "space=covered", "empty=0,9=flag")),
        }
        with suppress(InputError):
            assert isinstance(parse(data, **options), Position)
        with suppress(InputError):
            assert isinstance(parse_board(data.decode(errors="surrogateescape"), **options), Board)


@pytest.mark.parametrize("block", range(4))
def test_mutated_input_gives_a_result_or_an_input_error(block):
    for seed in range(60 * block, 60 * block + 60):
        read_mutants(seed)


def npy_claiming(shape):
    stream = io.BytesIO()
    np.lib.format.write_array_header_1_0(stream, {"descr": "<i8", "fortran_order": False, "shape": shape})
    return stream.getvalue()


PAST_THE_LIMITS = {
    "size": (lambda: b"?" * 5_000_001, "5 MB"),
    "side": (lambda: "?" * 251, "250 cells"),
    "lines": (lambda: "?\n" * 2_000_000, "250 cells"),
    "csv": (lambda: ("1," * 2000 + "1\n") * 1000, "250 cells"),
    "nesting": (lambda: "[" * 100_000 + "]" * 100_000, "nested too deeply"),
    "shallow nesting": (lambda: "[" * 9 + "]" * 9, "nested too deeply"),
    "values": (lambda: "[[" + "1," * 2_000_000 + "1]]", "250 cells"),
    "mine header": (lambda: "99999x99999x5\n?", "250 cells"),
    "hakank header": (lambda: "99999\n99999\n..", "250 cells"),
    "run length": (lambda: "?analysis=ececaaad" + "Z" * 60_000, "more than the 62500 cells"),
    "game ID": (lambda: "99999x99999:0,0,u0", "250 cells"),
    "pttacg": (lambda: "b=999999999999&m=0", "250 cells"),
    "rawvf": (lambda: "Width: 99999\nHeight: 99999\nBoard:\n0", "250 cells"),
    "npy shape": (lambda: npy_claiming((10**6, 10**6)), "250 cells"),
    "pickle": (lambda: npy(np.array([[{}]], object)), "pickled"),
}


@pytest.mark.parametrize("name", PAST_THE_LIMITS)
def test_input_past_a_limit_is_refused_in_little_memory(name):
    make, message = PAST_THE_LIMITS[name]
    data = make()
    tracemalloc.start()
    try:
        with pytest.raises(InputError, match=message):
            parse(data)
        assert tracemalloc.get_traced_memory()[1] < 50_000_000
    finally:
        tracemalloc.stop()
