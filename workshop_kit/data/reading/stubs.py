"""The labels down a table's side: filled down, paired with their codes, and under sections."""

import re
from collections import Counter
from dataclasses import replace
from itertools import pairwise

import numpy as np

from workshop_kit.data.places import fold
from workshop_kit.data.reading.blocks import BLANK, LINE, NOTE
from workshop_kit.data.reading.fields import Array, Field, bare, is_headed, settles
from workshop_kit.data.reading.regions import country_in
from workshop_kit.data.reading.sheet import Sheet
from workshop_kit.data.reading.times import is_dated, time_in
from workshop_kit.data.reading.units import measure_in
from workshop_kit.data.reading.words import headings as words

SECTIONS = SECTION, SUBSECTION, GROUP, SECTION_PERIOD = "section", "subsection", "group", "period"
UNDER = "under"


def fill_down(fields: list[Field], sheet: Sheet, rows: Array) -> list[Field]:
    """A label that is merged down, or written only once, stands for the blank cells beneath it."""
    merged_down = {column for (row, column), first in sheet.merged.items() if first[0] < row}
    starts = np.zeros(len(rows), dtype=bool)  # where a label further left begins anew
    filled = []
    for position, field in enumerate(fields):
        written = np.array([bool(text) for text in field.texts])[field.codes]
        if not written.all() and field.column in merged_down:
            shown = [sheet.shown(row, field.column) for row in rows.tolist()]
            field = replace(Field.of(field.heading, shown), column=field.column)
        if "" in field.texts and _is_written_once(field, starts, fields[position + 1 :]):
            shows = np.array([bool(text) for text in field.texts])[field.codes]
            source = np.maximum.accumulate(np.where(shows | starts, np.arange(len(rows)), 0))
            field = replace(field, codes=field.codes[source])
        starts |= written
        filled.append(field)
    return filled


def _is_written_once(field: Field, starts: Array, further_right: list[Field]) -> bool:
    """Whether a blank means "as above": no label is repeated, and the next column starts over."""
    if not further_right or field.is_headed(words.REMARK, words.FLAG, words.UNIT, words.SCALE):
        return False
    is_written = field.codes[1:] != field.texts.index("")
    is_repeated = (is_written & (field.codes[1:] == field.codes[:-1]) & ~starts[1:]).any()
    following = further_right[0]
    if "" in following.texts and len(further_right) > 1:
        return not is_repeated
    starts_over = len(following.texts) < len(field.codes) or following.share(time_in) > 0.5
    return (
        starts_over
        or field.is_headed(words.PLACE)
        and not field.is_headed(words.CODE)
        and not following.is_headed(words.PLACE)
    ) and not is_repeated


def _stem(heading: str) -> tuple[str, int]:
    """A heading without "code" or "name", and -1 for the first, 1 for the second, else 0."""
    word = fold(bare(heading))
    for ending, order in ((words.CODE_ENDING, -1), (words.NAME_ENDING, 1)):
        if match := re.fullmatch(rf"(.+?)(?:{ending})|(?:{ending})(?:du|de|del|dela)(.+)", word):
            return match[1] or match[2], order
    return word, 0


def pair_codes(fields: list[Field], headings: list[str]) -> list[Field]:
    """Join each column of codes to the column that spells them out."""
    for field in fields:
        if ": " in field.heading and bare(field.heading).isupper():  # SDMX: "F: Female"
            names = field.mapped(lambda text: text.partition(": ")[2])
            codes = field.mapped(lambda text: text.partition(": ")[0])
            field.texts, field.codes, field.names = codes.texts, codes.codes, names
    by_stem: dict[str, Field] = {}
    for field in sorted(fields, key=lambda field: _stem(field.heading)[1]):
        stem, order = _stem(field.heading)
        code = by_stem.setdefault(stem, field)
        if stem and order > _stem(code.heading)[1] and not code.names:
            code.names = field
    # The OECD writes SEX then Sex, all along the row.
    pairs = [(a, b) for a, b in pairwise(headings) if a.isupper() and b and not b.isupper()]
    for code, names in pairwise(fields):
        if len(pairs) > 2 and (code.heading, names.heading) in pairs and settles(code, names):
            is_taken = any(field.names in (code, names) for field in fields)
            if not (code.names or names.names or is_taken):
                code.names = names
    return [field for field in fields if not any(other.names is field for other in fields)]


def _indent(sheet: Sheet, row: int, columns: range) -> int:
    column = next(iter(sheet.cells(row, columns)), columns.start)
    return sheet.indents.get((row, column), 0)


