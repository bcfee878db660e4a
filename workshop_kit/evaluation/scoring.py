"""Scores one answer against a question's key, without asking the verifier what is right."""

import math
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import permutations
from statistics import fmean, stdev

from workshop_kit.data.checking import displays, numbers_present
from workshop_kit.data.lookup import indicator_lookup
from workshop_kit.evaluation.questions import Question
from workshop_kit.verifier import Check, strip_claims
from workshop_kit.verifier.numbers import Figure, find_figures

Z = 1.96  # for 95% intervals
YEAR = re.compile(r"\b(?:19|20)\d\d\b")
SENTENCE = re.compile(r"(?s).+?(?:[.!?](?=\s)|\n|$)")


@dataclass(frozen=True)
class Score:
    """A result with its 95% interval."""

    value: float
    low: float
    high: float
    is_share: bool
    label: str

    def __str__(self) -> str:
        form = ".0%" if self.is_share else ",.0f"
        return f"{self.label} ({self.low:{form}} to {self.high:{form}})"


def share(outcomes: Sequence[bool]) -> Score:
    """A proportion, with Wilson's interval."""
    hits, n = sum(outcomes), len(outcomes)
    centre = (hits + Z**2 / 2) / (n + Z**2)
    spread = Z * math.sqrt(hits * (n - hits) / n + Z**2 / 4) / (n + Z**2)
    return Score(hits / n, max(0, centre - spread), min(1, centre + spread), True, f"{hits} of {n}")


def average(values: Sequence[int]) -> Score:
    """A mean, with the normal interval."""
    mean = fmean(values)
    spread = Z * stdev(values) / math.sqrt(len(values)) if len(values) > 1 else 0
    return Score(mean, max(0, mean - spread), mean + spread, False, f"{mean:,.0f}")


def _true_values(question: Question, years: set[int]) -> Iterator[float]:
    """The key's figures, the asked series in these years, and the changes and gaps between them."""
    points = {
        (e["indicator"], e["country"], e["year"]): e["value"] for e in question["expected_numbers"]
    }
    for indicator, place in question["about"]:
        for found in indicator_lookup(indicator, place).get("observations", ()):
            if found["year"] in years:
                points.setdefault((indicator, place, found["year"]), found["value"])
    yield from points.values()
    for (a, x), (b, y) in permutations(points.items(), 2):
        if a[0] == b[0] and (a[1] == b[1] or a[2] == b[2]):
            yield from (x - y, *([(x - y) / y * 100, (y - x) / y * 100] if y else []))


def wrong_figures(question: Question, text: str) -> list[Figure]:
    """The figures shown that are neither in the key nor a true figure of the series asked about."""
    key = " ".join([question["question"], *question["expected_text"]])
    given, wrong = {figure.mantissa for figure in find_figures(key)}, []
    plain = strip_claims(text)
    sentences = [(match.end(), match[0]) for match in SENTENCE.finditer(plain)]
    for figure in find_figures(plain):
        sentence = next(words for end, words in sentences if figure.digits[0] < end)
        years = {int(year) for year in YEAR.findall(f"{sentence} {question['question']}")}
        # "shrank by 2.8%" is a fair way to write -2.8
        falling = re.search(r"shr[ai]nk|contract|fell|declin|decreas|drop", sentence)
        true = [v for x in _true_values(question, years) for v in ({x, abs(x)} if falling else {x})]
        if figure.mantissa not in given and not any(displays(figure, value) for value in true):
            wrong.append(figure)
    return wrong


def score_answer(question: Question, text: str, checks: Sequence[Check] = ()) -> dict[str, int]:
    """Whether an answer is right, its wrong numbers, and how many of them are marked verified."""
    wrong, words = wrong_figures(question, text), question["expected_text"]
    found, total = numbers_present(text, question["expected_numbers"])
    has_words = not words or any(
        re.search(rf"(?<!\w){re.escape(word)}", strip_claims(text), re.IGNORECASE) for word in words
    )
    verified = [check for check in checks if check.status == "verified"]
    return {
        "right": found == total and has_words and not wrong,
        "wrong_numbers": len(wrong),
        "wrong_verified": sum(any(c.start <= f.digits[0] < c.end for c in verified) for f in wrong),
    }
