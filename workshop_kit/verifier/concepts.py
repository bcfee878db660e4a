"""Finds the glossary's concepts in a text, be it a sentence, a question or a series' name."""

from functools import cache
from typing import NamedTuple

from .phrases import Phrases, key_of, listed, words_of
from .words import glossary


class Concept(NamedTuple):
    """One concept, and where its words stand. A phrase may give several."""

    start: int
    end: int
    name: str

    @property
    def is_qualifier(self) -> bool:
        """Whether it makes another series of a subject, as "rural" and "per capita" do."""
        return self.name in glossary.QUALIFIERS


@cache
def glossary_phrases() -> Phrases[list[str]]:
    """Each phrase of the glossary, with the names of its concepts."""
    meanings: dict[str, list[str]] = {key_of(p): [] for p in listed(glossary.NO_CONCEPT)}
    for names, phrases in (glossary.SUBJECTS | glossary.QUALIFIERS).items():
        for phrase in listed(phrases):
            meanings[key_of(phrase)] = names.split("+")
    return Phrases(meanings)


def find_concepts(text: str) -> list[Concept]:
    """The concepts that a text names, in order.

    Example:
        [c.name for c in find_concepts("le chômage des jeunes")]  # ["unemployment", "youth"]
    """
    concepts = []
    for start, end, names in glossary_phrases().find(text, words_of(text)):
        for name in names:
            concepts.append(Concept(start, end, name))
    return concepts
