"""One reading of a text: for each figure, what the words say of series, place, period and unit.

The words are sought in the figure's clause, then its sentence, its paragraph, and the headings
over it. `wording.py` compares a reading with a tag's record; `linking.py` finds a record for it.
"""

from dataclasses import replace
from decimal import Decimal

from .cells import Labels
from .chains import as_label, handed_on
from .choices import FAR, HEADING, PARAGRAPH, Choice
from .locating import Places
from .measures import measure_in_label
from .outline import Block, Span, outline
from .passage import REACH, Passage, says
from .scopes import Scopes
from .sentences import Context, Reading, Sentence
from .topics import Scope
from .units import unit_in_label
from .whens import Calendar, Times
from .words import cues

IN_FULL = 10**7  # a number so long is not on its heading's scale
MAX_HEADINGS = 8


class Reader:
    """Reads a passage from top to bottom."""

    def __init__(self, passage: Passage) -> None:
        self.passage = passage
        self.scopes = Scopes(passage)
        self.calendar = Calendar()
        self.readings: list[Reading] = []
        self.under: dict[Block, Context] = {}  # what each block hands to those under it
        self.last = Context()
        # What the text opened with. A new paragraph that says nothing else goes back to these.
        self.home: Places = Choice()
        self.opening: Times = Choice()
        self.theme: tuple[Scope, ...] = ()

    def _sentence(self, span: Span, context: Context) -> Context:
        sentence = Sentence(self.scopes, span, context, self.calendar, self.readings[-4:])
        after = sentence.hands_on()
        if after.place.said and not self.home.said:
            is_early = not self.readings  # a place named only later is not what the text is about
            self.home = replace(after.place, distance=FAR, possible=(), is_sure=is_early)
        if after.when.said and after.when.said[0].is_dated and not self.opening.said:
            self.opening = after.when
        if sentence.readings and not self.theme:
            self.theme = tuple(handed_on(sentence.readings[0].chain))
        self.readings += sentence.readings
        return after

    def _before(self, block: Block) -> Context:
        """What a block takes from the headings over it, or failing that from the text so far."""
        if block.runs_on:
            return self.last.at(PARAGRAPH)
        over = self.under[block.parent].at(HEADING) if block.parent else Context()
        place, when, chain = over.place, over.when, over.chain
        if not place.said or place.distance == FAR:
            place = replace(self.home, possible=self.last.place.said)
        if not when.said or when.distance == FAR:
            when = replace(self.opening, possible=self.last.when.said, distance=FAR)
        elif block.kind == "text":
            when = replace(when, possible=(*when.possible, *self.last.when.said)[:8])
        near = tuple(scope for scope in chain if scope.distance < FAR)
        if block.kind != "heading" and not any(scope.subjects for scope in near):
            earlier = self.last.chain if block.kind == "text" else self.theme
            far = [
                replace(s, is_label=False, distance=FAR) for s in earlier if s.distance != HEADING
            ]
            chain = (*near, *far, *chain[len(near) :])
        return Context(place, when, over.since, chain)

    def _over(self, block: Block, context: Context) -> Context:
        """What a heading, a caption or an outer item hands to all that is under it."""
        gist = self.passage.gist(block.start, min(block.end, block.start + REACH))
        if "N" in gist or not context.chain:
            return context
        is_title = block.kind == "heading" and block.depth == 0
        first = as_label(context.chain[0], gist, is_title=is_title)
        if is_title and not first.is_label:
            first = replace(first, distance=FAR)
        elif is_title and says(cues.A_DOCUMENT, gist):  # "Labour Force Survey" is no series
            return replace(
                context,
                chain=(
                    Scope(qualifiers=first.qualifiers - {"growth"}, is_label=True),
                    replace(first, distance=FAR),
                ),
            )
        return replace(context, chain=(first, *context.chain[1:]))

    def _cell(self, block: Block, context: Context) -> None:
        span = block.start, block.end
        if not self.passage.figures_in(*span):
            self.calendar.settle(self.passage, span)
            return
        labels = Labels(self.scopes, block, context, self.calendar)
        sentence = Sentence(self.scopes, span, labels.context(), self.calendar, [])
        for reading in sentence.readings:
            labels.complete(reading)
        self.readings += sentence.readings

    def _scale_from_headings(self, block: Block, readings: list[Reading]) -> None:
        """Give bare figures the unit and scale of "Exports (US$ million)" over them."""
        over = block.parent
        for _ in range(MAX_HEADINGS if readings else 0):
            if over is None:
                return
            label = self.passage.text[over.start : min(over.end, over.start + REACH)]
            has_figures = self.passage.figures_in(over.start, over.start + len(label))
            if not has_figures and (block.kind != "text" or unit_in_label(label).power):
                for reading in readings:
                    if abs(reading.figure.mantissa or Decimal(0)) < IN_FULL:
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
                for index, span in enumerate(self.passage.sentences(block.start, block.end)):
                    context = self._sentence(span, context.at(PARAGRAPH) if index else context)
                self.last = context
                self.under[block] = self._over(block, context)
            self._scale_from_headings(block, self.readings[first:])
        return self.readings
