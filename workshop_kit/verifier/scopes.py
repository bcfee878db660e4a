"""Reads what a phrase says is being measured, and what narrows it to some other series."""

import re
from bisect import bisect_left
from collections.abc import Iterator
from dataclasses import replace

from .concepts import Concept, find_concepts
from .outline import Span
from .passage import Passage, ends_with, pattern, says, starts_with
from .phrases import WORD, plain, stem
from .topics import NONE, Scope
from .vocabulary import is_telling
from .words import cues, glossary, units

POPULATION = frozenset({"population"})


class Scopes:
    """Reads the scopes of one passage."""

    def __init__(self, passage: Passage) -> None:
        self.passage = passage
        self.concepts = [c for c in find_concepts(passage.text) if not passage.is_hidden(c.start)]
        self._starts = [concept.start for concept in self.concepts]

    def between(self, start: int, end: int) -> list[Concept]:
        """The concepts in a stretch of text."""
        return self.concepts[bisect_left(self._starts, start) : bisect_left(self._starts, end)]

    def _kept(self, start: int, end: int) -> list[Span]:
        """A phrase without the words that only give a cause, or a denominator."""
        masked = self.passage.masked
        figure = masked.find("N", start, end)
        if cause := pattern(cues.CAUSED).search(masked, start, end if figure < 0 else figure):
            start = cause.end()
        per = pattern(rf"\b{units.PER}(?: live)?(?: (?!in |en )\w+)?")
        skipped = [match.span() for match in per.finditer(self.passage.flat, start, end)]
        for match in pattern(rf"(?:{cues.CAUSE})[^N(]*").finditer(masked, start, end):
            if match.end() != figure:
                skipped.append(match.span())
            else:  # in "wages lagged as inflation reached 5%", the cause has the figure
                skipped.append((start, match.start()))
        kept = []
        for left, right in sorted(skipped):
            kept.append((start, max(start, left)))
            start = max(start, right)
        return [*kept, (start, end)]

    def _of_concept(self, concept: Concept) -> Scope:
        written = self.passage.text[concept.start : concept.end]
        before = self.passage.gist(concept.start - 50, concept.start)
        name = frozenset({concept.name})
        if starts_with(cues.RANKS_BY_INCOME, plain(written)):
            return Scope()
        lead = self.passage.flat[max(0, concept.start - 20) : concept.start]
        if concept.name == "prices" and ends_with(r"\d{4}|market|basic", lead):
            return Scope()  # "at constant 2010 prices"
        if concept.is_qualifier:
            return Scope(qualifiers=name, shown=written)
        if concept.name in glossary.BASES and pattern(cues.SHARE_OF).search(before):
            return Scope(bases=name)
        if name != POPULATION and ends_with(rf"(?:{cues.AMONG})(?: les?)?", before):
            return Scope(words=name, modifiers=name)  # "among students"
        return Scope(subjects=name, shown=written)

    def _narrows(self, start: int, end: int, concepts: list[Concept]) -> bool:
        """Whether a word stands beside a subject, or after the likes of "among"."""
        passage = self.passage
        before, after = passage.gist(start - 30, start), passage.gist(end, end + 30)
        follows = [concept for concept in concepts if concept.start == end + 1]
        if follows and passage.flat.endswith("ed", 0, follows[0].end):
            return False  # "farmers produced"
        if ends_with(cues.BEFORE_A_GROUP, before):
            return True
        if starts_with(cues.AFTER_A_VERB, after):
            return False  # "inflation hovers at 5%"
        is_a_name = passage.text[start].isupper() and passage.text[end - 1] != "s"
        if starts_with(cues.OWNS_A_SERIES, after) or (
            is_a_name and starts_with(cues.REACHED, after)
        ):
            return True
        for concept in concepts:
            gap = passage.masked[min(end, concept.end) : max(start, concept.start)]
            if len(gap) < 4 and not gap.strip(" -\0"):
                return True
        return False

    def _is_a_verb(self, word: re.Match[str]) -> bool:
        """As in "before plunging to 3.5%", whatever the word."""
        before = self.passage.gist(word.start() - 12, word.start())
        after = self.passage.gist(word.end(), word.end() + 20)
        is_placed = ends_with(cues.BEFORE_A_VERB, before) and starts_with(
            r"(?:to|a|al|by) N", after
        )
        return is_placed and word[0].islower()

    def _strange_words(self, start: int, end: int, concepts: list[Concept]) -> Iterator[Span]:
        passage = self.passage
        for word in WORD.finditer(passage.text, start, end):
            at = word.start()
            if passage.masked[at] in "NPT\0" and not passage.is_inside_name(at):
                continue
            is_concept = any(concept.start <= at < concept.end for concept in concepts)
            if not is_concept and is_telling(word) and not self._is_a_verb(word):
                yield word.span()

    def unknown_place(self, start: int, end: int) -> str:
        """A name that stands where a place would: "in Lagos", or "Lagos's population"."""
        text, concepts = self.passage.text, self.between(start, end)
        if region := pattern(cues.A_REGION).search(text, start, end):
            lead = self.passage.gist(start, region.start())
            return "" if says(r"\w+est|most|lead\w*|than|among", lead) else region[0]
        for left, right in self._strange_words(start, end, concepts):
            if not text[left:right].istitle() or pattern(r" [A-Z]").match(text, right):
                continue
            owns = text[right : right + 2] in ("'s", "’s")
            owns = owns and any(concept.start == right + 3 for concept in concepts)
            if owns or ends_with(cues.BEFORE_A_PLACE, self.passage.gist(left - 12, left)):
                return text[left:right]
        return ""

    def _groups(self, start: int, end: int, concepts: list[Concept]) -> set[str]:
        """Terms for what narrows a series in plain words: "aged 15-24", "in some counties"."""
        terms = set()
        for ages in pattern(cues.AGES).finditer(self.passage.flat, start, end):
            if not any(c.start < ages.end() <= c.end for c in concepts):
                terms.update(pattern(r"\d+").findall(ages[0]) or ["ages"])
        for part in pattern(rf"\b(?:{cues.A_PART})\b").finditer(self.passage.gist(start, end)):
            terms.add(stem(part[0].split()[-1]))
        return terms

    def _read(self, start: int, end: int) -> Scope:
        passage = self.passage
        concepts, gist = self.between(start, end), passage.gist(start, end)
        scope = Scope(refers_back=says(cues.SAME_AGAIN, gist), is_whole=says(cues.WHOLE, gist))
        for concept in concepts:
            scope |= self._of_concept(concept)
        if len(scope.subjects) > 1 and says("economy|economie|economia", gist):
            scope = replace(scope, subjects=scope.subjects - {"gdp"})
        # All that is said of "35% of Kenyans" tells what was counted.
        share = pattern(r"N\0* (?:of|de|des|du|del)\b").search(passage.masked, start, end)
        words, modifiers = set(), self._groups(start, end, concepts)
        for left, right in self._strange_words(start, end, concepts):
            word = stem(passage.text[left:right])
            words.add(word)
            if self._narrows(left, right, concepts) or (share and left > share.start()):
                modifiers.add(word)
        return scope | Scope(words=frozenset(words | modifiers), modifiers=frozenset(modifiers))

    def _as_population(self, scope: Scope, start: int, end: int) -> Scope:
        """Settle what "people", "live in" and "56 million Kenyans" say of the subject."""
        gist, words = self.passage.gist(start, end), self.passage.flat[start:end]
        counts_a_people = says("N P(?!'s)", gist) and not pattern(units.PERCENT).search(words)
        is_a_part = scope.bases == POPULATION and says(cues.MAKES_UP, gist)
        if not scope.subjects and (counts_a_people or is_a_part or says(cues.LIVES_IN, gist)):
            scope = replace(scope, subjects=POPULATION)
        if scope.subjects != POPULATION or not (counts_a_people or says(cues.PEOPLE, words)):
            return scope
        if starts_with(rf"[ ,(]*(?:{cues.RESTATES})", gist):  # "That is 19.7 million people"
            return replace(scope, subjects=NONE, refers_back=True)
        return replace(scope, modifiers=scope.words)  # "2 million people fled"

    def of(self, start: int, end: int) -> Scope:
        """The scope of a phrase."""
        scope = Scope()
        for left, right in self._kept(start, end):
            if left < right:
                scope |= self._read(left, right)
        return self._as_population(scope, start, end)
