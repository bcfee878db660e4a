"""One reader for every file of figures: unpack it, read its sheets, and add its metadata."""

import csv
import io
import re
import sys
import zipfile
import zlib
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path, PurePosixPath

import pandas as pd

from workshop_kit.data.reading.delimited import csv_sheet, frame_sheet, json_sheet
from workshop_kit.data.reading.metadata import Metadata, is_metadata
from workshop_kit.data.reading.options import Hints
from workshop_kit.data.reading.sheet import NoTable, Sheet
from workshop_kit.data.reading.tables import tables_in
from workshop_kit.data.reading.workbooks import read_tab, tabs_of
from workshop_kit.data.table import Table
from workshop_kit.errors import DataError
from workshop_kit.files import MEGABYTE, decoded, files_under, refuse_large, refuse_large_archive

MAX_BYTES = 500 * MEGABYTE  # for a file, and for all that a ZIP unpacks to
SUFFIXES = (".csv", ".tsv", ".txt", ".json", ".xls", ".xlsx", ".xlsm", ".zip")
WORKBOOK = (b"\xd0\xcf\x11\xe0", b"PK\x03\x04")  # how xls and xlsx files start
API_REPLY = re.compile(rb'\s*\[\s*\{\s*"(?:page|pages|message|format|per_page|total)"')


def _api_sheet(name: str, content: bytes) -> Sheet:
    from workshop_kit.data.worldbank import flat, parse_page

    header, rows = parse_page(content)
    if header["pages"] > 1:
        raise DataError(
            f"This is only page {header.get('page')} of {header['pages']} of an API reply, so "
            "figures are missing. Get them all with `workshop data fetch`."
        )
    if not rows:
        raise NoTable("This API reply has no rows. Check the request.")
    records = [flat(row) | {"OBS_STATUS": row.get("obs_status")} for row in rows]
    sheet = frame_sheet(name, pd.DataFrame(records, dtype=object), "World Bank API reply")
    sheet.updated = header.get("lastupdated") or ""
    return sheet


def _members(name: str, file: Path) -> Iterator[tuple[str, bytes]]:
    """The file itself, or the data files inside a ZIP. Nothing is unpacked to disk."""
    if not name.lower().endswith(".zip"):
        yield name, file.read_bytes()
        return
    try:
        with zipfile.ZipFile(file) as archive:
            refuse_large_archive(name, archive, MAX_BYTES)
            for item in archive.infolist():
                inner = PurePosixPath(item.filename)
                if inner.suffix.lower() in SUFFIXES[:-1] and not inner.name.startswith("."):
                    with archive.open(item) as member:
                        yield f"{name}/{inner}", member.read(item.file_size + 1)
    except (zipfile.BadZipFile, zlib.error, RuntimeError, EOFError):
        raise DataError(f"{name} is damaged or protected. Download or pack it again.") from None


def _is_named_as_metadata(name: str) -> bool:
    name = name.rpartition("/")[2]
    return name.startswith("Metadata_") or "metadata." in name.lower()


