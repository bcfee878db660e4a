"""Finds the places that a text names: by name, adjective or people."""

import re
from collections.abc import Collection, Iterator, Mapping
from typing import NamedTuple

from .phrases import Phrases, key_of, listed, plain, words_of
from .words import peoples

JOINS_NAMES = re.compile(r"[ \u00a0,.&()'’‐‑–-]{0,3}")  # "Korea, Rep."
LETTER = re.compile(r"[^\W\d]")
SHORTEST_ROOT = 4  # letters; a shorter root and an ending too often make another word


class Place(NamedTuple):
    """A place in a text, with the ids that it can mean. "Congo" has two."""

    start: int
    end: int
    ids: frozenset[str]


class Spelling(NamedTuple):
    """One way to write a place."""

    text: str
    ids: frozenset[str]

    def fits(self, written: str) -> bool:
        """Whether the capitals agree: "Turkey" is a place, and "turkey" and "us" are not."""
        if len(self.text) <= 4 and self.text.isupper():
            return written.rstrip(".") == self.text.rstrip(".")
        if self.text.isalpha() and not plain(written).startswith(plain(self.text)):
            return False  # "Core" has the stem of "Corée"
        return written[0].isupper() or not self.text[0].isupper()


def _adjectives(name: str) -> Iterator[str]:
    """Every adjective that the endings can make of a name. Most are no word, and never occur."""
    for root in {name, name[:-1], name.rstrip("aeiouy")}:
        if len(root) < SHORTEST_ROOT:
            continue
        for ending in peoples.ENGLISH_ENDINGS.split():
            yield root + ending
        for ending in f"{peoples.FRENCH_ENDINGS} {peoples.SPANISH_ENDINGS}".split():
            yield root.lower() + ending


class PlaceNames:
    """The names of places, ready to be found in texts.

    Args:
        names: Each spelling, with the ids that it can mean.
    """

    def __init__(self, names: Mapping[str, Collection[str]]) -> None:
        self._spellings: dict[str, list[Spelling]] = {}
        for name, ids in names.items():
            self._add(name, ids)
            self._add(name.replace("&", "and"), ids)
        if names:
            for codes, others in peoples.OTHER_NAMES.items():
                for name in listed(others):
                    self._add(name, codes.split())
        for name, ids in names.items():
            if name.count(" ") <= 1 and not name.isupper():
                for adjective in _adjectives(name):
                    self._add(adjective, ids)
        self._phrases = Phrases(self._spellings, JOINS_NAMES)

    def with_own(self, own: Mapping[str, Collection[str]]) -> "PlaceNames":
        """These names and a user's own places, which win where a spelling is in both."""
        both = PlaceNames({})
        for name, ids in own.items():
            both._add(name, ids)
        for key, spellings in self._spellings.items():
            both._spellings[key] = both._spellings.get(key, []) + spellings
        both._phrases = Phrases(both._spellings, JOINS_NAMES)
        return both

    def _add(self, name: str, ids: Collection[str]) -> None:
        if LETTER.search(name):  # a code such as 47 would be found in every figure
            self._spellings.setdefault(key_of(name), []).append(Spelling(name, frozenset(ids)))

    def find(self, text: str) -> list[Place]:
        """The places that a text names, in order."""
        places = []
        words = words_of(text)
        index = 0
        while index < len(words):
            if found := self._phrases.at(text, words, index):
                last, spellings = found
                start, end = words[index].start, words[last].end
                fitting = [s for s in spellings if s.fits(text[start:end])]
                if fitting and _is_place(text, start, end):
                    places.append(Place(start, end, fitting[0].ids))
                    index = last
            index += 1
        return places


def _is_place(text: str, start: int, end: int) -> bool:
    if re.match(peoples.NOT_A_PLACE, text[end : end + 30]):
        return False
    if re.match(
        peoples.RANKED_IN, text[start : end + 30].split(" ", text.count(" ", start, end))[-1]
    ):
        return False
    return not re.search(peoples.NO_PLACE_AFTER, text[max(0, start - 40) : start])
