"""From an xlsx or xls file to sheets, with each cell as a person sees it."""

import io
import re
import warnings
import zipfile
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from datetime import date
from decimal import Decimal
from functools import cache, lru_cache, partial
from typing import Any, NamedTuple

import numpy as np

from workshop_kit.data.reading.sheet import Sheet
from workshop_kit.errors import DataError
from workshop_kit.files import MEGABYTE, refuse_large_archive

MAX_WORKBOOK = 200 * MEGABYTE
MAX_CELLS = 20_000_000  # in one sheet, counting only the rows and columns that are used
MAX_MERGED = 5_000  # cells in one merged range; a larger one is decoration
LITERAL = re.compile(r'"[^"]*"|\\.|[_*].|\[[^\]]*\]')  # the parts of a format that are not digits


class Cell(NamedTuple):
    row: int
    column: int
    value: object
    number_format: str
    indent: int


Merge = tuple[int, int, int, int]  # first row, last row, first column, last column
Contents = tuple[list[Cell], list[Merge]]


class Tab(NamedTuple):
    """A sheet that has not been read yet."""

    title: str
    is_hidden: bool
    contents: Callable[[], Contents]


@contextmanager
def _library_errors() -> Iterator[None]:
    try:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")  # of styles and extensions that hold no figures
            yield
    except DataError:
        raise
    except Exception as error:  # each library has errors of its own
        raise DataError(
            "It is damaged, protected or not Excel. Save a fresh copy as xlsx, or as CSV."
        ) from error


def _with_raised(runs: Iterable[tuple[str, bool]]) -> str:
    """Text in which a footnote mark stays apart: 125 with a raised 2 is 125⁽2⁾, but km² is km²."""
    text = ""
    for run, is_raised in runs:
        if not is_raised or not run.strip() or run in ("er", "e", "ème", "st", "nd", "rd", "th"):
            text += run
        elif run in ("2", "3") and re.search(r"\bk?m$", text):
            text += "²" if run == "2" else "³"
        else:
            text += f"⁽{run.strip()}⁾"
    return text


def _xlsx_contents(book: Any, tab: Any) -> Contents:
    # openpyxl's rows are padded out to the farthest cell. Its parser gives only those that exist.
    from openpyxl.cell.read_only import ReadOnlyCell
    from openpyxl.cell.rich_text import CellRichText
    from openpyxl.worksheet._reader import WorkSheetParser

    @cache
    def style(number: int) -> tuple[str, int, bool]:
        cell: Any = ReadOnlyCell(tab, 1, 1, None, style_id=number)
        is_raised = cell.font.vertAlign == "superscript"
        return cell.number_format or "", int(cell.alignment.indent), is_raised

    cells = []
    with tab._get_source() as source:
        parser: Any = WorkSheetParser(
            source, tab._shared_strings, True, book.epoch, book._date_formats, rich_text=True
        )
        for row, found in parser.parse():
            for cell in found:
                value = cell["value"]
                if value is None:
                    continue
                number_format, indent, is_raised = style(cell["style_id"] or 0)
                if isinstance(value, CellRichText):
                    fonts = [getattr(run, "font", None) for run in value]
                    raised = [bool(font and font.vertAlign == "superscript") for font in fonts]
                    value = _with_raised(zip(map(str, value), raised, strict=True))
                elif is_raised and len(str(value)) < 4:
                    value = f"⁽{value}⁾"
                cells.append(Cell(row - 1, cell["column"] - 1, value, number_format, indent))
    merges = []
    for area in parser.merged_cells.mergeCell if parser.merged_cells else ():
        merges.append((area.min_row - 1, area.max_row - 1, area.min_col - 1, area.max_col - 1))
    return cells, merges


def _xls_contents(book: Any, tab: Any) -> Contents:
    import xlrd

    cells = []
    for row in range(tab.nrows):
        for column, cell in enumerate(tab.row(row)):
            value = cell.value
            if value == "" or cell.ctype == xlrd.XL_CELL_ERROR:
                continue
            style = book.xf_list[cell.xf_index]
            if cell.ctype == xlrd.XL_CELL_DATE:
                value = xlrd.xldate_as_datetime(value, book.datemode)
            elif cell.ctype == xlrd.XL_CELL_BOOLEAN:
                value = bool(value)
            elif runs := tab.rich_text_runlist_map.get((row, column)):
                starts, fonts = zip((0, style.font_index), *runs, strict=True)
                texts = [value[a:b] for a, b in zip(starts, [*starts[1:], None], strict=True)]
                raised = [book.font_list[font].escapement == 1 for font in fonts]
                value = _with_raised(zip(texts, raised, strict=True))
            number_format = getattr(book.format_map.get(style.format_key), "format_str", "")
            cells.append(Cell(row, column, value, number_format, style.alignment.indent_level))
    merges = [(top, end - 1, left, right - 1) for top, end, left, right in tab.merged_cells]
    return cells, merges


