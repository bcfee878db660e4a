"""Checks every number in an answer against its record. What it cannot prove, it flags."""

import re
from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass, field, replace
from decimal import Decimal, localcontext
from functools import partial
from typing import Any, Literal

from .claims import Claimed
from .derived import MAX_ID_LENGTH, Computed, Unproven, compute
from .naming import SeriesNames, name_spans
from .numbers import (
    ARITHMETIC,
    PER,
    UNIT,
    Figure,
    find_figures,
    find_numbers,
    locale_key,
    to_decimal,
)
from .passage import FindPlaces, Passage
from .places import PlaceNames
from .policies import DEFAULT_POLICIES, HEDGE, JOINERS, POLICIES, Claim
from .reading import Reading, read
from .records import Record, record_in
from .tags import Tag, split_tags
from .wording import misplaced, warnings_for

MAX_CHARACTERS = 1_000_000
MAX_TAG_CONTENT = 160
BOUND = r"over|under|more than|less than|just|plus de|moins de|más de|menos de"
BEFORE = re.compile(rf"(?:[\s*_`\\]|{HEDGE}|{BOUND})*", re.IGNORECASE)
UNIT_WORDS = (
    r"per (?:capita|person|woman|year)|a year|live births|births|children|deaths|current|constant"
    r"|international|américains|estadounidenses|par (?:an|habitant)|al año|por habitante"
)
AFTER = re.compile(rf"(?:[\s*_`\\]|{PER}|{UNIT_WORDS}|(?:{UNIT})(?!\w))*+\.?", re.IGNORECASE)
HEDGED = re.compile(rf"{HEDGE}[\s*_`]*$", re.IGNORECASE)
SECOND_SCALE = re.compile(r"[\s*_`)]{0,6}(?:thousand|[mb]illion|trillion)", re.IGNORECASE)


@dataclass
class Check:
    """The verdict on one number. `start` and `end` place it in `strip_claims(text)`."""

    number: str
    status: Literal["verified", "flagged", "unmarked"]
    reason: str
    start: int = 0
    end: int = 0
    claim_id: str | None = None
    record: Any = None
    policy: str | None = None
    formula: str = ""
    inputs: dict[str, Any] = field(default_factory=dict)
    warnings: list[str] = field(default_factory=list)
    multiplier: float = 1  # of `record`
    unit: str = ""  # of `record`
    record_status: str = ""  # such as "provisional", if any record behind the number is
    matched: bool = False  # the text had no tag, and `review` chose the record from its words
    source: str = ""  # for a figure quoted from a document: its file and page
    sign_in_words: bool = False  # "fell by 2.8" stands for -2.8

    @property
    def mark(self) -> Literal["tick", "matched", "warning", "quoted", "cross", "none"]:
        """What a reader is shown beside the number."""
        if self.status == "flagged":
            return "cross"
        if self.warnings:
            return "warning"
        if self.status == "verified":
            return "matched" if self.matched else "tick"
        return "quoted" if self.source else "none"

    @property
    def is_clean(self) -> bool:
        """Whether the digits agree with a record, and the words do not say something else."""
        return self.status == "verified" and not self.warnings


@dataclass(frozen=True)
class Rules:
    """What the application accepts. A tag can never loosen it."""

    locale: str
    allowed: Collection[str]
    max_tolerance: Decimal


def _policy(tag: Tag, rules: Rules) -> tuple[str, dict[str, str]]:
    name, attributes = (tag.attributes.get("policy") or "auto").lower(), tag.attributes
    if short := re.fullmatch(r"round(\d{1,2})", name):
        if attributes.get("decimals", short[1]) != short[1]:
            raise Unproven("the policy and decimals disagree")
        name, attributes = "rounded", attributes | {"decimals": short[1]}
    if name not in POLICIES:
        raise Unproven(f"unknown policy {name[:40]!r}")
    if name not in rules.allowed:
        raise Unproven(f"this application does not allow the policy {name!r}")
    return name, attributes


def _figures(text: str, tag: Tag, policy: str, locale: str) -> list[Figure]:
    """The tag's numbers as a reader sees them, with any sign or scale just outside the tag."""
    if tag.end - tag.start > MAX_TAG_CONTENT:
        raise Unproven("a tag must hold one number and little else")
    offset = max(0, tag.start - 24)
    window, start, end = text[offset : tag.end + 40], tag.start - offset, tag.end - offset
    denominators = {match.end() for match in re.finditer(PER, window, re.IGNORECASE)}
    figures = [
        figure
        for figure in find_numbers(window, locale, skip_labels=False)
        if figure.digits[1] > start and figure.digits[0] < end
        and not (figure.digits[1] in denominators and figure.digits[0] > start + 4)
    ]  # fmt: skip
    if len(figures) != (2 if policy in JOINERS else 1):
        needed = "two numbers" if policy in JOINERS else "one number"
        raise Unproven(f"the tag must hold {needed}, and holds {len(figures)}")
    first, last = figures[0], figures[-1]
    touching = (
        window[: first.digits[0]].rstrip("*_`")[-1:],
        window[last.digits[1] :].lstrip("*_`")[:1],
    )
    if first.digits[0] < start or last.digits[1] > end or any(c.isnumeric() for c in touching):
        raise Unproven("the number runs on outside the tag")
    between = window[first.end : last.start].strip()
    if not (
        BEFORE.fullmatch(window[start : first.start])
        and AFTER.fullmatch(window[last.end : end])
        and (first is last or re.fullmatch(JOINERS[policy], between))
    ):
        raise Unproven("the tag holds other words beside the number")
    if SECOND_SCALE.match(window, last.end):
        raise Unproven("a scale word follows the number and changes it")
    if any(figure.mantissa is None for figure in figures):
        raise Unproven(f"it is not a number as locale {locale!r} writes them")
    return [figure.moved(offset) for figure in figures]


