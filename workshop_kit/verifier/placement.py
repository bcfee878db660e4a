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
SENTENCE_END = re.compile(
    r"(?<!\b[A-Z])(?<!\bRep)(?<!\bDem)(?<!\bSt)(?<!\bvs)[.!?](?=[*_\"')]{0,3}\s)|[;\n]"
    r"|\b(?:while|whereas|but|although|tandis|mais|mientras|pero|enquanto|während|aber)\b"
)
# Where one figure's clause gives way to the next one's, the surest sign first.
BREAKS = [
    re.compile(r"\b(?:compared|versus|vs|against|than|contre|frente|gegenüber)\b"),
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
        self.ends = [0, *(match.end() for match in SENTENCE_END.finditer(text)), len(text)]
        self.labels = dict(self._table_labels())

    def _within(self, start: int, end: int) -> list[Mention]:
        first = bisect_left(self.starts, start)
        return self.mentions[first : min(bisect_left(self.starts, end), first + 40)]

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
                   for m in self._within(*cell)][:40]  # fmt: skip
            for cell, heading, indexes in zip(cells, header, held, strict=False):
                named = [*row, *self._within(*heading), *self._within(*cell)]
                yield from ((index, named) for index in indexes)

    def _break(self, start: int, end: int) -> int | None:
        found = (pattern.search(self.text, start, end) for pattern in BREAKS)
        return next((match.start() for match in found if match), None)

    def _clause(self, index: int) -> tuple[list[Mention], list[Mention]]:
        """What the figure's own words name, and what its whole clause names."""
        start, end = self.figures[index]
        sentence = min(bisect_right(self.ends, start), len(self.ends) - 1)
        left, right = self.ends[sentence - 1], self.ends[sentence]
        near_left, near_right = left, right
        if index and (before := self.figures[index - 1][1]) > left:
            cut = self._break(before, start)
            near_left = start if cut is None else cut
            left = left if cut is None else cut
        if index + 1 < len(self.figures) and (after := self.figures[index + 1][0]) < right:
            cut = self._break(end, after)
            near_right = after if cut is None else cut
            right = right if cut is None else cut
        trailing = [pattern.search(self.text, end, near_right) for pattern in BREAKS[:3]]
        near_right = min([near_right, *(match.start() for match in trailing if match)])
        if "(" in self.text[near_left:start] or self.text.startswith(")", end):
            closing = self.text.find(")", end, near_right)
            near_right = near_right if closing < 0 else closing
        near = self._within(near_left, near_right)
        if BASELINE.search(self.text[max(0, start - 25) : start]):  # "By 2024 it rose from A"
            near = [m for m in near if m.kind == "place" or m.start > start]
        return near, self._within(left, right)

    def warnings(self, index: int, claim_ids: Collection[str]) -> list[str]:
        """Warnings for one figure, given the base records that it rests on."""
        parts = [key.split(":") for key in claim_ids if key.count(":") == 2]
        in_table = index in self.labels
        near, clause = (self.labels[index],) * 2 if in_table else self._clause(index)
        found = []
        for kind, own in (("place", {p[1] for p in parts}), ("year", {p[2] for p in parts})):
            others = [m.shown for m in near if m.kind == kind and m.is_subject]
            named = any(not own.isdisjoint(m.means) for m in clause if m.kind == kind)
            if own and others and not named:
                records = " and ".join(sorted(own))
                found.append(f"the text says {others[0]}, but the record is for {records}")
        return found
