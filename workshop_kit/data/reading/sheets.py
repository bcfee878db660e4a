"""From a CSV file or workbook to a sheet: its title, its headings and the rows beneath."""

import csv
import io
import re
import zipfile
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import islice
from pathlib import Path
from statistics import median_low
from typing import Any

import pandas as pd

from workshop_kit.data.reading.cells import is_number, period_kind, text_of, year_of
from workshop_kit.errors import DataError
from workshop_kit.files import MEGABYTE, content_of, delimiter_of, refuse_large_archive, to_utf8

HEAD = 60  # the headings must be among the first rows
LARGE = 5 * MEGABYTE  # from here on, pandas parses the file
MAX_WORKBOOK = 200 * MEGABYTE
# Before pandas 3.1, the default parser can be wrong in a number's last digit.
OLD_PANDAS = tuple(map(int, pd.__version__.split(".")[:2])) < (3, 1)
EXACT_FLOATS: dict[str, Any] = {"float_precision": "round_trip"} if OLD_PANDAS else {}
NOTE = re.compile(
    r"# \D|(sources?|notes?|fuente|fonte|notas?|quelle|last updated|data from \w+) ?:",
    re.IGNORECASE,
)


class NoTable(DataError):
    """This file or sheet is not a table of yearly figures at all."""


@dataclass
class Sheet:
    """`rows` has the headings as its columns, and line numbers as its index."""

    name: str
    rows: pd.DataFrame
    titles: list[str] = field(default_factory=list)
    point_is_usual: bool = True  # so that 1.234 is not in doubt
    kind: str = "CSV"

    @property
    def title(self) -> str:
        """The first line around the table, unless it is a note such as "Source: ..."."""
        return self.titles[0] if self.titles and ":" not in self.titles[0] else ""


def _filled(row: Sequence[Any]) -> list[int]:
    return [index for index, cell in enumerate(row) if text_of(cell)]


def _heading_row(head: list[list[Any]]) -> int:
    """The first row that is as wide as the table. Narrower rows above it are titles."""
    filled = [[] if row and NOTE.match(text_of(row[0])) else _filled(row) for row in head]
    rows = [(row, columns) for row, columns in zip(head, filled, strict=True) if len(columns) > 1]
    ends = [columns[-1] for row, columns in rows if any(map(is_number, row))]
    if not ends:
        raise NoTable("It holds no table. Use a row of headings, with the figures beneath.")
    usual_end = median_low(ends)
    for index, columns in enumerate(filled):
        if (
            len(columns) > 1
            and columns[-1] >= usual_end
            and 2 * len(columns) > usual_end - columns[0] + 1
        ):
            return index
    raise NoTable("It has no row of headings. Add one above the figures.")


def _titles(rows: list[list[Any]]) -> list[str]:
    lines = (": ".join(text_of(row[index]) for index in _filled(row)) for row in rows)
    return [line for line in lines if line and not line.startswith("sep=")]


def _headings(row: Sequence[Any], width: int) -> list[str]:
    names = [text_of(cell) for cell in row] + [""] * (width - len(row))
    if repeated := [name for name, count in Counter(names).items() if name and count > 1]:
        if any(year_of(name) or period_kind(name) for name in names):
            raise DataError(
                f"Two columns are both headed {repeated[0]!r}. Keep one, or use a row for each."
            )
        names = [
            name if name not in names[:i] else f"{name} ({i + 1})" for i, name in enumerate(names)
        ]
    return [name or f"column {index + 1}" for index, name in enumerate(names)]


def _sheet(name: str, rows: list[list[Any]], **about: Any) -> Sheet:
    at = _heading_row(rows[:HEAD])
    # A footer starts at the first short row after the last figure.
    last = next(
        (
            i
            for i in range(len(rows) - 1, at, -1)
            if len(_filled(rows[i])) > 1 and any(map(is_number, rows[i]))
        ),
        at,
    )
    ends = (i for i in range(last + 1, len(rows)) if len(_filled(rows[i])) < 2)
    body, notes = {}, _titles(rows[:at])
    end = next(ends, len(rows))
    for line, row in enumerate(rows[at + 1 : end], at + 2):
        first = text_of(row[0]) if row else ""
        is_note = NOTE.match(first) or (first.startswith("*") and not any(map(is_number, row)))
        if len(_filled(row)) > 1 and not is_note and row != rows[at]:
            body[line] = row
    width = _filled(rows[at])[-1] + 1
    for line, row in body.items():
        if _filled(row[width:]):
            raise DataError(
                f"Line {line} has more cells than there are headings. "
                "Quote any cell that holds the separator, or add a heading."
            )
    cells = [[*row[:width], *[""] * (width - len(row))] for row in body.values()]
    frame = pd.DataFrame(
        cells, index=list(body), columns=_headings(rows[at][:width], width), dtype=object
    )
    return Sheet(name, frame, notes + _titles(rows[end : end + 8]), **about)


