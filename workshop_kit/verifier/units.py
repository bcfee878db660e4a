"""The unit that words give: beside a figure, in a heading, or as a publisher prints it."""

from dataclasses import dataclass

from .clauses import Clause
from .passage import NOTHING, Passage, flat, pattern, says
from .words import units


@dataclass(frozen=True)
class Unit:
    """A unit, as far as words give it."""

    kind: str = ""  # percent, points, times, currency, years, or a key of units.MEASURES
    currency: str = ""
    per: int = 0  # 1000 in "per 1,000 live births"
    power: int = 0  # 6 in "(millions)"


def _currency(words: str) -> str:
    for name, spellings in units.CURRENCIES.items():
        if pattern(spellings).search(words):
            return name
    return ""


def _per(words: str) -> int:
    if "‰" in words:
        return 1000
    found = pattern(units.PER).search(words)
    if not found:
        return 0
    return units.PER_WORDS.get(found[1]) or int("".join(filter(str.isdecimal, found[1])))


def unit_in_label(label: str) -> Unit:
    """The unit that a heading or a publisher's unit gives, as in "Exports (US$ million)"."""
    words = flat(label[:300]).replace(NOTHING, "")
    power = 0
    for size, names in units.SCALES.items():
        if not power and says(rf"(?<!per )(?<!\d )(?<!\d,)(?:{names})", words):
            power = size
    kinds = {"points": rf"(?<!key )(?<!main )(?:{units.POINTS})(?! cles)", "percent": units.PERCENT}
    for kind, names in kinds.items():
        if pattern(rf"(?:\b|(?=%))(?:{names})").search(words):
            return Unit(kind)
    if currency := _currency(words):
        return Unit("currency", currency, power=power)
    for kind, names in units.MEASURES.items():
        if says(names, words):
            return Unit(kind, power=power)
    is_years = pattern(r"(?:^|\(|in |en )(?:years|ans|anos|annees)(?:\)|$)").search(words)
    return Unit("years" if is_years else "", per=_per(words), power=power)


def unit_at(passage: Passage, clause: Clause) -> Unit:
    """The unit that stands beside a figure."""
    figure = clause.figure
    lead = passage.flat[figure.start : figure.digits[0]]
    if pattern(r"(?<!\w)R$").search(passage.text[max(0, figure.start - 2) : figure.start]):
        lead = "r"
    rest = passage.flat[figure.digits[1] : min(clause.near[1], figure.end + 70)]
    rest = " ".join(rest.replace(NOTHING, "").split())
    if brackets := pattern(r"\([^()\d]{1,24}\)").match(rest):
        in_brackets = unit_in_label(brackets[0])
        if in_brackets != Unit():
            return in_brackets
    if figure.power:
        rest = pattern(r"^-?(?:mil(?:es de)? millones|[a-z]+) ?(?:de |d'|of )?").sub("", rest)
    kinds = {"points": units.POINTS, "percent": units.PERCENT, "times": units.TIMES}
    kinds |= {"years": units.YEARS} | {k: rf"(?:{v})\b" for k, v in units.MEASURES.items()}
    for kind, names in kinds.items():
        if pattern(rf"-?(?:metric |index )?(?:{names})").match(rest):
            return Unit("" if rest.startswith("index") else kind)
    opening = pattern(r"(?:(?:current|constant|international|us|u\.s\.|\w+an) ?){0,2}(?:\w+|.)")
    first_words = opening.match(rest)
    currency = _currency(lead) or _currency(first_words[0] if first_words else "")
    if currency:
        return Unit("currency", currency)
    return Unit(per=_per(rest))
