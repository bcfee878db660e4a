"""Takes the unit and the multiplier out of a label: "Exports (US$ million)"."""

import re
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from workshop_kit.data.reading.words import measures as words
from workshop_kit.errors import DataError, shorten

SCALES = [
    (re.compile(rf"(?<![^\W\d])(?:{pattern})(?![\w-])\.?", re.IGNORECASE), multiplier)
    for pattern, multiplier in words.SCALES
]
BRACKETS = re.compile(r" ?[(\[]([^()\[\]]*)[)\]]")
BEFORE_A_UNIT = re.compile(r"[,;:] | [-–] | (?=(?:in|en|em) )| (?=%$)", re.IGNORECASE)
UNLESS = re.compile(r"[,;]? ?\b(?:unless|except|sauf|salvo)\b[^)]*", re.IGNORECASE)
SEVERAL = -1.0  # the multiplier of a label that names two


class Measure(NamedTuple):
    """A label, taken apart."""

    label: str
    unit: str = ""
    multiplier: float | None = None  # None if the label names no scale


def _has(pattern: str, text: str) -> bool:
    return bool(re.search(pattern, text, re.IGNORECASE))


def _scale(text: str) -> tuple[re.Match[str], float] | None:
    for pattern, multiplier in SCALES:
        for match in pattern.finditer(text):
            before = text[: match.start()]
            if not _has(words.NOT_A_SCALE, before) or before.endswith("1 ") and "(" in before:
                return match, multiplier
    return None


def _tidy(unit: str) -> str:
    unit = " ".join(unit.split()).strip(" ,;:-")
    return re.sub(rf"^(?:(?:{words.JOINING})(?: |$|(?<=['’])))+", "", unit, flags=re.IGNORECASE)


def is_unit_code(text: str) -> bool:
    """Whether a text is a code such as THS_PER."""
    return text.isupper() and any(part in words.UNIT_CODES for part in text.split("_"))


def as_unit(text: str) -> Measure:
    """A text that is known to be a unit, such as a cell of a unit column."""
    if re.fullmatch("1(?:000)+", text):
        return Measure("", "", int(text))
    if is_unit_code(text):
        text = " ".join(words.UNIT_CODES.get(part, part) for part in text.split("_"))
    found = _scale(text)
    if not found:
        return Measure("", _tidy(text))
    match, multiplier = found
    unit = f"{_tidy(text[: match.start()])} {_tidy(text[match.end() :])}"
    unit = re.sub(rf"\( *\)|\( *(?:{words.JOINING}) *\)| (?:{words.JOINING}) *$", "", unit)
    other = _scale(unit)
    return Measure("", _tidy(unit), SEVERAL if other and other[1] != multiplier else multiplier)


def _is_unit(text: str) -> bool:
    return bool(_scale(text)) or _has(words.UNIT, text)


def _starts_as_a_unit(text: str) -> bool:
    text = _tidy(text)
    starts = [re.search(words.UNIT, text, re.IGNORECASE), (_scale(text) or [None])[0]]
    before = [text[: match.start()] for match in starts if match]
    return any(re.fullmatch(words.BEFORE_A_UNIT, words_, re.IGNORECASE) for words_ in before)


def _split(text: str) -> tuple[str, list[str]]:
    """A label without its units, and the units."""
    units = []

    def from_brackets(match: re.Match[str]) -> str:
        kept = []
        for part in re.split(r"[,;] ", match[1].strip()):
            if part.lower() == "miles" and _has(words.SPANISH, text):
                part = "en miles"
            if _is_unit(part):
                units.append(part)
            else:
                kept.append(part)
        if kept == re.split(r"[,;] ", match[1].strip()):
            return match[0]
        return f" ({', '.join(kept)})" if kept else ""

    label = BRACKETS.sub(from_brackets, text).strip()
    starts = [(0, 0)] + [gap.span() for gap in BEFORE_A_UNIT.finditer(label)]
    for end, start in starts:
        piece = re.split(r", | [-–] | ?;", label[start:])[0]
        is_a_name = start == 0 and len(piece.split()) > 1 and _has(words.NAMES_A_MEASURE, piece)
        is_who = start > 0 and _has(
            rf"^(?:{words.PEOPLE})[ ;]*$", piece
        )  # beside Males and Females
        if _starts_as_a_unit(piece) and not (is_a_name or is_who or (units and start == 0)):
            return (label[:end] + label[start + len(piece) :]).strip(" ,;:-"), [*units, piece]
    if found := _scale(label):  # "GDP US$ billion"
        money = re.search(rf"(?:{words.CURRENCY}) ?$", label[: found[0].start()], re.IGNORECASE)
        start = (money or found[0]).start()
        return label[:start].strip(" ,;:-"), [*units, label[start:]]
    return label, units


