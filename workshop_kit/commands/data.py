"""`workshop data read` and `workshop data fetch`."""

import csv
import sys
from collections.abc import Sequence
from pathlib import Path

from workshop_kit.data import catalog


def _as_text(cell: str) -> str:
    """Stop a spreadsheet from running a name as a formula."""
    return f"'{cell}" if cell.startswith(("=", "+", "-", "@")) else cell


def read(file: Path, hints: dict[str, str | None]) -> None:
    """Print the figures as CSV, and the layout on standard error."""
    catalog.reset_data()
    catalog.add_data(file, **hints)
    tables = catalog.own_tables()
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
                writer.writerows(
                    [*names, *figure, *breakdown] for figure in table.figures(key, place).items()
                )


def fetch(indicators: Sequence[str], countries: Sequence[str], folder: Path) -> None:
    """Download each indicator into the folder."""
    from workshop_kit.data import worldbank

    for indicator in indicators:
        print(f"Saved {worldbank.fetch(indicator, countries, folder)}")
    print(f"Use it with --data {folder}, or w.add_data({str(folder)!r}).")
