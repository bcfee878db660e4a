"""A sheet: the cells of a CSV file, a workbook's tab or a DataFrame, in one form for every size."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from functools import cached_property

import numpy as np
import pandas as pd

from workshop_kit.data.reading.cells import is_missing, number_in, text_of
from workshop_kit.data.reading.fields import Array, Field
from workshop_kit.data.reading.times import is_dated
from workshop_kit.errors import DataError

MAX_CELLS = 60_000_000
# What a cell holds. 2019 could be a year or a figure; 2019-Q1 can only be a period.
EMPTY, TEXT, PERIOD, YEAR, FIGURE, MISSING = range(6)


class NoTable(DataError):
    """This file, or this part of it, is not a table of figures at all."""


def _kind_of(text: str) -> int:
    if not text:
        return EMPTY
    if is_missing(text):
        return MISSING
    if not re.search(r"\d", text):
        return TEXT
    if number_in(text):
        return YEAR if re.match(r"[12]\d{3}(?!\d)", text) and is_dated(text) else FIGURE
    return PERIOD if is_dated(text) else TEXT


@dataclass
class Sheet:
    """A cell is a number, a text, or a number with a text after it, such as "%"."""

    name: str  # for messages: the file, and the tab if there are several
    kind: str  # for the layout line
    numbers: Array  # NaN where a cell is not stored as a number
    codes: Array  # for each cell, a position in `texts`
    lines: Array  # each row's number in the file
    texts: list[str] = field(default_factory=lambda: [""])
    tab: str = ""
    updated: str = ""  # the date of its release, where that is not in a cell
    point_is_usual: bool = True  # so that 1.234 is not in doubt
    is_delimited: bool = False
    merged: dict[tuple[int, int], tuple[int, int]] = field(default_factory=dict)  # -> first cell
    indents: dict[tuple[int, int], int] = field(default_factory=dict)
    _positions: dict[str, int] = field(default_factory=lambda: {"": 0})

    @classmethod
    def blank(cls, name: str, kind: str, height: int, width: int) -> "Sheet":
        if height * width > MAX_CELLS:
            raise DataError(f"It has over {MAX_CELLS:,} cells. Use a smaller extract.")
        numbers = np.full((height, width), np.nan, order="F")
        codes = np.zeros((height, width), dtype=np.int32, order="F")
        return cls(name, kind, numbers, codes, np.arange(1, height + 1))

    def keep_rows(self, height: int) -> None:
        """Drop the spare rows at the bottom."""
        self.numbers, self.codes = self.numbers[:height], self.codes[:height]
        self.lines = self.lines[:height]

    def _code(self, cell: object) -> int:
        if isinstance(cell, str) and cell in self._positions:
            return self._positions[cell]
        text = text_of(cell)
        if text not in self._positions:
            self._positions[text] = len(self.texts)
            self.texts.append(text)
        return self._positions[text]

    def put(self, row: int, column: int, cell: object) -> None:
        """Store one cell."""
        if isinstance(cell, int | float) and not isinstance(cell, bool):
            self.numbers[row, column] = cell
            return
        self.codes[row, column] = self._code(cell)
        if isinstance(cell, str) and cell[:1].isspace() and cell.strip():
            self.indents[row, column] = len(cell) - len(cell.lstrip())

    def put_rows(self, rows: Iterable[Sequence[object]]) -> None:
        """Store the first rows."""
        for row, cells in enumerate(rows):
            for column, cell in enumerate(cells):
                if cell != "":
                    self.put(row, column, cell)

    def put_column(self, top: int, column: int, cells: "pd.Series[float]") -> None:
        """Store a column from row `top` down, looking at each distinct cell only once."""
        rows = slice(top, top + len(cells))
        if cells.dtype.kind in "fiu":
            self.numbers[rows, column] = cells.to_numpy(float, na_value=np.nan)
            return
        positions, distinct = pd.factorize(cells)  # an absent cell gets -1: the spare last slot
        numbers = np.full(len(distinct) + 1, np.nan)
        codes = np.zeros(len(distinct) + 1, dtype=np.int32)
        for position, cell in enumerate(distinct.tolist()):
            if isinstance(cell, int | float) and not isinstance(cell, bool):
                numbers[position] = cell
            else:
                codes[position] = self._code(cell)
        self.numbers[rows, column] = numbers[positions]
        self.codes[rows, column] = codes[positions]

    @cached_property
    def kinds(self) -> Array:
        """What each cell holds."""
        of_texts = np.array([_kind_of(text) for text in self.texts], dtype=np.int8)
        kinds = np.zeros(self.codes.shape, dtype=np.int8, order="F")
        for column in range(self.codes.shape[1]):
            numbers, codes, found = self.numbers[:, column], self.codes[:, column], kinds[:, column]
            found += ~np.isnan(numbers) * np.int8(FIGURE)
            near = np.flatnonzero((numbers >= 1500) & (numbers < 2200))
            found[near[(numbers[near] % 1 == 0) & (codes[near] == 0)]] = YEAR
            written = np.flatnonzero((codes != 0) & (found == EMPTY))
            found[written] = of_texts[codes[written]]
        return kinds

    def text(self, row: int, column: int) -> str:
        """A cell as text."""
        return text_of(self.numbers[row, column]) + self.texts[int(self.codes[row, column])]

    def shown(self, row: int, column: int) -> str:
        """The same, where a merged cell shows its text in all of its rows and columns."""
        return self.text(*self.merged.get((row, column), (row, column)))

    def cells(self, row: int, columns: range) -> dict[int, str]:
        """The texts of a row's filled cells, by column."""
        filled = np.flatnonzero(self.kinds[row, columns.start : columns.stop]) + columns.start
        return {column: self.text(row, column) for column in filled.tolist()}

    def field(self, heading: str, rows: Array, column: int) -> Field:
        """Some rows of a column, as labels."""
        numbers, cells = self.numbers[rows, column], self.codes[rows, column].astype(np.int64)
        if not np.isnan(numbers).all():
            cells += (pd.factorize(numbers)[0] + 1) * len(self.texts)
        codes, distinct = pd.factorize(cells)
        example = np.zeros(len(distinct), dtype=np.int64)
        example[codes] = rows
        texts = [self.text(row, column) for row in example.tolist()]
        return Field(heading, texts, codes, column=column).mapped(str)
