"""What an exercise is made of."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from workshop_kit.errors import shorten


class NotTried(Exception):
    """The learner has left the three dots in place."""


class Wrong(Exception):
    """What is wrong with an attempt."""


@dataclass(frozen=True)
class Exercise:
    test: Callable[[Any], None]  # raises Wrong or NotTried
    hints: tuple[str, ...]
    solution: str
    lesson: str  # said after a right answer


def call(function: Callable[..., Any], *arguments: Any) -> Any:
    """Run a learner's function, noticing if it still returns the three dots."""
    result = function(*arguments)
    if result is ...:
        raise NotTried
    return result


def need(holds: object, otherwise: str) -> None:
    if not holds:
        raise Wrong(otherwise)


def expect(got: Any, wanted: Any, case: str) -> None:
    """Compare a result with the right one, allowing for floating-point noise."""
    need(got is not None, f"{case}, your function returned None. Is a return missing?")
    same = abs(got - wanted) < 1e-6 if isinstance(wanted, float) else got == wanted
    need(same, f"{case}, the result should be {wanted!r}, but it is {shorten(repr(got), 120)}.")


def prediction(right: str | int, if_wrong: str, hints: tuple[str, ...], lesson: str) -> Exercise:
    """A "predict, then run" exercise."""

    def test(attempt: Any) -> None:
        need(str(attempt).strip().lower() == str(right), if_wrong)

    return Exercise(test, hints, f"prediction = {right!r}", lesson)
