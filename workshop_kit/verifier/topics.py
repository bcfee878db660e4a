"""What a figure measures, from the terms of the phrases and headings around it."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass, field, replace

from .choices import CLAUSE, FAR, SENTENCE
from .words import glossary

Terms = frozenset[str]
NONE: Terms = frozenset()


@dataclass(frozen=True)
class Scope:
    """The terms of one phrase, label or heading. A term is a concept's name or a word's stem."""

    subjects: Terms = NONE
    qualifiers: Terms = NONE
    words: Terms = NONE  # those that are neither plain nor in the glossary
    modifiers: Terms = NONE  # the words that stand where they would narrow a subject
    bases: Terms = NONE  # "gdp" in "14% of GDP"
    shown: str = ""
    distance: int = CLAUSE
    is_label: bool = False  # it holds for all that follows, as "Among women," does
    is_core: bool = False  # it stands where a subject would, so its words may be an unknown one
    refers_back: bool = False  # "it", "the rate"
    is_whole: bool = False  # "overall"

    def __or__(self, other: "Scope") -> "Scope":
        subjects = self.subjects | other.subjects
        return replace(
            self,
            subjects=subjects - {"population"} or subjects,
            qualifiers=self.qualifiers | other.qualifiers,
            words=self.words | other.words,
            modifiers=self.modifiers | other.modifiers,
            bases=self.bases | other.bases,
            shown=self.shown
            if other.shown in self.shown
            else f"{self.shown} {other.shown}".strip(),
            refers_back=self.refers_back or other.refers_back,
            is_whole=self.is_whole or other.is_whole,
        )


@dataclass
class Topic:
    """What a figure measures, put together from the scopes around it."""

    subjects: set[str] = field(default_factory=set)
    qualifiers: set[str] = field(default_factory=set)
    modifiers: set[str] = field(default_factory=set)  # the series' name must have these
    words: set[str] = field(default_factory=set)  # it may have these
    bases: set[str] = field(default_factory=set)
    shown: str = ""
    distance: int = FAR
    is_inherited: bool = False  # the figure's own phrase names no subject
    is_sure: bool = True
    around: set[str] = field(default_factory=set)  # other subjects, of the headings over it

    def qualify(self, qualifiers: Iterable[str]) -> None:
        """Add qualifiers from further away, unless a nearer one has taken their place."""
        taken = [family for family in glossary.FAMILIES if family & self.qualifiers]
        self.qualifiers.update(q for q in qualifiers if not any(q in family for family in taken))


def topic_of(chain: list[Scope], *known: Collection[str]) -> Topic:
    """Walk out from a figure to the nearest subject. `known` are words that name a series."""
    topic = Topic()
    refers_back = is_whole = has_strays = False
    for position, scope in enumerate(chain):
        named = scope.subjects or {word for word in scope.words if any(word in k for k in known)}
        if topic.subjects and scope.is_label:
            topic.around |= scope.subjects
        if topic.subjects and not (scope.is_label and (not named or named & topic.subjects)):
            continue
        groups = set().union(*glossary.FAMILIES[:3]) if is_whole else set()
        passed_on = scope.qualifiers - groups
        if topic.subjects:
            passed_on -= {"growth", "per capita"}
        if topic.subjects and scope.distance > SENTENCE:
            passed_on -= glossary.PRICE_BASES
        if scope.distance > SENTENCE and "growth" in topic.qualifiers:
            passed_on -= {"per capita"}  # a bare "growth" is the whole economy's
        topic.qualify(passed_on)
        if not has_strays and not is_whole:
            topic.words |= scope.words
            topic.modifiers |= scope.modifiers
        is_whole = is_whole or (scope.is_whole and not scope.qualifiers and not scope.modifiers)
        if topic.subjects:
            continue
        topic.bases |= scope.bases if position == 0 else set()
        refers_back = refers_back or scope.refers_back
        if named:
            topic.subjects, topic.distance = set(named), scope.distance
            topic.shown, topic.is_inherited = scope.shown or " ".join(sorted(named)), position > 0
        elif scope.words and scope.is_core and not refers_back:
            topic.modifiers |= scope.words
            has_strays = True
        elif scope.words and scope.distance > SENTENCE and not scope.is_core:
            topic.is_sure = topic.is_sure and scope.is_label
    return topic
