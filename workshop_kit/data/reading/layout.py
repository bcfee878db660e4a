"""Gives each field its role: from its heading, and then from its labels."""

import re
from dataclasses import dataclass, field, replace

from workshop_kit.data.reading import stubs
from workshop_kit.data.reading.cells import number_in
from workshop_kit.data.reading.columns import Parts, column_named
from workshop_kit.data.reading.fields import Field, first_headed, groups, is_headed, settles
from workshop_kit.data.reading.flags import is_flag, is_status, status_named
from workshop_kit.data.reading.options import Hints
from workshop_kit.data.reading.regions import BRACKETED, are_countries, are_places, country_in
from workshop_kit.data.reading.sheet import Sheet
from workshop_kit.data.reading.timeline import Timeline, find_time
from workshop_kit.data.reading.titles import Caption
from workshop_kit.data.reading.units import measure_in, multiplier_in
from workshop_kit.data.reading.words import headings as words

DOTTED_ID = re.compile(r"[A-Za-z][\w-]*(\.[\w-]+){2,}")
SHORT_CODE = re.compile(r"[A-Z\d_-]{2,12}")
NOT_A_PLACE = words.INDICATOR, words.BREAKDOWN, words.REMARK, words.UNIT, words.FLAG, words.SCALE


@dataclass
class Layout:
    """A table's fields by role."""

    time: Timeline
    is_sdmx: bool
    place: Field | None = None
    indicator: Field | None = None
    labels: list[Field] = field(default_factory=list)  # in every name; outermost first
    units: list[Field] = field(default_factory=list)  # these also split a series when they vary
    spare: list[Field] = field(default_factory=list)  # split one only if rows would collide
    scale: Field | None = None
    statuses: list[Field] = field(default_factory=list)
    estimates_after: Field | None = None
    action: Field | None = None
    corners: list[str] = field(default_factory=list)  # headings that may hold a unit


def _holds_codes(labels: Field) -> bool:
    return labels.share(SHORT_CODE.fullmatch) > 0.6


def _are_twins(first: Field, second: Field) -> bool:
    """Whether two columns say the same thing, as a code and its name do. Blanks do not count."""
    step = len(first.codes) // 8_000 + 1
    pairs = {(first[row], second[row]) for row in range(0, len(first.codes), step)}
    pairs = {pair for pair in pairs if all(pair)}
    return 0 < len(pairs) * 0.9 <= min(len({a for a, _ in pairs}), len({b for _, b in pairs}))


def _place_down(free: list[Field]) -> Field | None:
    if area := first_headed("refarea", free):
        return area
    headed = [labels for labels in free if labels.is_headed(words.PLACE)]
    others = [one for one in free if one not in headed and not one.is_headed(*NOT_A_PLACE)]
    for labels in others:
        if are_countries((labels.names or labels).labels) or are_countries(labels.labels):
            if not any(are_countries(one.labels) or not settles(labels, one) for one in headed):
                return labels
    if headed:  # the finest one: counties before their country. Then codes before names.
        return max(headed, key=lambda labels: (len(labels.labels), _holds_codes(labels)))
    plain = [
        one for one in others if not one.is_headed(words.OTHER_CORNERS) or one.is_headed("name")
    ]
    return next((labels for labels in plain if are_places((labels.names or labels).labels)), None)


def _place_across(parts: Parts) -> Field | None:
    for level in parts.across:
        if level.is_headed(words.PLACE):
            return level
        is_lone_code = len(level.labels) == 1 and len(level.labels[0]) < 4
        if level.labels and not is_lone_code and are_places(level.labels):
            return level
    return None


def _with_twin(code: Field, free: list[Field], role: str) -> None:
    """Find the other name for a place or indicator: a column headed alike, or its neighbour."""
    for other in sorted(free, key=lambda other: not other.is_headed(role)):
        is_neighbour = abs(other.column - code.column) == 1 and not other.is_headed(*NOT_A_PLACE)
        if role == words.PLACE:  # "Country Name" for "Country Code", not "Country" for "County"
            fits = (
                other.is_headed(role, "code")
                or is_neighbour
                and are_places(other.labels + code.labels)
                and not other.is_headed(words.OTHER_CORNERS)
                and (country_in(other[0]) == country_in(code[0]) or code.is_headed(words.CODE))
            )
            fits = fits and (_holds_codes(code) or _holds_codes(other))
        else:
            fits = other.is_headed(role) and not _holds_codes(other) and code.is_headed(words.CODE)
            fits = (
                fits
                or (is_neighbour or other.is_headed(role))
                and code.share(DOTTED_ID.fullmatch) > 0.6
            )
        if fits and not code.names and _are_twins(code, other):
            code.names = other
            free.remove(other)


