"""What an exercise is made of, and the few helpers that its test needs."""

import math
import re
from collections.abc import Callable
from dataclasses import dataclass
from numbers import Real
from typing import Any

from workshop_kit.errors import shorten

# A learner may hand in anything at all, so this is the one place where Any is the true type.
Attempt = Any

# The other ways in which people write the answer to a prediction.
SPELLINGS = {
    "no": ("false", "n"),
    "1": ("one", "once"),
    "2": ("two", "twice"),
    "3": ("three",),
    "flagged": ("flag",),
}


class NotTried(Exception):
    """The learner has left the three dots in place."""


class Wrong(Exception):
    """What is wrong with an attempt."""


@dataclass(frozen=True)
class Exercise:
    """One exercise. Its `test` raises Wrong or NotTried, and returns if the attempt is right."""

    test: Callable[[Attempt], None]
    hints: tuple[str, ...]  # each gives more away than the one before
    solution: str
    lesson: str  # said after a right answer


def call(function: Attempt, *arguments: object) -> Attempt:
    """Run a learner's function, noticing if it still returns the three dots."""
    need(callable(function), "Give w.check the function's name, with no brackets after it.")
    result = function(*arguments)
    if result is ...:
        raise NotTried
    return result


def need(holds: object, otherwise: str) -> None:
    """Fail the attempt with this message, unless the condition holds."""
    if not holds:
        raise Wrong(otherwise)


def expect(got: Attempt, wanted: object, case: str) -> None:
    """Compare a result with the right one, allowing for floating-point noise."""
    need(got is not None, f"{case}, your function returned None. Is a return missing?")
    if isinstance(wanted, float):
        same = isinstance(got, Real) and math.isclose(got, wanted, abs_tol=1e-6)
    else:
        same = got == wanted
    need(same, f"{case}, the result should be {wanted!r}, but it is {shorten(repr(got), 120)}.")


def _plain(attempt: Attempt) -> str:
    """A short answer without its capitals, punctuation or unit: "Two calls." becomes "two"."""
    answer = str(attempt).lower().strip(" \n.!'\"")
    answer = re.sub(r"\s+(model )?(times?|calls?|chunks?|passages?)$", "", answer)
    return answer.removesuffix(".0")


def prediction(right: str | int, if_wrong: str, hints: tuple[str, ...], lesson: str) -> Exercise:
    """A "predict, then run" exercise, whose answer is one word or number."""
    accepted = (str(right), *SPELLINGS.get(str(right), ()))

    def test(attempt: Attempt) -> None:
        need(_plain(attempt) in accepted, if_wrong)

    return Exercise(test, hints, f"prediction = {right!r}", lesson)
