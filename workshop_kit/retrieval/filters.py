"""Lets a search filter compare dates.

Front matter is text, and Chroma compares only numbers. So a condition such as
`{"date": {"$gte": "2024-01-01"}}` becomes the list of the stored dates that meet it.
"""

import operator
import re
from collections.abc import Callable
from typing import Any

from workshop_kit.errors import DataError, shorten

Filter = dict[str, Any]  # Chroma's filters nest, to any depth
COMPARISONS = {"$gt": operator.gt, "$gte": operator.ge, "$lt": operator.lt, "$lte": operator.le}
DATE = re.compile(r"\d{4}(-\d\d){0,2}")
NUMBER = re.compile(r"-?\d+(\.\d+)?")
NO_VALUE = "\0"  # Chroma refuses an empty list, and no document has this value


def _meets(value: str, comparison: str, bound: str) -> bool:
    compare = COMPARISONS[comparison]
    if DATE.fullmatch(value) and DATE.fullmatch(bound):
        shared = min(len(value), len(bound))  # so that 2024-03-01 counts as "2024 or earlier"
        return bool(compare(value[:shared], bound[:shared]))
    if NUMBER.fullmatch(value) and NUMBER.fullmatch(bound):
        return bool(compare(float(value), float(bound)))
    raise DataError(
        f"The filter cannot compare {shorten(value)!r} with {shorten(bound)!r}. "
        "Write each as a number, or as a date like 2024, 2024-03 or 2024-03-31."
    )


def _condition(field: str, wanted: object, values_of: Callable[[str], set[object]]) -> Filter:
    if not isinstance(wanted, dict) or not wanted or not wanted.keys() <= COMPARISONS.keys():
        return {field: wanted}
    values = values_of(field)
    texts = sorted(value for value in values if isinstance(value, str))
    if values and not texts:  # real numbers, such as a page's
        return {field: wanted}
    for comparison, bound in wanted.items():
        texts = [text for text in texts if _meets(text, comparison, str(bound))]
    return {field: {"$in": texts or [NO_VALUE]}}


def for_chroma(where: Filter, values_of: Callable[[str], set[object]]) -> Filter:
    """The same filter, in a form that Chroma takes. `values_of` gives a field's stored values."""
    conditions = []
    for field, wanted in where.items():
        if field in ("$and", "$or"):
            conditions.append({field: [for_chroma(part, values_of) for part in wanted]})
        else:
            conditions.append(_condition(field, wanted, values_of))
    if len(conditions) == 1:
        return conditions[0]
    return {"$and": conditions}
