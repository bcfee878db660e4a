"""From a question to a query. The model fills in a form, and code checks it against the words.

Places, periods and thresholds are read by code alone, so the model cannot add a year of its own.
"""

import re
from dataclasses import dataclass, field, replace

from workshop_kit.application import operations
from workshop_kit.application.question import VAGUE, Asked, Term
from workshop_kit.application.series import Match, candidates, profiles
from workshop_kit.data.catalog import TOTALS, Catalog
from workshop_kit.data.places import fold, is_country
from workshop_kit.data.queries.movers import MOVES
from workshop_kit.data.queries.query import IN_WORDS, NoAnswer, Operation, Query
from workshop_kit.data.queries.running import can_be_added, is_across_places
from workshop_kit.data.queries.selecting import history_of, observed
from workshop_kit.data.table import Series
from workshop_kit.errors import shorten
from workshop_kit.verifier.periods import MONTHS_IN, frequency_of, shifted
from workshop_kit.verifier.phrases import plain, words_of
from workshop_kit.verifier.records import NO_PLACE, kind_of

NONE = "none"
EVERY_PLACE = 300
# The form offers few choices, as a small model mixes up many. Each stands for several operations.
KINDS: dict[str, tuple[Operation, ...]] = {
    "value": ("value", "people", "percentage", "sum"),
    "change": ("change", "percent_change", "growth", "last_fall", "last_rise", *MOVES),
    "compare": ("gap", "percent_gap", "ratio", "percentage", "value"),
    "each_period": ("run",),
    "when": ("peak", "trough", "first_above", "first_below", "last_above", "last_below")
    + ("last_fall", "last_rise", *MOVES),
    "ranking": ("top", "bottom", "rank", "rank_lowest", "count_above", "count_below", *MOVES),
    "average": ("mean", "median", "sum", "growth"),
}


class WhichPlace(NoAnswer):
    """The question names no place, and the series has several."""


@dataclass
class Form:
    """What the model made of the question."""

    series: list[str] = field(default_factory=list)  # names
    kind: str = ""


@dataclass
class Plan:
    query: Query
    notes: list[str]  # what the reader should know about how the question was taken


def form_schema(names: list[str]) -> dict[str, object]:
    """The form as a JSON schema. Its series can only be the few nearest, or none."""
    series = {"type": "array", "items": {"type": "string", "enum": [*names, NONE]}, "maxItems": 4}
    return {
        "title": "Form",
        "description": "How to answer a question from statistical series.",
        "type": "object",
        "properties": {"series": series, "kind": {"type": "string", "enum": list(KINDS)}},
        "required": ["series", "kind"],
        "additionalProperties": False,
    }


def read_form(reply: object) -> Form:
    """The form in a model's reply. One that is not well formed says nothing."""
    if not isinstance(reply, dict) or not isinstance(reply.get("series"), list):
        return Form()
    return Form([str(name) for name in reply["series"]], str(reply.get("kind")))


def nearest_series(asked: Asked, catalog: Catalog) -> list[list[Match]]:
    """The candidates. "Grew" and "shrank" mean a growth series if there is one, and no range."""
    cues = {cue.name for cue in asked.cues}
    keys = {term.key for term in asked.terms}
    spans_periods = asked.times.is_range or len(asked.times.periods) > 1
    looks_at_each = cues & {"when", "last", "run", "how often", "ratio"}
    if cues & operations.EXTREMES and not (spans_periods and cues & {"countries", "places", "who"}):
        looks_at_each.add("most")
    is_about_prices = "prices" in keys and cues & {"rise"} and not spans_periods
    if ("grow" in cues and (looks_at_each or not spans_periods)) or is_about_prices:
        part = asked.terms[-1].part if asked.terms else 0
        growing = replace(asked, terms=[*asked.terms, Term("growth", "growth", True, part)])
        found = candidates(growing, catalog)
        if not asked.terms or all(matches and matches[0].fits for matches in found):
            return found
    found = candidates(asked, catalog)
    fits = all(matches and matches[0].fits for matches in found)
    if "growth" in keys and "prices" not in keys and (not fits or "compound" in cues):
        # With no growth series, the growth of a level can be computed.
        levels = replace(asked, terms=[term for term in asked.terms if term.key != "growth"])
        if all(m and m[0].fits for m in candidates(levels, catalog)):
            return candidates(levels, catalog)
    return found


