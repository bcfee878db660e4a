"""From a sheet and its layout to a Table, keeping apart what is distinct."""

import re
from collections import Counter
from dataclasses import replace
from typing import Any

import numpy as np
import pandas as pd

from workshop_kit.data.reading.cells import (
    Array,
    Numbers,
    read_numbers,
    refuse_period,
    text_of,
    year_of,
)
from workshop_kit.data.reading.columns import BRACKETED, VALUE, bare, is_headed
from workshop_kit.data.reading.layout import Hints, Layout
from workshop_kit.data.reading.regions import identify
from workshop_kit.data.reading.sheets import NoTable, Sheet
from workshop_kit.data.table import Series, Table, id_part
from workshop_kit.errors import DataError, shorten
from workshop_kit.verifier.records import unit_in

MAX_CELLS = 60_000_000
# Columns that this module adds. No heading starts with a space, so none can clash.
INDICATOR, NAME, PLACE, YEAR = " indicator", " name", " place", " year"


def _tidy(column: "pd.Series[Any]") -> pd.Categorical:
    codes, distinct = pd.factorize(column)  # an absent cell gets -1, which picks the last text
    merged, texts = pd.factorize(np.array([*map(text_of, distinct), ""], dtype=object))
    return pd.Categorical.from_codes(merged[codes], pd.Index(texts, dtype=object))


def _groups(frame: pd.DataFrame, columns: list[str]) -> tuple[Array, Array]:
    """A group number for each row, and the first row of each group."""
    numbers = frame.groupby(columns, sort=False, observed=True).ngroup().to_numpy()
    return numbers, np.flatnonzero(~pd.Series(numbers).duplicated())


def _labels(sheet: Sheet, layout: Layout) -> pd.DataFrame:
    used = [layout.place, layout.indicator, layout.year, *layout.dimensions, *layout.others]
    used += [label for code, label in layout.labels.items() if code in used]
    frame = pd.DataFrame(
        {name: _tidy(sheet.rows[name]) for name in used if name}, index=sheet.rows.index
    )
    for name in [name for name in frame.columns if layout.is_sdmx and ": " in name]:
        layout.labels[name] = f"{name} label"  # SDMX can write "F: Female" in one cell
        code, _, label = (part for _, part in frame[name].astype(str).str.partition(": ").items())
        frame[name], frame[layout.labels[name]] = _tidy(code), _tidy(label)
    return frame


def _stack(frame: pd.DataFrame, values: Numbers, layout: Layout) -> tuple[pd.DataFrame, Numbers]:
    """When the headings name places or indicators: one row for each figure."""
    headings = [BRACKETED.sub(r"\2\n\1", name).split("\n") for name in layout.values]
    which = np.repeat(np.arange(len(headings)), len(frame))
    stacked = pd.concat([frame] * len(headings))
    code, label = ("column" if layout.indicator and not layout.places_across else " code"), " label"
    stacked[code] = pd.Categorical(np.array([parts[0] for parts in headings], dtype=object)[which])
    stacked[label] = pd.Categorical(
        np.array([parts[-1] for parts in headings], dtype=object)[which]
    )
    layout.labels[code] = label
    if layout.places_across:
        layout.place = code
    elif layout.indicator:
        layout.dimensions.append(code)
    else:
        layout.indicator = code
    cells = values.copy().ravel(order="F")
    filled = np.flatnonzero(~np.isnan(cells))
    return stacked.iloc[filled], Numbers([cells], filled)


def _years(column: "pd.Series[Any]") -> Array:
    years = {text: year_of(text) for text in column.unique()}
    has_recent_years = any(years.values())  # then 1000 or -500 is a year too, but 24 is not
    for text in [text for text, year in years.items() if year is None]:
        refuse_period(text)
        if not (has_recent_years and re.fullmatch(r"-\d{1,5}|[01]|\d00|1[0-4]\d\d", text)):
            line = column.index[column == text][0]
            raise DataError(f"Line {line}: {shorten(text)!r} is not a year. Use four digits.")
        years[text] = int(text)
    return np.asarray(column.astype(object).map(years), dtype=int)


def _places(frame: pd.DataFrame, layout: Layout, hints: Hints) -> tuple[Any, dict[str, str]]:
    """Each row's place, and the other spellings under which the file knows each place."""
    if not layout.place:
        return pd.Categorical(identify([(text_of(hints.place),)], False) * len(frame)), {}
    columns = [layout.place, *filter(None, [layout.labels.get(layout.place)])]
    numbers, firsts = _groups(frame, columns)
    spellings = list(frame[columns].iloc[firsts].itertuples(index=False, name=None))
    places = identify(spellings, keep_codes=layout.is_sdmx)
    aliases = {
        text: place
        for place, texts in zip(places, spellings, strict=True)
        for text in texts
        if text
    }
    return pd.Categorical(places).take(numbers), aliases


def _breakdowns(frame: pd.DataFrame, layout: Layout) -> list[str]:
    """The columns that tell apart rows which would otherwise be one series."""
    chosen: list[str] = []
    cell = [INDICATOR, PLACE, YEAR]
    for names, key in ((layout.dimensions, [INDICATOR]), (layout.others, cell)):
        for name in names:
            if len(_groups(frame, [*key, *chosen, name])[1]) > len(_groups(frame, key + chosen)[1]):
                chosen.append(name)
    return chosen


