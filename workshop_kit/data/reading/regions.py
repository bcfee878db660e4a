"""Decides which of a file's places are countries, and which keep their own names."""

import re
from collections import Counter

import pycountry

from workshop_kit.data.places import find_country, fold


def _is_code(text: str) -> bool:
    return bool(re.fullmatch(r"[A-Z]{2,3}|[A-Z\d_-]*[\d_][A-Z\d_-]*", text))


def _provinces(names: list[str]) -> set[str]:
    """The folded names of the provinces of the country that most of these names belong to."""
    wanted = set(map(fold, names))
    known = [(fold(area.name), area.country_code) for area in pycountry.subdivisions]
    votes = Counter(country for name, country in known if name in wanted)
    country, count = next(iter(votes.most_common(1)), ("", 0))
    return {name for name, home in known if home == country} if 2 * count >= len(wanted) else set()


def identify(spellings: list[tuple[str, ...]], keep_codes: bool) -> list[str]:
    """For each place (its code, its name or both): a country's code, or else its own name.

    Some provinces share a country's code or name (GA, Georgia), so the file decides as a whole.
    """
    texts = {text for place in spellings for text in place if text}
    codes = {text for text in texts if _is_code(text) or len(text) <= 2}
    letters = [code for code in codes if code.isalpha()]
    needed = 0.5 if all(len(code) == 3 for code in letters) else 0.75
    trust_codes = sum(bool(find_country(code)) for code in letters) >= needed * len(letters)
    uncoded = [place for place in spellings if not (trust_codes and find_country(place[0]))]
    unknown = [
        name
        for name in {t for place in uncoded for t in place if t} - codes
        if not find_country(name)
    ]
    local = _provinces(unknown) if 2 * len(unknown) >= len(texts - codes) > 0 else set()

    def one(place: tuple[str, ...]) -> str:
        place_codes, names = (
            [t for t in place if t in codes],
            [t for t in place if t and t not in codes],
        )
        if not any(fold(name) in local for name in names):
            for text in (place_codes if trust_codes else []) + names:
                if country := find_country(text):
                    return country
        return next(iter(place_codes + names if keep_codes else names + place_codes), "")

    return [one(place) for place in spellings]
