"""Which period the words give a figure, and for a change, which two."""

from dataclasses import dataclass, replace
from typing import NamedTuple

from .choices import CLAUSE, HEADING, SENTENCE, Choice
from .clauses import Clause, owner, respective
from .outline import Span
from .passage import REACH, Mention, Passage, ends_with, says
from .periods import MONTHS_IN, frequency_of, months_of, shifted, year_of
from .words import cues

LATEST = ""
UNKNOWN = "?"


class When(NamedTuple):
    """A period, or so many months before one."""

    period: str  # or LATEST, or UNKNOWN
    months_back: int = 0

    @property
    def is_dated(self) -> bool:
        return self.period not in (LATEST, UNKNOWN)

    def back(self, months: int) -> "When":
        """So many months earlier."""
        months += self.months_back
        if not self.is_dated:
            return When(self.period, months)
        steps, rest = divmod(months, MONTHS_IN[frequency_of(self.period)])
        return When(UNKNOWN) if rest else When(shifted(self.period, steps=-steps))


Times = Choice[When]


def _first_month(period: str) -> int:
    return months_of(period)[0]


def _is_before(first: When, second: When) -> bool:
    if not (first.is_dated and second.is_dated):
        return False
    return _first_month(first.period) < _first_month(second.period)


@dataclass
class Calendar:
    """What a text has said of time so far. It gives "December" and "last year" their year."""

    last: str = ""
    newest: str = ""
    first: str = ""
    written_in: str = ""  # the year of its dateline

    def _with_year(self, passage: Passage, bare: Mention, others: list[Mention]) -> str:
        dated = [other for other in others if other.kind == "period"]
        earlier = [other for other in dated if other.start < bare.start]
        anchor = earlier[-1].period if earlier else dated[0].period if dated else self.last
        if not anchor:
            return UNKNOWN
        period = f"{year_of(anchor)}{bare.period[4:]}"
        if frequency_of(anchor) in ("year", "fiscal year"):
            return period
        ahead = _first_month(period) - _first_month(anchor)
        lead = passage.gist(bare.start - 40, bare.start)
        is_baseline = ends_with(rf"(?:{cues.FROM}|{cues.AGAINST}) N \w+", lead)
        is_baseline = is_baseline or bare.role in ("compared", "start")
        if dated and (is_baseline or not earlier):
            return shifted(period, years=-1) if ahead > 0 else period
        if ahead > 6 and _first_month(period) > _first_month(self.newest or anchor):
            return shifted(period, years=-1)
        if ahead < -6 and (bare.role == "end" or ends_with(r"to N \w+", lead)):
            return shifted(period, years=1)
        return period

    def ends_of(self, periods: list[str], since: Times) -> tuple[Times, Times]:
        """The start and end of a table's "Change" column, from the periods of its other columns."""
        ordered = sorted(periods, key=_first_month)
        if not since.said:
            since = Choice((When(ordered[0]),), (When(ordered[-2]),), ordered[0])
        return since, Choice((When(ordered[-1]),), shown=ordered[-1])

    def settle(self, passage: Passage, sentence: Span) -> None:
        """Give a full period to each mention of a sentence that can have one."""
        mentions = passage.times(*sentence)
        for mention in mentions:
            if mention.kind == "day" and mention.role == "aside":
                self.written_in = self.written_in or mention.period
            elif mention.kind == "last year" and self.written_in:
                mention.kind, mention.period = "period", str(int(self.written_in) - 1)
            elif mention.kind == "bare":
                mention.period = self._with_year(passage, mention, mentions)
                mention.kind = "vague" if mention.period == UNKNOWN else "period"
        dated = [m.period for m in mentions if m.kind == "period" and m.role in ("own", "end")]
        if dated:
            self.last = max(dated, key=_first_month)
            self.first = self.first or self.last
            self.newest = max(self.last, self.newest or self.last, key=_first_month)