def _codes_in_brackets(level: Field) -> Field:
    """DataBank writes "Kenya [KEN]" and "GDP (current US$) [NY.GDP.MKTP.CD]"."""
    if (
        level.share(BRACKETED.fullmatch) < 1
        or level.share(lambda t: measure_in(t).label == t) < 0.5
        and level.share(lambda t: DOTTED_ID.search(t)) < 1
    ):
        return level
    codes = level.mapped(lambda text: BRACKETED.sub(r"\2", text))
    return replace(codes, names=level.mapped(lambda text: BRACKETED.sub(r"\1", text)))


def _is_of_statuses(labels: Field) -> bool:
    if labels.is_headed(words.FLAG):
        return (
            labels.share(
                lambda text: is_flag(text) or status_named(text) is not None or text.isupper()
            )
            >= 0.5
        )
    if labels.is_headed("status|statut"):
        return labels.share(lambda text: is_flag(text) or is_status(text)) >= 0.5
    return labels.share(is_status) == 1 and (labels.is_across or labels.is_headed(words.STATUS))


def _take_conventions(layout: Layout, free: list[Field]) -> None:
    """Take out the fields that say how to read a figure, and not which figure it is."""
    for labels in list(free):
        is_power = is_headed(labels.heading, words.POWER_OF_TEN)
        scales = [multiplier_in(text, is_power) for text in labels.texts[:20]]
        if labels.is_headed(words.SCALE) and all(scales) and not labels.is_across:
            layout.scale = labels
        elif labels.is_headed(words.UNIT, words.SCALE) and (
            labels.is_across or labels.is_headed(words.UNIT)
        ):
            layout.units.append(labels)
        elif labels.is_headed(words.ESTIMATES_AFTER):
            layout.estimates_after = labels
        elif labels.is_headed(words.ACTION) and layout.is_sdmx:
            layout.action = labels
        elif _is_of_statuses(labels):
            layout.statuses.append(labels)
            layout.spare.append(labels)
        elif labels.is_headed(words.SOURCE):
            layout.spare.append(labels)
        elif not labels.is_headed(words.REMARK):
            continue
        free.remove(labels)


def _is_spare(labels: Field, layout: Layout, parts: Parts) -> bool:
    """Whether a column only says more of its place or its row, as a region or a code does."""
    if labels.is_headed(words.BREAKDOWN):
        return False
    shown = labels.names or labels
    is_code = (
        labels.is_headed(words.CODE) and not labels.names and "dim" not in labels.heading.lower()
    )
    if is_code or shown.share(number_in) > 0.5:
        return True
    if layout.place and settles(layout.place, labels):
        if labels.is_headed(words.OF_A_PLACE):
            return True
        is_known = labels.is_headed(words.OTHER_CORNERS, words.INDICATOR)
        if len(labels.texts) > 1 and not is_known and not layout.is_sdmx:
            is_people = labels.share(lambda text: is_headed(text, words.GROUP_OF_PEOPLE)) > 0.5
            return not is_people and labels.heading != stubs.UNDER
    if labels.column < parts.figures[0]:
        return False
    key = [
        one for one in (layout.place, layout.indicator, *layout.labels) if one and not one.is_across
    ]
    varies_over_time = (
        groups([*key, labels], len(parts.rows)).max() > groups(key, len(parts.rows)).max()
    )
    return layout.is_sdmx or bool(varies_over_time)