@dataclass
class Reading:
    """What has been found so far in one file, folder or DataFrame."""

    hints: Hints
    metadata: Metadata = field(default_factory=Metadata)
    passed_over: list[str] = field(default_factory=list)

    def add_metadata(self, name: str, content: bytes) -> None:
        if name.lower().endswith(".csv"):
            try:
                self.metadata.add(csv.reader(io.StringIO(decoded(content)[0], newline=None)))
            except csv.Error:
                self.passed_over.append(f"{name}: It is not valid CSV.")

    def of_sheet(self, sheet: Sheet) -> list[Table]:
        height, width = sheet.codes.shape
        if is_metadata([sheet.text(0, column) for column in range(width)]):
            rows = ([sheet.text(row, column) for column in range(width)] for row in range(height))
            self.metadata.add(rows)
            self.passed_over += [] if sheet.tab else [f"{sheet.name}: It holds only metadata."]
            return []
        found = list(tables_in(sheet, self.hints))
        self.passed_over += [part for part in found if isinstance(part, str)]
        return [part for part in found if isinstance(part, Table)]

    def of_workbook(self, name: str, content: bytes) -> list[Table]:
        """One bad sheet is named, and does not block the others."""
        tabs, only = tabs_of(content), self.hints.sheet
        if only is not None and only not in [tab.title for tab in tabs]:
            titles = ", ".join(tab.title for tab in tabs)
            raise DataError(f"It has no sheet {only!r}. Its sheets are: {titles}.")
        sheets: list[Sheet] = []
        for tab in tabs:
            if only is None and tab.is_hidden:
                self.passed_over.append(f"{name}, {tab.title}: It is hidden. --sheet reads it.")
            elif only in (None, tab.title):
                try:
                    sheets += filter(None, [read_tab(name, tab)])
                except DataError as error:
                    self.passed_over.append(f"{name}, {tab.title}: {error}")
        has_several = sum("metadata" not in sheet.tab.lower() for sheet in sheets) > 1
        tables = []
        for sheet in sheets:
            if has_several or "metadata" in sheet.tab.lower() and len(sheets) > 1:
                sheet.name = f"{name}, {sheet.tab}"
            try:
                tables += self.of_sheet(sheet)
            except DataError as error:
                if len(sheets) == 1:
                    raise
                self.passed_over.append(f"{sheet.name}: {error}")
        return tables

    def of_text(self, name: str, content: bytes) -> list[Table]:
        text, encoding = decoded(content, self.hints.encoding)
        content = content.removeprefix(b"\xef\xbb\xbf") if encoding == "utf-8" else text.encode()
        del text
        if API_REPLY.match(content):
            sheet = _api_sheet(name, content)
        elif re.match(rb"\s*(\[\s*)?\{", content):
            sheet = json_sheet(name, content)
        else:
            sheet = csv_sheet(name, content, encoding)
        return self.of_sheet(sheet)

    def of_file(self, name: str, file: Path) -> list[Table]:
        """Every table in a file, going by its content and not its name."""
        refuse_large(name, file.stat().st_size, MAX_BYTES)
        tables = []
        for label, content in _members(name, file):
            try:
                if label != name and _is_named_as_metadata(label):
                    self.add_metadata(label, content)
                elif content.startswith(WORKBOOK):
                    tables += self.of_workbook(label, content)
                else:
                    tables += self.of_text(label, content)
            except NoTable as why:
                self.passed_over.append(f"{label}: {why}")
            except DataError as error:
                raise DataError(f"Cannot read {label}. {error}") from None
        return tables

    def finish(self, name: str, tables: list[Table]) -> None:
        """Refuse a source with no figures. Else name on standard error what was passed over."""
        if not tables:
            why = self.passed_over[:5] or ["Give a CSV, Excel, ZIP or JSON file of figures."]
            raise DataError(" ".join([f"No figures were found in {name}.", *why]))
        for table in tables:
            self.metadata.describe(table)
        for sentence in self.passed_over:
            print(f"Passed over {sentence}", file=sys.stderr)


def read_path(path: Path, **options: str | None) -> dict[Path, list[Table]]:
    """The tables of a file, or of each file in a folder."""
    reading = Reading(Hints.of(options))
    found = {}
    for file in files_under(path):
        name = file.name if file == path else file.relative_to(path).as_posix()
        if file != path and _is_named_as_metadata(name):
            reading.add_metadata(name, file.read_bytes())
        elif file != path and file.suffix.lower() not in SUFFIXES:
            reading.passed_over.append(f"{name}: It is not CSV, Excel, ZIP or JSON.")
        elif tables := reading.of_file(name, file):
            found[file.resolve()] = tables
    if path.is_file():  # a download's metadata lies beside it
        for file in sorted(path.parent.glob("Metadata_*.csv")):
            reading.add_metadata(file.name, file.read_bytes())
    reading.finish(path.name or str(path), [table for tables in found.values() for table in tables])
    return found


def read_frame(
    frame: "pd.DataFrame | pd.Series[float]", name: str, **options: str | None
) -> list[Table]:
    """The tables of a DataFrame."""
    if not isinstance(frame, pd.DataFrame | pd.Series):
        raise DataError(f"Give a path or a pandas DataFrame, not a {type(frame).__name__}.")
    reading = Reading(Hints.of(options))
    try:
        tables = reading.of_sheet(frame_sheet(name, pd.DataFrame(frame))) if frame.size else []
    except DataError as error:
        raise DataError(f"Cannot read the DataFrame. {error}") from None
    reading.finish("the DataFrame", tables)
    return tables
