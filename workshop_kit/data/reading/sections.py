"""Rows that belong to something above them: a section's label, or a parent row."""

from collections import Counter
from dataclasses import replace

import numpy as np

from workshop_kit.data.reading.blocks import BLANK, LINE, NOTE
from workshop_kit.data.reading.fields import Array, Field, is_headed
from workshop_kit.data.reading.regions import country_in
from workshop_kit.data.reading.sheet import YEAR, Sheet
from workshop_kit.data.reading.times import is_dated
from workshop_kit.data.reading.units import measure_in
from workshop_kit.data.reading.words import headings as words

SECTIONS = SECTION, SUBSECTION, GROUP, SECTION_PERIOD = "section", "subsection", "group", "period"
UNDER = "under"


class Sections:
    """Reads the lines that hold one label and no figure. `starts` says where each label begins."""

    def __init__(self, sheet: Sheet, rows: Array, kinds: Array, columns: range) -> None:
        self.sheet, self.rows, self.kinds, self.columns = sheet, rows, kinds, columns
        self.starts: dict[str, dict[int, str]] = {name: {0: ""} for name in SECTIONS}
        self.lines: list[int] = np.flatnonzero(kinds[rows] == LINE).tolist()
        self.uses_gaps = any(self._follows_a_gap(position) for position in self.lines if position)
        self.labels: dict[int, set[str]] = {}  # of the rows with figures, by column

    def _follows_a_gap(self, position: int) -> bool:
        return bool(self.kinds[self.rows[position] - 1] == BLANK)

    def _first(self, position: int) -> tuple[int, str]:
        """A row's first cell, and its column. Past the end, the last row's."""
        row = int(self.rows[min(position, len(self.rows) - 1)])
        return next(iter(self.sheet.cells(row, self.columns).items()), (self.columns.start, ""))

    def _indent(self, position: int) -> int:
        if position >= len(self.rows):
            return 0
        return self.sheet.indents.get((int(self.rows[position]), self._first(position)[0]), 0)

    def _is_an_empty_row(self, position: int) -> bool:
        """Whether a line's label is one of those that the rows with figures have."""
        column, text = self._first(position)
        if column not in self.labels:
            filled = self.rows[
                (self.kinds[self.rows] > LINE) & (self.sheet.kinds[self.rows, column] < YEAR)
            ]
            self.labels[column] = set(self.sheet.field("", filled, column).labels)
        if self.labels[column] and self._first(position + 1)[0] != column:
            return (
                self.kinds[self.rows[min(position + 1, len(self.rows) - 1)]] != LINE
                or text in self.labels[column]
            )
        return text in self.labels[column] and self._indent(position + 1) <= self._indent(position)

    def _opens_a_section(self, position: int) -> bool:
        column, text = self._first(position)
        next_column, next_text = self._first(position + 1)
        if self.starts[SECTION].get(position - 1):
            return False  # it stands right under a section's label
        if any(self.starts[SUBSECTION].values()) and not self.uses_gaps:
            return position + 1 in self.lines  # like the first, it has a label right under it
        if position == 0 or self._follows_a_gap(position) or column != next_column:
            return True
        is_of_people = [is_headed(label, words.GROUP_OF_PEOPLE) for label in (text, next_text)]
        is_worded = (
            text.endswith(":") or not measure_in(text).label or is_of_people == [True, False]
        )
        is_indenting = self._indent(position + 1) > self._indent(position)
        has_a_unit = measure_in(text).label != text and measure_in(next_text).label == next_text
        return (
            is_worded
            or (self.lines[0] == 0 and not self.uses_gaps)
            or (has_a_unit and is_indenting)
        )

    def _add(self, position: int) -> None:
        text, indent = self._first(position)[1], self._indent(position)
        self.starts[GROUP][position] = text
        if self._opens_a_section(position):
            self.starts[SECTION][position], self.starts[SUBSECTION][position] = text, ""
        elif self._indent(position + 1) > indent:  # it ends where the indentation does
            end = position + 1
            while self._indent(end) > indent:
                end += 1
            self.starts[SUBSECTION] |= {position: text, end: ""}
        elif (
            self.starts[SECTION].get(position - 1)
            or not self.uses_gaps
            and self.lines[:2] == [0, 1]
        ):
            self.starts[SUBSECTION][position] = text

    def read(self) -> dict[str, dict[int, str]]:
        for position in self.lines:
            text = self._first(position)[1]
            if is_dated(text):
                self.starts[SECTION_PERIOD][position] = text
            elif not (NOTE.match(text) or self._is_an_empty_row(position)):
                self._add(position)
        last = len(self.rows) - 1
        total = self._first(last)[1]
        if len(self.starts[SECTION]) > 1 and is_headed(total, words.TOTAL):
            is_the_only_one = all(
                self._first(n)[1] != total for n in range(max(last - 500, 0), last)
            )
            has_scale = measure_in(max(self.starts[SECTION].items())[1]).multiplier
            if is_the_only_one and not has_scale:  # it is the total of all the sections
                self.starts[SECTION][last] = self.starts[SUBSECTION][last] = ""
        return self.starts


def section_fields(sheet: Sheet, rows: Array, kinds: Array, columns: range) -> list[Field]:
    """The labels that stand on lines of their own, each given to the rows beneath it.

    Such a line can also be a row whose figures are all missing. So it is a SECTION only where the
    layout or its words show that. Every one is a GROUP, used only where rows would collide.
    """
    found = []
    for name, texts in Sections(sheet, rows, kinds, columns).read().items():
        if any(texts.values()):
            starts = sorted(texts)
            field = Field.of(name, [texts[start] for start in starts])
            field.codes = field.codes[np.searchsorted(starts, np.arange(len(rows)), "right") - 1]
            found.append(field)
    return found


def _parent(label: str, is_repeated: bool, outer: list[str], above: str) -> str:
    """The label that a row needs beside its own, if it means nothing alone."""
    words_only = measure_in(label).label
    is_of_people = is_headed(label, words.GROUP_OF_PEOPLE)
    needs_one = is_headed(words_only, words.OF_THE_ROW_ABOVE) or (not words_only and is_repeated)
    if outer:  # it is indented
        takes_its_unit = measure_in(outer[-1]).label != outer[-1]
        return outer[-1] if needs_one or is_repeated or is_of_people or takes_its_unit else ""
    if is_headed(above, words.GROUP_OF_PEOPLE) and is_of_people:
        return ""
    return above if needs_one or (is_repeated and is_of_people) else ""


def under_parents(field: Field, sheet: Sheet, rows: Array, section: Array) -> list[Field]:
    """Split one column in two, where "Growth rate" or "Female" belongs to a row above it."""
    labels = [field[position] for position in range(len(rows))]
    counts = Counter(zip(section.tolist(), labels, strict=True))
    parents, children = [], []
    stack: list[tuple[int, str]] = []  # the open rows, with their indentation
    for position, label in enumerate(labels):
        if position and section[position] != section[position - 1]:
            stack = []
        indent = sheet.indents.get((int(rows[position]), field.column), 0)
        outer = [(depth, text) for depth, text in stack if depth < indent]
        is_repeated = counts[section[position], label] > 1 and not country_in(label)
        above = stack[-1][1] if stack else ""
        parent = _parent(label, is_repeated, [text for _, text in outer], above)
        parents.append(parent or label)
        children.append(label if parent else "")
        if not parent or (outer and not is_repeated):
            stack = [*outer, (indent, label)]
    if not any(children):
        return [field]
    return [
        replace(Field.of(field.heading, parents), column=field.column),
        Field.of(UNDER, children),
    ]