def _from_headings(layout: Layout, parts: Parts, hints: Hints) -> None:
    """What is left of the rows of headings names the indicator, and then its breakdowns."""
    levels = [level for level in parts.across if level.labels]
    paths = []
    for position in range(len(parts.figures)):
        paths.append([*dict.fromkeys(level[position] for level in levels if level[position])])
    if len(levels) > 1 and not any(level.heading for level in levels):  # close up the blanks
        depth = max(map(len, paths))
        rows = [[(path + [""] * depth)[n] for path in paths] for n in range(depth)]
        levels = [Field.of("", texts, is_across=True) for texts in rows]
    for number, level in enumerate(levels):
        level = _codes_in_brackets(level)
        only = level.labels[0] if len(level.texts) == 1 else ""
        says_only_value = is_headed(measure_in(only).label, words.VALUE)
        if says_only_value or only and not number and hints.indicator:
            layout.corners.append(only)
            continue
        is_people = level.share(lambda text: is_headed(text, words.GROUP_OF_PEOPLE)) == 1
        is_breakdown = (
            is_people and layout.time.period.is_across or level.is_headed(words.BREAKDOWN)
        )
        if layout.indicator or is_breakdown or "" in level.texts:
            taken = sum(one.heading.startswith("column") for one in layout.labels)
            level.heading = level.heading or f"column {taken + 1}".removesuffix(" 1")
            layout.labels.append(level)
        else:
            layout.indicator = level


def _from_sections(layout: Layout, parts: Parts) -> list[Field]:
    """Above rows of places, a line of its own is often a region, or a place with no figures."""
    found = []
    for section in parts.sections:
        is_of_places = (
            layout.place
            and layout.place.column >= 0
            and (
                are_places(section.labels)
                or section.share(country_in) > 0
                or settles(layout.place, section)
                and not any(
                    measure_in(text).label != text or is_headed(text, words.GROUP_OF_PEOPLE)
                    for text in section.labels
                )
                and (len(section.texts) > 1 or len(layout.place.texts) == 1)
            )
        )
        if section.heading == stubs.GROUP or is_of_places:
            layout.spare.append(section)
        else:
            found.append(section)
    return found


def detect(parts: Parts, caption: Caption, sheet: Sheet, hints: Hints) -> Layout:
    """The role of each field."""
    headings = parts.headings.values()
    is_sdmx = all(
        any(is_headed(text, role) for text in headings) for role in ("timeperiod", "obsvalue")
    )
    layout = Layout(find_time(parts, caption, sheet, hints), is_sdmx)
    free = [labels for labels in parts.down if labels.labels]

    def take(labels: Field | None) -> Field | None:
        for fields in (free, parts.across, parts.sections):
            if labels in fields:
                fields.remove(labels)
        return labels

    def named(option: str | None) -> Field | None:
        column = column_named(option, parts.headings)
        return (
            next(
                (one for one in free if column in (one.column, one.names and one.names.column)),
                None,
            )
            if column is not None
            else None
        )

    layout.place, layout.indicator = (
        take(named(hints.country_column)),
        take(named(hints.indicator_column)),
    )
    _take_conventions(layout, free)
    _take_conventions(layout, parts.across)
    wordy = [labels for labels in free if not labels.is_headed(words.CODE) or labels.names]
    if len(wordy) == 1 and layout.time.period.is_across and not wordy[0].names:
        section = groups(
            [one for one in parts.sections if one.heading != stubs.GROUP], len(parts.rows)
        )
        position = free.index(wordy[0])
        free[position : position + 1] = stubs.under_parents(wordy[0], sheet, parts.rows, section)
    layout.corners = [labels.heading for labels in (*free, parts.time_labels) if labels]

    if not (layout.place or hints.place):
        in_sections = (one for one in parts.sections if are_places(one.labels) and one[-1])
        layout.place = take(_place_down(free) or _place_across(parts) or next(in_sections, None))
    if not (layout.indicator or hints.indicator):
        dotted = (labels for labels in free if labels.share(DOTTED_ID.fullmatch) > 0.6)
        by_code = first_headed("indicatorcode|seriescode|indicatorid", free) or next(dotted, None)
        layout.indicator = take(by_code or first_headed(words.INDICATOR, free))
    for code, role in ((layout.indicator, words.INDICATOR), (layout.place, words.PLACE)):
        if code and code.column >= 0 and not is_sdmx:
            _with_twin(code, free, role)
    if layout.place and layout.place.is_across:
        layout.place = _codes_in_brackets(layout.place)

    layout.labels = _from_sections(layout, parts)
    for labels in free:
        if _is_spare(labels, layout, parts):
            layout.spare.insert(0, labels)
        else:
            layout.labels.append(labels if is_sdmx else labels.names or labels)
    _from_headings(layout, parts, hints)
    return layout
