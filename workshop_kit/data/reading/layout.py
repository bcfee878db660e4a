"""Gives each field its role: from its heading, and then from its labels."""

import re
from dataclasses import dataclass, field

from workshop_kit.data.reading import subjects
from workshop_kit.data.reading.columns import Parts, column_named
from workshop_kit.data.reading.fields import Field, groups, is_headed, settles
from workshop_kit.data.reading.flags import is_flag, is_status
from workshop_kit.data.reading.options import Hints
from workshop_kit.data.reading.regions import are_places, country_in
from workshop_kit.data.reading.sections import GROUP, UNDER, under_parents
from workshop_kit.data.reading.sheet import Sheet
from workshop_kit.data.reading.timeline import Timeline, find_time
from workshop_kit.data.reading.titles import Caption
from workshop_kit.data.reading.units import is_unit_code, measure_in, multiplier_in
from workshop_kit.data.reading.words import headings as words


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


def _is_of_people(label: str) -> bool:
    return is_headed(label, words.GROUP_OF_PEOPLE)


def _is_of_statuses(labels: Field) -> bool:
    """A column headed "Status" may also tell the employed from the unemployed."""
    if labels.is_headed(words.FLAG):
        return True
    if labels.is_headed(words.FLAG_OR_LABEL):
        return labels.share(lambda text: is_flag(text) or is_status(text)) >= 0.5
    if labels.is_across:
        return labels.share(is_status) > 0.5
    return labels.share(is_status) == 1 and labels.is_headed(words.STATUS)


def _is_of_scales(labels: Field) -> bool:
    is_power = is_headed(labels.heading, words.POWER_OF_TEN)
    are_scales = all(multiplier_in(text, is_power) for text in labels.texts[:20])
    return labels.is_headed(words.SCALE) and are_scales and not labels.is_across


def _is_of_units(labels: Field) -> bool:
    if labels.is_headed(words.SCALE):
        return labels.is_across or labels.share(lambda text: measure_in(text).label) == 0
    if labels.is_headed("measure") and not labels.names:
        return labels.share(is_unit_code) > 0.5
    return labels.is_headed(words.UNIT) or (labels.is_across and labels.is_headed("currency"))


def _take_conventions(layout: Layout, free: list[Field]) -> None:
    """Take out the fields that say how to read a figure, and not which figure it is."""
    for labels in list(free):
        if _is_of_scales(labels):
            layout.scale = labels
        elif _is_of_units(labels):
            layout.units.append(labels)
        elif labels.is_headed(words.ESTIMATES_AFTER):
            layout.estimates_after = labels
        elif labels.is_headed(words.ACTION) and layout.is_sdmx:
            layout.action = labels
        elif _is_of_statuses(labels):
            layout.statuses.append(labels)
            layout.spare.append(labels)
        elif labels.is_headed(words.SOURCE) and len(free) > 1:
            layout.spare.append(labels)
        elif not labels.is_headed(words.REMARK) or labels.is_headed(words.SOURCE, words.INDICATOR):
            continue
        free.remove(labels)


def _is_spare(labels: Field, layout: Layout, parts: Parts) -> bool:
    """Whether a column only says more of its place or its row, as a region or a code does."""
    if labels.is_headed(words.BREAKDOWN) or labels.heading == UNDER:
        return False
    is_code = labels.is_headed(words.CODE) and not labels.names
    is_numbered = (labels.names or labels).share(re.compile(r"[\d.]+").fullmatch) > 0.5
    if labels.is_headed(words.SOURCE) and layout.place or is_numbered:
        return True
    if is_code and not labels.is_headed(r"\w*dim\w*"):
        return True
    if layout.place and settles(layout.place, labels):
        is_of_things = labels.is_headed(words.OTHER_CORNERS, words.INDICATOR)
        is_breakdown = is_of_things or layout.is_sdmx or labels.share(_is_of_people) > 0.5
        if labels.is_headed(words.OF_A_PLACE) or (len(labels.texts) > 1 and not is_breakdown):
            return True
    if labels.column < parts.figures[0]:
        return False
    # After the figures, what changes from year to year is a comment.
    key = [one for one in (layout.place, layout.indicator, *layout.labels) if one]
    key = [one for one in key if not one.is_across]
    size = len(parts.rows)
    return layout.is_sdmx or bool(groups([*key, labels], size).max() > groups(key, size).max())


def _closed_up(levels: list[Field]) -> list[Field]:
    """Rows of headings with each column's blanks and repeats taken out."""
    if len(levels) < 2 or any(level.heading for level in levels):
        return levels
    paths = []
    for column in range(len(levels[0].codes)):
        path = [*dict.fromkeys(level[column] for level in levels if level[column])]
        paths.append(path + [""] * (len(levels) - len(path)))
    closed = [Field.of("", texts, is_across=True) for texts in zip(*paths, strict=True)]
    return [level for level in closed if level.labels]


