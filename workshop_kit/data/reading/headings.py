"""Rebuilds a table's headings, which may take several rows and span several columns."""

from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from workshop_kit.data.reading.blocks import CORNERS, NOTE, TABLE_NUMBER, Block
from workshop_kit.data.reading.fields import Array, is_headed
from workshop_kit.data.reading.flags import is_status
from workshop_kit.data.reading.sheet import FIGURE, PERIOD, TEXT, YEAR, Sheet
from workshop_kit.data.reading.times import is_dated, time_in
from workshop_kit.data.reading.units import measure_in
from workshop_kit.data.reading.words import headings as words

Level = dict[int, str]  # one row of headings: each column's text


@dataclass
class Headings:
    """The top of a table, and the rows beneath it."""

    titles: list[int]  # rows that looked like headings, and belong to the title
    levels: list[Level]  # top to bottom
    keys: list[str]  # for each level, what the stub calls it: "Sex", "Unit"
    body: Array
    numeric: list[int]  # the columns that mostly hold numbers

    def path(self, column: int) -> list[str]:
        """A column's headings, top to bottom."""
        return list(dict.fromkeys(level[column] for level in self.levels if level.get(column)))

    def of(self, column: int) -> str:
        """A column's own heading: the lowest."""
        return next(reversed(self.path(column)), "")