def names_of(matches: list[Match]) -> list[str]:
    return list(dict.fromkeys(shorten(found.series.name, 120) for found in matches))


def _confirmed(matches: list[Match], form: Form, asked: Asked) -> Match:
    """The series that the words lead to. Where they leave any doubt, the model must agree."""
    if not matches:
        named = " ".join(dict.fromkeys(term.written for term in asked.terms))
        about = f' for "{shorten(named)}"' if named else " that this question names"
        raise NoAnswer(f"The data has no series{about}.", [])
    best = matches[0]
    if best.lacking:
        lacks = '" or "'.join(dict.fromkeys(shorten(term.written) for term in best.lacking))
        raise NoAnswer(f'The data has nothing on "{lacks}" for this question.', names_of(matches))
    if not best.fits:
        raise NoAnswer("The data has no series for exactly that.", names_of(matches))
    rivals = [
        m for m in matches[1:] if m.order[:4] == best.order[:4] and not m.extras > best.extras
    ]
    rivals = [m for m in rivals if m.order[4] == best.order[4]]
    if any(rival.order == best.order for rival in rivals):
        choices = [f"{m.series.name} ({m.series.id})" for m in (best, *rivals)]
        raise NoAnswer("Several series fit. Which do you mean?", choices)
    is_vague = {plain(term.written) for term in asked.terms} <= VAGUE
    if (rivals or best.stray or is_vague) and shorten(best.series.name, 120) not in form.series:
        raise NoAnswer("I could not confirm which series you mean.", names_of(matches))
    return best


def _places(asked: Asked, series: Series, catalog: Catalog, notes: list[str]) -> list[str]:
    """The ids of the places named. A table with only one place needs none."""
    present = catalog.places_of(series.id)
    name_words = profiles(catalog.names)[series.id].words
    has_countries = any(map(is_country, present))
    places = []
    for written, ids in asked.places.items():
        if ids.isdisjoint(present) and {word.key for word in words_of(written)} <= name_words:
            continue  # "Central" in "Central government revenue"
        choices = sorted(ids & present.keys() or ids)
        if len(choices) > 1:
            names = [catalog.place_name(choice) for choice in choices]
            raise NoAnswer(f'"{written}" could mean more than one place.', names)
        if is_country(choices[0]) and not has_countries and len(asked.places) == 1 + len(places):
            # An office's own table seldom names its country.
            name = catalog.place_name(choices[0])
            notes.append(f"The table names no country, so check that it is about {name}.")
        else:
            places.append(choices[0])
    return list(dict.fromkeys(places))


def _only_place(series: Series, catalog: Catalog) -> list[str]:
    """With no place named: the table's one place, or its total."""
    present = catalog.places_of(series.id)
    totals = [place for place in present if fold(place) in TOTALS or place == NO_PLACE]
    if len(present) == 1 or totals:
        return (totals or list(present))[:1]
    few = sorted(map(catalog.place_name, present)) if len(present) <= 20 else []
    raise WhichPlace(f"For which place do you want {series.name}?", few)


def _count_back(query: Query, months: int, catalog: Catalog) -> None:
    """Make a range such as "the last five years" end with the latest record."""
    if not query.places:
        raise NoAnswer("Places can be compared for one period at a time. Name one period.", [])
    last = observed(history_of(query.series[0], query.places[0], query, catalog))[-1].period
    steps = months // MONTHS_IN[frequency_of(last)]
    needs_a_base = query.operation in ("change", "percent_change", "growth")
    query.start, query.end = shifted(last, steps=-steps + (not needs_a_base)), last