def _from_headings(layout: Layout, parts: Parts, hints: Hints) -> None:
    """What is left of the rows of headings names the indicator, and then its breakdowns."""
    names = iter(["column", *(f"column {number}" for number in range(2, len(parts.across) + 2))])
    for depth, level in enumerate(_closed_up([level for level in parts.across if level.labels])):
        level = subjects.codes_in_brackets(level)
        only = level.texts[0] if len(level.texts) == 1 else ""
        is_renamed = only and hints.indicator and depth == 0
        is_a_scale = layout.time.period.is_across and measure_in(only).multiplier
        is_a_scale = is_a_scale and not measure_in(only).label  # "Thousand", under every period
        if is_renamed or is_a_scale or is_headed(measure_in(only).label, words.VALUE):
            layout.corners.append(only)
            continue
        is_of_people = level.share(_is_of_people) == 1 and layout.time.period.is_across
        if (
            layout.indicator
            or is_of_people
            or level.is_headed(words.BREAKDOWN)
            or "" in level.texts
        ):
            level.heading = level.heading or next(names)
            layout.labels.append(level)
        else:
            layout.indicator = level


def _groups_places(section: Field, place: Field | None) -> bool:
    """Among rows of places, a line of its own is often a region, or a place with no figures."""
    if not place or place.column < 0:
        return False
    if are_places(section.labels) or section.share(country_in):
        return True
    if section.share(lambda text: measure_in(text).label != text or _is_of_people(text)):
        return False
    return len(section.texts) > 1 and settles(place, section)


def _split_hierarchy(free: list[Field], parts: Parts, sheet: Sheet) -> None:
    wordy = [labels for labels in free if labels.names or not labels.is_headed(words.CODE)]
    if len(wordy) == 1 and not wordy[0].names:
        sections = [one for one in parts.sections if one.heading != GROUP]
        split = under_parents(wordy[0], sheet, parts.rows, groups(sections, len(parts.rows)))
        position = free.index(wordy[0])
        free[position : position + 1] = split


def _take(labels: Field | None, *lists: list[Field]) -> Field | None:
    for fields in lists:
        if labels and labels in fields:
            fields.remove(labels)
    return labels


def _take_named(option: str | None, free: list[Field], parts: Parts) -> Field | None:
    column = column_named(option, parts.headings)
    for labels in free:
        if column in [one.column for one in (labels, labels.names) if one]:
            return _take(labels, free)
    return None


def _take_subjects(
    layout: Layout, free: list[Field], parts: Parts, caption: Caption, hints: Hints
) -> None:
    if not (layout.place or hints.place):
        sections = [one for one in parts.sections if are_places(one.labels) and one[0]]
        place = subjects.place_down(free) or subjects.place_across(parts.across)
        place = place or next(iter(sections), None)
        others = [*free, *(one for one in parts.sections if one.heading != GROUP), *parts.across]
        place = place or subjects.place_by_title(caption.lines, others)
        layout.place = _take(place, free, parts.across, parts.sections)
    if not (layout.indicator or hints.indicator):
        layout.indicator = _take(subjects.indicator_down(free), free)
    if layout.indicator and not (layout.indicator.names or layout.is_sdmx):
        layout.indicator.names = _take(subjects.name_of_indicator(layout.indicator, free), free)
    if layout.place and layout.place.is_across:
        layout.place = subjects.codes_in_brackets(layout.place)
    elif layout.place and not (layout.place.names or layout.is_sdmx):
        layout.place.names = _take(subjects.name_of_place(layout.place, free), free)
        layout.place = subjects.with_subtotals_named(layout.place, free)


def detect(parts: Parts, caption: Caption, sheet: Sheet, hints: Hints) -> Layout:
    """The role of each field."""
    marks = [text for text in parts.headings.values() if is_headed(text, "timeperiod|obsvalue")]
    is_sdmx = any(is_headed(text, "obsvalue") for text in marks) and len(marks) > 1
    layout = Layout(find_time(parts, caption, sheet, hints), is_sdmx)
    free = [labels for labels in parts.down if labels.labels]
    layout.place = _take_named(hints.country_column, free, parts)
    layout.indicator = _take_named(hints.indicator_column, free, parts)
    _take_conventions(layout, free)
    _take_conventions(layout, parts.across)
    if parts.time_labels is None and (not layout.time.part or layout.time.part.is_across):
        _split_hierarchy(free, parts, sheet)
    corners = [labels.heading for labels in (*free, parts.time_labels) if labels]
    layout.corners = [corner for corner in corners if not is_headed(corner, words.CODE)]
    _take_subjects(layout, free, parts, caption, hints)

    for section in parts.sections:
        if section.heading == GROUP or _groups_places(section, layout.place):
            layout.spare.append(section)
        else:
            layout.labels.append(section)
    for labels in free:
        if _is_spare(labels, layout, parts):
            layout.spare.insert(0, labels)
        else:
            layout.labels.append(labels if is_sdmx else labels.names or labels)
    _from_headings(layout, parts, hints)
    return layout