def as_read(figure: Figure, reading: Reading | None, computed: Computed) -> tuple[Figure, Decimal]:
    """A figure with the scale of its heading, and the value that it has to show."""
    if reading and not figure.power:
        figure = replace(figure, power=reading.measure.unit.power)
    shown = figure.mantissa or Decimal(0)
    is_scaled = figure.power or abs(shown) > 10 * abs(computed.value) > 0
    value = computed.amount if is_scaled else computed.value
    if reading and shown >= 0 > value:
        measure = reading.measure
        # The order of two records may turn a sign. The warnings check the direction.
        is_a_pair = computed.operation == "difference" and measure.operation in ("change", "gap")
        if measure.direction < 0 or (
            is_a_pair and (measure.direction or measure.operation == "gap")
        ):
            value = -value
    return figure, value


@dataclass
class Draft:
    """A text without its tags, and all that is needed to check them."""

    text: str
    records: Mapping[str, Any]
    rules: Rules
    known: SeriesNames
    readings: dict[int, Reading]  # by where a figure's digits start


def _prove(check: Check, tag: Tag, draft: Draft) -> str:
    """Fill in the check's evidence and return the rule that holds, or raise Unproven."""
    text, records, rules = draft.text, draft.records, draft.rules
    if tag.fault or not tag.closed:
        raise Unproven(tag.fault or "the tag is never closed")
    if not check.claim_id:
        raise Unproven("the tag has no id")
    if tag.attributes.get("policy", "").lower() == "year":  # its record is a date
        date = re.fullmatch(r"(\d{4})(-\d\d.*)?", str(check.record))
        records = {check.claim_id: date[1]} if date else {}
    computed = compute(check.claim_id, partial(record_in, records))
    claimed = Claimed(computed, draft.known)
    describe(check, claimed)
    check.policy, attributes = _policy(tag, rules)
    figures = _figures(text, tag, check.policy, rules.locale)
    first, last = figures[0], figures[-1]
    check.start = min(first.start, tag.start)
    check.end = max(last.end, tag.end) if last.power else tag.end
    is_negative = (first.mantissa or 0) < 0  # a sign or scale outside the tag counts too
    check.number = text[check.start if is_negative else tag.start : check.end].strip()

    reading = draft.readings.get(first.digits[0])
    figures[0], value = as_read(first, reading, computed)
    check.sign_in_words = bool(reading and reading.measure.direction < 0 > computed.value)
    hedge = reading.measure.hedge if reading else ""
    hedged = hedge == "about" or bool(HEDGED.search(text[max(0, first.start - 30) : first.start]))
    bound = hedge if hedge in ("over", "under") else ""
    claim = Claim(figures, attributes, hedged, rules.max_tolerance, "abbr" in rules.allowed, bound)
    reason = POLICIES[check.policy](claim, value)
    if reading and check.policy in DEFAULT_POLICIES:
        check.warnings = warnings_for(reading, claimed, draft.known)
    elif reading and check.policy != "year":  # these write a record in another unit
        check.warnings = misplaced(reading, claimed, draft.known)
    return reason


def describe(check: Check, claimed: Claimed) -> None:
    """Put on a check what its claim id stands for."""
    computed = claimed.computed
    check.formula, check.inputs = computed.formula, computed.inputs
    if computed.formula:
        check.record = float(computed.value)
    check.multiplier = float(computed.multiplier)
    check.unit = claimed.unit_text
    check.record_status = ", ".join(sorted({r.status for r in claimed.records if r.status}))


def _check_tag(tag: Tag, draft: Draft) -> Check:
    check = Check(draft.text[tag.start : tag.end].strip(), "flagged", "", tag.start, tag.end)
    check.claim_id = tag.attributes.get("id")
    if check.claim_id and "(" not in check.claim_id:
        check.record = draft.records.get(check.claim_id)
    try:
        with localcontext(ARITHMETIC):
            check.reason, check.status = _prove(check, tag, draft), "verified"
    except Unproven as why:
        check.reason = str(why)
    except ArithmeticError:
        check.reason = "the number is too large to compare"
    return check


