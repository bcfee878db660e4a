"""A record: one figure, with everything that its publisher printed about it."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import lru_cache

from .words.units import KINDS

NO_PLACE = "_"  # the one unnamed place of a table that has none, such as a national price index
SCALE_WORDS = {10**3: "thousand", 10**6: "million", 10**9: "billion", 10**12: "trillion"}


@lru_cache(maxsize=4096)
def kind_of(unit: str, name: str = "") -> str:
    """Percent, currency, count, rate or index, where the unit or else the name makes it plain."""
    for words in (unit, name):
        for kind, pattern in KINDS.items():
            if re.search(pattern, words, re.IGNORECASE):
                return kind
        if words:  # "(years)" is a unit of no known kind, whatever the name says
            break
    return ""


def unit_in(name: str) -> str:
    """The unit that a name gives in brackets: "current US$" in "GDP (current US$)"."""
    brackets: list[str] = re.findall(r"\(([^()]*)\)", name)
    for words in brackets:
        if kind_of(words) or words == "years":
            return words
    return ""


@dataclass(frozen=True)
class Record:
    """The official value of one series, for one place and period."""

    indicator: str
    place: str
    period: str
    value: float  # as printed: 6033 in a table headed "millions"
    multiplier: float = 1  # 1000000 in that table
    status: str = ""  # provisional, estimate, forecast, break...; empty for a normal figure
    name: str = ""
    unit: str = ""
    place_name: str = ""
    source: str = ""

    @property
    def claim_id(self) -> str:
        return f"{self.indicator}:{self.place}:{self.period}"

    @property
    def kind(self) -> str:
        return kind_of(self.unit, self.name)

    @property
    def amount(self) -> float:
        """The value with its multiplier applied."""
        return self.value * self.multiplier


class Records(dict[str, float]):
    """`{claim_id: value}`, with each whole record in `.about`."""

    def __init__(self, records: Iterable[Record] = ()) -> None:
        self.about = {record.claim_id: record for record in records}
        super().__init__({key: record.value for key, record in self.about.items()})


def record_in(observations: Mapping[str, object], claim_id: str) -> object:
    """The whole Record where the observations know it, else the bare value, else None."""
    value = observations.get(claim_id)
    record = getattr(observations, "about", {}).get(claim_id)
    if record is not None and record.value == value:
        return record
    return value
