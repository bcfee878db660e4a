"""Which series a topic names. A series' name is read with the same glossary as a sentence."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property, lru_cache

from .concepts import find_concepts
from .measures import Unit, unit_in_label
from .outline import Span
from .passage import flat, says
from .phrases import WORD, Phrases, key_of, stem, words_of
from .records import kind_of
from .topics import Terms, Topic, is_plain
from .words import cues, glossary

BRACKETS = re.compile(r"\([^()]*\)")
JOINS_A_NAME = re.compile(r"[^\w\n|]{0,5}")
# Digits in a name, with enough words to tell them from a figure.
NUMBERED = re.compile(
    rf"{cues.A_GROUP}|\d+ ?= ?\d+|\b(?:per|under|over|form|grade)[ -]\d[\d,]*\b(?: [a-z]+){{0,2}}"
    r"|\b\d+[ -](?:months?|years?)\b|\d+\+|\d{4} (?:ppp|prices)",
    re.IGNORECASE,
)


@dataclass(frozen=True)
class Name:
    """What a series' name and unit say of it."""

    subjects: Terms  # a text must name all of these
    qualifiers: Terms  # and all of these
    optional: Terms  # what else tells it from its siblings
    allowed: Terms  # all that a text may say of it
    unit: Unit
    growth_months: int  # 12 for a yearly rate of growth; 0 if it is no rate of growth
    unit_is_unknown: bool


def _strange_words(text: str) -> set[str]:
    concepts = find_concepts(text)
    words = set()
    for match in WORD.finditer(text):
        is_concept = any(concept.start <= match.start() < concept.end for concept in concepts)
        if not is_concept and not match[0].isdecimal() and not is_plain(match[0]):
            words.add(stem(match[0]))
    return words


def _growth_months(words: str) -> int:
    if says("monthly rate|month.on.month|m/m|monthly (?:%|change|inflation)|mensu[ae]l\\w*", words):
        return 1
    return 3 if says("quarter.on.quarter|q/q|previous quarter", words) else 12


@lru_cache(maxsize=20_000)
def read_name(name: str, unit: str) -> Name:
    """Read a series' name and unit."""
    name = name.replace("_", " ")[:400]
    outside = BRACKETS.sub(" ", name)
    every = find_concepts(f"{name} ({unit})")
    subjects: set[str] = set()
    for piece in re.split(r"[,:;]| - ", outside):
        found = {concept.name for concept in find_concepts(piece) if not concept.is_qualifier}
        subjects = subjects or found
    if of := re.search(
        r"(?i)\b(?:as (?:a )?)?(?:%|percent(?:age)?|share) of (?:the )?gdp", outside
    ):
        subjects = subjects - {"gdp"} if outside[: of.start()].strip() else subjects
    subjects = subjects - {"population"} or subjects
    words = _strange_words(outside)
    if not subjects:
        pieces = (_strange_words(piece) for piece in re.split(r"[,:;]| - ", outside))
        subjects = next(filter(None, pieces), set())
    said_outside = {concept.name for concept in find_concepts(outside)}
    qualifiers = {concept.name for concept in every if concept.is_qualifier}
    flat_words = flat(f"{name} ({unit})")
    kind = kind_of(unit, name)
    if kind != "currency" and re.search(cues.GROWTH_UNIT, flat_words):
        qualifiers.add("growth")
    allowed = {concept.name for concept in every} | qualifiers | subjects
    allowed |= {word.key for word in words_of(f"{name} {unit}")} - glossary_names()
    implied: set[str] = set()
    for concept in allowed:
        implied |= glossary.GOES_WITH.get(concept, set())
    unsaid = glossary.USUAL | (glossary.PRICE_BASES - (said_outside & {"ppp"})) | implied
    optional = ((said_outside | words) - subjects - implied - {"population"}) | (
        qualifiers & unsaid
    )
    given = unit_in_label(unit or " ".join(BRACKETS.findall(name)))
    is_growth = "growth" in qualifiers
    if not given.kind and (kind in ("percent", "currency") or is_growth):
        given = Unit(kind if kind == "currency" else "percent")
    return Name(
        frozenset(subjects - implied or subjects),
        frozenset(qualifiers - unsaid),
        frozenset(optional - glossary.USUAL - (qualifiers - unsaid)),
        frozenset(allowed | implied),
        given,
        _growth_months(flat_words) if is_growth else 0,
        not (given.kind or given.per or kind),
    )


