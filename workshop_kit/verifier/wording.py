"""Warns where the digits agree with a record, and the words around them say something else."""

from collections.abc import Iterator
from decimal import Decimal

from .choices import CLAUSE, SENTENCE
from .claims import Claimed
from .locating import Places
from .naming import Name, SeriesNames, is_allowed, loosely
from .passage import says
from .periods import in_words, months_of
from .reading import Reading
from .records import NO_PLACE, SCALE_WORDS
from .timing import Times
from .topics import Topic, topic_of
from .words import cues, glossary

HIDDEN_BY_ROUNDING = Decimal("0.2")  # a share of the value
UNIT_WORDS = {"points": "percentage points", "currency": "money", "times": "a multiple"}


def _is_among(place: str, places: Places) -> bool:
    return any(place in ids for ids in (*places.said, *places.possible))


def _place(reading: Reading, claimed: Claimed) -> Iterator[str]:
    said, other = reading.place, reading.other_place
    own = [place for place in claimed.places if place != NO_PLACE]
    if not own or claimed.operation.startswith("count"):
        return
    if claimed.operation.startswith("rank"):
        own = own[:1]
    records = " and ".join(sorted(own))
    if len(own) > 3 or (claimed.is_summary and len(own) > 1 and said.distance > SENTENCE):
        return
    if said.is_firm and not any(_is_among(place, said) for place in own):
        if not (claimed.is_summary and len(own) > 1 and len(said.said) == 1 and said.distance):
            yield f"the text says {said.shown}, but the record is for {records}"
    elif other.is_firm and not any(_is_among(place, other) for place in own):
        yield f"the text compares with {other.shown}, but the record is for {records}"
    elif claimed.is_summary and said.is_firm and len(said.said) > 1:
        if not all(any(place in ids for place in own) for ids in said.said):
            yield f"the text says {said.shown}, but the record is for {records}"


def _covers(times: Times, period: str, *, may_be_within: bool) -> bool:
    """Whether the words can mean a period. Words that give no date can mean any."""
    first, last = months_of(period)
    for when in (*times.said, *times.possible):
        if not when.is_dated:
            return True
        start, end = months_of(when.period)
        if "/" in period + when.period:  # a fiscal year goes by either of its years
            is_both = "/" in period and "/" in when.period
            if start == first or (not is_both and start - first == (12 if "/" in period else -12)):
                return True
        elif (start, end) == (first, last) or (may_be_within and start <= first and last <= end):
            return True
    return False


def _period(reading: Reading, claimed: Claimed) -> Iterator[str]:
    if not claimed.periods:
        return
    first, last = claimed.periods[0], claimed.periods[-1]
    when, since = reading.when, reading.since
    records = last if first == last else f"{first} to {last}"
    within = (
        when.distance > CLAUSE or says(rf"(?:{cues.EXTREME})\w*", reading.gist) or first != last
    )
    if when.is_firm and not _covers(when, last, may_be_within=within):
        is_any = claimed.is_summary or (reading.measure.operation == "level" and first != last)
        if not (is_any and any(_covers(when, p, may_be_within=True) for p in claimed.periods)):
            if not (claimed.is_summary and when.distance > SENTENCE):
                yield f"the text says {when.shown}, but the record is for {records}"
                return
    if since.is_firm and since.distance <= SENTENCE:
        if first != last:
            is_right = _covers(since, first, may_be_within=True)
        elif months := claimed.name.growth_months:
            starts = [when.back(-months) for when in (*since.said, *since.possible)]
            is_right = _covers(Times(tuple(starts)), last, may_be_within=False)
        else:
            is_right = reading.measure.operation != "change" or not claimed.operation
        if not is_right:
            yield f"the text counts from {since.shown}, but the record is for {records}"
    elif claimed.is_over_time and reading.measure.operation == "change" and not since.said:
        is_long = months_of(last)[0] - months_of(first)[0] > 12
        is_one = when.is_firm and when.distance == CLAUSE and when.said[0].is_dated
        if (
            is_long
            and is_one
            and says("(?:in|en|during) T", reading.gist)
            and reading.measure.is_stated
        ):
            yield f"the text gives the change in {when.shown}, but the record is for {records}"


def _qualifiers(topic: Topic, reading: Reading, name: Name, title: str) -> Iterator[str]:
    everywhere = set().union(*(scope.qualifiers for scope in reading.chain))
    if reading.other_scope:
        everywhere |= reading.other_scope.qualifiers
    near = set().union(*(s.qualifiers for s in reading.chain if s.distance == CLAUSE or s.is_label))
    for qualifier in sorted(topic.qualifiers & near):
        is_a_change = reading.measure.operation != "level" or reading.measure.unit.kind != "percent"
        if not is_allowed(qualifier, name) and not (qualifier == "growth" and is_a_change):
            yield f"the text says {qualifier}, but the record is {title}"
            return
    missing = name.qualifiers - loosely(topic.qualifiers)
    is_rival = any(family & missing and family & topic.qualifiers for family in glossary.FAMILIES)
    if not is_rival:
        missing -= loosely(everywhere)
    if reading.measure.operation == "change" or topic.is_inherited or "prices" in name.subjects:
        missing -= {"growth"}
    if missing and topic.distance <= SENTENCE:
        yield f"the text does not say {' or '.join(sorted(missing))}, but the record is {title}"


