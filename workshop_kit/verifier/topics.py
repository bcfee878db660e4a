"""What a stretch of words says is being measured."""

from bisect import bisect_left
from collections.abc import Collection, Iterable
from dataclasses import dataclass, field, replace
from functools import cache, lru_cache

from .choices import CLAUSE, FAR, SENTENCE
from .concepts import Concept, find_concepts
from .measures import MOVES
from .outline import Span
from .passage import Passage, ends_with, pattern, says, starts_with
from .phrases import WORD, plain, stem
from .words import cues, glossary, times, units
from .words import plain as plain_words

Terms = frozenset[str]
NONE: Terms = frozenset()


@cache
def _plain_stems() -> Terms:
    tables = (
        plain_words.GRAMMAR,
        plain_words.STATISTICS,
        plain_words.REPORTING,
        plain_words.COMMON,
    )
    return frozenset(map(stem, " ".join(tables).split()))


@lru_cache(maxsize=50_000)
def is_plain(word: str) -> bool:
    """Whether a word says nothing of which series is meant."""
    word = plain(word)
    roots = (word, word.removesuffix("ing"), word.removesuffix("ing") + "e")
    if len(word) < 2 or any(stem(root) in _plain_stems() for root in roots):
        return True
    others = [MOVES, cues.FORESEEN, cues.FILLER, cues.EXCEEDS, cues.TRAILS, cues.TOGETHER]
    others += [cues.HIGHER, cues.LOWER, times.BARE_MONTHS, *units.CURRENCIES.values()]
    others += [*units.MEASURES.values(), *times.COUNTS.values()]
    return bool(
        pattern("|".join(others)).fullmatch(word) or pattern(plain_words.ENDINGS).search(word)
    )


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
            shown=", ".join(filter(None, [self.shown, other.shown])),
            refers_back=self.refers_back or other.refers_back,
            is_whole=self.is_whole or other.is_whole,
        )