def _section_starts(
    sheet: Sheet, rows: Array, kinds: Array, columns: range
) -> dict[str, dict[int, str]]:
    lines = np.flatnonzero(kinds[rows] == LINE).tolist()
    starts: dict[str, dict[int, str]] = {name: {0: ""} for name in SECTIONS}
    uses_gaps = any(kinds[rows[position] - 1] == BLANK for position in lines if position)
    for position in lines:
        row, following = int(rows[position]), int(rows[min(position + 1, len(rows) - 1)])
        [(column, text)] = sheet.cells(row, columns).items()
        if NOTE.match(text) or is_dated(text):
            starts[SECTION_PERIOD].update({position: text} if is_dated(text) else {})
            continue
        starts[GROUP][position] = text
        is_stacked = bool(starts[SECTION].get(position - 1))
        is_set_apart = kinds[row - 1] == BLANK or position == 0
        is_set_apart = is_set_apart or column != min(sheet.cells(following, columns), default=0)
        is_worded = text.endswith(":") or measure_in(text).label != text
        is_worded = is_worded or is_headed(text, words.GROUP_OF_PEOPLE)
        is_like_the_first = lines[0] == 0 and not uses_gaps
        has_levels = any(starts[SUBSECTION].values())
        is_outermost = uses_gaps or not has_levels or kinds[following] == LINE
        indent = _indent(sheet, row, columns)
        if not is_stacked and is_outermost and (is_set_apart or is_worded or is_like_the_first):
            starts[SECTION][position], starts[SUBSECTION][position] = text, ""
        elif _indent(sheet, following, columns) > indent:  # it ends where the indentation does
            end = position + 1
            while end < len(rows) and _indent(sheet, int(rows[end]), columns) > indent:
                end += 1
            starts[SUBSECTION] |= {position: text, end: ""}
        elif is_stacked or not is_outermost:
            starts[SUBSECTION][position] = text
    last = next(iter(sheet.cells(int(rows[-1]), columns).values()), "")
    if len(lines) > 1 and is_headed(last, words.TOTAL):  # one total, under all the sections
        firsts = [
            next(iter(sheet.cells(row, columns).values()), "") for row in rows[-500:].tolist()
        ]
        if firsts.count(last) == 1 and not measure_in(max(starts[SECTION].items())[1]).multiplier:
            starts[SECTION][len(rows) - 1] = starts[SUBSECTION][len(rows) - 1] = ""
    return starts


def sections(sheet: Sheet, rows: Array, kinds: Array, columns: range) -> list[Field]:
    """The labels that stand on lines of their own, each given to the rows beneath it.

    Such a line can also be a row whose figures are all missing. So it is a SECTION only where the
    layout or its words show that. Every one is a GROUP, used only where rows would collide.
    """
    found = []
    for name, texts in _section_starts(sheet, rows, kinds, columns).items():
        if any(texts.values()):
            starts = sorted(texts)
            field = Field.of(name, [texts[start] for start in starts])
            field.codes = field.codes[np.searchsorted(starts, np.arange(len(rows)), "right") - 1]
            found.append(field)
    return found


def under_parents(field: Field, sheet: Sheet, rows: Array, section: Array) -> list[Field]:
    """Split one column in two, where "Growth rate" or "Female" belongs to the row above it."""
    if len(rows) > 5_000:
        return [field]
    labels = [field[position] for position in range(len(rows))]
    counts = Counter(zip(section.tolist(), labels, strict=True))
    parents, children = [], []
    stack: list[tuple[int, str]] = []
    for position, label in enumerate(labels):
        if position and section[position] != section[position - 1]:
            stack = []
        indent = sheet.indents.get((int(rows[position]), field.column), 0)
        is_repeated = counts[section[position], label] > 1 and not country_in(label)
        outer = [text for depth, text in stack if depth < indent]
        words_only = measure_in(label).label
        needs_one = is_headed(words_only, words.OF_THE_ROW_ABOVE) or not words_only
        needs_one = (
            needs_one or is_repeated and is_headed(label, words.GROUP_OF_PEOPLE, "ofwhich.*")
        )
        if outer and (is_repeated or needs_one or is_headed(label, words.GROUP_OF_PEOPLE)):
            parents.append(outer[-1])
            children.append(label)
        elif stack and needs_one and (is_repeated or words_only):
            parents.append(stack[-1][1])
            children.append(label)
        else:
            stack = [*((depth, text) for depth, text in stack if depth < indent), (indent, label)]
            parents.append(label)
            children.append("")
    if not any(children):
        return [field]
    return [
        replace(Field.of(field.heading, parents), column=field.column),
        Field.of(UNDER, children),
    ]
