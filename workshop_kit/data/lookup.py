"""Exact figures, in replies that a model can read and correct itself from."""

import json
from collections.abc import Iterable, Iterator, Mapping
from typing import Any

from workshop_kit.data import catalog
from workshop_kit.data.places import country_name
from workshop_kit.errors import DataError, UnknownName, shorten

Result = dict[str, Any]


def _year(given: object) -> int | None:
    text = "" if given is None else str(given).strip().removesuffix(".0")
    if not text:
        return None
    if not (text.isdecimal() and len(text) == 4):
        raise UnknownName(f"{shorten(given)!r} is not a year. Use four digits, such as 2024.", [])
    return int(text)


def _spans(years: Iterable[int]) -> str:
    """Years as text, with gaps kept: '2010 to 2014, 2019'."""
    runs: list[list[int]] = []
    for year in years:
        if runs and runs[-1][-1] == year - 1:
            runs[-1].append(year)
        else:
            runs.append([year])
    spans = [f"{run[0]} to {run[-1]}" if len(run) > 1 else str(run[0]) for run in runs]
    return ", ".join(spans if len(spans) <= 12 else [*spans[:2], "...", *spans[-9:]])


def indicator_lookup(
    indicator: str, country: str, start: int | str | None = None, end: int | str | None = None
) -> Result:
    """One indicator for one place, oldest year first; or an `error` with what is `available`."""
    try:
        key = catalog.resolve_indicator(indicator)
        place = catalog.resolve_place(country, key)
        first, last = _year(start), _year(end)
    except UnknownName as error:
        return {"error": error.problem, "available": error.candidates}
    figures, series = catalog.figures_of(key, place)
    if not figures and place not in (places := catalog.places_of(key)):
        return {
            "error": f"The data has no {key} figures for {country_name(place)}.",
            "available": sorted(places.values())[:15],
        }
    notes = []
    if first is not None and last is not None and first > last:
        first, last = last, first
        notes.append(f"The years were reversed, so this is {first} to {last}.")
    observations = [
        {"year": year, "value": value, "claim_id": f"{key}:{place}:{year}"}
        for year, value in figures.items()
        if (first is None or year >= first) and (last is None or year <= last)
    ]
    if not observations:
        notes.append(f"No data for the years asked. Years with data: {_spans(figures) or 'none'}.")
    about = {"indicator": key, "country": place, "name": series.name, "source": series.source}
    return about | {"observations": observations} | ({"note": " ".join(notes)} if notes else {})


def latest(result: Result) -> dict[str, Any]:
    """The newest observation of a lookup's result."""
    if not result.get("observations"):
        why = result.get("error") or result.get("note") or "It is not a lookup's result."
        raise DataError(f"This result has no observations. {why} Change the lookup and try again.")
    return dict(max(result["observations"], key=lambda observation: observation["year"]))


def record_of(claim_id: str) -> float | None:
    """The value that a claim id such as SP.POP.TOTL:KEN:2024 names, if there is one."""
    parts = claim_id.split(":")
    if len(parts) != 3 or parts[0] not in catalog.all_series():
        return None
    figures, _ = catalog.figures_of(parts[0], parts[1])
    return next((value for year, value in figures.items() if str(year) == parts[2]), None)


def tool_results(results: Any) -> Iterator[Result]:
    """The dicts in a list of results, JSON texts or tool messages, or in an agent's run."""
    if isinstance(results, Mapping):
        yield from tool_results(results["messages"]) if "messages" in results else [dict(results)]
    elif isinstance(results, str):
        try:
            parsed = json.loads(results)
        except ValueError:
            return
        if isinstance(parsed, dict):
            yield parsed
    elif hasattr(results, "content"):
        if getattr(results, "type", "") == "tool":  # what a model or user wrote is no evidence
            yield from tool_results(str(results.text))
    elif isinstance(results, Iterable):
        for result in results:
            yield from tool_results(result)


def observations_from_results(results: Any) -> dict[str, float]:
    """`{claim_id: value}` for every record in the results of lookups and calculations."""
    return {
        record["claim_id"]: record["value"]
        for result in tool_results(results)
        for record in (*result.get("observations", ()), *result.get("inputs", ()))
    }
