"""`workshop data read` and `workshop data fetch`."""

import argparse
import csv
import sys
from pathlib import Path

from workshop_kit.commands.options import Commands, add_command, add_reading_options, reading_hints


def add_commands(commands: Commands) -> None:
    data = commands.add_parser("data", help="read or fetch figures").add_subparsers(required=True)
    parser = add_command(data, "read", read, "print what was understood of a file, as CSV")
    parser.add_argument("file", type=Path)
    add_reading_options(parser)

    parser = add_command(data, "fetch", fetch, "download series from the World Bank API")
    parser.add_argument("indicators", nargs="+", metavar="INDICATOR")
    parser.add_argument(
        "--country", nargs="+", action="extend", default=[], help="names or codes (default: all)"
    )
    parser.add_argument(
        "--to", type=Path, default=Path("worldbank-data"), help="default: worldbank-data"
    )
    parser.add_argument("--source", type=int, help="the database's number, such as 2 for the WDI")
    parser.add_argument(
        "--frequency", choices=["monthly", "quarterly"], help="default: what the API sends"
    )


def _as_text(cell: str) -> str:
    """Stop a spreadsheet from running a name as a formula."""
    return f"'{cell}" if cell.startswith(("=", "+", "-", "@")) else cell


def read(options: argparse.Namespace) -> int:
    """Print the figures as CSV, and the layout on standard error."""
    from workshop_kit.data.catalog import Catalog

    catalog = Catalog()
    catalog.add(options.file, **reading_hints(options))
    tables = catalog.own_tables
    extra = list(
        dict.fromkeys(name for t in tables for s in t.series.values() for name in s.breakdown)
    )
    writer = csv.writer(sys.stdout, lineterminator="\n")
    writer.writerow(["indicator", "country", "year", "value", *map(_as_text, extra)])
    for table in tables:
        print(table.layout, file=sys.stderr)
        for key, series in table.series.items():
            breakdown = [_as_text(series.breakdown.get(name, "")) for name in extra]
            for place in table.rows[key]:
                names = _as_text(series.indicator), _as_text(table.places[place])
                for period, entry in table.entries(key, place).items():
                    writer.writerow([*names, period, entry.value, *breakdown])
    return 0


def fetch(options: argparse.Namespace) -> int:
    """Download each indicator into the folder."""
    from workshop_kit.data import fetching

    folder = options.to
    for indicator in options.indicators:
        path = fetching.fetch(indicator, options.country, folder, options.source, options.frequency)
        print(f"Saved {path}")
    print(f"Use it with --data {folder}, or w.add_data({str(folder)!r}).")
    return 0
