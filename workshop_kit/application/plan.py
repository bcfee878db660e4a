"""From a question to a query. The model fills in a form, and code checks it against the words.

Places, periods and thresholds are read by code alone, so the model cannot add a year of its own.
"""

from dataclasses import dataclass, replace

from workshop_kit.application import operations
from workshop_kit.application.form import KINDS, Form
from workshop_kit.application.question import EXTREMES, VAGUE, Asked, Term
from workshop_kit.application.scope import count_back, places_named, set_scope
from workshop_kit.application.series import Match, candidates, profiles
from workshop_kit.data.catalog import Catalog
from workshop_kit.data.queries.query import IN_WORDS, NoAnswer, Query
from workshop_kit.data.queries.running import can_be_added
from workshop_kit.data.queries.selecting import history_of
from workshop_kit.errors import shorten
from workshop_kit.verifier.phrases import plain, words_of
from workshop_kit.verifier.records import kind_of


@dataclass
class Plan:
    query: Query
    notes: list[str]  # what the reader should know about how the question was taken


def nearest_series(asked: Asked, catalog: Catalog) -> list[list[Match]]:
    """The candidates. "Grew" and "shrank" mean a growth series if there is one, and no range."""
    cues = {cue.name for cue in asked.cues}
    keys = {term.key for term in asked.terms}
    spans_periods = asked.times.is_range or len(asked.times.periods) > 1
    looks_at_each = cues & {"when", "last", "run", "how often", "ratio"}
    if cues & EXTREMES and not (spans_periods and cues & {"countries", "places", "who"}):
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


def _cues(asked: Asked, query: Query, catalog: Catalog) -> set[str]:
    """The question's cues, as they apply to the series that was chosen."""
    every = [profiles(catalog.names)[key] for key in query.series]
    cues = set()
    for cue in asked.cues:  # in "the poverty headcount ratio", "ratio" is no cue
        written = {word.key for word in words_of(cue.written)}
        if not written or not written <= every[0].words or cue.name == "total":
            cues.add(cue.name)
    keys = {term.key for term in asked.terms}
    is_growth = "growth" in every[0].every
    if "growth" in keys and not any("growth" in profile.every for profile in every):
        cues |= {"change", "grow", "in percent"}  # the growth of a level has to be computed
    elif is_growth and "growth" not in keys and cues & {"rise", "fall"}:
        cues.add("grow")  # "prices rose" asks for inflation itself
    elif is_growth and {"growth", "prices"} <= keys:
        cues.discard("grow")  # "inflation grew" asks for its change
    if is_growth and {"fall", "grow"} <= cues and not cues & EXTREMES:
        cues.add("negative")  # to shrink is to have growth below zero
    return cues


def _shape(asked: Asked, query: Query, catalog: Catalog) -> operations.Shape:
    series = catalog.series[query.series[0]]
    concepts = profiles(catalog.names)[series.id].every
    cues = _cues(asked, query, catalog)
    if "negative" in cues and cues & {"when", "last", "countries", "places", "how often", "ratio"}:
        asked = replace(asked, threshold=0)
    starts_low = True
    if asked.threshold is not None and len(query.places) == 1 and "when" in cues:
        first = history_of(series.id, query.places[0], query, catalog)[0]
        starts_low = first.amount < asked.threshold
    groups = sum(map(catalog.is_aggregate, query.places))
    places = len(query.places) - groups
    if not query.places and not cues & {"countries", "places", "who", "rank"}:
        # No place is named or asked for, so the table's one place, or its total, is meant.
        places = int(len(catalog.places_of(series.id)) == 1 or not cues & EXTREMES)
    return operations.Shape(
        asked,
        cues,
        concepts,
        series=len(query.series),
        places=places,
        groups=groups,
        is_percent=kind_of(series.unit, series.name) == "percent",
        can_be_added=can_be_added(series),
        is_growth="growth" in concepts,
        starts_low=starts_low,
    )


def make_plan(asked: Asked, found: list[list[Match]], form: Form, catalog: Catalog) -> Plan:
    """The query that both the words and the form support. Raises NoAnswer, with the choices."""
    matches = [_confirmed(matches, form, asked) for matches in found]
    ids = list(dict.fromkeys(match.series.id for match in matches))
    notes: list[str] = []
    times = asked.times
    if times.periods and times.is_range:
        raise NoAnswer("Name either some periods or one range of them.", [])
    places = places_named(asked, matches[0].series, catalog, notes)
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
    set_scope(query, shape, catalog)
    if times.months_back:
        count_back(query, times.months_back, catalog)
    return Plan(query, notes)
