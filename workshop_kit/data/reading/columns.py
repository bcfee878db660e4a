"""Finds a table's columns of figures, and turns everything around them into fields."""

import re
from dataclasses import dataclass, field

import numpy as np

from workshop_kit.data.reading import stubs
from workshop_kit.data.reading.blocks import BLANK, GAPS, Block
from workshop_kit.data.reading.fields import Array, Field, first_headed, is_headed
from workshop_kit.data.reading.flags import is_flag
from workshop_kit.data.reading.headings import Headings
from workshop_kit.data.reading.options import Hints
from workshop_kit.data.reading.sheet import FIGURE, PERIOD, TEXT, YEAR, NoTable, Sheet
from workshop_kit.data.reading.times import is_dated, read_times
from workshop_kit.data.reading.words import headings as words
from workshop_kit.errors import DataError, shorten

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
    flag_headings = [column for column in columns if is_headed(top.of(column), words.FLAG)]
    found = {}
    for column in columns[1:]:
        own, left = top.of(column), top.of(column - 1)
        is_attached = (
            own in ("", left, f"{left}F") or len(flag_headings) > 2 and column in flag_headings
        )
        if is_attached and column - 1 in top.numeric and left and not is_headed(left, *NO_FIGURES):
            rows = top.body[sheet.kinds[top.body, column] != 0]
            if not np.isin(sheet.kinds[rows, column], (FIGURE, YEAR)).any():
                if all(map(is_flag, sheet.field(own, rows, column).labels)):
                    found[column - 1] = column
    return found