def _series(reading: Reading, claimed: Claimed, known: SeriesNames) -> Iterator[str]:
    names = claimed.names
    if not all(name.subjects for name in names) or claimed.operation.startswith("count"):
        return
    own_subjects = set().union(*(name.subjects for name in names))
    topic = topic_of(reading.chain, known.by_subject.keys() | own_subjects)
    title = claimed.title
    if not topic.subjects:
        if reading.chain[0].qualifiers == {"growth"} and not claimed.operation:
            if not claimed.name.growth_months and not topic.modifiers:
                yield f"the text says growth, but the record is {title}"
        return
    said = loosely(topic.subjects)
    if said.isdisjoint(own_subjects) and not all(
        is_allowed(s, names[0]) for s in topic.subjects - {"population", "gdp"} or {"?"}
    ):
        around = set().union(*(scope.subjects | scope.words for scope in reading.chain))
        is_doubtful = topic.is_inherited and (
            topic.modifiers or not topic.is_sure or around & own_subjects
        )
        is_comparable = own_subjects <= known.concepts or topic.subjects <= known.by_subject.keys()
        counts_people = (
            topic.subjects == {"population"} and claimed.unit.kind == "" and not claimed.unit.per
        )
        if (
            is_comparable
            and not (is_doubtful or counts_people or own_subjects & topic.words)
            and topic.distance < 4
        ):
            yield f"the text speaks of {topic.shown}, but the record is {title}"
        return
    if len(names) > 1:
        return
    if "gdp" in topic.bases and "gdp" not in names[0].allowed:
        yield f"the text gives a share of GDP, but the record is {title}"
    elif (
        "households" in reading.chain[0].subjects
        and says("N of(?: all| P)? households", reading.gist)
        and "population" in names[0].allowed
    ):
        yield f"the text gives a share of households, but the record is {title}"
    elif warnings := list(_qualifiers(topic, reading, names[0], title)):
        yield warnings[0]
    elif (best := known.named_by(topic)) and claimed.series[0] not in sum(best, []):
        told = known[best[0][0]].optional & (topic.words | topic.subjects)
        if told - names[0].allowed and names[0].optional - topic.words - topic.subjects:
            yield f"the text speaks of {known.given[best[0][0]][0]}, but the record is {title}"


def _unit(reading: Reading, claimed: Claimed) -> Iterator[str]:
    said, own = reading.measure.unit, claimed.unit
    is_index = said.kind == "points" and not own.kind
    is_per_hundred = said.kind in ("percent", "points") and own.per == 100
    record = (
        own.currency or UNIT_WORDS.get(own.kind, own.kind) or claimed.unit_text or claimed.title
    )
    if said.kind and said.kind != own.kind and not is_index and not is_per_hundred:
        is_loose = said.kind == "percent" and own.kind == "points" and "(%" in reading.gist
        if (
            claimed.has_unit
            and not is_loose
            and (own.kind or said.kind in ("percent", "currency", "times", "years"))
        ):
            written = said.currency or UNIT_WORDS.get(said.kind, said.kind)
            yield f"the text gives {written}, but the record is {'in ' * bool(own.kind)}{record}"
    elif said.currency and own.currency and said.currency != own.currency:
        yield f"the text gives {said.currency}, but the record is in {own.currency}"
    elif (
        said.per
        and claimed.has_unit
        and said.per != (own.per or (own.kind in ("percent", "points")) * 100)
    ):
        yield f"the text says per {said.per:,}, but the record is {claimed.title}"
    shown = abs(reading.figure.mantissa or Decimal(0)).scaleb(reading.figure.power or said.power)
    amount, multiplier = abs(claimed.computed.amount), claimed.computed.multiplier
    if multiplier > 1 and shown * 10 < amount:
        scale = SCALE_WORDS.get(int(multiplier), f"times {multiplier:,}")
        yield f"the text gives no scale, but the record is {claimed.computed.value:,f} {scale}"
    elif abs(shown - amount) > amount * HIDDEN_BY_ROUNDING and (reading.figure.power or said.power):
        yield f"the rounding hides the value, which is {amount:,.0f}"


