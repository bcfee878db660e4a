"""What the words at a figure say of its unit, and whether it is a level, a change or a gap."""

from dataclasses import dataclass, replace
from typing import Literal

from .clauses import Clause
from .passage import NOTHING, Passage, ends_with, flat, pattern, says, starts_with
from .words import cues, units

Operation = Literal["level", "change", "gap", "ratio", "mean", "sum"]
MOVES = f"{cues.RISES}|{cues.FALLS}|{cues.CHANGES}"


@dataclass(frozen=True)
class Unit:
    """A unit, as far as words give it."""

    kind: str = ""  # percent, points, times, currency, years, or a key of units.MEASURES
    currency: str = ""
    per: int = 0  # 1000 in "per 1,000 live births"
    power: int = 0  # 6 in "(millions)"


@dataclass(frozen=True)
class Measure:
    """What kind of figure the words promise."""

    operation: Operation = "level"
    direction: int = 0  # 1 for "rose by" or "higher than", -1 for the opposite
    movement: int = 0  # the same for a level: "rose to", "up from"
    unit: Unit = Unit()
    hedge: str = ""  # "about", "over" or "under"
    is_yearly: bool = False  # "a year"
    is_negated: bool = False  # "35% did not use it"
    is_supposed: bool = False  # a target or a condition
    is_stated: bool = True  # False if the operation is only carried over from the figure before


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


def _unit(passage: Passage, clause: Clause) -> Unit:
    figure = clause.figure
    lead = passage.flat[figure.start : figure.digits[0]]
    rest = passage.flat[figure.digits[1] : min(clause.near[1], figure.end + 70)]
    rest = " ".join(rest.replace(NOTHING, "").split())
    power = 0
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
    return Unit(per=_per(rest), power=power)


def _direction(gist: str) -> int:
    """Which way the last word of movement in a gist points."""
    moves = list(pattern(rf"\b(?:({cues.FALLS})|{cues.RISES})\b").finditer(gist))
    if not moves:
        return 0
    return -1 if moves[-1][1] else 1


def _said_after(clause: Clause) -> tuple[Operation, int] | None:
    """As in "3.3 points higher than" and "a 2.8% decline"."""
    noun = r"(?:(?!in |en |and |et |y |to |a |as |or )[a-z]+ |\([a-z ]+\) |per [\d,]+ |L ){0,4}?"
    for direction, words in ((-1, cues.LOWER), (1, cues.HIGHER)):
        found = pattern(rf" ?{noun}({words})\b(.*)").match(clause.after)
        if not found or starts_with(
            "(?:the )?(?:national |international )?(?:poverty|age)", found[2]
        ):
            continue
        is_preposition = found[1] in ("over", "under", "above", "below")
        is_direct = not clause.after[: found.start(1)].strip()
        if found[1] in ("over", "under") or says("of|de|des", clause.after[: found.start(1)]):
            continue
        if is_direct or says("[PT]" if is_preposition else rf"{cues.THAN}|P", found[2]):
            return "gap", direction
    moved = rf" ?(?:[a-z-]+ly |annual |T )?(?:de )?({MOVES})\b(?! from N| to N)"
    if (found := pattern(moved).match(clause.after)) and not clause.side:
        return "change", _direction(found[1])
    if starts_with(cues.GAPS, clause.after):
        return "gap", 0
    return None


def _said_before(clause: Clause) -> tuple[Operation, int] | None:
    """As in "rose by 3.3", "a fall of 3.3" and "trails Kenya by 3.3"."""
    before = clause.before
    phrase = pattern(cues.PHRASE_END).split(before)[-1]
    if clause.side:
        return None
    if ends_with("by|de|en", before):
        for direction, words in ((1, cues.EXCEEDS), (-1, cues.TRAILS)):
            compares = rf"{words}|{cues.HIGHER if direction > 0 else cues.LOWER}"
            if ends_with(rf"(?:{compares})(?: [\w']+){{0,5}} by|(?:sup|inf)eri\w+ \w+", phrase):
                if not says(MOVES, phrase) and says(compares, phrase):
                    return "gap", direction
    adverb = (
        r"(?: (?:\w+ly|\w+ment|\w+mente|again|further|back|in T|en T|T|since T|[a-z]+ T and T))*"
    )
    if ends_with(rf"(?:{MOVES}){adverb}(?: by| of| de| del| en| d'|:)?(?: an average of)?", before):
        if not ends_with(r"(?:value added|(?:made|makes?|making|take|took) up|T:)", before):
            return "change", _direction(before)
    if ends_with("by", before) and says(MOVES, phrase):
        return "change", _direction(phrase)
    if ends_with(r"(?:at|a) an? (?:\w+ ){0,2}(?:rate|pace) of", before) and says(MOVES, phrase):
        return "change", _direction(phrase)
    was = r"\b(?:was|is|of|a ete de|est de|fue del?|:)"
    noun = r"increase|rise|fall|drop|decline|decrease|change|gain|hausse|baisse|aumento|caida"
    if pattern(rf"\b(?:the|a|la|el) (?:\w+ )?(?:{noun}) [^,]*{was}$").search(phrase):
        if not says("prix|precios", phrase):
            return "change", _direction(phrase)
    if says(cues.GAPS, phrase) and not says("lead", phrase):
        return "gap", 0
    return None


