"""Cuts a sheet into its tables, stacked or side by side."""

from dataclasses import replace
from itertools import pairwise

import numpy as np

from workshop_kit.data.reading.blocks import CORNERS, Block, Cutter
from workshop_kit.data.reading.fields import Array, is_headed
from workshop_kit.data.reading.sheet import FIGURE, PERIOD, TEXT, YEAR, Sheet
from workshop_kit.data.reading.times import is_dated
from workshop_kit.data.reading.words import headings as words

SAMPLE = 2_000  # rows


def _holds_labels(sheet: Sheet, rows: Array, column: int) -> bool:
    """Whether a column could be a table's first. Flags, and figures near 2000, could not."""
    filled = rows[sheet.kinds[rows, column] != 0]
    texts = [sheet.text(row, column) for row in filled[:60].tolist()]
    kinds = [TEXT, PERIOD]
    if any(is_headed(text, words.TIME) for text in texts):
        kinds.append(YEAR)
    elif is_dated(texts[0]) and sheet.kinds[filled[-1], column] != PERIOD:
        return False
    labels = np.isin(sheet.kinds[filled, column], kinds).sum()
    return bool(labels > max(1, 0.7 * len(filled)) and any(len(text) > 2 for text in texts[1:]))


def _side_by_side(sheet: Sheet, rows: Array, columns: range, heading: int | None) -> list[range]:
    """A table ends where labels begin again, after an empty column or under a repeated heading."""
    kinds = sheet.kinds[rows]
    has_figures = np.asarray(np.isin(kinds, (FIGURE, YEAR)).any(axis=0))
    is_used = np.count_nonzero(kinds, axis=0)
    headings = {} if heading is None else sheet.cells(heading, columns)
    corner = next(iter(headings.values()), "")
    starts = [columns.start]
    for column in columns[1:]:
        is_repeated = headings.get(column) == corner and is_headed(corner, *CORNERS)
        if not is_used[column] or (is_used[column - 1] and not is_repeated):
            continue
        sides = has_figures[starts[-1] + 1 : column], has_figures[column + 1 : columns.stop]
        if all(side.any() for side in sides) and _holds_labels(sheet, rows, column):
            starts.append(column)
    return [range(start, stop) for start, stop in pairwise([*starts, columns.stop])]


def cut(sheet: Sheet) -> list[Block]:
    """First along the columns that are empty all the way down, then by rows, then within each."""
    height, width = sheet.kinds.shape
    blocks = []
    for columns in _side_by_side(sheet, np.arange(min(height, SAMPLE)), range(width), None):
        for block in Cutter(sheet, columns).cut():
            rows = np.array([block.headings[-1], *block.body[:SAMPLE]])
            for part in _side_by_side(sheet, rows, columns, block.headings[-1]):
                blocks.append(replace(block, columns=part))
    return blocks
