"""Notices a right number in the wrong place: beside another country's name or another year.

A heuristic that prefers silence. It warns only when the words that belong to a figure name
another place or year, and its whole clause (or its table row and column) never names its own.
"""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass
from itertools import pairwise

from .numbers import find_numbers

Span = tuple[int, int]
WORD = re.compile(r"[^\W_]+")
LONGEST_NAME = 7  # words
MAX_MENTIONS = 40  # read for one figure, which keeps the work linear
FULL_STOP = r"(?<!\b[A-Z])(?<!\bRep)(?<!\bDem)(?<!\bSt)(?<!\bvs)[.!?](?=[*_\"')]{0,3}\s)|\n"
CLAUSE_END = rf"{FULL_STOP}|;|\b(?:while|whereas|but|although|tandis|mais|mientras|pero|aber)\b"
# Where one figure's clause gives way to the next one's, the surest sign first.
BREAKS = [
    re.compile(r"\b(?:compare[ds]|versus|vs|against|than|contre|frente|gegenüber)\b"),
    re.compile(r", (?:and|et|y|e|und)\b"),
    re.compile(r",\s|\b(?:and|to|from|et|y|e|und|à|auf)\b"),
    re.compile(r"[(–—]"),
]
# A name or year after one of these words is a point of comparison, not the figure's own.
COMPARISON = re.compile(
    r"\b(?:since|after|before|until|than|unlike|like|behind|ahead of|above|below|over|with|as"
    r"|versus|vs\.?|against|compared to|relative to|constant|neighbou?r(?:ing)?|overt[ao]\w+"
    r"|(?:sur|out)pass\w+|exceed\w+|trail\w+|led|leads|beat|double|twice|half|up on|down on"
    r"|depuis|desde|seit|que|als)(?: (?:in|the|its|that of))* $",
    re.IGNORECASE,
)
NOT_A_SUBJECT = re.compile(r" (?:Bank|Development|dollars?|prices|release|edition|report|census)\b")
PERIOD_END = re.compile(
    r"(?i)\b(?:(?:between|from) \d{4} (?:and|to) \d{4}\D+ from(?: \S+ to)?"
    r"|by \d{4}\D+ from \S+ to) [*_]*$"
)
OWNS_THE_FIGURE = re.compile(r"(?:['’]s|,? at|:) [*_US$]*\d")  # "than Rwanda's B"
# A clause of only these words adds no subject or time of its own, as "the world" or "ago" would.
PLAIN_WORDS = re.compile(
    r"(?:[\W\d_]|s\b|(?-i:[A-Z]\w*+)|\b(?:in|to|from|and|for|at|of|with|against|versus|compare[ds]"
    r"|the|it|had|has|was|were|is|reached|stood|rate|share|figure|percent|respectively)\b)*+"
)
BASELINE = re.compile(r"\b(?:from|de|von) (?:\w+ )?[*_]*$", re.IGNORECASE)


@dataclass(frozen=True)
class Mention:
    """A place or year that the text names."""

    start: int
    shown: str
    kind: str  # "place" or "year"
    means: Collection[str]
    is_subject: bool


def name_key(name: str) -> str:
    """The form in which `places` holds a name."""
    return " ".join(WORD.findall(name)).casefold() if len(name) > 3 else name


def _mention(text: str, span: Span, kind: str, means: Collection[str]) -> Mention:
    aside = COMPARISON.search(text[max(0, span[0] - 30) : span[0]])
    aside = aside if not OWNS_THE_FIGURE.match(text, span[1]) else None
    is_subject = not (aside or NOT_A_SUBJECT.match(text, span[1]))
    return Mention(span[0], text[slice(*span)], kind, means, is_subject)


def _places(text: str, places: Mapping[str, Collection[str]]) -> Iterator[Mention]:
    words, done = list(WORD.finditer(text)), 0
    for index, word in enumerate(words):
        if word.start() < done or not word[0][0].isupper():
            continue
        for last in reversed(words[index : index + LONGEST_NAME]):
            name = text[word.start() : min(last.end(), word.start() + 80)]
            if "|" not in name and "\n" not in name and (means := places.get(name_key(name))):
                done = last.end()
                yield _mention(text, (word.start(), done), "place", means)
                break


def _years(text: str, figures: list[Span]) -> Iterator[Mention]:
    starts = [start for start, _ in figures]
    for number in find_numbers(text):
        index = bisect_right(starts, number.digits[0]) - 1
        if number.is_year and not (index >= 0 and number.digits[0] < figures[index][1]):
            yield _mention(text, number.digits, "year", [text[slice(*number.digits)]])


def _around(ends: list[int], position: int) -> Span:
    """The stretch between two ends that holds a position."""
    index = min(bisect_right(ends, position), len(ends) - 1)
    return ends[index - 1], ends[index]


