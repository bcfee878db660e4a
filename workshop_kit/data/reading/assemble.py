"""From a table's fields and figures to a Table, keeping apart what is distinct."""

from collections import Counter
from dataclasses import dataclass, replace

import numpy as np
import pandas as pd

from workshop_kit.data.reading.cells import without_footnote
from workshop_kit.data.reading.columns import Parts
from workshop_kit.data.reading.fields import Array, Field, firsts, groups, is_headed
from workshop_kit.data.reading.flags import MISSING, Legend, joined
from workshop_kit.data.reading.layout import Layout
from workshop_kit.data.reading.naming import Namer
from workshop_kit.data.reading.regions import identify
from workshop_kit.data.reading.sections import GROUP
from workshop_kit.data.reading.sheet import MAX_CELLS, NoTable, Sheet
from workshop_kit.data.reading.times import time_in
from workshop_kit.data.reading.units import multiplier_in
from workshop_kit.data.reading.values import Values
from workshop_kit.data.reading.words import headings as words
from workshop_kit.data.table import Series, Table, id_part
from workshop_kit.errors import DataError, shorten
from workshop_kit.verifier.periods import in_time_order, months_of
from workshop_kit.verifier.records import NO_PLACE


def places_of(layout: Layout, width: int, only_place: str) -> tuple[Field, dict[str, str]]:
    """Each figure's place, and the spellings under which the file knows each place."""
    if not layout.place:
        place = identify([(only_place,)], False)[0] if only_place else NO_PLACE
        return Field.of("", [place] * width, is_across=True), {}
    fields = [one for one in (layout.place, layout.place.names) if one]
    numbers = groups(fields, len(layout.place.codes))
    spellings = []
    for first in firsts(numbers).tolist():
        spellings.append(tuple(without_footnote(one[first])[0] for one in fields))
    places = identify(spellings, keep_codes=layout.is_sdmx)
    aliases = {}
    for place, texts in zip(places, spellings, strict=True):
        aliases.update(dict.fromkeys(filter(None, texts), place))
    return Field("", places, numbers, layout.place.is_across).mapped(str), aliases


@dataclass
class Axis:
    """The rows that hold a figure, or the columns of figures."""

    is_across: bool
    used: Array
    size: int

    def groups(self, fields: list[Field | None]) -> Array:
        own = [one for one in fields if one and one.is_across == self.is_across]
        return groups([replace(one, codes=one.codes[self.used]) for one in own], len(self.used))

    def count(self, fields: list[Field | None]) -> int:
        return int(self.groups(fields).max()) + 1


def choose_keys(layout: Layout, place: Field, axes: list[Axis]) -> list[Field]:
    """The fields that tell apart figures which would otherwise be one series."""
    keys: list[Field] = []
    varied = sorted(layout.labels + layout.units, key=lambda one: (one.is_across, one.column))
    for axis in axes:
        for labels in varied:
            if labels.is_across == axis.is_across and len(labels.texts) > 1:
                if axis.count([layout.indicator, *keys, labels]) > axis.count(
                    [layout.indicator, *keys]
                ):
                    keys.append(labels)
        for labels in [*layout.spare, *layout.time.marks]:
            if labels.is_across != axis.is_across or len(labels.texts) < 2:
                continue
            line = [layout.indicator, place, *keys]
            cell = [*line, layout.time.period, layout.time.part]
            counts_rows = (
                labels.is_headed(words.CODE)
                and len(labels.texts) == len(axis.used)
                and labels.share(str.isdigit) == 1
            )
            if not counts_rows and axis.count([*cell, labels]) > axis.count(cell):
                if (
                    labels.is_headed(words.SOURCE)
                    or labels in layout.statuses + layout.time.marks
                    or labels.heading == GROUP
                ):
                    labels = _only_where_needed(labels, axis, axis.groups(line), axis.groups(cell))
                    labels.heading = labels.heading or "status"
                    layout.spare.append(labels)
                keys.append(labels)
    return keys


