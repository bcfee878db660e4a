"""The few claim ids that the words at a figure can mean. The figure's value plays no part."""

from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass, replace
from typing import Protocol

from .choices import CLAUSE, FAR, SENTENCE
from .locating import Places
from .measures import Unit
from .naming import Name, SeriesNames
from .passage import says
from .periods import MONTHS_IN, frequency_of, in_words, months_of
from .reading import Reading
from .records import Record
from .timing import LATEST, UNKNOWN, Times, When
from .topics import Topic, topic_of
from .words import cues

History = Mapping[str, Record]  # by period, oldest first


class Source(Protocol):
    """Where records are looked up."""

    names: SeriesNames

    def history(self, series: str, place: str) -> History: ...
    def places_of(self, series: str) -> Collection[str]: ...
    def total_of(self, series: str) -> str | None: ...
    def is_own(self, series: str) -> bool: ...


class Unlinked(LookupError):
    """Why the words lead to no record."""


@dataclass(frozen=True)
class Candidate:
    """One thing that a figure can mean."""

    claim_id: str
    is_said: bool = True  # if not, it can only keep an alarm from sounding
    is_sure: bool = True  # if not, it cannot raise one


def _suits(said: Unit, name: Name) -> bool:
    """Whether a figure in this unit can be a value of the series, or a difference of two."""
    own = name.unit
    if said.per or own.per:
        is_per_hundred = said.kind in ("percent", "points") and own.per == 100
        return is_per_hundred or (
            said.kind in ("", "points") and said.per in (0, own.per or said.per)
        )
    if said.kind == "points":
        return own.kind in ("percent", "points", "")
    return said.kind in ("", own.kind) or (not own.kind and name.unit_is_unknown)


def _at(history: History, when: When) -> Record | None:
    if when.period == LATEST:
        actual = [p for p, r in history.items() if not says("forecast|projection", r.status)]
        when = When(actual[-1]).back(when.months_back) if actual else When(UNKNOWN)
    return history.get(when.period)


def _step(record: Record) -> int:
    return MONTHS_IN[frequency_of(record.period)]