class Surroundings:
    """The places and years around each figure of one text."""

    def __init__(
        self, text: str, figures: list[Span], places: Mapping[str, Collection[str]]
    ) -> None:
        self.text, self.figures = text, figures
        self.mentions = sorted(
            [*_places(text, places), *_years(text, figures)], key=lambda mention: mention.start
        )
        self.starts = [mention.start for mention in self.mentions]
        self.sentence_ends, self.clause_ends = (
            [0, *(match.end() for match in re.finditer(end, text)), len(text)]
            for end in (FULL_STOP, CLAUSE_END)
        )
        self.labels = dict(self._table_labels())

    def _within(self, start: int, end: int) -> list[Mention]:
        first = bisect_left(self.starts, start)
        return self.mentions[first : min(bisect_left(self.starts, end), first + MAX_MENTIONS)]

    def _table_labels(self) -> Iterator[tuple[int, list[Mention]]]:
        """For each figure in a Markdown table: what its cell, row labels and heading name."""
        starts = [start for start, _ in self.figures]
        header: list[Span] = []
        for line in re.finditer(r"^.*$", self.text, re.MULTILINE):
            bars = [line.start() + bar.start() for bar in re.finditer(r"\|", line[0])]
            cells = list(pairwise([line.start(), *bars, line.end()])) if bars else []
            if not (cells and header):
                header = cells
                continue
            held = [range(bisect_left(starts, a), bisect_left(starts, b)) for a, b in cells]
            row = [m for cell, has in zip(cells, held, strict=True) if not has
                   for m in self._within(*cell)][:MAX_MENTIONS]  # fmt: skip
            for cell, heading, indexes in zip(cells, header, held, strict=False):
                named = [*row, *self._within(*heading), *self._within(*cell)]
                yield from ((index, named) for index in indexes)

    def _break(self, start: int, end: int) -> int | None:
        found = (pattern.search(self.text, start, end) for pattern in BREAKS)
        return next((match.start() for match in found if match), None)

    def _clause(self, index: int) -> tuple[Span, Span]:
        """The words that surely belong to a figure, and all that may."""
        start, end = self.figures[index]
        near_left, near_right = left, right = _around(self.clause_ends, start)
        if index and (before := self.figures[index - 1][1]) > left:
            cut = self._break(before, start)
            near_left, left = (start, left) if cut is None else (cut, cut)
        if index + 1 < len(self.figures) and (after := self.figures[index + 1][0]) < right:
            cut = self._break(end, after)
            near_right, right = (after, right) if cut is None else (cut, cut)
        trailing = [pattern.search(self.text, end, near_right) for pattern in BREAKS[:3]]
        near_right = min([near_right, *(match.start() for match in trailing if match)])
        if "(" in self.text[near_left:start] or self.text.startswith(")", end):
            closing = self.text.find(")", end, near_right)
            near_right = near_right if closing < 0 else closing
        return (near_left, near_right), (left, right)

    def _is_end_of_period(self, start: int) -> bool:
        """Whether this is A or B of "Between 2010 and 2024, it rose from A to B"."""
        opening = _around(self.sentence_ends, start)[0]
        return start - opening < 200 and bool(PERIOD_END.search(self.text, opening, start))

    def _named(self, index: int, kind: str) -> tuple[list[Mention], list[Mention]]:
        """The places or years that are said of a figure, and all that could be."""
        if index in self.labels:
            labels = [m for m in self.labels[index] if m.kind == kind]
            return labels, labels
        start, (near, (left, right)) = self.figures[index][0], self._clause(index)
        said, clause = self._within(*near), self._within(left, right)
        # "Kenya had A in 2024 and Rwanda B": a plain clause takes what it lacks from its sentence.
        continues = kind == "place" and self.text.startswith(("to ", "from "), left)
        lacks_only_this = {m.kind for m in clause} == {"place", "year"} - {kind}
        is_plain = right - left < 200 and PLAIN_WORDS.fullmatch(self.text, left, right)
        if is_plain and (lacks_only_this or (continues and not clause)):
            said = clause = self._within(*_around(self.sentence_ends, start))
        if kind == "year" and self._is_end_of_period(start):
            said = clause = self._within(*_around(self.sentence_ends, start))
        elif kind == "year" and BASELINE.search(self.text[max(0, start - 25) : start]):
            said = [m for m in self._within(*near) if m.start > start]  # "By 2024 it rose from A"
        return [m for m in said if m.kind == kind], [m for m in clause if m.kind == kind]

    def warnings(self, index: int, claim_ids: Collection[str]) -> list[str]:
        """Warnings for one figure, given the base records that it rests on."""
        parts = [key.split(":") for key in claim_ids if key.count(":") == 2]
        found = []
        for kind, own in (("place", {p[1] for p in parts}), ("year", {p[2] for p in parts})):
            said, possible = self._named(index, kind)
            others = [m.shown for m in said if m.is_subject]
            is_own = any(not own.isdisjoint(m.means) for m in (*said, *possible))
            if own and others and not is_own and len(possible) < MAX_MENTIONS // 2:
                records = " and ".join(sorted(own))
                found.append(f"the text says {others[0]}, but the record is for {records}")
        return found
