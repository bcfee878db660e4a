"""Which words can tell one series from another. Sentences and series' names are read alike."""

import re
from functools import cache, lru_cache

from .measures import MOVES
from .passage import flat, pattern
from .phrases import plain, stem
from .topics import Terms
from .words import cues, times, units
from .words import plain as plain_words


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
def _is_listed(word: str) -> bool:
    """Whether the tables have a word, in this form or another."""
    roots = [word]
    for ending in ("ing", "ed"):
        root = word.removesuffix(ending)
        if root != word:
            roots += [root, root + "e"]
    if len(word) < 2 or any(stem(root) in _plain_stems() for root in roots):
        return True
    others = [MOVES, cues.FORESEEN, cues.FILLER, cues.EXCEEDS, cues.TRAILS, cues.TOGETHER]
    others += [cues.HIGHER, cues.LOWER, times.BARE_MONTHS, *units.CURRENCIES.values()]
    others += [*units.MEASURES.values(), *times.COUNTS.values()]
    return bool(pattern("|".join(others)).fullmatch(word))


@lru_cache(maxsize=50_000)
def _is_plain(word: str) -> bool:
    if pattern(plain_words.ACCENTED_ENDINGS).search(word) or _is_listed(plain(word)):
        return True
    return bool(pattern(plain_words.ENDINGS).search(plain(word)))


def _names_a_kind(word: re.Match[str]) -> bool:
    """Whether a plain word stands where it picks a kind: "irrigated rice", "small farms"."""
    letters = plain(word[0])
    is_a_size = letters in plain_words.SIZES
    is_a_participle = letters.endswith("ed") and not _is_listed(letters)
    if not (is_a_size or is_a_participle or letters in plain_words.KINDS):
        return False
    before = flat(word.string[max(0, word.start() - 20) : word.start()].replace("\n", "|"))
    after = flat(word.string[word.end() : word.end() + 30].replace("\n", "|"))
    if not pattern(plain_words.BEFORE_AN_ADJECTIVE).search(before.replace("\0", "")):
        return False
    if pattern(r"[ \0]*(?:[,;()|]|$)").match(after):  # a label of its own: "Maize, irrigated"
        return not is_a_size or bool(pattern(r"(?:^|[,(|:])[ \0]*$").search(before))
    noun = pattern(r"[ \0-]+([a-z]+)").match(after)
    if not noun or noun[1] in plain_words.GRAMMAR.split():
        return False
    # "A large deficit" is an opinion, and "large farms" are a kind of farm.
    return not is_a_size or (noun[1].endswith("s") and not _is_listed(noun[1]))


def is_telling(word: re.Match[str]) -> bool:
    """Whether a word, where it stands in its text, may say which series is meant."""
    if word[0].isdecimal():
        return False
    return not _is_plain(word[0]) or _names_a_kind(word)
