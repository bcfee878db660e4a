"""Reads the cells of figures as numbers. One rule serves every cell, whatever the file's size."""

from dataclasses import dataclass

import numpy as np

from workshop_kit.data.reading.blocks import GAPS
from workshop_kit.data.reading.cells import Number, decimal_mark, is_missing, number_in
from workshop_kit.data.reading.columns import Parts
from workshop_kit.data.reading.fields import Array
from workshop_kit.data.reading.flags import Legend, is_flag, joined
from workshop_kit.data.reading.sheet import Sheet
from workshop_kit.errors import DataError, shorten


@dataclass
class Values:
    """For each column of figures, in the order of the table's rows."""

    numbers: list[Array]  # NaN where missing
    statuses: list[dict[int, str]]  # by row, where a cell or the flag beside it gives one


def _refuse(sheet: Sheet, parts: Parts, row: int, column: int, point: str) -> None:
    raise DataError(
        f"Line {sheet.lines[row]}, column {shorten(parts.headings[column] or column + 1)}: "
        f"{shorten(sheet.text(row, column))!r} is not a number with {point!r} as its decimal "
        "mark. Correct it, or leave the cell empty."
    )


def _value_and_status(number: Number, point: str, legend: Legend) -> tuple[float, str]:
    value, status = number.readings[point], legend.of_mark(number.mark)
    if number.in_brackets and legend.brackets_warn:
        return value, joined([status, "unreliable"])
    return -abs(value) if number.in_brackets else value, status


def read_values(
    sheet: Sheet, parts: Parts, kinds: Array, legend: Legend, decimal: str | None, is_sdmx: bool
) -> Values:
    """A cell that is no number and no sign for "missing" is refused by its line."""
    rows = parts.rows
    is_one_run = rows[-1] - rows[0] + 1 == len(rows)
    span = slice(rows[0], rows[-1] + 1) if is_one_run else rows  # a slice copies nothing
    is_a_line = kinds[rows] < GAPS - 1  # the label of a section may stand in any column
    written = {}
    for column in parts.figures:
        written[column] = np.flatnonzero((sheet.codes[span, column] != 0) & ~is_a_line)

    found: dict[int, Number] = {}
    for column, positions in written.items():
        for code in np.unique(sheet.codes[rows[positions], column]).tolist():
            if code not in found and (number := number_in(sheet.texts[code])):
                found[code] = number
    by_text = {sheet.texts[code]: number for code, number in found.items()}
    point = decimal or decimal_mark(by_text, sheet.point_is_usual or is_sdmx)

    values = Values([], [])
    for column, positions in written.items():
        numbers, statuses = sheet.numbers[span, column], {}
        if len(positions) or is_a_line.any():
            numbers = np.where(is_a_line, np.nan, numbers)
        codes, which = np.unique(sheet.codes[rows[positions], column], return_inverse=True)
        read, marks = np.full(len(codes), np.nan), [""] * len(codes)
        for slot, code in enumerate(codes.tolist()):
            text = sheet.texts[code]
            if code in found and point in found[code].readings:
                read[slot], marks[slot] = _value_and_status(found[code], point, legend)
            elif text != "%" and not is_missing(text):
                position = positions[which == slot][0]
                if np.isnan(numbers[position]) and not (len(text.strip()) == 1 and is_flag(text)):
                    _refuse(sheet, parts, int(rows[position]), column, point)
                marks[slot] = legend.of_mark(text)
        if len(positions):
            numbers[positions] = np.where(
                np.isnan(numbers[positions]), read[which], numbers[positions]
            )
        for at in np.flatnonzero(
            np.array([bool(mark) for mark in marks], dtype=bool)[which]
        ).tolist():
            statuses[int(positions[at])] = marks[which[at]]
        if column in parts.flags:
            flags = sheet.field("", rows, parts.flags[column]).mapped(legend.of_mark)
            for position in np.flatnonzero(
                np.array(list(map(bool, flags.texts)))[flags.codes]
            ).tolist():
                statuses[position] = joined([statuses.get(position, ""), flags[position]])
        if np.isinf(numbers).any():
            raise DataError("It holds an infinite value. Correct it, or leave the cell empty.")
        values.numbers.append(numbers)
        values.statuses.append(statuses)
    return values
