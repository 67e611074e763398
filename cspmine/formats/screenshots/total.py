"""Choosing the mine total of a whole board: the user's, or else the counter's."""

from PIL import Image

from cspmine.board.position import Position
from cspmine.formats.reading import Options
from cspmine.formats.screenshots import rules
from cspmine.formats.screenshots.cell_readings import CellReadings
from cspmine.formats.screenshots.counter import Counted, read_counter, usual_total
from cspmine.formats.screenshots.masks import true_cells
from cspmine.formats.screenshots.screenshot import some_names


def counted_total(picture: Image.Image, readings: CellReadings) -> Counted | None:
    flags, mines = int((readings.symbols == "F").sum()), int(readings.mines.sum())
    count = read_counter(picture, readings.place, range(flags, flags + int(readings.maybe_flags.sum()) + 1))
    # A lost game crosses out or takes away flags that its counter still counts.
    return count if count and (mines <= 1 or count.total == flags + mines) else None


def chosen_total(
    position: Position,
    readings: CellReadings,
    counted: int | None,
    given: int | None,
    options: Options,
    notes: list[str],
) -> int | None:
    if given is None:
        if counted is not None and rules.is_possible(position.with_mines(counted)):
            return counted
        advice = usual_advice(position) or "give --mines"
        notes.append(f"the mine total is missing, as no counter could be read: {advice}")
        return None
    unsure, usual = true_cells(readings.maybe_flags), usual_total(position.width, position.height)
    if unsure and options.mines_left is not None and given not in (counted, usual):
        # Each flag that was missed makes the true total one more.
        rivals = (position.with_mines(given + more) for more in range(1, len(unsure) + 1))
        if any(rules.proves_too_much(position.with_mines(given), rival) for rival in rivals):
            notes.append(f"--mines-left gives no total, since {some_names(unsure)} may hold a flag: give --mines")
            return None
        notes.append(f"the total is {given} if no flag is at {some_names(unsure)}; the forced cells hold anyway")
    if counted not in (None, given):
        option = "--mines" if options.mines_left is None else "--mines-left"
        notes.append(f"{option} makes the total {given}, in place of the {counted} from the picture's counter")
    return given


def usual_advice(position: Position) -> str | None:
    usual = usual_total(position.width, position.height)
    return f"a {position.width}x{position.height} board usually has {usual}, so try --mines {usual}" if usual else None
