"""Finds a table's columns of figures, and turns everything around them into fields."""

import re
from dataclasses import dataclass, field

import numpy as np

from workshop_kit.data.reading import stubs
from workshop_kit.data.reading.blocks import BLANK, CORNERS, GAPS, Block
from workshop_kit.data.reading.fields import Array, Field, first_headed, is_headed
from workshop_kit.data.reading.flags import is_flag, is_status
from workshop_kit.data.reading.headings import Headings
from workshop_kit.data.reading.options import Hints
from workshop_kit.data.reading.sections import section_fields
from workshop_kit.data.reading.sheet import FIGURE, PERIOD, TEXT, YEAR, NoTable, Sheet
from workshop_kit.data.reading.times import is_dated, read_times
from workshop_kit.data.reading.titles import split_period
from workshop_kit.data.reading.words import headings as words
from workshop_kit.errors import DataError, shorten

FAO_REMARK = re.compile(r"Y\d{4}[FN]")  # the flags and notes of Y2020
NO_FIGURES = (
    words.TIME, words.MONTH, words.QUARTER, words.BREAKDOWN, words.REMARK, words.SCALE,
    words.ESTIMATES_AFTER, words.PLACE, words.FLAG, words.UNIT,
)  # fmt: skip


@dataclass
class Parts:
    """A table taken apart, before any label has a role."""

    rows: Array
    figures: list[int]  # columns
    flags: dict[int, int]  # a column of figures -> the column of its flags
    down: list[Field]
    across: list[Field]
    sections: list[Field]
    headings: dict[int, str]
    unused: list[str] = field(default_factory=list)
    time_labels: Field | None = None  # as written, once the time axis is found down the side


def column_named(given: str | None, headings: dict[int, str]) -> int | None:
    """The column that the user named."""
    if given is None:
        return None
    for column, heading in headings.items():
        if heading.casefold() == given.strip().casefold():
            return column
    listed = shorten(", ".join(filter(None, headings.values())), 300)
    raise DataError(f"It has no column {given!r}. Its columns are: {listed}.")


def _flag_columns(sheet: Sheet, top: Headings, columns: range) -> dict[int, int]:
    """The columns that hold only the flags of the figures on their left."""
    headed = [column for column in columns if is_headed(top.of(column), "flags?|symbol|status")]
    found = {}
    for column in columns[1:]:
        own, left = top.of(column), top.of(column - 1)
        is_attached = own in ("", left, f"{left}F") or (len(headed) > 1 and column in headed)
        if not is_attached or not left or column - 1 in headed or is_headed(left, *NO_FIGURES):
            continue
        rows = top.body[sheet.kinds[top.body, column] != 0]
        if (
            column - 1 not in top.numeric
            or np.isin(sheet.kinds[rows, column], (FIGURE, YEAR)).any()
        ):
            continue
        if all(is_flag(text) or is_status(text) for text in sheet.field(own, rows, column).labels):
            found[column - 1] = column
    return found


def _period_inside(headings: list[str]) -> bool:
    return any(split_period(text)[0] for text in headings)