@lru_cache(maxsize=50_000)
def measure_in(text: str) -> Measure:
    """What a label or title measures, and in what."""
    if len(text) > 400:
        return Measure(text)
    spaced = UNLESS.sub("", text.replace("_", " "))
    label, units = _split(spaced if _scale(spaced) else UNLESS.sub("", text))
    if not units:
        return Measure(text, "%" if _has(words.PERCENT, text) else "")
    measures = [as_unit(unit) for unit in units]
    multipliers = {measure.multiplier for measure in measures} - {None}
    if multipliers:  # in "Population (thousands) and growth (%)", the % is not the population's
        measures = [measure for measure in measures if not _has(words.PERCENT, measure.unit)]
    unit = ", ".join(measure.unit for measure in measures if measure.unit)
    return Measure(label, unit, SEVERAL if len(multipliers) > 1 else next(iter(multipliers), None))


def multiplier_in(text: str, is_power: bool) -> float | None:
    """What a cell of a scale column means: "Millions", 1000000 or, as a power of ten, 6."""
    if re.fullmatch(r"-?\d\d?", text) and (is_power or text not in ("1", "10")):
        return 10 ** int(text) if text.isdigit() else 10.0 ** int(text)
    if re.fullmatch("10*", text):
        return int(text)
    if re.fullmatch(r"units?|unités?|unidades|ones?|", text, re.IGNORECASE):
        return 1
    return as_unit("en miles" if text.lower() == "miles" else text).multiplier


def is_relative(measure: Measure) -> bool:
    """Whether a figure is a rate, a share or an index, which takes no scale."""
    is_percent = _has(rf"{words.PERCENT}|‰|= ?100|^years$|^(?:per|pour|por) ", measure.unit)
    return is_percent or _has(words.RELATIVE, measure.label) or _has(words.RELATIVE, measure.unit)


def settle(own: Sequence[Measure], outer: Sequence[Measure]) -> tuple[str, float]:
    """A series' unit and multiplier, from its own labels and then its section and title.

    The nearest label that speaks decides: a growth rate is not in its table's millions.
    """
    percents = [m for m in own if m.multiplier is None and _has(words.PERCENT, m.unit)]
    unit, takes_a_scale = "", True
    for measure in [*percents, *own, *outer]:
        if measure.multiplier is not None:
            is_bare = not measure.unit and (takes_a_scale or not measure.label)
            if unit and not is_bare and measure.unit.lower() != unit.lower():
                break
            if measure.multiplier == SEVERAL:
                raise DataError(
                    f"Its heading {shorten(measure.label or measure.unit)!r} names two scales. "
                    "Put each in its own row's or column's label, or name one with --multiplier."
                )
            return unit or measure.unit or _first_unit([*own, *outer]), measure.multiplier
        if is_relative(measure):
            relative = [m for m in [*own, *outer] if m.multiplier is None and is_relative(m)]
            return unit or measure.unit or _first_unit(relative), 1
        if measure.unit and not unit:
            unit = measure.unit
            takes_a_scale = not measure.label or _has(rf"^(?:{words.COUNT})$", unit)
    return unit, 1


def _first_unit(measures: Sequence[Measure]) -> str:
    return next((measure.unit for measure in measures if measure.unit), "")
