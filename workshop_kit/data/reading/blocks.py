"""Cuts a sheet's rows into tables: the lines above, the headings, the body and the notes."""

import re
from dataclasses import dataclass, field
from itertools import pairwise

import numpy as np

from workshop_kit.data.reading.fields import Array, is_headed
from workshop_kit.data.reading.regions import country_in
from workshop_kit.data.reading.sheet import FIGURE, MISSING, PERIOD, TEXT, YEAR, Sheet
from workshop_kit.data.reading.times import is_dated, time_in
from workshop_kit.data.reading.words import headings as words
from workshop_kit.data.reading.words import notes
from workshop_kit.errors import DataError, shorten

NOTE = re.compile(notes.NOTE, re.IGNORECASE)
TABLE_NUMBER = re.compile(notes.TABLE_NUMBER, re.IGNORECASE)
CORNERS = (
    words.TIME, words.MONTH, words.QUARTER, words.PLACE, words.INDICATOR, words.BREAKDOWN,
    words.OTHER_CORNERS,
)  # fmt: skip
SETTINGS = words.REMARK, words.UNIT, words.SCALE  # a row so headed speaks of each column
# What a row holds after its first cell. A DATED row has years or periods, and no other number.
BLANK, LINE, WORDS, GAPS, DATED, FIGURES = range(6)


@dataclass
class Block:
    """The rows of one table."""

    columns: range
    above: list[int]
    headings: list[int]
    body: list[int] = field(default_factory=list)
    below: list[int] = field(default_factory=list)
    time_columns: list[int] = field(default_factory=list)  # that held a period in the first row


def row_kinds(sheet: Sheet, columns: range) -> Array:
    """What each row holds."""
    height = len(sheet.lines)
    found = np.zeros(height, dtype=np.int8)
    has_gap = np.zeros(height, dtype=bool)
    for column in columns:
        cells = sheet.kinds[:, column]
        kind = (cells != 0) * np.int8(WORDS)
        kind += (cells == MISSING) * np.int8(GAPS - WORDS)
        kind += ((cells == YEAR) | (cells == PERIOD)) * np.int8(DATED - WORDS)
        kind += (cells == FIGURE) * np.int8(FIGURES - WORDS)
        is_first = found == BLANK
        has_gap |= (cells == MISSING) & ~is_first
        np.maximum(found, kind * ~is_first + (is_first & (cells != 0)), out=found)
    found[has_gap & (found == DATED)] = FIGURES
    return found


