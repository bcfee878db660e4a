"""Finds what a table is about: its place axis, if it has one, and its indicator."""

import re
from dataclasses import replace

from workshop_kit.data.reading.fields import Field, first_headed, is_headed, settles
from workshop_kit.data.reading.regions import BRACKETED, are_countries, are_places, country_in
from workshop_kit.data.reading.units import measure_in
from workshop_kit.data.reading.words import headings as words
from workshop_kit.data.reading.words import notes

DOTTED_ID = re.compile(r"[A-Za-z][\w-]*(\.[\w-]+){2,}")
SHORT_CODE = re.compile(r"[A-Z\d_-]{2,12}")
OTHER_ROLES = words.INDICATOR, words.BREAKDOWN, words.REMARK, words.UNIT, words.FLAG, words.SCALE


def _holds_codes(labels: Field) -> bool:
    return labels.share(SHORT_CODE.fullmatch) > 0.6


def _holds_ids(labels: Field) -> bool:
    return labels.share(DOTTED_ID.fullmatch) > 0.6


def _holds_countries(labels: Field) -> bool:
    return are_countries(labels.labels) or bool(labels.names and are_countries(labels.names.labels))


def place_down(free: list[Field]) -> Field | None:
    """The column of places: by its heading, or because most of its labels are places."""
    if area := first_headed("refarea", free):
        return area
    headed = [labels for labels in free if labels.is_headed(words.PLACE)]
    others = [one for one in free if one not in headed and not one.is_headed(*OTHER_ROLES)]
    for labels in filter(_holds_countries, others):
        if all(settles(labels, region) and not _holds_countries(region) for region in headed):
            return labels

    def fineness(labels: Field) -> tuple[int, bool, bool]:
        """Counties come before their country, and codes before names."""
        return len(labels.labels), not _holds_countries(labels), _holds_codes(labels)

    if headed:
        return max(headed, key=fineness)
    for labels in others:
        is_of_things = labels.is_headed(words.OTHER_CORNERS) and not labels.is_headed("name")
        if not is_of_things and are_places((labels.names or labels).labels):
            return labels
    for labels in others:
        is_of_people = labels.share(lambda text: is_headed(text, words.GROUP_OF_PEOPLE)) > 0.5
        if labels.is_headed(words.OTHER_PLACES) and not is_of_people:
            return labels
    return None


def place_by_title(lines: list[str], fields: list[Field]) -> Field | None:
    """Under a title such as "... by town", the one set of labels that nothing else explains."""
    kinds = re.findall(rf"(?i)\b(?:{notes.BY}) (\w+)\W*(?:$|[,(\d])", "\n".join(lines[-1:]))
    if not any(is_headed(kind, words.KINDS_OF_PLACE) for kind in kinds):
        return None
    unexplained = []
    for labels in fields:
        is_known = labels.is_headed(*OTHER_ROLES, words.OTHER_CORNERS, words.CODE)
        has_units = labels.share(lambda text: measure_in(text).label != text)
        has_people = labels.share(lambda text: is_headed(text, words.GROUP_OF_PEOPLE)) > 0.5
        if len(labels.labels) > 1 and labels[0] and not (is_known or has_units or has_people):
            unexplained.append(labels)
    return unexplained[0] if len(unexplained) == 1 else None


def with_subtotals_named(place: Field, free: list[Field]) -> Field:
    """Among districts, a "Total" is the figure of the province beside it."""
    totals = [text for text in place.labels if is_headed(text, "(?:sub)?total")]
    wider = [one for one in free if one.is_headed(words.PLACE) and one.column < place.column]
    if not totals or not wider or place.names:
        return place
    names = []
    for row in range(len(place.codes)):
        region = wider[-1][row]
        named = f"{region} (total)" if region in place.texts else region
        names.append(named if place[row] in totals and region else place[row])
    return replace(Field.of(place.heading, names), column=place.column)


def place_across(levels: list[Field]) -> Field | None:
    """The row of places. One code alone, such as IND, could be anything."""
    for level in levels:
        is_lone_code = len(level.labels) == 1 and len(level.labels[0]) < 4
        if level.is_headed(words.PLACE) or (are_places(level.labels) and not is_lone_code):
            return level
    return None


def indicator_down(free: list[Field]) -> Field | None:
    """The column of indicators. Their codes come before their names."""
    by_code = first_headed("indicatorcode|seriescode|indicatorid", free)
    return by_code or next(filter(_holds_ids, free), None) or first_headed(words.INDICATOR, free)


def _are_twins(first: Field, second: Field) -> bool:
    """Whether two columns say the same thing, as a code and its name do. Blanks do not count."""
    rows = range(0, len(first.codes), len(first.codes) // 8_000 + 1)
    pairs = {(first[row], second[row]) for row in rows if first[row] and second[row]}
    firsts, seconds = {one for one, _ in pairs}, {other for _, other in pairs}
    return 0 < len(pairs) * 0.9 <= min(len(firsts), len(seconds))


def _is_neighbour(code: Field, other: Field) -> bool:
    return abs(other.column - code.column) == 1 and not other.is_headed(*OTHER_ROLES)


def name_of_place(place: Field, free: list[Field]) -> Field | None:
    """The column that is another spelling: "ISO" for "Country", but not "County" for it."""
    for other in sorted(free, key=lambda other: not other.is_headed(words.PLACE)):
        is_same_country = country_in(place[0]) and country_in(place[0]) == country_in(other[0])
        is_its_code = other.is_headed(words.CODE) and other.is_headed(words.PLACE, "code")
        is_its_name = place.is_headed(words.CODE) and (
            other.is_headed(words.PLACE) or _is_neighbour(place, other)
        )
        fits = is_same_country or is_its_code or is_its_name
        if fits and (_holds_codes(place) or _holds_codes(other)) and _are_twins(place, other):
            return other
    return None


def name_of_indicator(code: Field, free: list[Field]) -> Field | None:
    """The column that spells out an indicator's code."""
    if not (code.is_headed(words.CODE) or _holds_ids(code) or _holds_codes(code)):
        return None
    for other in sorted(free, key=lambda other: not other.is_headed(words.INDICATOR)):
        fits = other.is_headed(words.INDICATOR) or (_is_neighbour(code, other) and _holds_ids(code))
        if fits and other.share(re.compile("[a-z]").search) > 0.5 and _are_twins(code, other):
            return other
    return None


def codes_in_brackets(level: Field) -> Field:
    """DataBank writes "Kenya [KEN]" and "GDP (current US$) [NY.GDP.MKTP.CD]"."""
    codes = level.mapped(lambda text: BRACKETED.sub(r"\2", text))
    if level.share(BRACKETED.fullmatch) < 1 or not (
        _holds_ids(codes) or are_countries(codes.labels)
    ):
        return level
    return replace(codes, names=level.mapped(lambda text: BRACKETED.sub(r"\1", text)))
