"""Turns lookup results into finished claim tags, so that a model only has to copy them."""

import re
from typing import Any

from workshop_kit.application.feedback import claim_tag
from workshop_kit.data.catalog import default_catalog
from workshop_kit.data.results import Result, observations_from_results, tool_results
from workshop_kit.verifier.derived import compute

MAX_YEARS = 5  # of a longer series, the two ends and the years that the question names


def _place(result: Result) -> str:
    return default_catalog.place_name(result["country"])


def _series(results: list[Result], question: str) -> list[tuple[Result, dict[int, str]]]:
    """Each series and place once, with the claim ids of the years worth sending."""
    merged: dict[tuple[str, str], tuple[Result, dict[int, str]]] = {}
    for result in results:
        for found in result.get("observations", ()):
            _, ids = merged.setdefault((result["indicator"], result["country"]), (result, {}))
            ids[found["year"]] = found["claim_id"]
    named = {int(year) for year in re.findall(r"\b\d{4}\b", question)}
    return [
        (
            result,
            {
                y: ids[y]
                for y in sorted(ids)
                if len(ids) <= MAX_YEARS or y in {min(ids), max(ids), *named}
            },
        )
        for result, ids in merged.values()
    ]


def offer_figures(results: Any, question: str = "", locale: str = "en") -> str:
    """The results as lines of finished tags, with changes and gaps computed by code."""
    results = list(tool_results(results))
    records, series = observations_from_results(results), _series(results, question)

    def tag(claim_id: str) -> str:
        return claim_tag(claim_id, compute(claim_id, records.get).value, locale)

    lines = []
    for result, ids in series:
        currency, percent = "US$" * ("US$" in result["name"]), "%" * ("%" in result["name"])
        parts = [f"{currency}{tag(key)}{percent} in {year}" for year, key in ids.items()]
        first, last = ids[min(ids)], ids[max(ids)]
        if first != last and (percent or records[first] <= 0):
            parts.append(f"{tag(f'difference({last},{first})')}{' points' * bool(percent)} change")
        elif first != last:
            parts.append(f"{tag(f'percent_change({last},{first})')} percent change")
        lines.append(f"{result['name']}, {_place(result)}: {', '.join(parts)}")
    if len(series) == 2:  # two places in one year: offer the gap
        (low, below), (high, above) = sorted(series, key=lambda s: records[s[1][max(s[1])]])
        if low["indicator"] == high["indicator"] and [*below] == [*above] == [year := max(above)]:
            gap = tag(f"difference({above[year]},{below[year]})") + " points" * ("%" in low["name"])
            lines.append(f"{_place(high)} minus {_place(low)}: {gap} in {year}")
    lines += [
        f"{r['name']}, {_place(r)}: {r['note']}" for r in results if r.get("observations") == []
    ]
    lines += [result["error"] for result in results if "error" in result]
    return "\n".join(dict.fromkeys(lines)) or "None."
