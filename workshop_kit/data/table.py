"""The one shape every source is read into: a row per series and place, a column per year."""

import math
import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cache
from typing import Any

from workshop_kit.paths import data_rows


def id_part(label: str) -> str:
    """A label made fit for a claim id: no comma, colon, quote, bracket or space."""
    label = label.replace("<", " lt ").replace(">", " gt ")
    return re.sub(r"""[\s,:;"'`()\[\]{}|&*\\]+""", "_", label).strip("_")


@dataclass(frozen=True)
class Series:
    """One indicator, or one breakdown of it (such as women only)."""

    id: str
    indicator: str  # as the source writes it
    name: str
    source: str
    breakdown: dict[str, str] = field(default_factory=dict)


@dataclass
class Table:
    """The figures of one source."""

    series: dict[str, Series]
    places: dict[str, str]  # id part -> a country's code, or another place's own name
    rows: dict[str, dict[str, int]]  # series id -> place id -> row of `values`
    years: Sequence[int]
    values: Any  # values[row][column] is a float, NaN where missing
    aliases: dict[str, str] = field(default_factory=dict)  # any spelling in the file -> place id
    layout: str = ""  # what the reader understood, in words

    def figures(self, series: str, place: str) -> dict[int, float]:
        """Value by year, without the missing ones."""
        row = self.rows.get(series, {}).get(place)
        if row is None:
            return {}
        pairs = zip(self.years, map(float, self.values[row]), strict=True)
        return {
            year: int(value) if value.is_integer() and abs(value) < 2**53 else value
            for year, value in pairs
            if not math.isnan(value)
        }


@cache
def course_table() -> Table:
    """The teaching figures."""
    series = {
        row["id"]: Series(row["id"], row["id"], row["name"], f"{row['source']}, {row['release']}")
        for row in data_rows("indicators.csv")
    }
    figures = data_rows("figures.csv")
    years = sorted({int(figure["year"]) for figure in figures})
    table = Table(series, {}, {key: {} for key in series}, years, [])
    for figure in figures:
        place, rows = figure["country"], table.rows[figure["indicator"]]
        if place not in rows:
            table.places[place], rows[place] = place, len(table.values)
            table.values.append([math.nan] * len(years))
        table.values[rows[place]][years.index(int(figure["year"]))] = float(figure["value"])
    return table