class Scopes:
    """Reads the scopes of one passage."""

    def __init__(self, passage: Passage) -> None:
        self.passage = passage
        self.concepts = find_concepts(passage.text)
        self._starts = [concept.start for concept in self.concepts]

    def between(self, start: int, end: int) -> list[Concept]:
        """The concepts in a stretch of text. "Korea, Dem. People's Rep." has none."""
        found = self.concepts[bisect_left(self._starts, start) : bisect_left(self._starts, end)]
        return [concept for concept in found if not self.passage.is_inside_mention(concept.start)]

    def _kept(self, start: int, end: int) -> list[Span]:
        """A phrase without the words that only give a cause, or a denominator."""
        masked = self.passage.masked
        figure = masked.find("N", start, end)
        if cause := pattern(cues.CAUSED).search(masked, start, end if figure < 0 else figure):
            start = cause.end()
        kept = []
        per = pattern(rf"\b{units.PER}(?: live)?(?: (?!in |en )\w+)?")
        skipped = [match.span() for match in per.finditer(self.passage.flat, start, end)]
        for match in pattern(rf"(?:{cues.CAUSE})[^N(]*").finditer(masked, start, end):
            if masked[match.end() : end][:1] != "N":  # "as inflation reached 5%" is no aside
                skipped.append(match.span())
            else:
                skipped.append((start, match.start()) if figure > match.start() else (end, end))
        for left, right in sorted(skipped):
            kept.append((start, max(start, left)))
            start = max(start, right)
        return [*kept, (start, end)]

    def _is_base(self, concept: Concept) -> bool:
        before = self.passage.gist(concept.start - 50, concept.start)
        share = r"N|%|share|proportion|percentage|part|porcentaje|proporcion"
        of = rf"(?:{share}) ?(?:of|de|des|du|del|d')(?: ?(?:{cues.ARTICLES}))*"
        return concept.name in glossary.BASES and bool(pattern(rf"{of} ?$").search(before))

    def _narrows(self, start: int, end: int, concepts: list[Concept]) -> bool:
        """Whether a word stands beside a subject, or after the likes of "among"."""
        before, after = self.passage.gist(start - 30, start), self.passage.gist(end, end + 30)
        if ends_with(rf"(?:{cues.NARROWS}|{cues.AMONG})(?: ?(?:{cues.ARTICLES}))?|N", before):
            return True
        if starts_with(r"'s|rates?|share|ratio|index|P|had|has|recorded|posted|saw", after):
            return True
        for concept in concepts:
            gap = self.passage.masked[min(end, concept.end) : max(start, concept.start)]
            is_its_doer = (
                end <= concept.start and self.passage.flat[concept.end - 2 : concept.end] == "ed"
            )
            if len(gap) < 4 and not gap.strip(" -\0") and not is_its_doer:
                return True
        return False

    def _read(self, start: int, end: int) -> Scope:
        passage = self.passage
        subjects, qualifiers, bases, shown = set(), set(), set(), []
        concepts = self.between(start, end)
        groups = set()
        for concept in concepts:
            before = passage.gist(concept.start - 20, concept.start)
            if starts_with(cues.RANKS_BY_INCOME, passage.flat[concept.start : concept.end]):
                continue
            is_a_group = ends_with(rf"(?:{cues.AMONG})(?: les?)?", before)
            if is_a_group and not concept.is_qualifier and concept.name != "population":
                groups.add(concept.name)  # "among students"
                continue
            if self._is_base(concept):
                bases.add(concept.name)
                continue
            (qualifiers if concept.is_qualifier else subjects).add(concept.name)
            shown.append(passage.text[concept.start : concept.end])
        if len(subjects) > 1 and says("economy|economie|economia", passage.flat[start:end]):
            subjects.discard("gdp")
        words, modifiers = set(), groups
        for match in WORD.finditer(passage.text, start, end):
            at = match.start()
            if passage.masked[at] in "NPT\0" and not passage.is_inside_name(at):
                continue
            if any(concept.start <= at < concept.end for concept in concepts):
                continue
            if match[0].isdecimal() or is_plain(match[0]):
                continue
            words.add(stem(match[0]))
            if self._narrows(*match.span(), concepts):
                modifiers.add(stem(match[0]))
        for group in pattern(cues.A_GROUP).finditer(passage.flat, start, end):
            if not any(c.start < group.end() and group.start() < c.end for c in concepts):
                modifiers.update(pattern(r"\d+").findall(group[0]))
        gist = passage.gist(start, end)
        if says(rf"{cues.PARTNER}(?: the)? P", gist):
            modifiers.add("partner")
        if part := pattern(rf"\b({cues.PART_OF_PLACE})(?: of)? P").search(gist):
            modifiers.add(stem(part[1]))
        return Scope(
            frozenset(subjects),
            frozenset(qualifiers),
            frozenset(words | modifiers),
            frozenset(modifiers),
            frozenset(bases),
            " ".join(dict.fromkeys(shown)),
            refers_back=says(cues.SAME_AGAIN, gist),
            is_whole=says(cues.WHOLE, gist),
        )

    def of(self, start: int, end: int) -> Scope:
        """The scope of a phrase."""
        scope = Scope()
        for span in self._kept(start, end):
            scope |= self._read(*span)
        gist = self.passage.gist(start, end)
        is_people = pattern(rf"(?:\b(?:{cues.PEOPLE})|(?:million|\d{{3}})\W+$)")
        words = self.passage.flat[start:end]
        counts_a_people = "N P" in gist and not says(units.PERCENT, words) and "%" not in words
        if not scope.subjects and (says(cues.LIVES_IN, gist) or counts_a_people):
            scope = replace(scope, subjects=frozenset({"population"}))
            if counts_a_people and not pattern(r"N P(?:$| [a-z]|\.)").search(gist):
                return replace(scope, subjects=NONE)
        if scope.subjects == {"population"} and (is_people.search(words) or counts_a_people):
            if starts_with(rf"[ ,(]*(?:{cues.RESTATES})", gist):
                return replace(scope, subjects=NONE, refers_back=True)
            return replace(scope, modifiers=scope.words)
        return scope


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
            passed_on -= {"growth", "per capita", *glossary.PRICE_BASES}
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