def _in_order(text: str, tagged: list[Check], figures: list[Figure]) -> Iterator[Check]:
    """The tags' checks, with an unmarked check for each figure between them."""
    waiting, done = tagged[::-1], 0
    for figure in figures:
        while waiting and waiting[-1].start < figure.digits[1]:
            check = waiting.pop()
            if check.start == check.end >= figure.start - 1:  # an unclosed tag: this is its number
                check.number, check.end = text[figure.start : figure.end], figure.end
            done = max(done, check.end)
            yield check
        if figure.digits[0] >= done:
            start = max(figure.start, done)
            end = min(figure.end, waiting[-1].start) if waiting else figure.end
            yield Check(text[start:end], "unmarked", "no claim tag", start, end)
    yield from reversed(waiting)


def _series_used(tags: list[Tag], records: Mapping[str, Any], known: SeriesNames) -> SeriesNames:
    """The name and unit of each series that a tag names."""
    used = {}
    for claim_id in {tag.attributes.get("id", "") for tag in tags}:
        for key in re.split(r"[(), ]+", claim_id[:MAX_ID_LENGTH]):
            record, series = record_in(records, key), key.split(":")[0]
            if isinstance(record, Record) and record.name:
                used[series] = record.name, record.unit
            elif series in known.given:
                used.setdefault(series, known.given[series])
    return SeriesNames((key, name, unit) for key, (name, unit) in used.items())


def _passage(
    text: str, tags: list[Tag], locale: str, used: SeriesNames, find_places: FindPlaces
) -> tuple[Passage, list[Figure]]:
    """The text ready to be read, and its figures. Digits in a series' name are no figures."""
    tagged = bytearray(len(text))
    for tag in tags:
        tagged[tag.start : tag.end] = b"\1" * (tag.end - tag.start)
    names = [(a, b) for a, b in name_spans(text, used.phrases) if not any(tagged[a:b])]
    skipped = bytearray(len(text))
    for start, end in names:
        skipped[start:end] = b"\1" * (end - start)
    figures = []
    for number in find_numbers(text, locale):
        at = number.digits[0]
        if tagged[at] or not (number.is_year or skipped[at]):
            figures.append(number)
    return Passage(text, figures, names, find_places), figures


def _is_a_threshold(check: Check, previous: list[Check], locale: str) -> bool:
    """Whether this is the 50 of "12 countries were above 50", which the 12's id has proven."""
    for earlier in previous:
        limit = re.match(r"count_(?:above|below)\(([^,]*),", earlier.claim_id or "")
        if limit and earlier.is_clean and check.start - earlier.end < MAX_TAG_CONTENT * 2:
            for figure in find_figures(check.number, locale):
                if figure.mantissa is not None:
                    return figure.mantissa.scaleb(figure.power) == to_decimal(limit[1].strip())
    return False


def verify(
    text: str,
    observations: Mapping[str, Any],
    *,
    locale: str = "en",
    allowed_policies: Collection[str] = DEFAULT_POLICIES,
    max_tolerance: float = 0.05,
    places: Mapping[str, Collection[str]] | PlaceNames | None = None,
    series: SeriesNames | None = None,
) -> list[Check]:
    """One check per number, in order.

    `observations` maps claim ids to records. The warnings also use `places`, which maps each
    name to the codes it can mean, and `series`, the names of the series that a text could mean.
    """
    cap = to_decimal(max_tolerance)
    if cap is None or cap < 0:
        raise ValueError("max_tolerance must be a share such as 0.05.")
    if unknown := sorted(set(allowed_policies) - set(POLICIES)):
        raise ValueError(f"Unknown policies {unknown}. Give a list from: {', '.join(POLICIES)}.")
    rules = Rules(locale_key(locale), allowed_policies, cap)
    if len(text) > MAX_CHARACTERS:
        why = f"the text is over {MAX_CHARACTERS:,} characters, so none was checked: split it"
        return [Check("", "flagged", why)]
    visible, tags = split_tags(text)
    if not any(tag.closed for tag in tags):  # nothing can be verified, so nothing need be read
        draft = Draft(visible, observations, rules, SeriesNames(()), {})
        tagged = [_check_tag(tag, draft) for tag in tags]
        return list(_in_order(visible, tagged, find_figures(visible, rules.locale)))

    if not isinstance(places, PlaceNames):
        places = PlaceNames({name.title(): ids for name, ids in (places or {}).items()})
    used = _series_used(tags, observations, series or SeriesNames(()))
    passage, figures = _passage(visible, tags, rules.locale, used, places.find)
    readings = {reading.figure.digits[0]: reading for reading in read(passage)}
    draft = Draft(visible, observations, rules, series or used, readings)
    tagged = [_check_tag(tag, draft) for tag in tags]
    checks: list[Check] = []
    for check in _in_order(visible, tagged, figures):
        if check.status != "unmarked" or not _is_a_threshold(check, checks[-2:], rules.locale):
            checks.append(check)
    return checks
