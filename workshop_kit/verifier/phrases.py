"""Cuts a text into words, and finds the phrases of a table among them."""

import re
import unicodedata
from collections.abc import Iterator, Mapping
from functools import lru_cache
from typing import Generic, NamedTuple, TypeVar

Meaning = TypeVar("Meaning")
WORD = re.compile(r"[^\W\d_]+|\d+")
Y_OR_IE = re.compile(r"(?<=...)(?:y|ie)$")
JOINS = re.compile(r"[ \u00a0\u202f*_'’/‐‑–-]{0,3}")


class Word(NamedTuple):
    """A word in a text, with the form in which it is compared."""

    start: int
    end: int
    key: str


@lru_cache(maxsize=50_000)
def plain(word: str) -> str:
    """A word in lower case, without accents."""
    if word.isascii():
        return word.lower()
    letters = unicodedata.normalize("NFKD", word.casefold())
    return "".join(letter for letter in letters if not unicodedata.combining(letter))


@lru_cache(maxsize=50_000)
def stem(word: str) -> str:
    """A word without its plural, so that "cities" meets "city" and "hogares" meets "hogar"."""
    key = plain(word)
    if len(key) > 3 and not key.endswith("ss"):  # "less" is not the French "les"
        key = key.removesuffix("s")
    if len(key) > 4:
        key = key.removesuffix("e")
    return Y_OR_IE.sub("i", key)


def words_of(text: str) -> list[Word]:
    """Every word, with its stem as key."""
    return [Word(*match.span(), stem(match[0])) for match in WORD.finditer(text)]


def key_of(phrase: str) -> str:
    """The form in which a table holds a phrase."""
    return " ".join(map(stem, WORD.findall(phrase)))


def listed(phrases: str) -> list[str]:
    """The phrases of a word table's entry. Commas part phrases, and bars part languages."""
    return [phrase.strip() for phrase in re.split("[,|]", phrases) if phrase.strip()]


class Phrases(Generic[Meaning]):
    """A table of phrases, each under its key, and what they mean."""

    def __init__(self, meanings: Mapping[str, Meaning], joins: re.Pattern[str] = JOINS) -> None:
        self.meanings = meanings
        self.joins = joins
        self.openings = set()  # lets a search stop at the first word that leads nowhere
        for key in meanings:
            parts = key.split(" ")
            for length in range(1, len(parts)):
                self.openings.add(" ".join(parts[:length]))

    def at(self, text: str, words: list[Word], first: int) -> tuple[int, Meaning] | None:
        """The longest phrase that starts at one word: its last word's index, and its meaning."""
        longest = None
        key = words[first].key
        for last in range(first, len(words)):
            if last > first:
                if not self.joins.fullmatch(text, words[last - 1].end, words[last].start):
                    break
                key += " " + words[last].key
            if key in self.meanings:
                longest = last, self.meanings[key]
            if key not in self.openings:
                break
        return longest

    def find(self, text: str, words: list[Word]) -> Iterator[tuple[int, int, Meaning]]:
        """The start, end and meaning of each phrase. The longest wins, and none overlap."""
        index = 0
        while index < len(words):
            if found := self.at(text, words, index):
                last, meaning = found
                yield words[index].start, words[last].end, meaning
                index = last
            index += 1