def _holds_periods(sheet: Sheet, rows: Array, column: int) -> bool:
    kinds = sheet.kinds[rows[:: len(rows) // 2_000 + 1], column]
    return bool(np.isin(kinds, (YEAR, PERIOD)).sum() > 0.8 * np.count_nonzero(kinds))


def _under_periods(top: Headings, columns: list[int]) -> list[int]:
    """The columns that are headed by a period."""
    return [column for column in columns if any(map(is_dated, top.path(column)))]


def _measures(
    sheet: Sheet, top: Headings, rows: Array, free: list[int], has_time: bool
) -> list[int]:
    """With time down the side: the columns of numbers that are neither periods nor codes."""
    numeric = [column for column in free if column in top.numeric]
    by_heading = [Field(top.of(column), [], rows[:0], column=column) for column in numeric]
    value = first_headed(words.VALUE, by_heading)
    has_others = any(is_headed(top.of(column), words.BESIDE_VALUE) for column in numeric)
    if value and len(top.path(value.column)) == 1 and not (has_others and len(free) < 7):
        return [value.column]
    found = []
    for column in numeric:
        is_labelling = len(top.path(column)) < 2 and is_headed(top.of(column), *NO_FIGURES)
        is_code = is_headed(top.of(column), words.CODE) and not (
            column > free[0] and is_headed(top.of(column), "index|no|n")
        )
        if not (is_labelling or is_code):
            found.append(column)
    headed_time = any(
        is_headed(top.of(c), words.TIME) for c in free if _holds_periods(sheet, rows, c)
    )
    if not (has_time or headed_time):  # an unknown heading, or none, above the years
        years = [column for column in free if _holds_periods(sheet, rows, column)]
        found = [column for column in found if column not in years[:1] or len(found) == 1]
    labels = [column for column in free if column not in numeric]
    if labels and any(
        column > labels[0] for column in found
    ):  # numbers before the labels count rows
        found = [c for c in found if c > labels[0] or not _counts_rows(sheet, rows, c)]
    return found


def _counts_rows(sheet: Sheet, rows: Array, column: int) -> bool:
    labels = sheet.field("", rows[:200], column).labels
    steps = np.diff([float(label) for label in labels if re.fullmatch(r"\d+(\.\d+)?", label)])
    return bool((steps > 0).all() and (steps <= 1).all())


def _figure_columns(
    sheet: Sheet, top: Headings, rows: Array, free: list[int], hints: Hints
) -> list[int]:
    if hints.year_column is None and (dated := _under_periods(top, free)):
        return [c for c in dated if c in top.numeric or not re.fullmatch(r"Y\d{4}[FN]", top.of(c))]
    found = _measures(sheet, top, rows, free, hints.year_column is not None)
    for column in free:  # a column of values with more bad cells than good is refused, cell by cell
        if not found and is_headed(top.of(column), words.VALUE):
            found = [column]
    if not found:
        raise NoTable("No column of figures was found. Name it with --value-column.")
    return found


def _refuse_unheaded(sheet: Sheet, top: Headings, rows: Array, columns: list[int]) -> None:
    """In a CSV file, a cell past the last heading shows that a line has been split wrongly."""
    last = max((column for column in columns if top.of(column)), default=columns[-1])
    for column in columns:
        if column > last and sheet.is_delimited:
            extra = rows[sheet.kinds[rows, column] != 0]
            is_remark = (sheet.kinds[extra, column] == TEXT).all() and last in top.numeric
            if len(extra) and not is_remark:
                raise DataError(
                    f"Line {sheet.lines[extra[0]]} has more cells than there are headings. "
                    "Quote any cell that holds the separator, or add a heading."
                )


def _heading_of(labels: Field) -> str:
    """A corner may name the row beside it, as "Years" does, or both ways, as "Region/Year" does."""
    heading = labels.heading
    first, *others = re.split(r" ?[\\/] ?", heading)
    if others and is_headed(others[-1], words.TIME):
        return first
    if is_headed(heading, words.TIME) and not read_times(labels.labels[:50], heading):
        return ""
    return heading


def take_apart(sheet: Sheet, block: Block, top: Headings, kinds: Array, hints: Hints) -> Parts:
    """`kinds` says what each of the sheet's rows holds."""
    rows = top.body[kinds[top.body] != BLANK]
    with_figures = rows[kinds[rows] >= GAPS]
    if not len(with_figures):
        raise NoTable("It has headings, but no figures.")
    flags = _flag_columns(sheet, top, block.columns)
    columns = [column for column in block.columns if column not in flags.values()]
    _refuse_unheaded(sheet, top, with_figures, columns)
    headings = {column: top.of(column) for column in columns}
    given = hints.indicator_column, hints.country_column, hints.year_column
    named = [column_named(name, headings) for name in given]

    free = []
    for column in columns:
        is_dated_column = any(map(is_dated, top.path(column)))
        if is_dated_column or sheet.kinds[with_figures, column].any():
            free.append(column)
    value = column_named(hints.value_column, headings)
    unnamed = [column for column in free if column not in named]
    figures = (
        [value] if value is not None else _figure_columns(sheet, top, with_figures, unnamed, hints)
    )
    if any(headings[column] for column in figures):
        figures = [column for column in figures if headings[column]]

    down, unused = [], []
    for column in free:
        is_beside = column > figures[0] and column not in named
        is_a_number = column in top.numeric and not is_headed(headings[column], *NO_FIGURES)
        if column in figures:
            continue
        if is_beside and (not headings[column] or re.fullmatch(r"Y\d{4}[FN]", headings[column])):
            continue
        if (
            is_headed(headings[column], words.REMARK)
            and not is_headed(headings[column], words.SOURCE)
            and column not in named
        ):
            unused.append(headings[column])
            continue
        labels = sheet.field(headings[column], rows, column)
        if is_beside and is_a_number and 2 * len(labels.texts) > min(len(rows), 40):
            if not _holds_periods(sheet, with_figures, column):
                unused.append(headings[column])
                continue
        labels.heading = (
            _heading_of(labels)
            if len(figures) > 1 or is_dated(headings[figures[0]])
            else labels.heading
        )
        down.append(labels)
    left = [labels for labels in down if labels.column < figures[0]]
    down = stubs.fill_down(left, sheet, rows) + down[len(left) :]
    down = stubs.pair_codes(down, list(headings.values()))

    across = []
    for key, level in zip(top.keys, top.levels, strict=True):
        across.append(Field.of(key, [level[column] for column in figures], is_across=True))
    sections = stubs.sections(sheet, rows, kinds, block.columns)
    return Parts(rows, figures, flags, down, across, sections, headings, unused)
