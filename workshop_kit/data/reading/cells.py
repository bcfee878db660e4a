"""Reads years and numbers as people write them, and refuses those that could mean two things."""

import re
from dataclasses import dataclass
from functools import reduce
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from workshop_kit.errors import DataError, shorten

Array = NDArray[Any]
MISSING = {"", "..", "...", "…", ".", "-", "--", "–", "—", ":", "x", "na", "n/a", "n.a.", "#n/a",
           "nan", "null", "none", "nd", "n.d.", "n/d", "s/d", "k.a.", "missing"}  # fmt: skip
FLAG = r"(?:\s*(?:\*+|[(\[](?:[epr]|est\.?|prov\.?)[)\]])|\s+(?:[epr]|est\.?|prov\.?))?"
YEAR = re.compile(
    r"(?:YR|[XY])?((?:1[5-9]|2[01])\d\d)"
    rf"(?:[.,]0+| \[YR\d+\]|-(?:01-01|12-31)(?: 00:00:00)?)?{FLAG}",
    re.IGNORECASE,
)
MONTHS = "jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec"
PERIODS = {
    "quarters": r"\d{4}[- ]?[QT][1-4]( \[.*)?|[QT][1-4][- /]?\d{4}",
    "months": rf"\d{{4}}(-?M\d\d?( \[.*)?|[-/](0[1-9]|1[0-2]))|\d\d?/\d{{4}}"
    rf"|({MONTHS})[a-z]*[- ]\d\d(\d\d)?",
    "dates, such as months or days": r"\d{4}-\d\d-\d\d.*|\d\d?[./]\d\d?[./]\d{4}",
    "spans, such as fiscal years": r"(FY ?)?\d{4} ?[-/–] ?\d\d(\d\d)?|\d{4}-?[SH][12]",
}
# A number's shape under each decimal mark. Spaces and apostrophes only ever group thousands.
SHAPES = {
    mark: re.compile(
        rf"[+-]?(?=\D?\d)(\d*|[1-9]\d{{0,2}}([{group} ']\d{{3}})+|[1-9]\d?(,\d\d)+,\d{{3}})"
        rf"([{mark}]\d*)?([eE][+-]?\d{{1,2}})?"
    )
    for mark, group in ((".", ","), (",", "."))
}
UNSEEN = re.compile(r"\x1b\[[\d;]*m|[\x00-\x08\x0e-\x1b\x7f\u200b\ufeff]")
DECORATION = re.compile(rf"(?:US)?[$€£] ?| ?[%€]|(?<=[\d%]){FLAG}$")


def text_of(cell: Any) -> str:
    """A cell as tidy text. A spreadsheet's 2024.0 is 2024."""
    if isinstance(cell, float):
        return "" if np.isnan(cell) else repr(float(cell)).removesuffix(".0")
    return "" if cell is None else " ".join(UNSEEN.sub("", str(cell)).split())


def year_of(text: str) -> int | None:
    """The year that a heading or cell names, if it names exactly one."""
    return int(match[1]) if (match := YEAR.fullmatch(text)) else None


def period_kind(text: str) -> str | None:
    """What kind of period this is, if it is one but not a year."""
    kinds = (kind for kind, shape in PERIODS.items() if re.fullmatch(shape, text, re.IGNORECASE))
    return None if year_of(text) else next(kinds, None)


def refuse_period(text: str) -> None:
    """Only yearly figures are supported."""
    if kind := period_kind(text):
        raise DataError(
            f"It has {kind} ({shorten(text)}), and only yearly figures are supported. "
            "Keep one figure for each year."
        )


def _readings(text: str) -> dict[str, float]:
    """The value of a text under each decimal mark that fits it."""
    bare = DECORATION.sub("", text[:200].replace("−", "-").replace("–", "-").replace("’", "'"))
    return {
        mark: float(re.sub(rf"[^\d{mark}eE+-]", "", bare).replace(",", "."))
        for mark, shape in SHAPES.items()
        if shape.fullmatch(bare)
    }


def is_number(cell: Any) -> bool:
    """Whether a cell could be read as a number."""
    return bool(_readings(text_of(cell)))


def is_missing(cell: Any) -> bool:
    """Whether a cell says that there is no value."""
    return text_of(cell).lower() in MISSING


def _decimal_mark(readings: dict[str, dict[str, float]], point_is_usual: bool) -> str:
    proofs = {next(iter(r)): text for text, r in readings.items() if len(r) == 1}
    if len(proofs) == 2:
        raise DataError(
            f"It mixes decimal points ({proofs['.']}) and decimal commas ({proofs[',']}). "
            "Use one of them throughout."
        )
    doubtful = (text for text, r in readings.items() if len(set(r.values())) > 1)
    example = next((text for text in doubtful if "," in text or not point_is_usual), None)
    if example and not proofs:
        raise DataError(
            f"The number {example} is ambiguous: its mark could separate decimals or thousands. "
            "Name the decimal mark, with --decimal . or --decimal , (decimal=... in Python)."
        )
    return next(iter(proofs), ".")


def _convert(column: "pd.Series[Any]", readings: dict[Any, dict[str, float]], mark: str) -> Array:
    codes, distinct = pd.factorize(column, use_na_sentinel=False)
    numbers = []
    for code, cell in enumerate(distinct):
        if isinstance(cell, bool) or (cell in readings and mark not in readings[cell]):
            raise DataError(
                f"Line {column.index[codes == code][0]}, column {shorten(column.name)}: "
                f"{shorten(cell)!r} is not a number with {mark!r} as its decimal mark. "
                "Correct it, or leave the cell empty."
            )
        is_written = not isinstance(cell, int | float)
        numbers.append(readings.get(cell, {}).get(mark, np.nan) if is_written else cell)
    return np.asarray(np.array(numbers, dtype=float)[codes])


@dataclass(frozen=True)
class Numbers:
    """The rows that hold a figure, read in place: copying a large file's would double its cost."""

    columns: list[Array]
    filled: Array  # the positions of those rows

    def __getitem__(self, row: int) -> list[float]:
        return [column[self.filled[row]] for column in self.columns]

    def copy(self) -> Array:
        return np.column_stack([column[self.filled] for column in self.columns])


def read_numbers(cells: pd.DataFrame, decimal: str | None, point_is_usual: bool) -> Numbers:
    """The cells as numbers, NaN where missing. The frame's index holds the line numbers."""
    written = [name for name, column in cells.items() if column.dtype.kind not in "fiu"]
    distinct = dict.fromkeys(cell for name in written for cell in cells[name].unique())
    texts = (cell for cell in distinct if not (isinstance(cell, int | float) or is_missing(cell)))
    readings = {cell: _readings(text_of(cell)) for cell in texts}
    mark = decimal or _decimal_mark(readings, point_is_usual)
    columns = [
        _convert(column, readings, mark) if name in written else column.to_numpy(float)
        for name, column in cells.items()
    ]
    if any(np.isinf(column).any() for column in columns):
        raise DataError("It holds an infinite value. Correct it, or leave the cell empty.")
    return Numbers(columns, np.flatnonzero(~reduce(np.logical_and, map(np.isnan, columns))))
