"""Reads the cells of figures as numbers. One rule serves every cell, whatever the file's size."""

from dataclasses import dataclass

import numpy as np

from workshop_kit.data.reading.blocks import LINE
from workshop_kit.data.reading.cells import Number, decimal_mark, is_missing, number_in
from workshop_kit.data.reading.columns import Parts
from workshop_kit.data.reading.fields import Array, Field
from workshop_kit.data.reading.flags import Legend, is_flag, joined
from workshop_kit.data.reading.sheet import Sheet
from workshop_kit.errors import DataError, shorten


@dataclass
class Values:
    """For each column of figures, in the order of the table's rows."""

    numbers: list[Array]  # NaN where missing
    statuses: list[dict[int, str]]  # by row, where a cell or the flag beside it gives one


class ColumnReader:
    """Each distinct text of a table is read once."""

    def __init__(self, sheet: Sheet, parts: Parts, kinds: Array, legend: Legend) -> None:
        self.sheet, self.parts, self.legend = sheet, parts, legend
        rows = parts.rows
        is_one_run = rows[-1] - rows[0] + 1 == len(rows)
        self.span = slice(rows[0], rows[-1] + 1) if is_one_run else rows  # a slice copies nothing
        self.lines = np.flatnonzero(kinds[rows] == LINE)  # a section's label may be in any column

    def written(self, column: int) -> tuple[Array, Array]:
        """The positions of a column's cells that have a text, and the codes of those texts."""
        codes = self.sheet.codes[self.span, column]
        positions = np.setdiff1d(np.flatnonzero(codes), self.lines, assume_unique=True)
        return positions, codes[positions]

    def numbers(self) -> dict[str, Number]:
        """Every text among the figures that is a number."""
        found = {}
        for column in self.parts.figures:
            for code in np.unique(self.written(column)[1]).tolist():
                if number := number_in(self.sheet.texts[code]):
                    found[self.sheet.texts[code]] = number
        return found

    def holds_only_counts(self) -> bool:
        """Whether a workbook's real numbers are all whole. Then a typed "7,576" is whole too."""
        if self.sheet.is_delimited:
            return False
        numbers = self.sheet.numbers[self.span][:, self.parts.figures]
        numbers = numbers[~np.isnan(numbers)]
        return len(numbers) >= 5 and bool((numbers % 1 == 0).all())

    def _meaning(self, row: int, column: int, point: str) -> tuple[float, str]:
        """A written cell's value and status. The value is NaN if the text is only a mark."""
        text = self.sheet.texts[self.sheet.codes[row, column]]
        number = number_in(text)
        if number and point in number.readings:
            value, status = number.readings[point], self.legend.of_mark(number.mark)
            if number.in_brackets and self.legend.brackets_warn:
                return value, joined([status, "unreliable"])
            return -abs(value) if number.in_brackets else value, status
        if not np.isnan(self.sheet.numbers[row, column]):  # its format adds a mark
            return np.nan, self.legend.of_mark(text)
        if is_missing(text) or (len(text) == 1 and is_flag(text)):
            return np.nan, ""
        raise DataError(
            f"Line {self.sheet.lines[row]}, column {shorten(self.parts.headings[column])}: "
            f"{shorten(text)!r} is not a number with {point!r} as its decimal mark. "
            "Correct it, or leave the cell empty."
        )

    def read(self, column: int, point: str) -> tuple[Array, dict[int, str]]:
        """A column's numbers, and its statuses by position."""
        numbers = self.sheet.numbers[self.span, column]
        positions, codes = self.written(column)
        statuses = {}
        if len(positions) or len(self.lines):
            _, firsts, which = np.unique(codes, return_index=True, return_inverse=True)
            rows = self.parts.rows[positions[firsts]].tolist()
            meanings = [self._meaning(row, column, point) for row in rows]
            numbers = numbers.copy()
            read = np.array([value for value, _ in meanings])[which]
            numbers[positions] = np.where(np.isnan(read), numbers[positions], read)
            numbers[self.lines] = np.nan
            marks = Field("", [status for _, status in meanings] + [""], which)
            for at in np.flatnonzero(marks.is_written).tolist():
                statuses[int(positions[at])] = marks[at]
        if column in self.parts.flags:
            flags = self.sheet.field("", self.parts.rows, self.parts.flags[column])
            flags = flags.mapped(self.legend.of_mark)
            for position in np.flatnonzero(flags.is_written).tolist():
                statuses[position] = joined([statuses.get(position, ""), flags[position]])
        if np.isinf(numbers).any():
            raise DataError("It holds an infinite value. Correct it, or leave the cell empty.")
        return numbers, statuses


def read_values(reader: ColumnReader, decimal: str | None, is_sdmx: bool) -> Values:
    """A cell that is no number and no sign for "missing" is refused by its line."""
    written = reader.numbers()
    has_only_commas = any("," in text for text in written) and not any("." in t for t in written)
    if has_only_commas and all("." in number.readings for number in written.values()):
        decimal = decimal or ("." if reader.holds_only_counts() else None)
    point = decimal or decimal_mark(written, reader.sheet.point_is_usual or is_sdmx)
    values = Values([], [])
    for column in reader.parts.figures:
        numbers, statuses = reader.read(column, point)
        values.numbers.append(numbers)
        values.statuses.append(statuses)
    return values