def tabs_of(content: bytes) -> list[Tab]:
    """The sheets of a workbook."""
    with _library_errors():
        if content.startswith(b"PK"):
            import openpyxl

            refuse_large_archive("It", zipfile.ZipFile(io.BytesIO(content)), MAX_WORKBOOK)
            book = openpyxl.load_workbook(io.BytesIO(content), read_only=True, rich_text=True)
            return [
                Tab(tab.title, tab.sheet_state != "visible", partial(_xlsx_contents, book, tab))
                for tab in book.worksheets
            ]
        import xlrd

        old = xlrd.open_workbook(
            file_contents=content, formatting_info=True, ragged_rows=True, logfile=io.StringIO()
        )
        return [
            Tab(tab.name, tab.visibility != 0, partial(_xls_contents, old, tab))
            for tab in old.sheets()
        ]


@lru_cache(maxsize=1_000)
def _effect(number_format: str) -> tuple[int, str, bool]:
    """The power of ten that a format applies, the mark that it adds, and whether it hides 0."""
    sections = number_format.split(";")
    digits = LITERAL.sub("", sections[0])
    words = "".join(re.findall(r'"([^"]*)"', sections[0]) + re.findall(r"\\(.)", sections[0]))
    hides_zero = len(sections) > 2 and not re.sub(r'[_*].|[" ]', "", sections[2])
    if "%" in digits:
        return 2, "%", hides_zero
    commas = re.search(r"[0#](,+)\s*$", digits)  # each comma at the end shows thousands
    if commas and not re.search("[A-Za-z]", words):
        return -3 * len(commas[1]), "", hides_zero
    mark = re.fullmatch(r" ?(%|\*+|\(?[bepfr]\)?)", words)
    return 0, mark[0] if mark else "", hides_zero


def _put(sheet: Sheet, row: int, column: int, cell: Cell) -> None:
    value = cell.value
    if isinstance(value, date):
        shows_only_year = not re.search("[md]", LITERAL.sub("", cell.number_format).lower())
        value = str(value.year) if shows_only_year else value.isoformat()[:10]
    elif isinstance(value, int | float) and not isinstance(value, bool):
        power, mark, hides_zero = _effect(cell.number_format)
        if hides_zero and value == 0:
            return
        if power:  # in decimal, since 0.35 * 100 is not 35 in binary
            value = float(Decimal(repr(value)).scaleb(power))
        if mark and mark != "%" and float(value).is_integer():
            value = f"{value:.0f}{mark}"  # it may be a year
        elif mark:
            sheet.put(row, column, mark)
    sheet.put(row, column, value)
    if cell.indent:
        sheet.indents[row, column] = sheet.indents.get((row, column), 0) + cell.indent


def _closed_up(used: set[int]) -> dict[int, int]:
    """New positions, with each run of unused ones cut to one. A stray far cell costs nothing."""
    positions: dict[int, int] = {}
    position = -1
    for old in sorted(used):
        position += 1 if old - 1 in used or not positions else 2
        positions[old] = position
    return positions


def read_tab(name: str, tab: Tab) -> Sheet | None:
    """A tab's cells, or None if it has none."""
    with _library_errors():
        cells, merges = tab.contents()
    if not cells:
        return None
    rows = _closed_up({cell.row for cell in cells})
    columns = _closed_up({cell.column for cell in cells})
    height, width = max(rows.values()) + 1, max(columns.values()) + 1
    if height * width > MAX_CELLS:
        raise DataError(
            f"Its cells are spread over {height:,} rows and {width:,} columns. Tidy it."
        )
    sheet = Sheet.blank(name, f"sheet {tab.title!r}", height, width)
    sheet.tab, sheet.point_is_usual = tab.title, False
    sheet.lines[list(rows.values())] = np.array(list(rows)) + 1
    for cell in cells:
        _put(sheet, rows[cell.row], columns[cell.column], cell)
    for top, bottom, left, right in merges:
        if top in rows and left in columns and (bottom - top + 1) * (right - left + 1) < MAX_MERGED:
            for row in filter(rows.__contains__, range(top, bottom + 1)):
                for column in filter(columns.__contains__, range(left, right + 1)):
                    sheet.merged[rows[row], columns[column]] = rows[top], columns[left]
    return sheet