def _shape(asked: Asked, query: Query, catalog: Catalog) -> operations.Shape:
    series = catalog.series[query.series[0]]
    profile = profiles(catalog.names)[series.id]
    cues = set()
    for cue in asked.cues:  # in "the poverty headcount ratio", "ratio" is no cue
        written = {word.key for word in words_of(cue.written)}
        if not written or not written <= profile.words or cue.name == "total":
            cues.add(cue.name)
    is_growth = "growth" in profile.every
    keys = {term.key for term in asked.terms}
    has_growth = any("growth" in profiles(catalog.names)[key].every for key in query.series)
    if "growth" in keys and not has_growth:
        cues |= {"change", "grow", "in percent"}
    if is_growth and "growth" not in keys and cues & {"rise", "fall"}:
        cues.add("grow")
    elif "growth" in keys and is_growth and "prices" in keys:
        cues.discard("grow")
    if "negative" in cues or (
        is_growth and {"fall", "grow"} <= cues and not cues & operations.EXTREMES
    ):
        if cues & {"when", "last", "countries", "places", "how often", "ratio"}:
            asked, cues = replace(asked, threshold=0), cues | {"negative"}
    groups = [place for place in query.places if catalog.is_aggregate(place)]
    starts_low = True
    if asked.threshold is not None and len(query.places) == 1 and "when" in cues:
        first = history_of(series.id, query.places[0], query, catalog)[0]
        starts_low = first.amount < asked.threshold
    places = len(query.places) - len(groups)
    if not query.places and not cues & {"countries", "places", "who", "rank"}:
        places = int(len(catalog.places_of(series.id)) == 1 or not cues & operations.EXTREMES)
    is_percent = kind_of(series.unit, series.name) == "percent"
    counts = len(query.series), places, len(groups)
    about = is_percent, can_be_added(series), is_growth, starts_low
    return operations.Shape(asked, cues, profile.every, *counts, *about)


def _set_scope(query: Query, shape: operations.Shape, catalog: Catalog) -> None:
    """In a ranking, a count or a median, a region or income group is where to look."""
    series = catalog.series[query.series[0]]
    groups = [place for place in query.places if catalog.is_aggregate(place)]
    others = [place for place in query.places if place not in groups]
    over_places = is_across_places(replace(query, places=others)) and not (
        (shape.several_periods and query.operation in ("mean", "median", "sum"))
        or (query.operation.startswith("count") and shape.cues & {"how often", "ratio"})
        or (query.operation in MOVES and not shape.is_about_places)
    )
    if over_places and (others or shape.is_about_places or groups or not shape.places):
        compares_groups = (
            len(groups) > 1 and not others and not shape.cues & {"countries", "places"}
        )
        if not compares_groups:
            query.places, query.groups = others, groups
        has_countries = any(map(is_country, catalog.places_of(series.id)))
        if (
            "places" in shape.cues
            and "countries" not in shape.cues
            and has_countries
            and not others
        ):
            raise NoAnswer(f"{series.name} is given by country, and only countries are ranked.", [])
    elif not query.places:
        query.places = _only_place(series, catalog)
    if query.operation in ("top", "bottom", *MOVES) and not shape.asked.n:
        is_plural = any(
            re.search("(ies|ces|ions|cts|tes|ses)$", cue.written) for cue in shape.asked.cues
        )
        query.n = 5 if is_plural else 1
        if not shape.cues & operations.EXTREMES:
            query.n = EVERY_PLACE


def make_plan(asked: Asked, found: list[list[Match]], form: Form, catalog: Catalog) -> Plan:
    """The query that both the words and the form support. Raises NoAnswer, with the choices."""
    matches = [_confirmed(matches, form, asked) for matches in found]
    ids = list(dict.fromkeys(match.series.id for match in matches))
    notes: list[str] = []
    times = asked.times
    if times.periods and times.is_range:
        raise NoAnswer("Name either some periods or one range of them.", [])
    places = _places(asked, matches[0].series, catalog, notes)
    query = Query(ids, "value", places, times.periods, times.start, times.end, n=asked.n or 1)
    shape = _shape(asked, query, catalog)
    allowed = operations.allowed(shape)
    agreed = [operation for operation in allowed if operation in KINDS.get(form.kind, ())]
    stray = '", "'.join(dict.fromkeys(term.written for match in matches for term in match.stray))
    if stray and not agreed:
        problem = f'I could not confirm what "{shorten(stray)}" asks for. Say it in other words.'
        raise NoAnswer(problem, [IN_WORDS[operation] for operation in allowed])
    if stray:
        notes.append(f'The query takes no account of "{shorten(stray)}".')
    query.operation = (agreed or allowed)[0]
    if query.operation.endswith(("above", "below")):
        query.threshold = shape.asked.threshold
    _set_scope(query, shape, catalog)
    if times.months_back:
        _count_back(query, times.months_back, catalog)
    return Plan(query, notes)