class Timing:
    """The times of one sentence. `context` is the time that the text before it was about."""

    def __init__(
        self, passage: Passage, sentence: Span, context: Times, since: Times, calendar: Calendar
    ) -> None:
        self.passage, self.sentence, self.calendar = passage, sentence, calendar
        self.context, self.since = context, since
        self.main: Times = Choice()  # of the last figure that was no baseline
        self.ends: dict[str, Times] = {}  # of the sentence's "from" and "to" figures

    def _around(self, clause: Clause) -> Span:
        start, end = self.sentence
        return max(start, clause.start - REACH), min(end, clause.end + REACH)

    def _anchor(self, mention: Mention) -> Times:
        """The time that "a year earlier" counts from."""
        if self.main.said:
            return self.main
        start, end = max(self.sentence[0], mention.start - REACH), self.sentence[1]
        for other in self.passage.times(start, end, "own", "end"):
            if other.kind == "period":
                return Choice((When(other.period),), distance=SENTENCE)
        if self.context.said:
            return self.context
        return Choice((When(LATEST),), is_sure=False)

    def named(self, mention: Mention, distance: int = CLAUSE) -> Times:
        """The time that a mention means."""
        shown = self.passage.shown(mention)
        if mention.kind in ("period", "day"):
            return Choice((When(mention.period),), shown=shown, distance=distance)
        if mention.kind == "latest":
            possible = self.context.said
            return Choice((When(LATEST),), possible, shown, distance)
        if mention.kind == "last year":
            return Choice((When(LATEST),), shown=shown, is_sure=False)
        if mention.kind == "vague":
            return Choice((When(UNKNOWN),), shown=shown)
        anchor = self._anchor(mention)
        months = {"same": 0, "on": -mention.months}.get(mention.kind, mention.months)
        said = tuple(when.back(months) for when in anchor.said)
        possible = tuple(when.back(months) for when in anchor.possible)
        if says("ago|hace|il y a", shown.lower()):  # counted from the day of writing
            for now in filter(None, (self.calendar.newest, self.calendar.written_in)):
                possible += (When(now).back(months),)
        return replace(anchor, said=said, possible=possible, shown=shown)

    def _best(self, mentions: list[Mention], distance: int = CLAUSE) -> Times:
        """The first of some mentions. A date beats a phrase: "five years ago, in 2021"."""
        dated = [mention for mention in mentions if mention.kind == "period"]
        best = self.named((dated or mentions)[0], distance)
        if mentions[0].kind == "latest" and dated and dated[0].start < mentions[0].start:
            return replace(best, possible=(When(LATEST),))
        others = tuple(When(mention.period) for mention in dated[1:])
        return replace(best, possible=best.possible + others)

    def _range(self, clause: Clause) -> tuple[Times, Times] | None:
        """The two ends of "between 2010 and 2024", in the clause or else in its sentence."""
        for span, distance in (
            ((clause.start, clause.end), CLAUSE),
            (self._around(clause), SENTENCE),
        ):
            ends = self.passage.times(*span, "start", "end")
            for first, last in zip(ends, ends[1:], strict=False):
                if (first.role, last.role) == ("start", "end"):
                    return self.named(first, distance), self.named(last, distance)
        return None

    def _own(self, clause: Clause) -> Times:
        """The time that a figure's own clause gives it."""
        passage, figure = self.passage, clause.figure
        nearby = passage.times(*self._around(clause))
        if paired := respective(passage, clause, nearby):
            return self.named(paired)
        if after := passage.times(figure.end, clause.near[1], "own"):
            return self._best(after)
        if held := owner(passage, clause, nearby, cues.WHEN):
            if held.kind != "span" and held.role != "end":
                return self.named(held)
        if clause.side == "from":
            return Choice()
        if before := passage.times(clause.start, figure.start, "own"):
            return self._best(before[::-1])
        return Choice()

    def _inherited(self, clause: Clause) -> Times:
        passage = self.passage
        start, end = self._around(clause)
        if self.main.said:
            others = [When(m.period) for m in passage.times(start, end) if m.kind == "period"]
            moves_on = clause.side == "to" or says(cues.LATER, clause.before)
            sure = self.main.is_sure and not (moves_on and self.ends.get("to"))
            sure = sure and not says(cues.LATER, clause.before)
            doubts = tuple(others) if self.ends.get("from") else ()
            distance = max(SENTENCE, self.main.distance)
            return replace(
                self.main, possible=self.main.possible + doubts, is_sure=sure, distance=distance
            )
        first_figure = passage.figures_in(start, end)[0]
        if lead := passage.times(start, first_figure.start, "own"):
            return replace(
                self._best(lead[::-1], SENTENCE),
                is_sure=clause.start <= lead[-1].start or first_figure is not clause.figure,
            )
        for later in passage.times(clause.figure.end, end, "own"):
            between = passage.gist(clause.figure.end, later.start)
            is_baseline = says(
                rf"{cues.FROM}|{cues.AGAINST}|{cues.LATER}|before|{cues.RISES}|{cues.FALLS}",
                between.split(")")[-1],
            )
            if later.kind == "period" and not is_baseline:
                found = self.named(later, SENTENCE)
                is_sure = not says(rf"{cues.CLAUSE_END}|no|not", between)
                if is_sure or not self.context.said:
                    return replace(found, possible=self.context.said, is_sure=is_sure)
        moves_on = clause.side == "to" or says(cues.LATER, clause.before)
        if moves_on and self.context.distance != HEADING:
            return replace(self.context, is_sure=False)
        return self.context

    def _baseline(self, clause: Clause) -> Times:
        """The time of a "from" figure that has none beside it."""
        for mention in self.passage.times(*self._around(clause), "compared"):
            return self.named(mention, SENTENCE)
        if self.since.said and not self.main.said:
            return self.since
        end = self._inherited(clause)
        said = [
            when.back(MONTHS_IN[frequency_of(when.period)]) for when in end.said if when.is_dated
        ]
        return Choice(tuple(said) or (When(UNKNOWN),), is_sure=False)

    def of_level(self, clause: Clause) -> Times:
        """The period of a figure that is no change."""
        found = self._own(clause)
        span = self._range(clause)
        if not found.said and span:
            found = span[0] if clause.side == "from" else span[1]
            if not clause.side:
                found = self.main if self.main.said else replace(found, is_sure=False)
        names_a_place = self.passage.places(clause.start, clause.end)
        if not found.said and (
            clause.side == "from" or (clause.side == "against" and not names_a_place)
        ):
            same_time = self.main if clause.side == "against" else Choice()
            found = replace(same_time, is_sure=False) if same_time.said else self._baseline(clause)
        if not found.said:
            found = self._inherited(clause)
            start = self.ends.get("from")
            if start and start.said and found.said and clause.side == "to":
                if not _is_before(start.said[0], found.said[0]) and start.is_sure:
                    found = Choice((When(LATEST),), is_sure=False)
        is_baseline = clause.side in ("from", "against")
        if is_baseline:
            self.ends["from"] = found
        elif not (clause.in_brackets and self.main.said):
            is_aside = says(cues.WHEN, clause.before) and self.passage.times(
                max(self.sentence[0], clause.start - 30), clause.figure.start, "compared"
            )
            if not is_aside:
                self.main = found
            if clause.side == "to":
                self.ends["to"] = found
        return found

    def start_of_range(self, clause: Clause) -> Times:
        """Where the periods of an average or a total start, if the sentence gives a range."""
        span = self._range(clause)
        return span[0] if span else Choice()

    def of_label(self) -> Times:
        """The time that a table's heading or a sentence with no figure gives."""
        mentions = self.passage.times(*self.sentence, "own", "end")
        return self._best(mentions) if mentions else Choice()

    def start_of_sentence(self) -> Times:
        """The time that a sentence with no figure counts from: "Change since 2010"."""
        mentions = self.passage.times(*self.sentence, "start", "compared")
        return self.named(mentions[0]) if mentions else Choice()

    def handed_on(self, first: Times | None) -> Times:
        """The time that the next sentence will take for granted."""
        found = self.main if self.main.said else first or self.of_label()
        if not found.said:
            return self.context
        if first and first.said and found.said:
            found = max(first, found, key=lambda times: times.said[0].period)
        dated = [m for m in self.passage.times(*self.sentence) if m.kind == "period"]
        others = [When(mention.period) for mention in dated] + list(self.context.said)
        if self.passage.times(*self.sentence, "end") and not first:
            found = replace(found, is_sure=False)  # "Kenya, 2010-2024" heads figures of any year
        return replace(found, possible=tuple(dict.fromkeys([*others, *found.possible]))[:8])

    def of_change(self, clause: Clause, following: list[Clause]) -> tuple[Times, Times]:
        """The periods at which a change starts and ends. The start may be unsaid."""
        passage = self.passage
        own = self._own(clause)
        span = self._range(clause)
        if span and (span[0].distance == CLAUSE or not own.said):
            self.main = span[1]
            return span
        bases = passage.times(clause.start, clause.end, "compared")
        start, end = self._around(clause)
        first_figure = passage.figures_in(start, end)[0]
        if not bases and not own.said:
            bases = passage.times(start, first_figure.start, "compared")
            if not bases and clause.listed:
                bases = passage.times(clause.end, clause.listed[-1].end, "compared")
        if bases and own.said and not says("T", clause.before + clause.after.split("T")[0]):
            own = own if passage.times(clause.figure.end, clause.near[1], "own") else Choice()
        last = own if own.said else self._inherited(replace(clause, side=""))
        if own.said and clause.side not in ("from", "against"):
            self.main = own
        if bases:
            return self._from_base(bases, last, is_own=bool(own.said))
        if "from" in self.ends and not own.said:
            return self.ends["from"], last
        for later in following[:2]:
            if not later.side:
                break
            if later.side == "from" and (found := self._own(later)).said:
                ends = [self._own(other) for other in following[:2] if other.side == "to"]
                return found, ends[0] if ends and ends[0].said else last
        if (
            last.distance > SENTENCE
            or passage.times(clause.start, clause.end)[:1]
            and passage.times(clause.start, clause.end)[0].kind == "same"
        ):
            return self.since, last
        return Choice(), last

    def _from_base(self, bases: list[Mention], last: Times, is_own: bool) -> tuple[Times, Times]:
        dated = [mention for mention in bases if mention.kind == "period"]
        base = (dated or bases)[0]
        newest = When(self.calendar.newest or LATEST)
        if base.kind in ("span", "back"):
            if not last.said:
                last = Choice((When(LATEST),), is_sure=False)
            elif not is_own and newest.back(base.months) == last.said[0] and base.months > 12:
                last = replace(last, said=(newest,))  # "It was 7 in 2015, so it grew in a decade"
            said = tuple(when.back(base.months) for when in last.said)
            return replace(last, said=said, possible=(), shown=self.passage.shown(base)), last
        first = self.named(base)
        if base.kind == "latest":  # "three times the current rate"
            return first, last
        if not is_own and not (last.said and _is_before(first.said[0], last.said[0])):
            possible = (newest,) if newest.is_dated else ()
            last = Choice((When(LATEST),), possible, distance=SENTENCE)
        elif not is_own and last.distance > SENTENCE:
            last = replace(last, possible=(*last.possible, When(LATEST)))
        return first, last
