"""Self-checking exercises: `check`, `hint` and `solution`. None needs a key or a download."""

from typing import Any

from workshop_kit.display.markup import box, draw, escape
from workshop_kit.errors import WorkshopError, shorten
from workshop_kit.exercises import acting, reading
from workshop_kit.exercises.exercise import Exercise, NotTried, Wrong

EXERCISES = reading.EXERCISES | acting.EXERCISES
TITLES = {"right": "Right", "wrong": "Not yet", "untried": "Not tried yet"}


def _exercise(number: str) -> Exercise:
    if str(number) not in EXERCISES:
        raise WorkshopError(f"There is no exercise {number!r}. Use one of: {', '.join(EXERCISES)}.")
    return EXERCISES[str(number)]


def grade(number: str, attempt: Any) -> tuple[str, str]:
    """The verdict (right, wrong or untried) and what to tell the learner."""
    exercise = _exercise(number)
    try:
        if attempt is ...:
            raise NotTried
        exercise.test(attempt)
    except NotTried:
        return "untried", "Replace the three dots, then run this cell again."
    except Wrong as why:
        return "wrong", str(why)
    except Exception as error:  # a learner's bug must not stop Run All
        return "wrong", f"Your code raised {type(error).__name__}: {shorten(error, 200)}."
    return "right", exercise.lesson


def _say(kind: str, title: str, text: str) -> None:
    draw(box(kind, title, f"<p>{escape(text)}</p>"), f"{title}: {text}")


def check(number: str, attempt: Any) -> None:
    """Say whether an attempt is right, wrong or not yet tried."""
    verdict, text = grade(number, attempt)
    offer = f' For help, run w.hint("{number}").' if verdict == "wrong" else ""
    _say(verdict, f"Exercise {number}: {TITLES[verdict]}", text + offer)


def hint(number: str, level: int = 1) -> None:
    """Show a hint. A higher level gives more away."""
    hints = _exercise(number).hints
    level = min(max(level, 1), len(hints))
    more = f'w.hint("{number}", {level + 1})' if level < len(hints) else f'w.solution("{number}")'
    _say("hint", f"Hint {level} of {len(hints)}", f"{hints[level - 1]} For more, run {more}.")


def solution(number: str) -> None:
    """Show code that passes the exercise."""
    code = _exercise(number).solution
    draw(box("hint", f"A solution to {number}", f"<pre>{escape(code)}</pre>"), code)
