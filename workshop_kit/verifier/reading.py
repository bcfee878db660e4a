"""One reading of a text: for each figure, what the words say of series, place, period and unit.

The words are sought in the figure's clause, then its sentence, its paragraph, and the headings
over it. `wording.py` compares a reading with a tag's record; `linking.py` finds a record for it.
"""

from dataclasses import dataclass, field, replace

from .choices import FAR, HEADING, PARAGRAPH, SENTENCE, Choice
from .clauses import Clause, clauses_of
from .locating import Locating, Places, named
from .measures import Measure, measure_in_label, measures_of, unit_in_label
from .numbers import Figure
from .outline import Block, Span, outline
from .passage import REACH, Passage, pattern, says, starts_with
from .timing import Calendar, Times, Timing
from .topics import Scope, Scopes
from .words import cues

MAX_SCOPES = 14


@dataclass(eq=False)
class Reading:
    """What the words say of one figure."""

    figure: Figure
    measure: Measure
    chain: list[Scope]  # what is measured, from the nearest words outwards
    place: Places
    when: Times  # for a change, its end
    since: Times = field(default_factory=Choice)  # the start of a change
    other_place: Places = field(default_factory=Choice)  # in a gap or a ratio
    other_scope: Scope | None = None  # "men", in "3 points higher than for men"
    baseline: "Reading | None" = None  # the figure that this one is said to be above or below
    lean: int = 0  # 1 if it is said to be above its baseline, and -1 if below
    gist: str = ""  # of its clause


@dataclass(frozen=True)
class Context:
    """What a sentence may take for granted."""

    place: Places = field(default_factory=Choice)
    when: Times = field(default_factory=Choice)
    since: Times = field(default_factory=Choice)
    chain: tuple[Scope, ...] = ()

    def at(self, distance: int) -> "Context":
        """The same, seen from further away."""
        return Context(
            replace(self.place, distance=max(distance, self.place.distance)),
            replace(self.when, distance=max(distance, self.when.distance)),
            replace(self.since, distance=max(distance, self.since.distance)),
            tuple(replace(s, distance=max(distance, s.distance)) for s in self.chain[:MAX_SCOPES]),
        )


