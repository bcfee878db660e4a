"""Computes a derived id, such as difference(A,B), from base records. Ids are never run as code."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from decimal import Decimal, localcontext

from .numbers import ARITHMETIC, to_decimal

MAX_DEPTH = 8
MAX_ID_LENGTH = 10_000

# name: (formula for a reader, arithmetic). `sum` and `mean` take any number of inputs.
PAIRS: dict[str, tuple[str, Callable[[Decimal, Decimal], Decimal]]] = {
    "difference": ("{0} - {1}", lambda a, b: a - b),
    "ratio": ("{0} / {1}", lambda a, b: a / b),
    "percent_change": ("({0} - {1}) / {1} × 100", lambda a, b: (a - b) * 100 / b),
    "share_of": ("{0}% of {1}", lambda a, b: a * b / 100),
}
OPERATIONS = (*PAIRS, "sum", "mean")


class Unproven(ValueError):
    """Why a claim cannot be verified."""


@dataclass(frozen=True)
class Computed:
    """A value, the formula that gave it (empty for a plain record) and the records it used."""

    value: Decimal
    formula: str
    inputs: dict[str, object]


def _arguments(inside: str) -> list[str]:
    """Split at the commas that are not inside brackets."""
    parts, depth, start = [], 0, 0
    for mark in re.finditer(r"[(),]", inside):
        depth += {"(": 1, ")": -1, ",": 0}[mark[0]]
        if depth < 0:
            break
        if mark[0] == "," and depth == 0:
            parts.append(inside[start : mark.start()].strip())
            start = mark.end()
    if depth:
        raise Unproven("the brackets in the id do not match")
    return [*parts, inside[start:].strip()]


def _apply(operation: str, parts: list[Computed]) -> tuple[Decimal, str]:
    values = [part.value for part in parts]
    shown = [f"({p.formula})" if p.formula else f"{p.value:f}" for p in parts]
    shown = [f"({text})" if text.startswith("-") else text for text in shown]
    if operation in PAIRS:
        if len(parts) != 2:
            raise Unproven(f"{operation} takes two inputs, not {len(parts)}")
        if operation in ("ratio", "percent_change") and not values[1]:
            raise Unproven("division by zero")
        formula, arithmetic = PAIRS[operation]
        return arithmetic(*values), formula.format(*shown)
    total, formula = sum(values, Decimal(0)), " + ".join(shown)
    if operation == "sum":
        return total, formula
    return total / len(values), f"({formula}) / {len(values)}"


def compute(claim_id: str, record_of: Callable[[str], object], depth: int = 0) -> Computed:
    """The value of a base or derived id. `record_of` gives a base id's record, or None."""
    if len(claim_id) > MAX_ID_LENGTH:
        raise Unproven(f"the id is longer than {MAX_ID_LENGTH:,} characters")
    operation, bracket, rest = claim_id.partition("(")
    if not bracket:
        record = record_of(claim_id)
        if record is None:
            raise Unproven(f"no record has the id {claim_id[:80]!r}")
        if (value := to_decimal(record)) is None:
            raise Unproven(f"the record of {claim_id[:80]!r} is not a number")
        return Computed(value, "", {claim_id: record})
    if operation not in OPERATIONS:
        raise Unproven(f"{operation[:40]!r} is not one of {', '.join(OPERATIONS)}")
    if not rest.endswith(")"):
        raise Unproven("the brackets in the id do not match")
    if depth == MAX_DEPTH:
        raise Unproven(f"calculations nest more than {MAX_DEPTH} deep")
    parts = [compute(part, record_of, depth + 1) for part in _arguments(rest[:-1])]
    try:
        with localcontext(ARITHMETIC):
            value, formula = _apply(operation, parts)
    except ArithmeticError:
        raise Unproven("the result is too large to compute") from None
    return Computed(value, formula, {k: v for part in parts for k, v in part.inputs.items()})