def _only_where_needed(labels: Field, axis: Axis, lines: Array, cells: Array) -> Field:
    """Two sources for one country's year split that country's series, and no other's."""
    collides = np.isin(lines, lines[np.bincount(cells)[cells] > 1])
    codes = np.full(axis.size, len(labels.texts))
    codes[axis.used[collides]] = labels.codes[axis.used[collides]]
    return Field(labels.heading, [*labels.texts, ""], codes, axis.is_across).mapped(str)


class Assembler:
    """Puts each figure in its row (a series and a place) and its column (a period)."""

    def __init__(
        self, sheet: Sheet, parts: Parts, layout: Layout, values: Values, legend: Legend
    ) -> None:
        self.sheet, self.parts, self.layout, self.values = sheet, parts, layout, values
        self.statuses = self._status_fields(legend)
        by_code = layout.time.periods()
        self.periods = sorted({one for row in by_code for one in row if one}, key=in_time_order)
        slots = {period: slot for slot, period in enumerate(self.periods)}
        self.slots = np.array([[slots.get(one, -1) for one in row] for row in by_code])
        self.is_kept = self._kept_rows()

    def _status_fields(self, legend: Legend) -> list[Field]:
        layout = self.layout
        found = [marks.mapped(legend.of_mark) for marks in layout.time.marks]
        for labels in layout.statuses:
            is_known = all(code in legend.customary or code == "A" for code in labels.labels)
            found.append((labels if is_known else labels.names or labels).mapped(legend.of_mark))
        for labels in filter(None, [layout.place, layout.indicator, *layout.labels]):
            if legend.noted:
                found.append(
                    labels.mapped(lambda text: legend.of_footnote(without_footnote(text)[1]))
                )
        return [labels for labels in found if labels.labels]

    def _kept_rows(self) -> Array:
        """Missing stays missing, whatever digit stands in the cell. So does what is deleted."""
        kept = np.ones(len(self.parts.rows), dtype=bool)
        for labels in self.statuses:
            if MISSING in labels.texts and not labels.is_across:
                kept &= labels.codes != labels.texts.index(MISSING)
        layout = self.layout
        if layout.action and "D" in layout.action.texts:
            key = [
                layout.indicator,
                layout.place,
                layout.time.period,
                *layout.labels,
                *layout.units,
            ]
            cells = groups([one for one in key if one and not one.is_across], len(kept))
            deleted_at = np.full(cells.max() + 1, -1)
            deletions = np.flatnonzero(layout.action.codes == layout.action.texts.index("D"))
            deleted_at[cells[deletions]] = deletions
            kept &= np.arange(len(kept)) > deleted_at[cells]
        return kept

    def has_figures(self) -> Array:
        """For each row, whether it holds a figure."""
        found = np.zeros(len(self.parts.rows), dtype=bool)
        for numbers in self.values.numbers:
            found |= ~np.isnan(numbers)
        if not (found & self.is_kept).any():
            raise NoTable("It has headings, but every figure is missing. Check the download.")
        return found & self.is_kept

    def _figures(self, column: int) -> tuple[Array, Array]:
        """The rows in which a column has a figure with a period, and the slots of those periods."""
        time = self.layout.time
        rows = np.flatnonzero(~np.isnan(self.values.numbers[column]) & self.is_kept)
        gone = [row for row, status in self.values.statuses[column].items() if status == MISSING]
        rows = np.setdiff1d(rows, gone) if gone else rows
        part = time.part.codes_at(rows, column) if time.part else 0
        slots = self.slots[time.period.codes_at(rows, column), part]
        return (rows, slots) if (slots >= 0).all() else (rows[slots >= 0], slots[slots >= 0])

    def _line(self, row: int) -> int:
        return int(self.sheet.lines[self.parts.rows[row]])

    def table(self, place: Field, namer: Namer, axes: list[Axis]) -> Table:
        down, across = axes
        naming = [self.layout.indicator, *namer.keys]
        line_of = np.zeros(down.size, dtype=np.int64)
        line_of[down.used] = down.groups([*naming, place])
        height, bands = int(line_of.max()) + 1, across.groups([*naming, place])
        if height * (bands.max() + 1) * len(self.periods) > MAX_CELLS:
            raise DataError(
                f"Series × places × periods is over {MAX_CELLS:,}. Use a smaller extract."
            )
        grid = np.full((height * (bands.max() + 1), len(self.periods)), np.nan, order="F")
        table = Table({}, {}, {}, self.periods, grid)
        origins = np.full((2, len(grid)), -1)  # for each of the grid's rows, one figure's position
        for column, band in enumerate(bands.tolist()):
            rows, slots = self._figures(column)
            targets = line_of[rows] + band * height
            cells, numbers = slots * len(grid) + targets, self.values.numbers[column][rows]
            flat = grid.reshape(-1, order="F")
            before = flat[cells]
            flat[cells] = numbers
            lost = (flat[cells] != numbers) | ((before != numbers) & ~np.isnan(before))
            if lost.any():
                self._refuse_duplicate(
                    int(np.argmax(lost)), rows, cells, before, column, place, namer
                )
            is_new = origins[0, targets] < 0
            origins[0, targets[is_new]], origins[1, targets[is_new]] = rows[is_new], column
            self._add_statuses(table, column, rows, targets, slots, namer.caption.status)
        self._add_series(table, origins, place, namer)
        if self.layout.scale:
            self._add_multipliers(table, line_of, bands * height, namer)
        return table

    def _refuse_duplicate(
        self,
        at: int,
        rows: Array,
        cells: Array,
        before: Array,
        column: int,
        place: Field,
        namer: Namer,
    ) -> None:
        row, other = int(rows[at]), int(rows[np.flatnonzero(cells == cells[at])[-1]])
        numbers, heading = (
            self.values.numbers[column],
            self.parts.headings[self.parts.figures[column]],
        )
        if row == other:
            raise DataError(
                f"Two columns are both headed {shorten(heading)!r}, and line {self._line(row)} has "
                f"both {before[at]} and {numbers[row]}. Keep one, or head them apart."
            )
        what = [namer.series(row, column, False).indicator, place.at(row, column).strip(NO_PLACE)]
        what.append(self.layout.time.period.at(row, column))
        raise DataError(
            f"Lines {self._line(row)} and {self._line(other)} are conflicting duplicates: "
            f"{', '.join(map(shorten, filter(None, what)))} is both {numbers[row]} and "
            f"{numbers[other]}. Remove one, or add a column (such as sex or unit) that tells them apart."
        )

    def _add_statuses(
        self, table: Table, column: int, rows: Array, targets: Array, slots: Array, of_all: str
    ) -> None:
        fields, own = list(self.statuses), self.values.statuses[column]
        is_marked = np.isin(rows, list(own)) if own else np.full(len(rows), bool(of_all))
        for labels in fields:
            is_marked |= np.array(list(map(bool, labels.texts)))[labels.codes_at(rows, column)]
        is_late = np.zeros(len(rows), dtype=bool)
        if after := self.layout.estimates_after:
            times = [time_in(text) for text in after.texts]
            ends = [months_of(t.period)[1] if t and t.period else np.inf for t in times]
            starts = np.array([months_of(period)[0] for period in self.periods])
            is_late = starts[slots] > np.array(ends)[after.codes_at(rows, column)]
        for at in np.flatnonzero(is_marked | is_late).tolist():
            row = int(rows[at])
            found = [own.get(row, ""), *(labels.at(row, column) for labels in fields), of_all]
            found.append("estimate or forecast" if is_late[at] else "")
            table.statuses[int(targets[at]), int(slots[at])] = joined(found)

    def _add_series(self, table: Table, origins: Array, place: Field, namer: Namer) -> None:
        targets = np.flatnonzero(origins[0] >= 0)
        rows, columns = origins[:, targets]

        def of_targets(labels: Field) -> Field:
            return replace(labels, codes=labels.codes[columns if labels.is_across else rows])

        for labels, role in ((place, "place"), (self.layout.indicator, "indicator")):
            blank = (
                [text != NO_PLACE and not id_part(text) for text in labels.texts] if labels else []
            )
            if labels and (is_blank := np.array(blank)[of_targets(labels).codes]).any():
                line = self._line(int(rows[is_blank].min()))
                raise DataError(f"Line {line} has figures but no {role}. Fill it in on every row.")
        ids = np.array([id_part(text) or NO_PLACE for text in place.texts], dtype=object)
        codes = of_targets(place).codes
        for code in pd.unique(codes).tolist():
            if table.places.setdefault(ids[code], place.texts[code]) != place.texts[code]:
                raise DataError(f"Two names differ only in punctuation ({ids[code]}). Rename one.")

        naming = [one for one in (self.layout.indicator, *namer.keys) if one]
        numbers = groups(map(of_targets, naming), len(targets))
        order = np.argsort(numbers, kind="stable")
        for members in np.split(order, np.flatnonzero(np.diff(numbers[order])) + 1):
            row, column = int(rows[members[0]]), int(columns[members[0]])
            is_percent = self.sheet.text(self.parts.rows[row], self.parts.figures[column]).endswith(
                "%"
            )
            series = namer.series(row, column, is_percent)
            while series.id in table.series:  # two labels differ only in their punctuation
                series = replace(series, id=f"{series.id}_2")
            table.series[series.id] = series
            table.rows[series.id] = dict(
                zip(ids[codes[members]].tolist(), targets[members].tolist(), strict=True)
            )
        _name_apart(table.series)

    def _add_multipliers(self, table: Table, line_of: Array, offsets: Array, namer: Namer) -> None:
        """A scale column speaks of each row. A series takes its first, and other cells keep theirs."""
        scale = self.layout.scale
        assert scale
        if namer.hints.scale:
            return
        is_power = is_headed(scale.heading, words.POWER_OF_TEN)
        factors = np.array([multiplier_in(text, is_power) or 1 for text in scale.texts])[
            scale.codes
        ]
        keys = list(table.rows)
        series_of = np.zeros(max(offsets) + line_of.max() + 1, dtype=int)
        for number, key in enumerate(keys):
            series_of[list(table.rows[key].values())] = number
        from_labels = np.array([table.series[key].multiplier for key in keys], dtype=float)
        usual = np.zeros(len(keys))
        for column, offset in enumerate(offsets.tolist()):
            rows, slots = self._figures(column)
            targets = line_of[rows] + offset
            series = series_of[targets]
            own = np.where(factors[rows] == 1, from_labels[series], factors[rows])
            is_first = usual[series] == 0
            usual[series[is_first][::-1]] = own[is_first][::-1]
            for at in np.flatnonzero(own != usual[series]).tolist():
                table.multipliers[int(targets[at]), int(slots[at])] = plain(own[at])
        for key, multiplier in zip(keys, usual.tolist(), strict=True):
            table.series[key] = replace(table.series[key], multiplier=plain(multiplier))


def plain(number: float) -> float:
    """1000, and not 1000.0."""
    return int(number) if float(number).is_integer() else float(number)


def _name_apart(found: dict[str, Series]) -> None:
    """Where only the unit tells two series apart, it belongs in their names."""
    counts = Counter(series.name for series in found.values())
    for key, series in found.items():
        if counts[series.name] > 1 and series.unit:
            opening = f"{series.name[:-1]}, " if series.name.endswith(")") else f"{series.name} ("
            found[key] = replace(series, name=f"{opening}{series.unit})")