def _large_csv(source: bytes | Path, head: list[list[str]], delimiter: str) -> pd.DataFrame:
    at = _heading_row(head)
    names = _headings(head[at], len(head[at]))
    sample = [row for row in head[at + 1 :] if len(row) == len(names)]
    numeric = [
        name
        for index, name in enumerate(names)
        if delimiter == "," and (year_of(name) or name.lower() in ("value", "obs_value"))
        and not any("," in row[index] for row in sample)
    ]  # fmt: skip
    frame: pd.DataFrame = pd.read_csv(
        source if isinstance(source, Path) else io.BytesIO(source),
        sep=delimiter,
        skiprows=at + 1,
        names=names,
        index_col=False,
        dtype={name: object for name in names if name not in numeric},
        keep_default_na=False,  # NA is Namibia
        na_values=dict.fromkeys(numeric, ["", "..", "NA"]),
        skip_blank_lines=False,
        **EXACT_FLOATS,
    )
    return frame.set_axis(frame.index + at + 2)


def _csv(name: str, source: bytes | Path, is_large: bool) -> Sheet:
    binary = source.open("rb") if isinstance(source, Path) else io.BytesIO(source)
    with io.TextIOWrapper(binary, encoding="utf-8-sig") as text:
        delimiter = delimiter_of(text.read(100_000))
        text.seek(0)
        lines = csv.reader(text, delimiter=delimiter, skipinitialspace=True)
        rows = list(islice(lines, HEAD if is_large else None))
    kind, point_is_usual = f"text separated by {delimiter!r}", delimiter == ","
    if not is_large:
        return _sheet(name, rows, point_is_usual=point_is_usual, kind=kind)
    titles = _titles(rows[: _heading_row(rows)])
    return Sheet(name, _large_csv(source, rows, delimiter), titles, point_is_usual, kind)


def csv_sheet(name: str, source: bytes | Path) -> Sheet:
    """A delimited text file, in any encoding."""
    try:
        if isinstance(source, Path) and source.stat().st_size >= LARGE:
            with suppress(UnicodeDecodeError):  # pandas is fastest when it opens the file itself
                return _csv(name, source, is_large=True)
        content = to_utf8(content_of(source))
        return _csv(name, content, is_large=len(content) >= LARGE)
    except (csv.Error, pd.errors.ParserError) as error:
        raise DataError(f"It is not valid CSV ({str(error).strip()}). Check its quotes.") from None


def workbook_sheets(name: str, content: bytes, only: str | None) -> Iterator[Sheet | str]:
    """Each sheet of an xls or xlsx file, or a sentence on why it was passed over."""
    is_xlsx = content.startswith(b"PK")
    try:
        if is_xlsx:
            refuse_large_archive("It", zipfile.ZipFile(io.BytesIO(content)), MAX_WORKBOOK)
        book = pd.read_excel(
            io.BytesIO(content),
            None,
            engine="openpyxl" if is_xlsx else "calamine",
            header=None,
            dtype=object,
            keep_default_na=False,
        )
    except DataError:
        raise
    except Exception as error:  # each engine has errors of its own
        raise DataError(
            "It is damaged or protected. Save a fresh copy, or save it as CSV."
        ) from error
    if only is not None and only not in book:
        raise DataError(f"It has no sheet {only!r}. Its sheets are: {', '.join(book)}.")
    chosen = (
        [only]
        if only is not None
        else [t for t in book if "metadata" not in t.lower() and len(book[t])]
    )
    for title in chosen:
        label = f"{name}, {title}" if len(chosen) > 1 else name
        try:
            yield _sheet(
                label,
                book[title].to_numpy().tolist(),
                point_is_usual=False,
                kind=f"sheet {title!r}",
            )
        except NoTable as why:
            yield f"{label}: {why}"