@lru_cache(maxsize=1)
def glossary_names() -> Terms:
    """The name of every concept."""
    names = "+".join([*glossary.SUBJECTS, *glossary.QUALIFIERS])
    return frozenset(names.split("+"))


def loosely(terms: Iterable[str]) -> set[str]:
    """Some terms, and those for which they are a looser word."""
    wider = set(terms)
    for term in list(wider):
        wider |= glossary.LOOSELY.get(term, set())
    return wider


def is_allowed(term: str, name: Name) -> bool:
    """Whether a text may say this of a series."""
    is_usual = term in ("current prices", "seasonally adjusted")
    if is_usual and "constant prices" not in name.allowed:
        return True
    return not name.allowed.isdisjoint(loosely([term]))


def fits(topic: Topic, name: Name) -> bool:
    """Whether a topic says all that a series needs, and nothing that makes it another."""
    said = loosely(topic.subjects | topic.qualifiers) | topic.words
    if not name.subjects or not (name.subjects | name.qualifiers) <= said:
        return False
    terms = topic.subjects | topic.qualifiers | topic.modifiers | (topic.bases & {"gdp"})
    return all(is_allowed(term, name) for term in terms)


class SeriesNames:
    """The names of some series, ready to be matched with topics and found in texts.

    Args:
        series: Each series' id, name and unit.
    """

    def __init__(self, series: Iterable[tuple[str, str, str]]) -> None:
        self.given = {key: (name, unit) for key, name, unit in series}

    def __getitem__(self, key: str) -> Name:
        return read_name(*self.given[key])

    @cached_property
    def by_subject(self) -> dict[str, list[str]]:
        """The series that have each subject."""
        found: dict[str, list[str]] = {}
        for key in self.given:
            for subject in self[key].subjects:
                found.setdefault(subject, []).append(key)
        return found

    @property
    def concepts(self) -> Terms:
        """The terms that mean the same in any wording, unlike a name's other words."""
        return glossary_names()

    def named_by(self, topic: Topic) -> list[list[str]]:
        """The series that fit a topic, in groups that fit equally well, the best group first."""
        siblings: dict[str, Name] = {}
        for subject in sorted(loosely(topic.subjects)):
            for key in self.by_subject.get(subject, ()):
                siblings[key] = self[key]
        telling = {word for name in siblings.values() for word in name.optional & topic.words}
        said = topic.subjects | topic.qualifiers | topic.words
        groups: dict[tuple[int, int], list[str]] = {}
        for key, name in siblings.items():
            if fits(topic, name) and telling <= name.allowed:
                unsaid = name.optional - said
                if "ppp" in said:
                    unsaid -= glossary.PRICE_BASES
                rank = -len((name.subjects | name.optional) & said), len(unsaid)
                groups.setdefault(rank, []).append(key)
        return [groups[rank] for rank in sorted(groups)]

    @cached_property
    def phrases(self) -> Phrases[bool]:
        """The names, units and parts of them that have digits or cues, which are no claims."""
        cue = rf"{cues.RISES}|{cues.FALLS}|change|gap|average|mean|above|below|without|not|\d+"
        found = {}
        for name, unit in self.given.values():
            short = name.replace(f"({unit})", "").replace(", total", "")
            parts = [part[0] for part in NUMBERED.finditer(f"{name} ({unit})")]
            parts += [part.replace("ages", "aged") for part in parts]
            for whole in (name, short, unit, *BRACKETS.findall(name)):
                if re.search(r"[^\W\d]{2}", whole) and says(cue, flat(whole)):
                    parts.append(whole)
            found.update({key: True for key in map(key_of, parts) if " " in key})
        return Phrases(found, JOINS_A_NAME)


def name_spans(text: str, phrases: Phrases[bool]) -> Iterator[Span]:
    """Where a text gives a series' own name or unit."""
    for start, end, _ in phrases.find(text, words_of(text)):
        is_cut = re.match(r"[.,]\d| ?%", text[end : end + 2])  # "under 5.2%" is a figure
        if not is_cut and not re.fullmatch(r"\d[.,]", text[max(start - 2, 0) : start]):
            yield start - (text[start - 1 : start] == "$"), end
