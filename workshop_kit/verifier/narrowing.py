"""Warns where the words make a figure one of a town, a group or a plan, and its record is not."""

from collections.abc import Iterator

from .claims import Claimed
from .passage import flat, pattern, says
from .phrases import stem
from .sentences import Reading
from .words import cues


def _another_whole(reading: Reading, claimed: Claimed) -> Iterator[str]:
    """As in "35% of schools", for a share of the population."""
    record = claimed.records[0]
    described = flat(f"{record.name} {record.unit}")
    if not says(cues.OF_PEOPLE, described):
        return
    whole = pattern(cues.ANOTHER_WHOLE).search(reading.words_after)
    if whole and stem(whole[1]) not in claimed.name.allowed and whole[1] not in described:
        yield f"the text counts {whole[1]}, but the record is {claimed.title}"


def _another_length(reading: Reading, claimed: Claimed) -> Iterator[str]:
    """As in "$2,133 a month", for a year's output."""
    is_yearly = all(len(period) == 4 for period in claimed.periods)
    length = pattern(cues.A_SHORTER_TIME).match(reading.words_after)
    if length and is_yearly and claimed.name.subjects & {"gdp", "gni"}:
        yield f"the text says {length[1]}, but the record is for a whole year"


def _another_place(reading: Reading, claimed: Claimed) -> Iterator[str]:
    """As in "In Lagos", for Nigeria's record."""
    are_countries = all(len(place) == 3 and place.isupper() for place in claimed.places)
    is_in_name = stem(reading.unknown_place) in claimed.name.allowed
    if reading.unknown_place and claimed.places and are_countries and not is_in_name:
        places = " and ".join(claimed.places[:3])
        yield f"the text says {reading.unknown_place}, but the record is for {places}"


def foreseen(reading: Reading, claimed: Claimed) -> list[str]:
    """A warning if the words give a forecast or a target, and the record is marked as neither."""
    described = " ".join(f"{r.status} {r.name} {r.source}" for r in claimed.records[:2])
    if says(cues.MAY_BE_FORESEEN, flat(described)):
        return []
    for kind, words in (("forecast", cues.A_FORECAST), ("target", cues.A_TARGET)):
        if says(words, reading.gist):
            return [f"the text gives a {kind}, but the record is not marked as one"]
    return []


def narrowed(reading: Reading, claimed: Claimed) -> list[str]:
    """Warnings that the words mean something smaller than the record."""
    found = [*_another_whole(reading, claimed), *_another_length(reading, claimed)]
    return [*found, *_another_place(reading, claimed)]
