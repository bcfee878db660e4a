"""The figures in use (the course's, and any that a learner added) and their names."""

import difflib
import math
import re
from collections import Counter
from dataclasses import replace
from datetime import date
from functools import cache
from itertools import combinations
from pathlib import Path

from workshop_kit.data.places import find_country, fold, resolve_country
from workshop_kit.data.table import Series, Table, course_table
from workshop_kit.errors import DataError, UnknownName, shorten

MAX_CHOICES = 8
SMALL_WORDS = {"the", "and", "was", "what", "how", "for", "has", "have", "are", "did", "its"}
_own: dict[Path, list[Table]] = {}


def own_tables() -> list[Table]:
    """The tables that `add_data` has read."""
    return [table for tables in _own.values() for table in tables]


def add_data(path: str | Path, **options: str | None) -> list[str]:
    """Make a file or folder available to the lookup, tools and verifier. Returns its series ids.

    Options name what detection cannot: see `workshop_kit.data.layout.Hints`.
    """
    from workshop_kit.data.reader import read_path  # pandas loads only when a file is read

    added = read_path(Path(path).expanduser(), **options)
    for first, second in combinations([t for ts in (_own | added).values() for t in ts], 2):
        _refuse_conflicts(first, second)
    _own.update(added)
    _forget_names()
    return sorted({key for tables in added.values() for table in tables for key in table.series})


def reset_data() -> None:
    """Go back to the course's figures alone."""
    _own.clear()
    _forget_names()


def _refuse_conflicts(first: Table, second: Table) -> None:
    for key in sorted(first.rows.keys() & second.rows.keys()):
        for place in sorted(first.rows[key].keys() & second.rows[key].keys()):
            other = second.figures(key, place)
            for year, value in first.figures(key, place).items():
                if other.get(year, value) != value:
                    raise DataError(
                        f"Two files disagree on {key}, {place}, {year}: "
                        f"{first.series[key].source} has {value} and {second.series[key].source} "
                        f"has {other[year]}. Nothing was added. Use one of them "
                        "(w.reset_data() forgets earlier files), or rename one series."
                    )


def _forget_names() -> None:
    for remembered in (
        all_series,
        _series_by_name,
        _words_by_series,
        own_places,
        _own_places_by_name,
    ):
        remembered.cache_clear()


@cache
def all_series() -> dict[str, Series]:
    """Every series by id. A file that gives an id and no name leaves the known name."""
    found: dict[str, Series] = {}
    for table in (course_table(), *own_tables()):
        for key, series in table.series.items():
            is_nameless = key in found and series.name == key
            found[key] = replace(series, name=found[key].name) if is_nameless else series
    return found


@cache
def own_places() -> dict[str, str]:
    """Place id to name, for the places in the learner's files."""
    return {key: name for table in own_tables() for key, name in table.places.items()}


@cache
def _own_places_by_name() -> dict[str, str]:
    aliases = {fold(name): key for table in own_tables() for name, key in table.aliases.items()}
    return aliases | {fold(name): key for key, name in own_places().items()}


@cache
def _series_by_name() -> dict[str, set[str]]:
    found: dict[str, set[str]] = {}
    for table in (course_table(), *own_tables()):
        for series in table.series.values():
            for name in (series.id, series.indicator, series.name):
                found.setdefault(name.casefold(), set()).add(series.id)
    return found


def _stems(text: str) -> set[str]:
    words = (fold(word) for word in re.findall(r"[^\W_]{3,}", text))
    return {word.removesuffix("s")[:6] for word in words if word not in SMALL_WORDS}


@cache
def _words_by_series() -> dict[str, set[str]]:
    return {key: _stems(f"{key} {series.name}") for key, series in all_series().items()}


def list_indicators() -> list[dict[str, str]]:
    """Every series: its id, name and source."""
    return [{"id": s.id, "name": s.name, "source": s.source} for s in all_series().values()]


def find_indicators(query: str, limit: int = 5) -> list[dict[str, str]]:
    """The series whose names share most words with the query. Rare words count for more."""
    wanted, words = _stems(query[:2000]), _words_by_series()
    shared = {key: stems & wanted for key, stems in words.items() if stems & wanted}
    counts = Counter(stem for stems in shared.values() for stem in stems)

    def rank(key: str) -> tuple[float, int, str]:
        score = math.fsum(math.log(1 + len(words) / counts[stem]) for stem in shared[key])
        return -score, len(words[key]), key

    best = sorted(shared, key=rank)[: max(limit, 0)]
    return [{"id": key, "name": all_series()[key].name} for key in best]


def resolve_indicator(name: str) -> str:
    """The id for an indicator's id or full name. Raises LookupError, with candidates, if unsure."""
    known, name = all_series(), str(name).strip()
    matches = [name] if name in known else sorted(_series_by_name().get(name.casefold(), ()))
    if len(matches) == 1:
        return matches[0]
    problem = "has several series" if matches else "is not a known indicator"
    nearest = matches or [
        *difflib.get_close_matches(name[:80].upper(), known, 3, 0.8),
        *(found["id"] for found in find_indicators(name)),
    ]
    choices = list(dict.fromkeys(nearest or known))[:MAX_CHOICES]
    raise UnknownName(
        f"{shorten(name)!r} {problem}.",
        [f"{key} = {shorten(known[key].name, 90)}" for key in choices],
    )


def latest_year() -> int:
    """The last year in the data, leaving out a learner's projections."""
    own = (year for table in own_tables() for year in table.years if year <= date.today().year)
    return max([*course_table().years, *own])


def places_of(indicator: str) -> dict[str, str]:
    """Place id to name, for the places that have a row for this series."""
    tables = (course_table(), *own_tables())
    return {key: table.places[key] for table in tables for key in table.rows.get(indicator, ())}


def resolve_place(name: str, indicator: str) -> str:
    """The id of a country, or of a place such as a province that the series has by name."""
    name = str(name).strip()
    if any(name in table.rows.get(indicator, ()) for table in (course_table(), *own_tables())):
        return name
    own = _own_places_by_name()
    code, named = find_country(name[:120]), own.get(fold(name[:120]))
    if named and (code in (None, named) or named in places_of(indicator)):
        return named
    try:
        return code or resolve_country(name)
    except UnknownName as error:
        near = difflib.get_close_matches(fold(name[:120]), own, 3, 0.7)
        choices = [own_places()[own[key]] for key in near] + error.candidates
        fallback = sorted(places_of(indicator).values())
        raise UnknownName(error.problem, (choices or fallback)[:MAX_CHOICES]) from None


def figures_of(indicator: str, place: str) -> tuple[dict[int, float], Series]:
    """One series' values by year, with its name and source. A learner's replaces the course's."""
    figures: dict[int, float] = {}
    sources = []
    for table in own_tables():
        if found := table.figures(indicator, place):
            figures |= found
            sources.append(table.series[indicator].source)
    course = course_table().figures(indicator, place)
    if not figures:
        return course, (course_table().series if course else all_series())[indicator]
    replaces = ", in place of the course's series" if course else ""
    source = f"{'; '.join(sources)} (your data{replaces})"
    return dict(sorted(figures.items())), replace(all_series()[indicator], source=source)
