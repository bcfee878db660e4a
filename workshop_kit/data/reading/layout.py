"""Works out which column of a sheet holds what: from the headings, then from the cells."""

from dataclasses import dataclass, field
from itertools import pairwise

import pandas as pd

from workshop_kit.data.places import find_country
from workshop_kit.data.reading import columns as words
from workshop_kit.data.reading.cells import period_kind, refuse_period, year_of
from workshop_kit.data.reading.columns import BRACKETED, Columns, first_headed, is_headed
from workshop_kit.data.reading.sheets import NoTable
from workshop_kit.errors import DataError, shorten


@dataclass(frozen=True)
class Hints:
    """What a user can say when detection cannot."""

    indicator_column: str | None = None
    country_column: str | None = None
    year_column: str | None = None
    value_column: str | None = None
    indicator: str | None = None  # what the file measures, if no column says
    place: str | None = None  # what place it is about, if no column says
    decimal: str | None = None
    sheet: str | None = None


@dataclass
class Layout:
    """Column names by role. With no `year`, the headings of `values` are the years."""

    values: list[str]
    year: str | None = None
    place: str | None = None
    indicator: str | None = None
    places_across: bool = False
    labels: dict[str, str] = field(default_factory=dict)  # a column of codes -> its names
    dimensions: list[str] = field(default_factory=list)  # split a series whenever they vary
    others: list[str] = field(default_factory=list)  # split it only if rows would collide
    is_sdmx: bool = False


def _named(given: str | None, headings: list[str]) -> str | None:
    """The column that the user named."""
    by_name = {heading.casefold(): heading for heading in headings}
    if given is not None and given.strip().casefold() not in by_name:
        listed = shorten(", ".join(headings), 300)
        raise DataError(f"It has no column {given!r}. Its columns are: {listed}.")
    return None if given is None else by_name[given.strip().casefold()]


def _time_and_values(
    columns: Columns, free: list[str], year: str | None, value: str | None
) -> Layout:
    if not (year or value):
        for name in free:
            refuse_period(name)
        if across := [name for name in free if year_of(name)]:
            return Layout(across)
    value = value or first_headed(words.VALUE, free)
    free = [name for name in free if name != value and columns.cells(name)]
    periods = (n for n in free if columns.share(n, lambda c: year_of(c) or period_kind(c)) > 0.8)
    year = year or first_headed(words.YEAR, free) or next(periods, None)
    if not year:
        raise NoTable("No years were found. Put them across the top, or use --year-column.")
    if part := first_headed(words.PART_OF_YEAR, free):
        raise DataError(
            f"Its column {part!r} holds quarters or months, and only yearly figures are "
            "supported. Keep one figure for each year."
        )
    not_figures = words.YEAR, words.BREAKDOWN, words.ROW_LABEL, r"\w+(m49|numeric)|iso\w*"
    figures = [
        n for n in free if n != year and columns.is_numeric(n) and not is_headed(n, *not_figures)
    ]
    if not (value or figures):
        raise NoTable("No column of figures was found. Name it with --value-column.")
    return Layout([value] if value else figures, year)


def _has_places_across(layout: Layout) -> bool:
    countries = [find_country(BRACKETED.sub(r"\2", name)) for name in layout.values]
    return bool(layout.year) and any(countries)


def _place(columns: Columns, free: list[str], layout: Layout) -> str | None:
    if area := first_headed("refarea", free):
        return area
    named = [name for name in free if is_headed(name, words.PLACE)]
    of_countries = (name for name in free if columns.share(name, find_country) > 0.6)
    if candidates := named or list(of_countries):
        # The finest one: counties before their country. Then codes before names.
        return max(candidates, key=lambda n: (len(columns.cells(n)), columns.holds_codes(n)))
    if _has_places_across(layout):
        return None
    plain = (n for n in free if not is_headed(n, words.INDICATOR, words.BREAKDOWN, words.REMARK))
    return next(
        (n for n in plain if not (columns.is_numeric(n) or columns.holds_dotted_ids(n))), None
    )


def _indicator(columns: Columns, free: list[str]) -> str | None:
    dotted = (n for n in free if columns.holds_dotted_ids(n) and not is_headed(n, words.REMARK))
    by_code = first_headed(words.INDICATOR_CODE, free) or next(dotted, None)
    return by_code or first_headed(words.INDICATOR, free)


def _label(columns: Columns, code: str, free: list[str], role: str) -> str | None:
    """The column that is another name for `code`: one headed for the same role, or a neighbour."""
    position = list(columns.rows.columns).index
    other_roles = words.BREAKDOWN, words.REMARK, words.INDICATOR
    for name in sorted(free, key=lambda name: (not is_headed(name, role), position(name))):
        is_neighbour = abs(position(name) - position(code)) == 1 and not is_headed(
            name, *other_roles
        )
        if role == words.PLACE:  # "Country Name" for "Country Code", but not "Country" for "County"
            fits = is_headed(name, role) or is_neighbour
            fits = fits and (columns.holds_codes(code) or columns.holds_codes(name))
        else:
            fits = is_headed(name, role) or (is_neighbour and columns.holds_dotted_ids(code))
        if fits and columns.twins(code, name):
            return name
    return None


def _sdmx_labels(headings: list[str]) -> dict[str, str]:
    """Data360 writes SEX then SEX_LABEL; the OECD writes SEX then Sex."""
    is_oecd = "STRUCTURE_NAME" in headings
    return {
        code: label
        for code, label in pairwise(headings)
        if label == f"{code}_LABEL" or (is_oecd and code.isupper() and not label.isupper())
    }


def _sort_the_rest(columns: Columns, free: list[str], layout: Layout) -> None:
    position = list(columns.rows.columns).index
    for name in free:
        in_sdmx_key = layout.is_sdmx and position(name) < position(layout.year or name)
        if is_headed(name, "action|structure(name)?|territorial\\w+", words.REMARK):
            continue
        if in_sdmx_key or is_headed(name, words.BREAKDOWN):
            layout.dimensions.append(name)
        elif not columns.is_numeric(name) or 2 * len(columns.cells(name)) <= min(
            len(columns.rows), 40
        ):
            layout.others.append(name)


def detect(rows: pd.DataFrame, hints: Hints) -> Layout:
    """The role of each column."""
    columns, headings = Columns(rows), list(rows.columns)
    given = hints.indicator_column, hints.country_column, hints.year_column, hints.value_column
    indicator, place, year, value = named = [_named(name, headings) for name in given]
    layout = _time_and_values(columns, [n for n in headings if n not in named], year, value)
    layout.is_sdmx = all(first_headed(role, headings) for role in ("timeperiod", "obsvalue"))
    layout.labels = _sdmx_labels(headings) if layout.is_sdmx else {}

    def free() -> list[str]:
        taken = {*named, layout.year, layout.place, layout.indicator, *layout.values}
        taken |= set(layout.labels.values())
        return [name for name in headings if name not in taken and columns.cells(name)]

    layout.place = place or (None if hints.place else _place(columns, free(), layout))
    layout.places_across = not (layout.place or hints.place)
    if layout.places_across and not _has_places_across(layout):
        raise DataError(
            "No column of countries or places was found. Name it with --country-column, "
            "or name the file's one place with --place."
        )
    layout.indicator = indicator or (None if hints.indicator else _indicator(columns, free()))
    for code, role in ((layout.indicator, words.INDICATOR), (layout.place, words.PLACE)):
        if code and not layout.is_sdmx and (label := _label(columns, code, free(), role)):
            layout.labels[code] = label
    _sort_the_rest(columns, free(), layout)
    return layout
