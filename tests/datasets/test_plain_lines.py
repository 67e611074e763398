import json

from hypothesis import given, settings
from hypothesis import strategies as st

from cspmine.datasets.plain_lines import plain_position
from cspmine.formats.detect import read_any
from cspmine.formats.reading import Options


def grids(cells):
    return st.integers(1, 4).flatmap(
        lambda width: st.lists(st.lists(st.sampled_from(cells), min_size=width, max_size=width), min_size=1, max_size=4)
    )


ROWS = grids("???00112F").map(lambda rows: list(map("".join, rows))) | grids([-1, -1, -1, 0, 0, 1, 1, 2, 10, True])
KEYS = st.sampled_from(
    ["mines", "mines", "Mines", "bombs", "mines_left", "torus", "width", "schema", "id", "layout", "board"]
)
OTHERS = st.dictionaries(KEYS, st.sampled_from([1, 2, 3, -1, True, None, "2", 2.0]), max_size=2)


@settings(max_examples=300)
@given(ROWS, st.none() | OTHERS)
def test_a_plain_line_is_read_as_the_whole_reader_would(rows, others):
    line = json.dumps(rows if others is None else {"rows": rows, **others})
    if position := plain_position(line, Options()):
        assert position == read_any(line, Options(format="json")).position


def test_what_programs_write_is_plain_and_what_is_doubtful_is_not():
    for line in ('{"id": "a", "rows": ["1?F"], "mines": 2, "width": 3}', "[[1, -1]]", '{"board": [[1, -1]]}'):
        assert plain_position(line, Options())
    for line in ('{"rows": ["1?"], "mines": 1, "mines": 2}', '["10"]', "[[1, -1], [1]]", "[[-1, 1e999]]", "[]", "7"):
        assert plain_position(line, Options()) is None
