"""Checks every number in an answer against its record. What it cannot prove, it flags."""

import re
from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass, field
from decimal import Decimal, localcontext
from functools import partial
from typing import Any, Literal

from .derived import Unproven, compute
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
from .placement import Surroundings
from .policies import DEFAULT_POLICIES, HEDGE, JOINERS, POLICIES, Claim
from .records import record_in
from .tags import Tag, split_tags

MAX_CHARACTERS = 1_000_000
MAX_TAG_CONTENT = 160
BEFORE = re.compile(rf"(?:[\s*_`]|{HEDGE})*", re.IGNORECASE)
AFTER = re.compile(rf"(?:[\s*_`]|{PER}|per capita|per person|(?:{UNIT})(?!\w))*+\.?", re.IGNORECASE)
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


def _figures(text: str, tag: Tag, policy: str, locale: str) -> tuple[list[Figure], int, int]:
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
    return figures, offset + first.start, offset + last.end


def _prove(check: Check, text: str, tag: Tag, records: Mapping[str, Any], rules: Rules) -> str:
    """Fill in the check's evidence and return the rule that holds, or raise Unproven."""
    if tag.fault or not tag.closed:
        raise Unproven(tag.fault or "the tag is never closed")
    if not check.claim_id:
        raise Unproven("the tag has no id")
    if tag.attributes.get("policy", "").lower() == "year":  # its record is a date
        date = re.fullmatch(r"(\d{4})(-\d\d.*)?", str(check.record))
        records = {check.claim_id: date[1]} if date else {}
    computed = compute(check.claim_id, partial(record_in, records))
    check.formula, check.inputs = computed.formula, computed.inputs
    if computed.formula:
        check.record = float(computed.value)
    check.policy, attributes = _policy(tag, rules)
    figures, start, end = _figures(text, tag, check.policy, rules.locale)
    check.start = min(start, tag.start)
    check.end = max(end, tag.end) if figures[-1].power else tag.end
    is_negative = (figures[0].mantissa or 0) < 0  # a sign or scale outside the tag counts too
    check.number = text[check.start if is_negative else tag.start : check.end].strip()
    hedged = bool(HEDGED.search(text[max(0, start - 30) : start]))
    claim = Claim(figures, attributes, hedged, rules.max_tolerance, "abbr" in rules.allowed)
    check.multiplier = float(computed.multiplier)
    is_scaled = figures[-1].power or claim.value() > 10 * computed.value > 0
    return POLICIES[check.policy](claim, computed.amount if is_scaled else computed.value)


def _check_tag(text: str, tag: Tag, records: Mapping[str, Any], rules: Rules) -> Check:
    check = Check(text[tag.start : tag.end].strip(), "flagged", "", tag.start, tag.end)
    check.claim_id = tag.attributes.get("id")
    if check.claim_id and "(" not in check.claim_id:
        check.record = records.get(check.claim_id)
    try:
        with localcontext(ARITHMETIC):
            check.reason, check.status = _prove(check, text, tag, records, rules), "verified"
    except Unproven as why:
        check.reason = str(why)
    except ArithmeticError:
        check.reason = "the number is too large to compare"
    return check


def _in_order(text: str, tagged: list[Check], locale: str) -> Iterator[Check]:
    """The tags' checks, with an unmarked check for each figure between them."""
    waiting, done = tagged[::-1], 0
    for figure in find_figures(text, locale):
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


def verify(
    text: str,
    observations: Mapping[str, Any],
    *,
    locale: str = "en",
    allowed_policies: Collection[str] = DEFAULT_POLICIES,
    max_tolerance: float = 0.05,
    places: Mapping[str, Collection[str]] | None = None,
) -> list[Check]:
    """One check per number, in order.

    `observations` maps claim ids to records. `places` maps each name (as `name_key` gives it)
    to the codes it can mean, for the wrong-place warning.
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
    tagged = [_check_tag(visible, tag, observations, rules) for tag in tags]
    checks = list(_in_order(visible, tagged, rules.locale))
    if any(check.status == "verified" for check in checks):
        around = Surroundings(visible, [(check.start, check.end) for check in checks], places or {})
        for index, check in enumerate(checks):
            if check.status == "verified":
                check.warnings = around.warnings(index, check.inputs)
    return checks