def _series(row: Any, layout: Layout, breakdowns: list[str], source: str) -> Series:
    parts = {bare(name): row[name] for name in breakdowns}
    key = ".".join(map(id_part, [row[INDICATOR], *(f"{k} {v}" for k, v in parts.items())]))
    words = []
    for name in dict.fromkeys([*breakdowns, *layout.dimensions]):
        # A sex, age or unit belongs in the name even if constant: "women only" must not get lost.
        matters = is_headed(name, "sex|gender|age|units?|unitmeasure") and row[name][:1] != "_"
        if is_headed(name, "unitmult"):
            words += [f"times 10^{row[name]}"] if row[name] not in ("", "0") else []
        elif row[name] and (matters or name in breakdowns):
            words.append(row[layout.labels.get(name, name)] or row[name])
    name = (row[NAME] or row[INDICATOR]) + (f" ({', '.join(words)})" if words else "")
    return Series(key, row[INDICATOR], name, source, parts, unit_in(name))


def _grid(
    frame: pd.DataFrame, rows: Array, numbers: Numbers, across: list[int]
) -> tuple[list[int], Array | Numbers]:
    """One row for each series and place. Two different values for one cell are refused."""
    if across and len(set(across)) == len(across) and rows.max() + 1 == len(rows):
        in_order = [numbers.columns[index] for index in np.argsort(across)]
        return sorted(across), Numbers(in_order, numbers.filled)
    values = numbers.copy()
    at, column = np.nonzero(~np.isnan(values))
    years, slot = np.unique(
        np.array(across)[column] if across else frame[YEAR].to_numpy()[at], return_inverse=True
    )
    if (rows.max() + 1) * len(years) > MAX_CELLS:
        raise DataError(f"Series × places × years is over {MAX_CELLS:,}. Use a smaller extract.")
    grid = np.full((rows.max() + 1, len(years)), np.nan)
    grid[rows[at], slot] = values[at, column]
    if len(lost := np.flatnonzero(grid[rows[at], slot] != values[at, column])):
        first = lost[0]
        last = np.flatnonzero((rows[at] == rows[at[first]]) & (slot == slot[first]))[-1]
        row = frame.iloc[at[first]]
        raise DataError(
            f"Lines {frame.index[at[first]]} and {frame.index[at[last]]} are conflicting "
            "duplicates: "
            f"{shorten(row[INDICATOR])}, {row[PLACE]}, {years[slot[first]]} is both "
            f"{values[at[first], column[first]]} and {values[at[last], column[last]]}. "
            "Remove one, or add a column (such as sex or unit) that tells them apart."
        )
    return years.tolist(), grid


def _figures(sheet: Sheet, layout: Layout, hints: Hints) -> tuple[pd.DataFrame, Numbers]:
    """The labels and the values of the rows that hold a figure."""
    point_is_usual = sheet.point_is_usual or layout.is_sdmx
    values = read_numbers(sheet.rows[layout.values], hints.decimal, point_is_usual)
    if not len(values.filled):
        raise NoTable("It has headings, but every figure is missing. Check the download.")
    frame = _labels(sheet, layout).iloc[values.filled]
    is_named = layout.indicator or hints.indicator or is_headed(layout.values[0], VALUE)
    if layout.year and (layout.places_across or len(layout.values) > 1 or not is_named):
        return _stack(frame, values, layout)
    return frame, values


def _refuse_unusable_names(frame: pd.DataFrame) -> None:
    for column in (PLACE, INDICATOR):
        if blank := [text for text in frame[column].unique() if not id_part(text)]:
            line = frame.index[frame[column] == blank[0]][0]
            raise DataError(f"Line {line} has figures but no{column}. Fill it in on every row.")


def _refuse_clashes(ids: list[str]) -> None:
    if len(set(ids)) < len(ids):
        clash = Counter(ids).most_common(1)[0][0]
        raise DataError(f"Two names differ only in punctuation ({clash}). Rename one.")


def assemble(sheet: Sheet, layout: Layout, hints: Hints, stem: str, source: str) -> Table:
    """The sheet's figures. `stem` names the indicator if nothing else does."""
    layout = replace(layout, labels=dict(layout.labels), dimensions=list(layout.dimensions))
    frame, values = _figures(sheet, layout, hints)
    places, aliases = _places(frame, layout, hints)
    frame = frame.assign(**{PLACE: places})
    frame[YEAR] = _years(frame[layout.year]) if layout.year else 0
    if layout.indicator:
        frame[INDICATOR] = frame[layout.indicator]
        frame[NAME] = frame[layout.labels.get(layout.indicator, layout.indicator)]
    else:
        frame[INDICATOR], frame[NAME] = hints.indicator or stem, hints.indicator or sheet.title
    _refuse_unusable_names(frame)

    breakdowns = _breakdowns(frame, layout)
    numbers, firsts = _groups(frame, [INDICATOR, *breakdowns])
    series = [
        _series(row, layout, breakdowns, source) for row in frame.iloc[firsts].to_dict("records")
    ]
    ids = {place: id_part(place) for place in frame[PLACE].unique()}
    _refuse_clashes([one.id for one in series])
    _refuse_clashes(list(ids.values()))

    rows, starts = _groups(frame, [INDICATOR, *breakdowns, PLACE])
    across = [] if layout.year else [year_of(name) or 0 for name in layout.values]
    years, grid = _grid(frame, rows, values, across)
    keys = np.array([ids[place] for place in places.categories], dtype=object)[places.codes[starts]]
    rows_of: dict[Any, Any] = pd.Series(numbers[starts]).groupby(numbers[starts]).indices
    index = [
        dict(zip(keys[at].tolist(), at.tolist(), strict=True)) for _, at in sorted(rows_of.items())
    ]
    return Table(
        series={one.id: one for one in series},
        places={key: place for place, key in ids.items()},
        rows={one.id: found for one, found in zip(series, index, strict=True)},
        periods=[str(year) for year in years],
        values=grid,
        aliases={text: ids[place] for text, place in aliases.items() if place in ids},
    )
