"""What the words say of one thing, such as a figure's place, and how firmly they say it."""

from dataclasses import dataclass, replace
from typing import Generic, TypeVar

Value = TypeVar("Value")

# How far from the figure the words stand. FAR is an earlier paragraph that is no heading.
CLAUSE, SENTENCE, PARAGRAPH, HEADING, FAR = range(5)


@dataclass(frozen=True)
class Choice(Generic[Value]):
    """Only what is `said` can earn a tick. What is `possible` only keeps an alarm from sounding."""

    said: tuple[Value, ...] = ()
    possible: tuple[Value, ...] = ()
    shown: str = ""  # the words themselves
    distance: int = CLAUSE
    is_sure: bool = True  # False for a guess, which never raises an alarm

    def at(self, distance: int) -> "Choice[Value]":
        """The same, seen from at least so far away."""
        return self if distance <= self.distance else replace(self, distance=distance)

    @property
    def is_firm(self) -> bool:
        """Whether it is said plainly and near enough to warn about."""
        return bool(self.said) and self.is_sure and self.distance < FAR