def _operation(reading: Reading, claimed: Claimed) -> Iterator[str]:
    measure = reading.measure
    moves = measure.operation in ("change", "gap")
    if moves and measure.is_stated and claimed.is_level and not claimed.is_a_flow:
        is_a_gap = measure.operation == "gap"
        rate_rose = claimed.name.growth_months and (
            is_a_gap
            or measure.unit.kind == "points"
            or any("growth" in s.qualifiers and s.subjects for s in reading.chain[:1])
            and measure.direction
            and says("inflation|inflacion|rate", reading.gist.split("N")[0])
            and not says("rate of", reading.gist)
        )
        if not claimed.name.growth_months or rate_rose:
            yield f"the text gives a {measure.operation}, but the record is the level in {in_words(claimed.periods[-1]) if claimed.periods else 'one period'}"
    elif measure.operation == "level" and claimed.is_a_difference:
        is_growth = any("growth" in scope.qualifiers for scope in reading.chain[:2])
        is_told = says(
            r"(?:stood at|stands at|reached|was|is|were|to|had|atteint|etait de|fue del?) N|N of",
            reading.gist,
        )
        if (
            is_told
            and not is_growth
            and not says(rf"{cues.GAPS}|{cues.CHANGES}|that|this", reading.gist)
        ):
            yield "the text gives a level, but the record is a change or a gap"
    elif measure.operation == "change" and measure.direction and claimed.is_across_places:
        if reading.since.is_firm:
            yield "the text gives a change over time, but the record is a gap between places"
    if claimed.operation == "mean" and not says(rf"\w*(?:{cues.SIMPLE_MEAN})\w*", reading.gist):
        yield "the record is a simple average, and the text does not say so"
    if (
        measure.is_negated
        and not claimed.is_negative_by_name
        and not claimed.operation.startswith("count")
    ):
        yield f"the text says the opposite of the record, which is {claimed.title}"


def _direction(reading: Reading, claimed: Claimed) -> Iterator[str]:
    measure, shown = reading.measure, reading.figure.mantissa or Decimal(0)
    value = claimed.as_said(reading)
    if value is None:
        return
    if measure.operation == "ratio":
        if value != claimed.computed.value:
            yield "the text has the two sides of the ratio the other way round"
    elif measure.direction < 0 and shown < 0:
        yield "the words already say that it is a fall, so the minus sign turns it into a rise"
    elif measure.direction * value < 0 and shown > 0:
        words = ("higher", "lower") if measure.operation == "gap" else ("a rise", "a fall")
        said, true = words if measure.direction > 0 else words[::-1]
        yield f"the text says {said}, but the records say {true}"
    elif claimed.operation == "percent_change" and value != claimed.computed.value:
        yield "the percentage is counted from the wrong one of the two records"


def _bound(reading: Reading, claimed: Claimed) -> Iterator[str]:
    figure, hedge = reading.figure, reading.measure.hedge
    shown = abs(figure.mantissa or Decimal(0)).scaleb(figure.power)
    value = abs(claimed.computed.amount if figure.power else claimed.computed.value)
    if (hedge == "over" and value < shown) or (hedge == "under" and value > shown):
        if shown < 10 * value:
            yield f"the text says {hedge} this number, but the record is {value:,.6g}"


def movement_warning(reading: Reading) -> str:
    """The warning for "fell from 7.2 to 35.0", where the two figures belie the words."""
    if not reading.baseline or not reading.lean:
        return ""
    own, other = reading.figure, reading.baseline.figure
    if own.mantissa is None or other.mantissa is None:
        return ""
    step = own.mantissa.scaleb(own.power or other.power) - other.mantissa.scaleb(
        other.power or own.power
    )
    if bool(own.power) != bool(other.power) or min(own.mantissa, other.mantissa) < 0:
        return ""
    if step * reading.lean >= 0:
        return ""
    said, true = ("higher", "lower") if reading.lean > 0 else ("lower", "higher")
    return f"the text says that this is {said} than {other.mantissa:,f}, but it is {true}"


def misplaced(reading: Reading, claimed: Claimed, known: SeriesNames) -> list[str]:
    """Warnings that the words name another place, period or series."""
    return [
        *_place(reading, claimed),
        *_period(reading, claimed),
        *_series(reading, claimed, known),
    ]


def misworded(reading: Reading, claimed: Claimed) -> list[str]:
    """Warnings that the words give another unit or direction."""
    found = [*_unit(reading, claimed), *_direction(reading, claimed), *_bound(reading, claimed)]
    return list(filter(None, [*found, movement_warning(reading)]))


def warnings_for(reading: Reading, claimed: Claimed, known: SeriesNames) -> list[str]:
    """All that the words around a verified figure say against its record."""
    found = misplaced(reading, claimed, known)
    found += claimed.nonsense()
    found += _operation(reading, claimed)
    return found + misworded(reading, claimed)
