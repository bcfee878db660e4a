import re

import numpy as np
import pytest
from helpers import NOTEBOOKS
from pydantic import BaseModel, Field

import workshop as w
from workshop_kit.authoring import notebooks
from workshop_kit.exercises import EXERCISES, grade

CELLS = {
    match[1]: (path.name, cell.source.replace(match[0], ""), match[2])
    for path in NOTEBOOKS
    for cell in notebooks.read(path).cells
    if cell.cell_type == "code" and (match := re.search(r'w\.check\("(.+)", (\w+)\)', cell.source))
}


class Unbounded(BaseModel):
    country: str
    year: int
    value: float = Field(le=100)


# A plausible wrong answer to each, and words that the feedback must hold.
WRONG = {
    "1.1": ("yes", "only the new question"),
    "1.2": (lambda r: "{year}: {value}".format(**w.latest(r)), "source is missing"),
    "1.3": (lambda messages, n: messages[:1] + messages[-n:], "n=9"),
    "2.1": (4, "text of their own"),
    "2.2": (lambda a, b: a @ b / np.linalg.norm(a) * np.linalg.norm(b), "should be 1.0"),
    "2.3": (lambda query, vectors, k: np.argsort(vectors @ query)[:k], "should be [3, 1]"),
    "3.1": (0, "too far"),
    "3.2": ({"kind": "methods"}, "No chunk"),
    "3.3": (
        lambda q, ps: sum(p.metadata["source"] in q["sources"] for p in ps) / len(ps),
        "ZeroDivisionError",
    ),
    "4.1": (1, "reach your table"),
    "4.2": (lambda call: None if call["args"]["country"] in ("KEN", "RWA") else "No", "'kenya'"),
    "4.3": (Unbounded, "value of -1"),
    "5.1": (4, "plain Python"),
    "5.2": (
        lambda r: [m.tool_calls[0]["name"] for m in r["messages"] if getattr(m, "tool_calls", 0)],
        "['b', 'a', 'b']",
    ),
    "5.3": (lambda r: {"type": "reject" if r["args"]["text"].isdigit() else "approve"}, "'reject'"),
    "6.1": ("verified", "rounded to one decimal"),
    "6.2": ('<claim id="IT.NET.USER.ZS:RWA:2024">31.7</claim>', "minus its 2010"),
    "6.3": (lambda checks: not any(c.status == "flagged" for c in checks), "unmarked"),
}


def attempt(number, code):
    namespace = {"w": w, "np": np}  # what earlier cells have imported
    exec(code, namespace)
    return namespace[CELLS[number][2]]


def test_every_notebook_has_three_exercises_of_its_own():
    assert CELLS.keys() == EXERCISES.keys() == WRONG.keys()
    for lesson, path in enumerate(NOTEBOOKS, 1):
        assert [n for n, cell in CELLS.items() if cell[0] == path.name] == [
            f"{lesson}.{n}" for n in (1, 2, 3)
        ]


@pytest.mark.parametrize("number", EXERCISES)
def test_untouched_solved_and_wrong(number, drawn):
    starter, (wrong, words) = CELLS[number][1], WRONG[number]
    assert grade(number, attempt(number, starter))[0] == "untried"
    solution = drawn(w.solution, number, kind="text/plain")
    assert grade(number, attempt(number, f"{starter}\n{solution}"))[0] == "right"
    verdict, feedback = grade(number, wrong)
    assert (verdict, words in feedback) == ("wrong", True), feedback
    assert drawn(w.hint, number) != drawn(w.hint, number, 2)