class Cutter:
    """Walks down the rows. Those with no figures wait until the next figures explain them."""

    def __init__(self, sheet: Sheet, columns: range) -> None:
        self.sheet, self.columns = sheet, columns
        self.cell_kinds = sheet.kinds[:, columns.start : columns.stop]
        self.kinds: list[int] = row_kinds(sheet, columns).tolist()
        self.blocks: list[Block] = []
        self.waiting: list[int] = []
        self.widths: list[int] = self._widths().tolist()
        self.first_figure = 0  # no row that ends before this column can be a heading

    def _widths(self) -> Array:
        widths = np.zeros(len(self.kinds), dtype=np.int16)
        for position in range(len(self.columns)):
            is_filled = self.cell_kinds[:, position] != 0
            np.maximum(widths, is_filled * np.int16(position + 1), out=widths)
        return widths

    def cut(self) -> list[Block]:
        for row, kind in enumerate(self.kinds):
            if kind < DATED:
                self.waiting.append(row)
            elif kind == FIGURES and self.blocks and not self.waiting:
                self.blocks[-1].body.append(row)
            elif self._only_labels_wait() and kind == FIGURES:
                self.blocks[-1].body += [*self.waiting, row]
                self.waiting = []
            elif self._holds_figures(row):
                self._take(row)
            else:
                self.waiting.append(row)
        if self.blocks:
            self.blocks[-1].below = self.waiting
        return self.blocks

    def _only_labels_wait(self) -> bool:
        for row in self.waiting:
            if self.kinds[row] != WORDS or self.widths[row] > self.first_figure:
                return False
        return bool(self.blocks)

    def _cells(self, row: int) -> dict[int, str]:
        return self.sheet.cells(row, self.columns)

    def _first(self, row: int) -> str:
        return next(iter(self._cells(row).values()), "")

    def _where(self, row: int, *kinds: int) -> list[int]:
        """The columns in which a row has cells of these kinds."""
        found = self.cell_kinds[row].tolist()
        return [column for column, kind in zip(self.columns, found, strict=True) if kind in kinds]

    def _holds_figures(self, row: int) -> bool:
        """Whether a row with numbers is part of a body, and not a heading or a note."""
        block = self.blocks[-1] if self.blocks else None
        if block and not self.waiting:
            dated = [self.sheet.kinds[row, c] in (YEAR, PERIOD) for c in block.time_columns]
            if any(dated) and self._first(row) != self._first(block.headings[-1]):
                return True
        first = self._first(row)
        if NOTE.match(first) and (":" in first or self.kinds[row] == DATED):
            return False
        is_setting = is_headed(first, words.REMARK, words.UNIT, words.SCALE, words.TITLE)
        is_setting = is_setting and len(set(self._cells(row).values())) < 3
        if (
            not block
            and (is_setting or is_headed(first, words.UNIT, words.SCALE))
            and not self._has_periods_above()
        ):
            return False
        is_remark = is_headed(first, words.REMARK) and len(self._where(row, TEXT)) == 1
        if not block and is_remark and not self._has_periods_above():
            return False
        if self.kinds[row] == FIGURES:
            return not self._counts_up(row)
        return not self._is_row_of_periods(row)

    def _has_periods_above(self) -> bool:
        return any(
            self.kinds[row] == DATED and not is_headed(self._first(row), words.REMARK)
            for row in self.waiting
        )

    def _counts_up(self, row: int) -> bool:
        """Whether a row numbers the columns, as (1) (2) (3), or heads them, as Year 1 2 3."""
        texts = [text.strip("()-") for text in self._cells(row).values()]
        if is_headed(texts[0], words.TIME, words.PLACE):
            texts = texts[1:]
        return len(texts) > 2 and texts == [str(number + 1) for number in range(len(texts))]

    def _is_row_of_periods(self, row: int) -> bool:
        """Whether "2019, 2020" are headings. They could also be a year and a figure."""
        first, dated = self._first(row), self._where(row, YEAR, PERIOD)
        later = [column for column in dated if column != min(self._cells(row))]
        over = [r for r in self.waiting[-6:] if self._covers(r, later) and self.kinds[r] != LINE]
        over = [r for r in over if not is_headed(self._first(r), words.REMARK)]
        if is_headed(first, *CORNERS) and not is_dated(first) and (over or not self.blocks):
            return True
        if over and self.kinds[over[-1]] == WORDS and over[-1] == self.waiting[-1]:
            return not self._is_under_its_headings(row, over[-1], dated)
        if over and self.kinds[over[-1]] == DATED:  # under a row of periods
            is_title = len(self._where(over[-1], YEAR, PERIOD)) < len(later)
            return not country_in(first) and (is_title or PERIOD in self.cell_kinds[row, 1:])
        if not self.blocks:
            return not (over and self._is_under_its_headings(row, over[-1], dated))
        return self._starts_another_table(row, dated)

    def _is_under_its_headings(self, row: int, heading: int, dated: list[int]) -> bool:
        above = self._cells(heading)
        if not all(column in above for column in dated):
            return False  # one heading spans several years
        times = [above[column] for column in dated if is_headed(above[column], words.TIME)]
        if country_in(self._first(row)) or any("(" not in text[:1] for text in times):
            return True
        rows = [r for r in range(row + 1, min(row + 6, len(self.kinds))) if self.kinds[r] >= DATED]
        return any((self.sheet.kinds[rows, c] == self.sheet.kinds[row, c]).all() for c in dated)

    def _starts_another_table(self, row: int, dated: list[int]) -> bool:
        block, first = self.blocks[-1], self._first(row)
        corners = [self._first(heading) for heading in block.headings]
        if first in corners or is_headed(first, *CORNERS):
            return True
        is_titled = any(TABLE_NUMBER.match(self._first(r)) for r in self.waiting)
        if country_in(first) or (set(dated) & set(block.time_columns) and len(dated) < 3):
            return is_titled and len(dated) > 1
        texts = [self.sheet.text(row, column) for column in dated]
        if is_titled or PERIOD in self.cell_kinds[row, 1:]:
            return len(dated) > 1 or not block.time_columns
        years = [int(time.period[:4]) for time in map(time_in, texts) if time and time.period]
        steps = {second - first for first, second in pairwise(years)}
        after_a_break = any(self.kinds[r] in (BLANK, LINE) for r in self.waiting)
        is_same = any(texts == [self.sheet.text(r, c) for c in dated] for r in block.headings)
        is_run = steps in ({1}, {-1}) or (after_a_break and steps in ({5}, {10}))
        if after_a_break and (is_same or is_run or (is_dated(first) and len(dated) > 1)):
            return True
        is_rising = bool(steps) and min(steps) > 0 and years[0] >= 1950 and years[-1] <= 2050
        if (is_run and len(years) > 2) or (after_a_break and is_rising):
            raise DataError(
                f"Line {self.sheet.lines[row]} ({shorten(', '.join([first, *texts]))}) could hold "
                'figures, or the years of another table. If it starts one, put "Table 2" above it.'
            )
        return False

    def _covers(self, row: int, columns: list[int]) -> bool:
        """Whether a row has something that could be a heading in any of these columns."""
        kinds = (TEXT, PERIOD, YEAR, FIGURE) if self.kinds[row] != GAPS else (TEXT,)
        return any(self.sheet.kinds[row, column] in kinds for column in columns)

    def _is_heading(self, row: int, figures: list[int]) -> bool:
        """Whether a waiting row heads a new table. Within a table, words can also be bad cells."""
        if not self._covers(row, figures):
            return False
        cells, first = self._cells(row), self._first(row)
        if self.kinds[row] == FIGURES:
            return self._counts_up(row) and is_headed(first, words.TIME, words.PLACE)
        if NOTE.match(first) and ":" in first:
            return len(figures) > 1 and set(figures) <= set(cells)  # each column has its source
        if not self.blocks or self.kinds[row] == DATED:
            return True
        if self.kinds[row] == LINE:
            return is_dated(first) and self.kinds[row - 1] in (BLANK, LINE)
        if is_dated(first) or country_in(first) and min(cells) not in figures:
            return False
        has_no_label = min(cells) >= figures[0]
        is_repeated = first in [self._first(heading) for heading in self.blocks[-1].headings]
        after_a_break = any(self.kinds[r] in (BLANK, LINE, DATED) for r in self.waiting if r < row)
        return is_repeated or after_a_break or has_no_label or is_headed(first, *CORNERS)

    def _is_keyed(self, row: int) -> bool:
        """Whether a row says one thing of each column, as those headed "Units" and "Source" do."""
        return self.kinds[row] == WORDS and is_headed(self._first(row), *SETTINGS)

    def _headings(self, row: int) -> list[int]:
        """The waiting rows that head the figures of this row."""
        figures = self._where(row, YEAR, FIGURE, MISSING)
        figures = [column for column in figures if column != min(self._cells(row))]
        if not figures:
            figures = self._where(row, PERIOD)
        found = [r for r in self.waiting if self._is_heading(r, figures)]
        if not found:
            return []
        last = ([r for r in found if self.kinds[r] != LINE] or found)[-1]
        first = last
        while first > max(self.waiting[0], last - 12):
            is_stray = self.kinds[first - 1] == FIGURES and first - 1 not in found
            if is_stray and not is_headed(self._first(first - 1), *SETTINGS):
                break
            if self.kinds[first - 1] == BLANK:
                # A blank row may part the years from the units or sexes beneath them.
                is_unlabelled = min(self._cells(first)) > min(self._cells(row))
                is_parted = is_unlabelled and first - 2 in found and self.kinds[first - 2] > LINE
                above = max((r for r in found if r < first), default=None)
                is_keyed = above is not None and all(map(self._is_keyed, (above, first)))
                if not (is_parted or is_keyed):
                    break
                first = above + 1 if is_keyed and above is not None else first
            first -= 1
        return [r for r in range(first, last + 1) if self.kinds[r] != BLANK]

    def _take(self, row: int) -> None:
        """Add a row of figures to the open table, or to a new one if headings were waiting."""
        headings = self._headings(row) if self.waiting else []
        titled = [r for r in self.waiting if self.blocks and TABLE_NUMBER.match(self._first(r))]
        if headings:
            above = [r for r in self.waiting if r < headings[0]]
            self.waiting = [r for r in self.waiting if r > headings[-1]]
            self._open(Block(self.columns, above, headings), row)
        elif titled:  # a new title under the same headings
            last = self.blocks[-1]
            headings = [r for r in last.headings if self.kinds[r] != LINE] or last.headings
            above, self.waiting = self.waiting, []
            self._open(Block(self.columns, above, headings), row)
        elif not self.blocks:
            self.waiting = [*self.waiting[-60:], row]  # numbers among the titles
            return
        self.blocks[-1].body += [r for r in self.waiting if self.kinds[r] != FIGURES] + [row]
        self.waiting = []

    def _open(self, block: Block, row: int) -> None:
        if self.blocks:
            self.blocks[-1].below = self._notes_among(block.above + block.headings[:-1])
            block.above = [r for r in block.above if r not in self.blocks[-1].below]
            block.headings = [r for r in block.headings if r not in self.blocks[-1].below]
        block.time_columns = self._time_columns(block, row)
        numbers = [self._where(r, YEAR, PERIOD, FIGURE, MISSING) for r in (block.headings[-1], row)]
        self.first_figure = min(numbers[0] + numbers[1]) - self.columns.start
        self.blocks.append(block)

    def _time_columns(self, block: Block, row: int) -> list[int]:
        """Where a table's periods run down the side: under a word for time, or else at the left."""
        dated, headed = self._where(row, YEAR, PERIOD), []
        for column in dated:
            above = [text for r in block.headings if (text := self.sheet.text(r, column))]
            if above and is_headed(above[-1], words.TIME, words.MONTH, words.QUARTER):
                headed.append(column)
        is_wide = any(self.kinds[heading] == DATED for heading in block.headings)
        return headed or ([] if is_wide else dated[:1])

    def _notes_among(self, rows: list[int]) -> list[int]:
        """Of the rows between two tables, those that belong to the upper one."""
        end = 0
        for position, row in enumerate(rows):
            if TABLE_NUMBER.match(self._first(row)):
                return rows[:position]
            touches_the_body = row == self.blocks[-1].body[-1] + position + 1
            is_first_gap = self.kinds[row] == BLANK and touches_the_body and not end
            has_title_after = any(self.kinds[later] == LINE for later in rows[position:])
            ends_the_notes = is_first_gap and (position != 1 or has_title_after)
            if ends_the_notes or NOTE.match(self._first(row)):
                end = position + 1
        return rows[:end]
