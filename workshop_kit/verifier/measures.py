"""What the words at a figure say of its unit, and whether it is a level, a change or a gap."""

from dataclasses import dataclass, replace
from typing import Literal

from .clauses import Clause
from .passage import Passage, ends_with, pattern, says, starts_with
from .units import Unit, unit_at, unit_in_label
from .words import cues

Operation = Literal["level", "change", "gap", "ratio", "mean", "sum"]
MOVES = f"{cues.RISES}|{cues.FALLS}|{cues.CHANGES}"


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


def _direction(gist: str) -> int:
    """Which way the last word of movement in a gist points."""
    moves = list(pattern(rf"\b(?:({cues.FALLS})|{cues.RISES})\b").finditer(gist))
    if not moves:
        return 0
    return -1 if moves[-1][1] else 1


def _comparison_after(after: str) -> int:
    """1 for "3.3 points higher than", -1 for "3.3 points below Kenya", else 0."""
    for direction, words in ((-1, cues.LOWER), (1, cues.HIGHER)):
        found = pattern(rf" ?({cues.A_FEW_NOUNS})({words})\b(.*)").match(after)
        if not found:
            continue
        nouns, word, rest = found.groups()
        if word in ("over", "under") or says("of|de|des", nouns) or says("poverty|line|age", rest):
            continue
        needed = "[PT]" if word in ("above", "below") else rf"{cues.THAN}|P"
        if not nouns or says(needed, rest):
            return direction
    return 0


def _said_after(clause: Clause) -> tuple[Operation, int] | None:
    """As in "3.3 points higher than" and "a 2.8% decline"."""
    if direction := _comparison_after(clause.after):
        return "gap", direction
    moved = rf" ?(?:[a-z-]+ly |annual |T )?(?:de )?({MOVES})\b(?! from N| to N)"
    has_a_side = clause.side and not ends_with("a", clause.before)  # "a" is also French for "to"
    if (found := pattern(moved).match(clause.after)) and not has_a_side:
        return "change", _direction(found[1])
    if starts_with(r"(?:[a-z]+ )?(?:were|was|have been) added", clause.after):
        return "change", 1
    if starts_with("off", clause.after):
        return "change", -1
    if starts_with(cues.GAPS, clause.after):
        return "gap", 0
    return None


def _is_a_change(before: str, phrase: str) -> bool:
    """Whether the words before a figure are like "rose by", "a fall of" or "the fall was"."""
    if ends_with(rf"(?:{MOVES}){cues.ADVERBS}{cues.BY}", before):
        return not ends_with(cues.NO_MOVE, before)
    if ends_with(r"by|an? (?:\w+ ){0,2}(?:rate|pace) of", before):
        return says(MOVES, phrase)
    return ends_with(cues.THE_CHANGE_WAS, phrase) and not says("prix|precios", phrase)


def _said_before(clause: Clause) -> tuple[Operation, int] | None:
    """As in "rose by 3.3" and "trails Kenya by 3.3"."""
    phrase = pattern(cues.PHRASE_END).split(clause.before)[-1]
    if clause.side:
        return None
    above, below = f"{cues.EXCEEDS}|{cues.HIGHER}", f"{cues.TRAILS}|{cues.LOWER}"
    for direction, words in ((1, above), (-1, below)):
        by = rf"(?:{words})(?: [\w']+){{0,5}} by|(?:sup|inf)eri\w+ (?:de|en)|super[ao] .* en"
        if ends_with(by, phrase) and says(words, phrase) and not says(MOVES, phrase):
            return "gap", direction
    if _is_a_change(clause.before, phrase):
        return "change", _direction(phrase) or _direction(clause.before)
    has_moved_on = says(rf"(?:{cues.GAPS})(?: \w+){{2,}}:", phrase + " ")  # "the gap is stark: 99%"
    if says(cues.GAPS, phrase) and not says("lead", phrase) and not has_moved_on:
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


def _is_negated(clause: Clause, unit: Unit) -> bool:
    """As in "it was not 35%" and "35% did not use it"."""
    predicate = pattern(r"\b(?:and|with)\b").split(clause.after)[0]
    lacks = unit.kind != "points" and says(cues.NEGATION, predicate)
    return lacks or ends_with(cues.DENIED, clause.before)


def _repeats(clause: Clause, unit: Unit, previous: Measure) -> bool:
    """Whether a figure with no verb of its own takes the one before: "grew 5%, and Rwanda 7%"."""
    if previous.operation == "level" or not _is_bare(clause):
        return False
    if starts_with(r"[ ,(]*(?:or|ou|o|soit)", clause.before):
        return True
    if clause.before.endswith("("):  # "rose by 1.2 million (2.0%)"
        is_relative = unit.kind in ("percent", "points") and unit.kind != previous.unit.kind
        return is_relative and clause.before.strip() == "(" and previous.operation == "change"
    is_a_share = starts_with("of|de|des", clause.after) and not starts_with(
        r"de\w* T", clause.after
    )
    is_alike = unit.kind in (previous.unit.kind, "") and previous.operation != "ratio"
    return is_alike and not is_a_share and not clause.before.endswith("'s")


def _measure(passage: Passage, clause: Clause, previous: Measure | None) -> Measure:
    """Read one clause. `previous` is the figure before it in the sentence."""
    unit = unit_at(passage, clause)
    is_alike = clause.listed and clause.figure.power in (0, clause.listed[-1].figure.power)
    if is_alike and unit == Unit():  # "55.3 and 52.4 per cent"
        unit = unit_at(passage, clause.listed[-1])
    lead = passage.gist(max(clause.start, clause.figure.start - 30), clause.figure.start)
    phrase = pattern(cues.PHRASE_END).split(clause.before)[-1]
    measure = Measure(
        unit=unit,
        hedge=_hedge(lead),
        is_yearly=says(cues.A_YEAR, f"{clause.before} N{clause.after}"),
        is_negated=_is_negated(clause, unit),
        is_supposed=says(cues.SUPPOSED, phrase) or starts_with(cues.SUPPOSED, clause.after),
    )
    if said := _operation(passage, clause, unit):
        return replace(measure, operation=said[0], direction=said[1])
    if previous and _repeats(clause, unit, previous):
        direction = 0 if clause.side else previous.direction
        return replace(measure, operation=previous.operation, direction=direction, is_stated=False)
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
            if ends_with(cues.ITS_LEVEL_IN, passage.gist(clause.figure.end, mention.start)):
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