class Reader:
    """Reads a passage from top to bottom."""

    def __init__(self, passage: Passage) -> None:
        self.passage = passage
        self.scopes = Scopes(passage)
        self.calendar = Calendar()
        self.readings: list[Reading] = []
        self.after: dict[Block, Context] = {}
        self.home: Places = Choice()  # the first place of the text
        self.opening: Times = Choice()  # and its first time
        self.last = Context()

    def _phrases(self, start: int, end: int) -> list[Scope]:
        """The scope of each phrase before a figure's own, the nearest first."""
        scopes = []
        commas = pattern(cues.PHRASE_END).finditer(self.passage.masked, start, end)
        has_core = False
        for stop in [*(comma.end() for comma in commas), end]:
            gist = self.passage.gist(start, stop).strip(" ,")
            scope = self.scopes.of(start, stop)
            start = stop
            if starts_with(rf"(?:but |and )?(?:{cues.NARROWS}|{cues.AMONG}|au|aux)", gist):
                scopes.append(replace(scope, is_label=not scope.subjects))
            elif not has_core and (scope.subjects or scope.words or says("P", gist)):
                scopes.append(replace(scope, is_core=True))
                has_core = True
            elif not scope.subjects:
                scopes.append(
                    replace(
                        scope, modifiers=frozenset(), words=frozenset(), is_label=len(gist) < 40
                    )
                )
        return scopes[::-1]

    def _own_scope(self, clause: Clause, measure: Measure) -> tuple[Scope, Scope | None]:
        """The scope of a figure's own phrase, and of what it is compared with."""
        masked = self.passage.masked
        start, end = clause.near
        compares = rf"\b(?:than|que|above|below|behind|ahead|{cues.AGAINST}|{cues.WHERE})\b"
        if measure.operation == "ratio":
            compares = "(?=.)"
        other = None
        if than := pattern(compares).search(masked, clause.figure.end, end):
            if (
                not says("poverty|pobreza|pauvrete|age", masked[than.end() : end])
                or than[0] == "than"
            ):
                other, end = self.scopes.of(than.end(), end), than.start()
        if joint := pattern(r"\b(?:and|et|y|with|which|making|up|down)\b").search(
            masked, clause.figure.end, end
        ):
            if not says(
                r"read|lire|leer|towns|cities|goods|\d+",
                masked[max(clause.figure.end, joint.start() - 9) : joint.start()],
            ):
                end = joint.start()
        return replace(self.scopes.of(start, end), is_core=True), other

    def _listed_scope(self, clause: Clause, sentence: Span) -> list[Scope]:
        """For "men and women reached 60 and 70", the scope that is this figure's."""
        first, last = clause.listed[0], clause.listed[-1]
        position = clause.listed.index(clause)
        for start, end in ((first.start, first.figure.start), (last.figure.end, last.end)):
            concepts = self.scopes.between(start, end)
            for index, concept in enumerate(concepts):
                run = [concept]
                for other in concepts[index + 1 :]:
                    between = self.passage.gist(run[-1].end, other.start)
                    is_alike = other.is_qualifier == concept.is_qualifier
                    if (
                        is_alike
                        and len(between) < 22
                        and says("and|et|y|,", between.replace(",", " , "))
                    ):
                        run.append(other)
                if len(run) == len(clause.listed):
                    names = {member.name for member in run}
                    whole = self.scopes.of(first.near[0], last.near[1])
                    own = frozenset({run[position].name})
                    subjects = (whole.subjects - names) | (
                        frozenset() if concept.is_qualifier else own
                    )
                    qualifiers = (whole.qualifiers - names) | (
                        own if concept.is_qualifier else frozenset()
                    )
                    return [replace(whole, subjects=subjects, qualifiers=qualifiers)]
        return [replace(self.scopes.of(first.near[0], last.near[1]), is_core=True)]

    def _chain(
        self, clause: Clause, own: Scope, earlier: list[Scope], sentence: Span
    ) -> list[Scope]:
        chain = [own]
        if clause.listed and all(len(c.after.strip()) < 2 for c in clause.listed[:-1]):
            chain = self._listed_scope(clause, sentence)
        chain += self._phrases(clause.start, clause.near[0])
        return (chain + earlier)[:MAX_SCOPES]

    def _link_pairs(self, clauses: list[Clause], readings: list[Reading]) -> None:
        """Note what "rose from A to B", "B, up from A" and "B, above Rwanda's A" promise."""
        for index in range(1, len(clauses)):
            one, two = readings[index - 1], readings[index]
            if one.measure.operation != "level" or two.measure.operation != "level":
                continue
            sides = clauses[index - 1].side, clauses[index].side
            if sides == ("from", "to"):
                two.baseline, two.lean = one, two.measure.movement or one.measure.movement
            elif sides[1] == "from" and not (
                index + 1 < len(clauses) and clauses[index + 1].side == "to"
            ):
                one.baseline, one.lean = two, two.measure.movement or one.measure.movement
            elif not any(sides):
                between = self.passage.gist(one.figure.end, two.figure.start)[:REACH]
                for lean, verbs, words in (
                    (1, cues.EXCEEDS, cues.HIGHER),
                    (-1, cues.TRAILS, cues.LOWER),
                ):
                    compares = rf"\b(?:{verbs}|{words})(?: than| of| que)?(?: (?:{cues.LINKS}))* P(?:'s)?[ (]*$"
                    if pattern(compares).search(between) and not says(cues.DENIED, between):
                        one.baseline, one.lean = two, lean

    def _sentence(self, sentence: Span, context: Context) -> Context:
        passage = self.passage
        self.calendar.settle(passage, sentence)
        clauses = clauses_of(passage, sentence)
        timing = Timing(passage, sentence, context.when, context.since, self.calendar)
        locating = Locating(passage, sentence, context.place)
        readings: list[Reading] = []
        earlier = list(context.chain)
        measures = measures_of(passage, clauses)
        for index, (clause, measure) in enumerate(zip(clauses, measures, strict=True)):
            own, other = self._own_scope(clause, measure)
            chain = self._chain(clause, own, earlier, sentence)
            is_level = measure.operation in ("level", "mean", "sum")
            place = locating.of(clause, measure.operation)
            gist = f"{clause.before} N{clause.after}"
            reading = Reading(clause.figure, measure, chain, place, Choice(), gist=gist)
            if measure.operation in ("gap", "ratio"):
                self._compare(reading, clause, locating, other)
            if is_level or reading.other_place.said or reading.other_scope:
                reading.when = timing.of_level(clause)
                reading.since = (
                    timing.start_of_range(clause) if measure.operation != "level" else Choice()
                )
            else:
                reading.since, reading.when = timing.of_change(
                    clause, clauses[index + 1 : index + 3]
                )
                if measure.operation == "gap" and (reading.since.said or not other):
                    reading.measure = replace(measure, operation="change")
            readings.append(reading)
            if not (clause.in_brackets and index):
                earlier = [replace(s, distance=max(s.distance, SENTENCE)) for s in chain]
        self._link_pairs(clauses, readings)
        self.readings += readings
        return self._left_by(sentence, context, readings, timing, locating.topic())

    def _compare(
        self, reading: Reading, clause: Clause, locating: Locating, other: Scope | None
    ) -> None:
        """Find what a gap or a ratio is measured against."""
        reading.other_place = locating.compared(clause, reading.place)
        if (
            other
            and (other.qualifiers - {"per capita", "growth"} or other.modifiers)
            and not reading.other_place.said
        ):
            if not self.passage.times(clause.figure.end, clause.near[1], "compared"):
                reading.other_scope = other
        if (
            reading.other_place.said
            or reading.other_scope
            or self.passage.times(clause.start, clause.end, "compared")
        ):
            return
        if len(reading.place.said) == 2:  # "the gap between Kenya and Rwanda"
            first, second = reading.place.said
            reading.place, reading.other_place = (
                replace(reading.place, said=(first,)),
                Choice((second,), shown=reading.place.shown),
            )
            return
        for earlier in [found.said for found in locating.seen[-3:]] + [
            r.place.said for r in self.readings[-2:] if locating.context.distance == PARAGRAPH
        ]:
            if len(earlier) == 1 and earlier != reading.place.said and not reading.other_place.said:
                reading.other_place = Choice(earlier, is_sure=False)

    def _left_by(
        self,
        sentence: Span,
        context: Context,
        readings: list[Reading],
        timing: Timing,
        place: Places,
    ) -> Context:
        """What a sentence hands on to the next."""
        start, end = sentence[0], min(sentence[1], sentence[0] + REACH)
        when, since = (
            timing.handed_on(readings[0].when if readings else None),
            timing.ends.get("from", Choice()),
        )
        since = next((r.since for r in readings if r.since.said), since)
        if readings:
            chain = readings[-1].chain
            if any(r.chain[0].subjects - chain[0].subjects for r in readings) and chain[0].subjects:
                chain = [Scope(words=frozenset("?")), *readings[0].chain]  # "it" could be either
        else:
            scope = self.scopes.of(start, end)
            if not scope.subjects:
                scope = Scope(
                    qualifiers=scope.qualifiers,
                    words=scope.words,
                    modifiers=scope.modifiers & frozenset(),
                )
            chain = [scope, *context.chain]
            since = timing.start_of_sentence()
        if place.said and not self.home.said:
            self.home = replace(place, distance=FAR, possible=())
        if when.said and when.said[0].is_dated and not self.opening.said:
            self.opening = when
        return Context(place, when, since, tuple(chain))

    def _before(self, block: Block) -> Context:
        """What a block takes from the headings over it, or failing that from the text so far."""
        if block.runs_on:
            return self.last.at(PARAGRAPH)
        parent = block.parent
        over = self.after[parent].at(HEADING) if parent else Context()
        last = self.last.at(FAR)
        place, when = over.place, over.when
        if not place.said or place.distance == FAR:
            others = (*last.place.said, *last.place.possible)
            place = replace(self.home, possible=others)
        if not when.said or when.distance == FAR:
            when = replace(self.opening, possible=last.when.said, distance=FAR)
        elif block.kind == "text":
            when = replace(when, possible=(*when.possible, *last.when.said)[:8])
        chain = over.chain
        if block.kind == "text" and not any(scope.subjects for scope in chain):
            chain += tuple(replace(scope, is_label=False) for scope in last.chain)
        return Context(place, when, over.since, chain)

    def _as_label(self, block: Block, context: Context) -> Context:
        """What a heading or a lead-in hands on: its qualifiers hold for all that is under it."""
        if not context.chain:
            return context
        first = context.chain[0]
        gist = self.passage.gist(block.start, min(block.end, block.start + REACH))
        is_short = len(gist.split()) <= 2 and not first.subjects and "P" not in gist
        if block.kind == "heading" or gist.rstrip().endswith(":") or is_short:
            is_a_name = is_short and len(first.words) == len(gist.split()) and block.depth != 0
            first = replace(
                first,
                is_label=len(gist.split()) <= 8,
                modifiers=first.words if is_a_name else frozenset(),
            )
        return replace(context, chain=(first, *context.chain[1:]))

    def _cell(self, block: Block, context: Context) -> None:
        """Read a table's cell as a sentence, with its row and column as its context."""
        passage = self.passage
        self.calendar.settle(passage, (block.start, block.end))
        if not passage.figures_in(block.start, block.end):
            return
        scope, place, when, since = Scope(is_core=True), Choice(), Choice(), Choice()  # type: ignore[var-annotated]
        for label in block.labels:
            found = self.scopes.of(label[0], min(label[1], label[0] + REACH))
            is_corner = label == block.header[0] and label != block.labels[0]
            if not is_corner:
                scope |= replace(found, modifiers=found.words)
            elif found.subjects and not scope.subjects:
                context = replace(
                    context, chain=(replace(found, modifiers=frozenset()), *context.chain)
                )
            if not place.said and (places := passage.places(*label, "own")):
                place = named(passage, places[-1:])
            timing = Timing(
                passage, label, when if when.said else context.when, Choice(), self.calendar
            )
            when = when if when.said else timing.of_label()
            since = since if since.said else timing.start_of_sentence()
        words = " | ".join(passage.gist(a, min(b, a + REACH)) for a, b in block.labels)
        is_change = says(
            rf"{cues.CHANGES}|increase|decrease|rise|fall|gain|hausse|aumento|diff\w*|gap|ecart|brecha",
            words,
        )
        is_gap = is_change and any(passage.places(*label, "compared") for label in block.labels)
        if (is_change or "growth" in scope.qualifiers) and not when.said:
            dated = [
                m for cell in block.header[:40] for m in passage.times(*cell) if m.kind == "period"
            ]
            periods = sorted({mention.period for mention in dated})
            if len(periods) > 1:
                since, when = self.calendar.ends_of(periods, since)
        given = Context(
            place if place.said else context.place,
            when if when.said else context.when,
            since,
            (scope, *context.chain),
        )
        first = len(self.readings)
        self._sentence((block.start, block.end), given)
        for reading in self.readings[first:]:
            for start, end in block.labels:
                reading.measure = measure_in_label(reading.measure, passage.text[start:end])
            reading.chain = [reading.chain[0] | scope, *context.chain]
            reading.gist += f" | {words}"
            if is_change and reading.measure.operation == "level":
                reading.measure = replace(reading.measure, operation="change")
            if (
                says(r"average|mean|moyenne|promedio", words)
                and reading.measure.operation == "level"
            ):
                reading.measure = replace(reading.measure, operation="mean")
            if reading.measure.operation != "level" or "growth" in scope.qualifiers:
                reading.since = reading.since if reading.since.said else since
            if (
                is_change
                and not is_gap
                and not since.said
                and len({m.ids for c in block.header[:40] for m in passage.places(*c)}) > 1
            ):
                is_gap = True
            if is_gap:
                reading.measure = replace(reading.measure, operation="gap")
                compared = [m for label in block.labels for m in passage.places(*label, "compared")]
                reading.other_place = named(passage, compared[:1])

    def _scale_from_headings(self, block: Block, readings: list[Reading]) -> None:
        """Give bare figures the unit and scale of "Exports (US$ million)" over them."""
        over = block.parent
        while over and readings:
            label = self.passage.text[over.start : min(over.end, over.start + REACH)]
            is_label = (
                over.kind == "heading" or label.rstrip("* ").endswith(":") or len(label) < 120
            )
            given = (
                unit_in_label(label)
                if is_label and not self.passage.figures_in(over.start, over.end)
                else None
            )
            for reading in readings:
                if (
                    given
                    and (block.kind != "text" or given.power)
                    and len(str(reading.figure.mantissa).split(".")[0]) < 8
                ):
                    reading.measure = measure_in_label(reading.measure, label)
            over = over.parent

    def read(self) -> list[Reading]:
        """A reading of each figure, in order."""
        for block in outline(self.passage.text):
            first = len(self.readings)
            context = self._before(block)
            if block.kind == "cell":
                self._cell(block, context)
            else:
                for index, sentence in enumerate(self.passage.sentences(block.start, block.end)):
                    context = self._sentence(sentence, context.at(PARAGRAPH) if index else context)
                self.last = context
                self.after[block] = self._as_label(block, context)
            self._scale_from_headings(block, self.readings[first:])
        return self.readings


def read(passage: Passage) -> list[Reading]:
    """What the words say of each figure of a passage."""
    return Reader(passage).read()
