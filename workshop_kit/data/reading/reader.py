"""One reader for every file of figures: unpack it, find its layout, assemble its table."""

import csv
import io
import re
import sys
import zipfile
import zlib
from collections.abc import Iterator
from dataclasses import fields
from pathlib import Path, PurePosixPath

import pandas as pd

from workshop_kit.data.reading.assemble import assemble
from workshop_kit.data.reading.columns import bare
from workshop_kit.data.reading.layout import Hints, Layout, detect
from workshop_kit.data.reading.metadata import Metadata
from workshop_kit.data.reading.sheets import NoTable, Sheet, csv_sheet, workbook_sheets
from workshop_kit.data.table import Table
from workshop_kit.errors import DataError, shorten
from workshop_kit.files import (
    MEGABYTE,
    content_of,
    files_under,
    refuse_large,
    refuse_large_archive,
    to_utf8,
)

MAX_BYTES = 500 * MEGABYTE  # for a file, and for all that a ZIP unpacks to
SUFFIXES = (".csv", ".tsv", ".txt", ".json", ".xls", ".xlsx", ".xlsm", ".zip")
XLS = b"\xd0\xcf\x11\xe0"


def _api_sheet(name: str, content: bytes) -> Sheet:
    from workshop_kit.data.worldbank import flat, parse_page

    header, rows = parse_page(to_utf8(content))
    if header["pages"] > 1:
        raise DataError(
            f"This is only page {header.get('page')} of {header['pages']} of an API reply, so "
            "figures are missing. Get them all with `workshop data fetch`."
        )
    if not rows:
        raise NoTable("This API reply has no rows. Check the request.")
    frame = pd.DataFrame([flat(row) for row in rows], index=range(1, len(rows) + 1), dtype=object)
    return Sheet(
        name, frame, [f"Last updated: {header.get('lastupdated', '')}"], kind="World Bank API reply"
    )


def _sheets(name: str, source: bytes | Path, hints: Hints) -> Iterator[Sheet | str]:
    """Every sheet in a file, going by its content and not its name."""
    start = content_of(source, 100)
    if start.startswith((XLS, b"PK\x03\x04")):
        yield from workbook_sheets(name, content_of(source), hints.sheet)
    elif re.match(rb"[\xef\xbb\xbf\xff\xfe\s]*(\[\s*)?\{", start.replace(b"\0", b"")):
        yield _api_sheet(name, content_of(source))
    else:
        yield csv_sheet(name, source)


def _members(name: str, file: Path) -> Iterator[tuple[str, bytes | Path]]:
    """The file itself, or the data files inside a ZIP. Nothing is unpacked to disk."""
    if not name.lower().endswith(".zip"):
        yield name, file
        return
    try:
        with zipfile.ZipFile(file) as archive:
            refuse_large_archive(name, archive, MAX_BYTES)
            for item in archive.infolist():
                inner = PurePosixPath(item.filename)
                if inner.suffix.lower() in SUFFIXES[:-1] and not _is_metadata(inner.name):
                    with archive.open(item) as member:
                        yield f"{name}/{inner}", member.read(item.file_size + 1)
    except (zipfile.BadZipFile, zlib.error, RuntimeError, EOFError):
        raise DataError(f"{name} is damaged or protected. Download or pack it again.") from None


def _is_metadata(name: str) -> bool:
    return name.startswith((".", "Metadata_")) or "metadata." in name.lower()


def _describe(sheet: Sheet, layout: Layout, table: Table) -> str:
    """What was understood, in words."""
    breakdowns = [*next(iter(table.series.values())).breakdown]
    used = {layout.year, layout.place, layout.indicator, *layout.values, *layout.labels.values()}
    unused = [n for n in sheet.rows.columns if n not in used and bare(n) not in breakdowns]
    roles = {
        "years": layout.year or "across the top",
        "places": "across the top" if layout.places_across else layout.place,
        "indicator": layout.indicator,
        "figures": layout.year and ", ".join(layout.values),
        "breakdowns": ", ".join(breakdowns),
        "not used": ", ".join(name for name in unused if not name.startswith("column ")),
    }
    shape = "SDMX" if layout.is_sdmx else "long" if layout.year else "wide"
    counts = f"{len(table.series):,} series for {len(table.places):,} places"
    return "\n".join(
        [
            f"{sheet.name}: {sheet.kind}, {shape} layout",
            *(f"  {role}: {shorten(where, 200)}" for role, where in roles.items() if where),
            f"  {counts}, {table.periods[0]} to {table.periods[-1]}",
        ]
    )


def _table(sheet: Sheet, hints: Hints) -> Table:
    layout = detect(sheet.rows, hints)
    dates = (re.match(r"(?i)last updated.*?: (\S+)", title) for title in sheet.titles)
    source = ", ".join([sheet.name, *(f"updated {date[1]}" for date in dates if date)])
    stem = re.sub(r"(?i)\.(csv|tsv|txt|xls[xm]?)\b", "", sheet.name.rpartition("/")[2])
    table = assemble(sheet, layout, hints, stem, source)
    table.layout = _describe(sheet, layout, table)
    return table


def _tables(name: str, file: Path, hints: Hints) -> Iterator[Table | str]:
    """Each table in a file, or a sentence on a part that holds none."""
    for label, member in _members(name, file):
        try:
            for sheet in _sheets(label, member, hints):
                try:
                    yield sheet if isinstance(sheet, str) else _table(sheet, hints)
                except NoTable as why:
                    yield f"{getattr(sheet, 'name', label)}: {why}"
        except NoTable as why:
            yield f"{label}: {why}"
        except DataError as error:
            raise DataError(f"Cannot read {label}. {error}") from None


def read_path(path: Path, **options: str | None) -> dict[Path, list[Table]]:
    """The tables of a file, or of each file in a folder. What holds none is named on stderr."""
    if unknown := options.keys() - {field.name for field in fields(Hints)}:
        raise DataError(
            f"Unknown option {min(unknown)}. Use: {', '.join(f.name for f in fields(Hints))}."
        )
    hints = Hints(**options)
    if hints.decimal not in (None, ".", ","):
        raise DataError("The decimal mark must be '.' or ','.")
    found: dict[Path, list[Table]] = {}
    passed_over = []
    for file in files_under(path):
        name = file.name if file == path else file.relative_to(path).as_posix()
        if file != path and (file.suffix.lower() not in SUFFIXES or _is_metadata(file.name)):
            passed_over += (
                [] if _is_metadata(file.name) else [f"{name}: It is not CSV, Excel, ZIP or JSON."]
            )
            continue
        refuse_large(name, file.stat().st_size, MAX_BYTES)
        for part in _tables(name, file, hints):
            if isinstance(part, str):
                passed_over.append(part)
            else:
                found.setdefault(file.resolve(), []).append(part)
    if not found:
        raise DataError(
            " ".join(
                [
                    f"No figures were found in {path.name or path}.",
                    *(
                        passed_over[:5]
                        or ["Give a CSV, Excel, ZIP or JSON file of yearly figures."]
                    ),
                ]
            )
        )
    metadata = Metadata()
    for file in (path if path.is_dir() else path.parent).glob("Metadata_*.csv"):
        metadata.add(csv.reader(io.StringIO(to_utf8(file.read_bytes()).decode(), newline=None)))
    for tables in found.values():
        for table in tables:
            metadata.describe(table)
    for sentence in passed_over:
        print(f"Passed over {sentence}", file=sys.stderr)
    return found
