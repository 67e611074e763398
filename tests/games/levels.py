"""Small levels in other games' formats."""

# The 1 at r2c1 proves r3c2 a mine, whose own number shows once it is marked. The line above it counts its column.
HEXCELLS = """Hexcells level v1
Small
Nobody


..|+..
O+....
..x+..
O+..o+
..o...
x...x.
..oc..
"""

MOSAIC = "3x3:3a1a3a1a0"  # with mines at r1c1, r1c2 and r2c1


def tametsi():
    """Six squares in two rows, of which the first row is red. Only the counts of the columns and the colour show."""
    nodes = []
    for node in range(6):
        row, column = divmod(node, 3)
        edges = ",".join(str(near) for near in range(6) if near != node and abs(near % 3 - column) < 2)
        nodes.append(
            f"<NODE><ID>{node}</ID><EDGES>{edges}</EDGES><POS>{10 * column},{10 * row}</POS>"
            f"<HAS_MINE>{node in (0, 3, 4)}</HAS_MINE><POLY><POINTS>-5,-5,5,-5,5,5,-5,5</POINTS></POLY></NODE>"
        )
    columns = "".join(
        f"<COLUMN_HINT><IDS>{n},{n + 3}</IDS><TEXT_LOCATION>{10 * n},-10</TEXT_LOCATION></COLUMN_HINT>" for n in (0, 2)
    )
    return (
        f"<PUZZLE><GRAPH>{''.join(nodes)}</GRAPH><HINT_LIST><HINT><IDS>0,1,2</IDS><COLOR>RED</COLOR></HINT></HINT_LIST>"
        f"<COLUMN_HINT_LIST>{columns}</COLUMN_HINT_LIST></PUZZLE>"
    )