def _numeric(sheet: Sheet, block: Block, body: Array) -> list[int]:
    sample = body[:: len(body) // 4_000 + 1]
    cells = sheet.kinds[sample, block.columns.start : block.columns.stop]
    sample = sample[np.count_nonzero(cells, axis=1) > 1]  # leave out the labels of sections
    found = []
    for column in block.columns:
        counts = np.bincount(sheet.kinds[sample, column], minlength=6)
        if not counts[1:5].any():
            counts = np.bincount(sheet.kinds[body, column], minlength=6)
        if counts[FIGURE] + counts[YEAR] >= counts[TEXT] + counts[PERIOD]:
            found.append(column)
    return found


def _span(sheet: Sheet, row: int, column: int) -> int:
    """How many columns a cell is merged across."""
    width = 1
    while sheet.merged.get((row, column + width)) == (row, column):
        width += 1
    return width


def _is_title(sheet: Sheet, row: int, lower: int, block: Block, numeric: list[int]) -> bool:
    """Whether a row above the lowest heading speaks of the whole table."""
    cells, under = sheet.cells(row, block.columns), sheet.cells(lower, block.columns)
    if not cells:
        return True
    first = next(iter(cells.values()))
    over = {column: text for column, text in cells.items() if column in numeric}
    if block.time_columns and len(over) == len(numeric) > 1 and min(cells) not in numeric:
        return False  # "Unit:", and then each column's own
    if TABLE_NUMBER.match(first) or NOTE.match(first) or first.endswith(":"):
        return True
    if not over:  # labels only: a title, or the top half of a heading
        return min(cells) in under or (len(cells) == 1 and not is_headed(first, *CORNERS))
    periods_under = [text for text in under.values() if is_dated(text)]
    if periods_under and any(map(is_dated, over.values())):
        return True
    if len(over) > 1 or is_headed(next(iter(under.values()), ""), words.REMARK):
        return False
    [(column, text)] = over.items()
    is_part_merged = 1 < _span(sheet, row, column) < len(numeric)
    if is_part_merged or is_status(text) or is_dated(text) or is_headed(text, *CORNERS):
        return False
    if len(set(under.values())) < len(under):
        return False
    has_own_corner = min(under) <= min(cells) or min(under) not in numeric
    return has_own_corner and not is_headed(first, words.REMARK)


def _is_a_unit_line(sheet: Sheet, row: int, lower: int, block: Block) -> bool:
    """As in "(US$ million)", set to the right above a row of periods."""
    cells, under = sheet.cells(row, block.columns), sheet.cells(lower, block.columns)
    dated = [column for column, text in under.items() if is_dated(text)]
    if len(dated) < 2 or [column for column in cells if column >= dated[0]] != [max(under)]:
        return False
    label = measure_in(cells[max(under)]).label
    return not label or is_headed(label.partition(":")[0], words.UNIT)


def _is_heading_below(sheet: Sheet, row: int, block: Block, numeric: list[int]) -> bool:
    """Whether a lone cell under the headings is one more, and not the label of a section."""
    cells = sheet.cells(row, block.columns)
    if len(cells) != 1:
        return False
    [(column, text)] = cells.items()
    if column not in numeric:
        above = sheet.text(block.headings[-1], column)
        return is_headed(text, *CORNERS) and (
            not above or is_headed(above, words.TIME, words.REMARK)
        )
    if is_status(text):
        return True
    if _span(sheet, row, column) > 2 or is_dated(sheet.text(block.headings[-1], column)):
        return False
    later = np.array(block.body[1:2_000], dtype=int)
    return not (sheet.kinds[later, column] == TEXT).any()


def _cycle(texts: list[str]) -> int:
    """3 for Male, Female, Total, Male, Female, Total; 0 if they do not repeat."""
    for length in range(2, len(texts) // 2 + 1):
        if texts == texts[:length] * (len(texts) // length):
            return length
    return 0


def _spread(level: Level, lower: Level, starts: set[int], columns: list[int]) -> None:
    """Give a heading to the blank cells that it stands for, as if they were merged with it."""
    columns = [column for column in columns if lower.get(column)]
    first = next((n for n, column in enumerate(columns) if level.get(column)), 0)
    if first and (length := _cycle([lower[column] for column in columns])):  # centred headings
        groups = [columns[start : start + length] for start in range(0, len(columns), length)]
        found = [[level[column] for column in group if level.get(column)] for group in groups]
        if all(len(texts) == 1 for texts in found):
            for group, [text] in zip(groups, found, strict=True):
                level.update(dict.fromkeys(group, text))
            return
    text = ""
    for column in columns:
        if level.get(column) or column in starts:
            text = level.get(column, "")
        level[column] = text


def _is_row_of_units(level: Level, upper: Level, numeric: list[int]) -> bool:
    """Under a row of periods, "Persons" and "Years" each stand for the columns that follow."""
    texts = [level[column] for column in numeric if level[column]]
    first = next((column for column in numeric if upper[column]), None)
    if first is None or not level[first] or any(map(is_status, texts)):
        return False
    return is_dated(upper[first]) and not any(map(time_in, texts))


def _levels(sheet: Sheet, rows: list[int], columns: range, numeric: list[int]) -> list[Level]:
    levels = [{column: sheet.shown(row, column) for column in columns} for row in rows]
    starts: set[int] = set()  # where a higher heading begins, a lower one ends
    for depth, (row, level) in enumerate(zip(rows, levels, strict=True)):
        written = {column for column in numeric if sheet.text(row, column)}
        lower = {}
        for below in levels[depth + 1 :]:
            lower.update({column: text for column, text in below.items() if text})
        if lower and not any(_span(sheet, row, column) > 1 for column in written):
            _spread(level, lower, starts, numeric)
        elif not lower and depth and _is_row_of_units(level, levels[depth - 1], numeric):
            _spread(level, levels[depth - 1], set(), numeric)
        starts |= written
    return levels


def _take_keys(levels: list[Level], stub: list[int]) -> list[str]:
    """Above the stub's own heading, a word such as "Sex" or "Unit" says what its row holds."""
    keys = []
    for depth, level in enumerate(levels):
        written = [column for column in stub if level[column]]
        key = level[written[-1]].rstrip(": ") if written else ""
        has_one_below = key and any(
            low[written[-1]] not in ("", key) for low in levels[depth + 1 :]
        )
        is_setting = is_headed(key, words.UNIT, words.SCALE, words.REMARK, "title")
        is_setting = is_setting and not is_headed(key, words.SOURCE)  # or a source of energy
        if has_one_below or (is_setting and len(levels) > 1 and len(written) == 1):
            level[written[-1]] = ""
            keys.append(key)
        else:
            keys.append("")
    return keys


def read_headings(sheet: Sheet, block: Block) -> Headings:
    """The headings of a block."""
    body = np.array(block.body)
    numeric = _numeric(sheet, block, body)
    is_filled = np.count_nonzero(sheet.kinds[[*block.headings, *block.body[:200]]], axis=0)
    used = [column for column in numeric if is_filled[column]]
    if len(used) > 1 and used[0] in block.time_columns:
        used.pop(0)

    rows = [row for row in block.headings if sheet.cells(row, block.columns)] or block.headings[:]
    titles: list[int] = []
    for position, (row, lower) in enumerate(pairwise(rows)):
        if _is_a_unit_line(sheet, row, lower, block):
            titles, rows = rows[: position + 1], rows[position + 1 :]
            break
    while len(rows) > 1 and _is_title(sheet, rows[0], rows[1], block, used):
        titles.append(rows.pop(0))
    while len(body) > 1 and _is_heading_below(sheet, int(body[0]), block, used):
        rows, body = [*rows, int(body[0])], body[1:]

    levels = _levels(sheet, rows, block.columns, used)
    stub = range(block.columns.start, min(used, default=0))
    top = Headings(titles, [], [], body, numeric)
    for key, level in zip(_take_keys(levels, list(stub)), levels, strict=True):
        if not is_headed(key, words.REMARK):
            top.keys.append(key)
            top.levels.append(level)
    return top