class Candidates:
    """The meanings of one figure. `home` is the place that the whole text is about."""

    def __init__(self, reading: Reading, source: Source, home: Places) -> None:
        self.reading, self.source, self.home = reading, source, home
        self.measure = reading.measure
        self.topic = topic_of(reading.chain, source.names.by_subject)
        self.is_sure = self.topic.is_sure and self.topic.distance < FAR
        self.problem = ""

    def _places(self, series: str, said: Places) -> list[tuple[str, bool]]:
        """The series' places that the words can mean, each with whether it is said."""
        have, total = self.source.places_of(series), self.source.total_of(series)
        found = [place for ids in said.said for place in sorted(ids) if place in have]
        others = [place for ids in said.possible for place in sorted(ids) if place in have]
        is_whole = says(f"{cues.HOME}|{cues.WHOLE}", self.reading.gist) and said.distance > CLAUSE
        is_home = said.said == self.home.said and all(
            len(i) == 3 and i.isupper() for ids in said.said for i in ids
        )
        if total and said is self.reading.place:
            if not said.said or (is_home and not found):
                found = [total]
            elif (is_whole or said.distance == FAR) and not is_home:
                found, others = [total], found + others
            elif said.distance > SENTENCE:
                others.append(total)
        elif not said.said and len(have) == 1 and said is self.reading.place:
            found = list(have)
        if len(found) < len(said.said) or (len(said.said) == 1 and len(found) > 1):
            return []
        return [(place, True) for place in found] + [(place, False) for place in others[:6]]

    def _series(self, topic: Topic, unit: Unit | None) -> list[str]:
        """The series that a topic names best, among those that have the place and the unit."""
        names, source = self.source.names, self.source
        groups = names.named_by(topic)
        for is_own in (True, False):
            for group in groups:
                fitting = [key for key in group if source.is_own(key) == is_own]
                fitting = [key for key in fitting if unit is None or _suits(unit, names[key])]
                placed = [key for key in fitting if self._places(key, self.reading.place)]
                if fitting and not placed:
                    where = self.reading.place.shown
                    self.problem = f"the data has no {names.given[fitting[0]][0]} for {where}"
                    self.problem = self.problem if where else "the words name no place"
                if not placed:
                    continue
                unsaid = names[placed[0]].optional - topic.words - topic.subjects - topic.qualifiers
                if len(placed) > 2 or (
                    len({names[k].optional for k in placed}) > 1 and "ppp" not in topic.qualifiers
                ):
                    titles = " or ".join(names.given[key][0] for key in placed[:3])
                    raise Unlinked(f"the words could mean more than one series: {titles}")
                if unsaid and len(groups) > 1 and group is not groups[0]:
                    self.is_sure = False
                return placed
        return []

    def _records(self, series: str, place: Places, times: Times) -> Iterator[tuple[Record, bool]]:
        """The records at a place and time, each with whether both are said."""
        whens = [(when, True) for when in times.said or (When(LATEST),)]
        whens += [(when, False) for when in times.possible]
        if times.distance == FAR:
            whens.append((When(LATEST), False))
        for key, is_its_place in self._places(series, place):
            history = self.source.history(series, key)
            for when, is_its_time in whens:
                if record := _at(history, when):
                    yield record, is_its_place and is_its_time
                elif is_its_place and is_its_time:
                    title = self.source.names.given[series][0]
                    self.problem = "the words do not say which period"
                    if when.is_dated:
                        self.problem = f"the data has no {title} for {in_words(when.period)} there"

    def _own(self, series: str) -> Iterator[tuple[Record, bool]]:
        return self._records(series, self.reading.place, self.reading.when)

    def _levels(self, series: list[str]) -> Iterator[Candidate]:
        for key in series:
            for record, is_said in self._own(key):
                yield Candidate(record.claim_id, is_said)

    def _starts(self, last: Record, is_a_rate: bool = False) -> Iterator[tuple[Record, bool]]:
        """Where a change that ends at a record can start."""
        history, since = self.source.history(last.indicator, last.place), self.reading.since
        whens = [(when, True) for when in since.said] + [(when, False) for when in since.possible]
        if not since.said or since.distance > SENTENCE and self.reading.when.distance <= SENTENCE:
            steps = dict.fromkeys([12] if is_a_rate else [_step(last), 12])
            whens += [(When(last.period).back(months), True) for months in steps]
        for when, is_said in whens:
            first = _at(history, when)
            if first and first.period != last.period:
                yield first, is_said
            elif is_said:
                self.problem = "the data lacks the period from which the change is counted"

    def _over_time(
        self, series: list[str], *operations: str, is_sure: bool = True
    ) -> Iterator[Candidate]:
        is_a_rate = "growth" in self.topic.qualifiers and "prices" in self.topic.subjects
        for key in series:
            for last, is_its_end in self._own(key):
                for first, is_its_start in self._starts(
                    last, is_a_rate and "difference" not in operations
                ):
                    for operation in operations:
                        claim_id = f"{operation}({last.claim_id},{first.claim_id})"
                        yield Candidate(claim_id, is_its_end and is_its_start, is_sure)

    def _growth(self) -> Iterator[Candidate]:
        """A change in percent: a published rate of growth, or else computed from two levels."""
        topic, since = self.topic, self.reading.since
        plain = replace(topic, qualifiers=topic.qualifiers - {"growth"})
        rates = self._series(
            replace(topic, qualifiers=plain.qualifiers | {"growth"}), Unit("percent")
        )
        published = []
        for key in rates if "current prices" not in topic.qualifiers else ():
            for record, is_said in self._own(key):
                start = When(record.period).back(self.source.names[key].growth_months)
                is_near = since.said and since.distance <= SENTENCE
                if not is_near or since.said[0] in (
                    start,
                    When(LATEST, self.source.names[key].growth_months),
                ):
                    published.append(Candidate(record.claim_id, is_said))
        yield from published
        has_rate = any(candidate.is_said for candidate in published)
        for key in self._series(plain, None):
            name = self.source.names[key]
            operations = ["percent_change"]
            if self.measure.is_yearly and since.said:
                is_long = says(
                    r"a year|per year|per annum|annually|average|par an|al ano",
                    self.reading.gist.replace("a year T", ""),
                )
                operations = ["growth"] if is_long else operations
            if name.unit.kind == "percent" and "growth" not in topic.qualifiers:
                operations.append("difference")  # which earns a warning: it is in points
            # "GDP grew by 5%" means in real terms, which money at current prices cannot tell.
            is_nominal = "gdp" in name.subjects and "current prices" in name.allowed
            is_sure = not (is_nominal and not since.said)
            for candidate in self._over_time([key], *operations, is_sure=is_sure):
                yield replace(candidate, is_said=candidate.is_said and not has_rate)

    def _of_a_unit(self, unit: Unit | None) -> list[str]:
        """The series meant, or its rate of growth, where "the rate" or "it" leaves that unsaid."""
        topic = self.topic
        if found := self._series(topic, unit):
            return found
        is_relative = unit is None or unit.kind in ("percent", "points", "")
        if is_relative and (topic.is_inherited or "prices" in topic.subjects):
            return self._series(replace(topic, qualifiers=topic.qualifiers | {"growth"}), unit)
        return []

    def _pairs(self, series: list[str], *operations: str) -> Iterator[Candidate]:
        """A gap or a ratio between two places, or between two breakdowns."""
        reading = self.reading
        for key in series:
            others = [key]
            if reading.other_scope:
                chain = [
                    replace(reading.other_scope, is_core=False),
                    replace(reading.chain[0], modifiers=frozenset()),
                    *reading.chain[1:],
                ]
                others = self._series(topic_of(chain, self.source.names.by_subject), None)
            place = reading.other_place if reading.other_place.said else reading.place
            for own, is_said in self._own(key):
                for other_key in others:
                    for other, is_other in self._records(
                        other_key, place, Times((When(own.period),))
                    ):
                        for operation in operations if other != own else ():
                            yield Candidate(
                                f"{operation}({own.claim_id},{other.claim_id})",
                                is_said and is_other,
                            )

    def _summary(self, series: list[str], operation: str) -> Iterator[Candidate]:
        """An average or a total, over the places or the range of periods that the words give."""
        since = self.reading.since.said
        for key in series:
            records = [record for record, is_said in self._own(key) if is_said]
            if len(records) == 1 and since and since[0].is_dated:
                last, start = records[0], months_of(since[0].period)[0]
                history = self.source.history(key, last.place).values()
                records = [r for r in history if _step(r) == _step(last)]
                records = [
                    r
                    for r in records
                    if start <= months_of(r.period)[0] <= months_of(last.period)[0]
                ]
                if len(records) != (months_of(last.period)[0] - start) // _step(last) + 1:
                    raise Unlinked("the data lacks some of these periods")
            elif len(records) < len(self.reading.place.said):
                continue
            if len(records) == 1:
                yield Candidate(
                    records[0].claim_id,
                    is_sure=operation == "sum" or bool(self.reading.when.distance <= SENTENCE),
                )
            elif records:
                yield Candidate(f"{operation}({','.join(r.claim_id for r in records)})")

    def _shares(self) -> Iterator[Candidate]:
        """A share of the population as a number of people, or a place's share of the total."""
        unit = self.measure.unit
        if unit.kind == "percent" and says("N (?:of|de|du|des|del)", self.reading.gist):
            for key in self._series(self.topic, None):
                total = self.source.total_of(key)
                for own, is_said in self._own(key) if total else ():
                    if (
                        total
                        and own.place != total
                        and own.period in self.source.history(key, total)
                    ):
                        whole = f"{key}:{total}:{own.period}"
                        yield Candidate(f"percentage({own.claim_id},{whole})", is_said, False)
        elif not unit.kind:
            everyone = self._series(Topic({"population"}), Unit())
            for key in self._series(self.topic, Unit("percent")):
                for share, is_said in self._own(key):
                    is_of_all = says(r"% of (?:total )?population|per 100 people", share.unit)
                    for whole in everyone if is_of_all else ():
                        if share.period in self.source.history(whole, share.place):
                            people = f"{whole}:{share.place}:{share.period}"
                            yield Candidate(f"share_of({share.claim_id},{people})", is_said, False)

    def _all(self) -> Iterator[Candidate]:
        reading, topic = self.reading, self.topic
        operation, unit = self.measure.operation, self.measure.unit
        is_percent = unit.kind == "percent"
        is_pair = reading.other_place.said or reading.other_scope
        if unit.kind not in ("percent", "points", "") or reading.figure.power:
            topic.qualifiers.discard("growth")
        says_growth = "growth" in topic.qualifiers
        if operation == "ratio":
            series = self._of_a_unit(None)
            if is_pair:
                yield from self._pairs(series, "ratio")
            elif reading.since.said:
                yield from self._over_time(series, "ratio")
        elif operation == "gap":
            if is_pair and is_percent:
                series = self._of_a_unit(None)
                yield from self._pairs(series, "percent_change")
                yield from self._pairs(
                    [k for k in series if _suits(unit, self.source.names[k])], "difference"
                )
            elif is_pair:
                yield from self._pairs(self._of_a_unit(unit), "difference")
        elif operation == "change" and is_percent:
            if (
                says_growth
                and not topic.is_inherited
                and says("inflation|inflacion|growth rate", reading.gist.split("N")[0])
            ):
                yield from self._over_time(self._series(topic, unit), "difference")
            else:
                yield from self._growth()
        elif operation == "change":
            yield from self._over_time(self._of_a_unit(unit), "difference")
        elif operation in ("mean", "sum"):
            yield from self._summary(self._of_a_unit(unit), operation)
        elif len(reading.place.said) > 1:
            raise Unlinked("the words name more than one place")
        elif says_growth and unit.kind != "points":
            yield from self._growth()
        else:
            series = self._of_a_unit(unit)
            is_count = (
                reading.figure.power or unit.power or abs(reading.figure.mantissa or 0) > 5000
            )
            units = [self.source.names[key].unit for key in series]
            if is_count and not unit.kind:
                series = [
                    key
                    for key, own in zip(series, units, strict=True)
                    if own.kind != "percent" and not own.per
                ]
            yield from self._levels(series) if series else self._shares()

    def find(self) -> list[Candidate]:
        """The candidates, the likeliest first. Raises Unlinked if the words allow none."""
        reading, topic = self.reading, self.topic
        is_growth_alone = (
            reading.chain[0].qualifiers - {"constant prices", "per capita"} == {"growth"}
            and topic.is_inherited
        )
        if (
            is_growth_alone
            and not topic.subjects & {"gdp", "population"}
            and topic.distance > SENTENCE
        ):
            topic.subjects, topic.qualifiers = {"gdp"}, set(reading.chain[0].qualifiers)
            self.is_sure = not topic.shown
        elif not topic.subjects and "growth" in topic.qualifiers:
            topic.subjects, self.is_sure = {"gdp"}, True
        if not topic.subjects:
            raise Unlinked("the words do not name a series in the data")
        found = list(dict.fromkeys(self._all()))
        if not any(candidate.is_said for candidate in found):
            terms = " ".join([*sorted(topic.qualifiers | topic.modifiers), *sorted(topic.subjects)])
            raise Unlinked(
                self.problem or f"no series in the data fits these words and this unit ({terms})"
            )
        choices = (reading.place, reading.when, reading.since, reading.other_place)
        is_sure = self.is_sure and bool(reading.when.said) and all(c.is_sure for c in choices)
        return [replace(candidate, is_sure=candidate.is_sure and is_sure) for candidate in found]