@dataclass
class Columns:
    """What can be asked of a table's columns."""

    sheet: Sheet
    top: Headings
    rows: Array  # those with figures

    def is_under_a_period(self, column: int) -> bool:
        return any(map(is_dated, self.top.path(column)))

    def holds_periods(self, column: int) -> bool:
        kinds = self.sheet.kinds[self.rows[:: len(self.rows) // 2_000 + 1], column]
        return bool(np.isin(kinds, (YEAR, PERIOD)).sum() > 0.8 * np.count_nonzero(kinds))

    def counts_rows(self, column: int) -> bool:
        labels = self.sheet.field("", self.rows[:200], column).labels
        steps = np.diff([float(label) for label in labels if re.fullmatch(r"\d+(\.\d+)?", label)])
        return bool((steps > 0).all() and (steps <= 1).all())

    def is_headed_as_labels(self, column: int, is_first: bool) -> bool:
        heading = self.top.of(column)
        if is_headed(heading, words.ALSO_FIGURES) and not is_first:
            return False
        return len(self.top.path(column)) < 2 and is_headed(heading, *NO_FIGURES, words.CODE)

    def measures(self, free: list[int], has_time: bool) -> list[int]:
        """With time down the side: the columns of numbers that are neither periods nor codes."""
        numeric = [column for column in free if column in self.top.numeric]
        fields = [
            Field(self.top.of(column), [], self.rows[:0], column=column) for column in numeric
        ]
        value = first_headed(words.VALUE, fields)
        is_one_of_several = len(free) < 7 and first_headed(words.BESIDE_VALUE, fields)
        if value and len(self.top.path(value.column)) == 1 and not is_one_of_several:
            return [value.column]
        found = [c for c in numeric if not self.is_headed_as_labels(c, is_first=c == free[0])]
        years = [column for column in free if self.holds_periods(column)]
        has_time = has_time or any(is_headed(self.top.of(column), words.TIME) for column in years)
        if years and years[0] in found and len(found) > 1 and not has_time:
            found.remove(years[0])  # years under an unknown heading, or none
        labels = [column for column in free if column not in numeric]
        if labels and found and found[-1] > labels[0]:
            found = [c for c in found if c > labels[0] or not self.counts_rows(c)]
        return found

    def figures(self, free: list[int], hints: Hints) -> list[int]:
        """The columns of figures."""
        found = []
        if hints.year_column is None:
            found = [column for column in free if self.is_under_a_period(column)]
            if found:  # beside "2020", the heading "2019 Census" has a period too
                worded = [
                    c for c in free if c in self.top.numeric and _period_inside(self.top.path(c))
                ]
                found = sorted({*found, *worded})
            found = [column for column in found if not FAO_REMARK.fullmatch(self.top.of(column))]
        found = found or self.measures(free, has_time=hints.year_column is not None)
        # A column of values with more bad cells than good is then refused by its first bad cell.
        found = found or [column for column in free if is_headed(self.top.of(column), words.VALUE)]
        if not found:
            raise NoTable("No column of figures was found. Name it with --value-column.")
        return [column for column in found if self.top.of(column)] or found

    def refuse_unheaded(self, columns: list[int]) -> None:
        """In a CSV file, a cell past the last heading shows that a line was split wrongly."""
        last = max((column for column in columns if self.top.of(column)), default=columns[-1])
        for column in columns[columns.index(last) + 1 :]:
            extra = self.rows[self.sheet.kinds[self.rows, column] != 0]
            is_remark = (self.sheet.kinds[extra, column] == TEXT).all() and last in self.top.numeric
            if len(extra) and not is_remark:
                raise DataError(
                    f"Line {self.sheet.lines[extra[0]]} has more cells than there are headings. "
                    "Quote any cell that holds the separator, or add a heading."
                )

    def says_nothing(self, column: int, first_figure: int) -> bool:
        """Whether a column that is not of figures is no label either."""
        heading = self.top.of(column)
        if is_headed(heading, words.REMARK):
            return not is_headed(heading, words.SOURCE, words.INDICATOR)
        if column < first_figure or is_headed(heading, *NO_FIGURES):
            return False
        if not heading or FAO_REMARK.fullmatch(heading):
            return True
        if column not in self.top.numeric or self.holds_periods(column):
            return False
        distinct = self.sheet.field("", self.rows[:4_000], column).texts  # a margin, or a change
        return 2 * len(distinct) > min(len(self.rows), 40)


def _own_heading(labels: Field) -> str:
    """A corner may name the row beside it, as "Years" does, or both ways, as "Region/Year" does."""
    first, *others = re.split(r" ?[\\/] ?", labels.heading)
    if others and is_headed(others[-1], words.TIME) and not is_headed(first, words.TIME):
        return first
    if labels.is_headed(words.TIME) and not read_times(labels.labels[:50], labels.heading):
        return ""
    return labels.heading


def _across(top: Headings, figures: list[int]) -> list[Field]:
    """Each row of headings as a field. One word over all, such as "Sex", heads the next row."""
    found = []
    heading = ""
    for key, level in zip(top.keys, top.levels, strict=True):
        labels = Field.of(key or heading, [level[column] for column in figures], is_across=True)
        if any(map(is_dated, labels.texts)) and _period_inside(labels.texts):
            rest = labels.mapped(lambda text: split_period(text)[1])
            found += [labels.mapped(lambda text: split_period(text)[0]), rest]
            continue
        is_one_word = len(labels.texts) == 1 and is_headed(labels.texts[0], *CORNERS)
        if is_one_word and level is not top.levels[-1]:
            heading = labels.texts[0]
        else:
            found.append(labels)
            heading = ""
    return found


def take_apart(sheet: Sheet, block: Block, top: Headings, kinds: Array, hints: Hints) -> Parts:
    """`kinds` says what each of the sheet's rows holds."""
    rows = top.body[kinds[top.body] != BLANK]
    columns = Columns(sheet, top, rows[kinds[rows] >= GAPS])
    if not len(columns.rows):
        raise NoTable("It has headings, but no figures.")
    flags = _flag_columns(sheet, top, block.columns)
    headings = {column: top.of(column) for column in block.columns if column not in flags.values()}
    if sheet.is_delimited:
        columns.refuse_unheaded(list(headings))
    given = hints.indicator_column, hints.country_column, hints.year_column
    named = [column_named(name, headings) for name in given]
    used = [
        c for c in headings if columns.is_under_a_period(c) or sheet.kinds[columns.rows, c].any()
    ]
    value = column_named(hints.value_column, headings)
    figures = (
        [value]
        if value is not None
        else columns.figures([c for c in used if c not in named], hints)
    )

    down, unused = [], []
    for column in used:
        if column in figures:
            continue
        if column in named or not columns.says_nothing(column, figures[0]):
            down.append(sheet.field(headings[column], rows, column))
        else:
            unused.append(headings[column] or "a column with no heading")
    if any(map(columns.is_under_a_period, figures)):
        for labels in down:
            labels.heading = _own_heading(labels)
    left = [labels for labels in down if labels.column < figures[0]]
    down = stubs.fill_down(left, sheet, rows) + down[len(left) :]
    down = stubs.pair_codes(down, list(headings.values()))
    sections = section_fields(sheet, rows, kinds, block.columns)
    return Parts(rows, figures, flags, down, _across(top, figures), sections, headings, unused)