def _operation(passage: Passage, clause: Clause, unit: Unit) -> tuple[Operation, int] | None:
    if unit.kind == "times" or ends_with("factor of|multipli\\w+ (?:by|par|por)", clause.before):
        return "ratio", 0
    if said := _said_after(clause) or _said_before(clause):
        return said
    if passage.text[clause.figure.start] == "+":
        return "change", 0
    if says(cues.MEAN, clause.before):
        return "mean", 0
    if says(cues.TOGETHER, clause.before + clause.after):
        return "sum", 0
    return None


def _hedge(lead: str) -> str:
    for hedge, words in (("about", cues.ABOUT), ("over", cues.OVER), ("under", cues.UNDER)):
        if ends_with(rf"(?:{words})(?: un| el)?", lead) or (hedge == "about" and lead[-1:] in "~≈"):
            return hedge if lead else ""
    return ""


def _is_bare(clause: Clause) -> bool:
    """Whether a clause has no verb of its own, as in "and Rwanda 3%" or "after 3.8% in 2023"."""
    words = rf"{cues.AGAINST}|{cues.LINKS}|and|et|y|or|ou|o|soit|after|apres|tras|while|by|[PT]|'s"
    return bool(pattern(rf"(?:[ ,;(]|(?:{words})(?!\w))*+").fullmatch(clause.before))


def _measure(passage: Passage, clause: Clause, previous: Measure | None) -> Measure:
    """Read one clause. `previous` is the figure before it in the sentence."""
    unit = _unit(passage, clause)
    if clause.listed and unit == Unit():  # "55.3 and 52.4 per cent"
        unit = _unit(passage, clause.listed[-1])
    lead = passage.gist(max(clause.start, clause.figure.start - 30), clause.figure.start)
    whole = clause.before + " N" + clause.after
    phrase = pattern(cues.PHRASE_END).split(clause.before)[-1]
    measure = Measure(
        unit=unit,
        hedge=_hedge(lead),
        is_yearly=says(cues.YEARLY, whole),
        is_negated=ends_with(cues.DENIED, clause.before)
        or (
            unit.kind != "points"
            and says(cues.NEGATION, pattern(r"\b(?:and|with)\b").split(clause.after)[0])
        ),
        is_supposed=says(cues.SUPPOSED, phrase) or starts_with(cues.SUPPOSED, clause.after),
    )
    if said := _operation(passage, clause, unit):
        return replace(measure, operation=said[0], direction=said[1])
    if previous and previous.operation != "level" and _is_bare(clause):
        is_restated = starts_with(r"[ ,(]*(?:or|ou|o|soit)|\($", clause.before)
        is_alike = unit.kind in (previous.unit.kind, "") and not starts_with(
            "of|de|des", clause.after
        )
        if is_restated or is_alike:
            is_parallel = is_restated or not clause.side
            direction = previous.direction if is_parallel else 0
            return replace(
                measure, operation=previous.operation, direction=direction, is_stated=False
            )
    if unit.kind == "points" and not clause.side and not ends_with("at|was|is", clause.before):
        return replace(measure, operation="change", is_stated=False)
    return replace(measure, movement=_direction(phrase) if clause.side else 0)


def measures_of(passage: Passage, clauses: list[Clause]) -> list[Measure]:
    """What each figure of a sentence is."""
    measures: list[Measure] = []
    for clause in clauses:
        measures.append(_measure(passage, clause, measures[-1] if measures else None))
        if measures[-1].operation != "ratio":
            continue
        for mention in passage.times(clause.figure.end, clause.near[1], "own"):
            if ends_with("its|the|son|su|de", passage.gist(clause.figure.end, mention.start)):
                mention.role = "compared"  # "2.4 times its 2015 level"
    return measures


def measure_in_label(measure: Measure, label: str) -> Measure:
    """Add what a column heading, row label or heading says: a unit, a scale or "change"."""
    given, unit = unit_in_label(label), measure.unit
    if unit.kind in ("", given.kind) and not unit.per:
        power = unit.power or given.power
        unit = Unit(given.kind, unit.currency or given.currency, given.per, power)
    elif unit.kind == "currency" and not given.kind:
        unit = replace(unit, power=unit.power or given.power)
    return replace(measure, unit=unit)
