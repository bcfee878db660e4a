"""Which place the words give a figure, and which place they compare it with."""

from dataclasses import replace

from .choices import CLAUSE, FAR, HEADING, SENTENCE, Choice
from .clauses import Clause, owner, respective, runs_of
from .outline import Span
from .passage import REACH, Mention, Passage, ends_with, says, starts_with
from .words import cues

Ids = frozenset[str]  # what one name can mean: "Congo" has two
Places = Choice[Ids]


def named(passage: Passage, mentions: list[Mention], distance: int = CLAUSE) -> Places:
    """The places that some mentions name together."""
    shown = " and ".join(map(passage.shown, mentions))
    said = tuple(dict.fromkeys(mention.ids for mention in mentions))
    return Choice(said, shown=shown, distance=distance)


class Locating:
    """The places of one sentence. `context` is the place that the text before it was about."""

    def __init__(self, passage: Passage, sentence: Span, context: Places) -> None:
        self.passage, self.sentence = passage, sentence
        self.context = context
        self.seen: list[Places] = []  # of the sentence's figures so far

    def _around(self, clause: Clause) -> Span:
        start, end = self.sentence
        return max(start, clause.start - REACH), min(end, clause.end + REACH)

    def _subject(self, mentions: list[Mention], distance: int) -> Places:
        """Of the places before a figure, the last. "Kenya, the largest in Africa," is Kenya."""
        passage = self.passage
        runs = runs_of(passage, mentions)
        chosen = runs[-1]
        if len(runs) > 1:
            between = passage.gist(runs[-2][-1].end, chosen[0].start)
            is_apposition = between.startswith(",") and not says("in|en|au", between[:6])
            if is_apposition and "," in passage.gist(chosen[-1].end, chosen[-1].end + 50):
                chosen = runs[-2]
        elif len(chosen) == 2 and passage.gist(chosen[0].end, chosen[1].start).strip() == ",":
            is_owner = starts_with("'s", passage.gist(chosen[1].end, chosen[1].end + 3))
            is_opening = ends_with("in|en|au", passage.gist(chosen[0].start - 4, chosen[0].start))
            chosen = chosen[1:] if is_opening and not is_owner else chosen[:1]
        others = tuple(mention.ids for mention in mentions if mention not in chosen)
        return replace(named(passage, chosen, distance), possible=others)

    def _former_or_latter(self, clause: Clause) -> Places:
        """One of the two places named before, in this sentence or the last."""
        earlier = self.passage.places(self._around(clause)[0], clause.figure.start)
        pair = tuple(mention.ids for mention in earlier) or self.context.said
        for index, words in enumerate(("the former", "the latter")):
            if len(pair) == 2 and says(words, clause.before) and "P" not in clause.before:
                return Choice((pair[index],), shown=words)
        return Choice()

    def _own(self, clause: Clause, operation: str) -> Places:
        passage, figure = self.passage, clause.figure
        is_level = operation not in ("gap", "ratio")
        nearby = passage.places(*self._around(clause))
        if paired := respective(passage, clause, nearby):
            return named(passage, [paired])
        if (referred := self._former_or_latter(clause)).said:
            return referred
        held = owner(passage, clause, nearby, cues.WHERE) if is_level else None
        before = passage.places(clause.start, figure.start, "own")
        after = passage.places(figure.end, clause.near[1], "own")
        if after and not (held and clause.in_brackets):
            between = passage.gist(figure.end, after[0].start)
            is_direct = len(between) < 45 and not says("and|et|y|as|with|to", between)
            is_compared = not is_level and not ends_with("in|en|au|between|entre", between)
            if not is_compared and (is_direct or not (before or self.seen)):
                found = named(passage, runs_of(passage, after)[0])
                return replace(found, is_sure=is_direct or not self.context.said)
        if held and (held not in before or len(before) > 1 and clause.in_brackets):
            return named(passage, [held])
        if before:
            return self._subject(before, CLAUSE)
        return Choice()

    def _inherited(self, clause: Clause, operation: str) -> Places:
        passage = self.passage
        start, end = self._around(clause)
        if self.seen and self.seen[-1].said:
            last = self.seen[-1]
            others = tuple(ids for found in self.seen[-4:-1] for ids in found.said)
            if clause.side == "against":  # "richer than Rwanda, with 2,133 against 1,060"
                is_plain = not passage.times(clause.start, clause.end)
                others += tuple(m.ids for m in passage.places(start, end) if is_plain)
            is_another = says(r"neighbou?rs?|voisins?|vecinos?|region|former|latter", clause.before)
            return replace(
                last,
                possible=last.possible + others,
                distance=max(last.distance, SENTENCE),
                is_sure=last.is_sure and not is_another,
            )
        if earlier := passage.places(start, clause.start, "own"):
            return self._subject(earlier, SENTENCE)
        is_comparison = operation in ("gap", "ratio")
        if later := passage.places(
            clause.near[1] if is_comparison else clause.figure.end, end, "own"
        ):
            between = passage.gist(clause.figure.end, later[0].start)
            is_other = says(rf"{cues.CLAUSE_END}|{cues.AGAINST}|\w+est|most|and", between)
            rest = passage.gist(later[0].end, later[0].end + 20).split(")")[0]
            is_other = is_other or (between.endswith("(") and "N" in rest)  # "(Malaysia: 13.0)"
            if not is_other and not (self.context.said and says("N", between.replace("to N", ""))):
                found = named(passage, runs_of(passage, later)[0], SENTENCE)
                return replace(found, possible=self.context.said)
        if says(cues.ITS, clause.before) and self.context.distance < HEADING:
            return replace(self.context, possible=())
        return self.context

    def of(self, clause: Clause, operation: str) -> Places:
        """The place of a figure. Several are said where it is about them together."""
        found = self._own(clause, operation)
        if not found.said:
            found = self._inherited(clause, operation)
        if not (clause.in_brackets and self.seen and len(clause.before) > 2):
            self.seen.append(found)
        return found

    def compared(self, clause: Clause, own: Places) -> Places:
        """The other place of a gap or a ratio: Rwanda, in "3.3 points above Rwanda"."""
        passage = self.passage
        end = clause.near[1]
        if not says("[PT]", clause.after):  # "3.3 points above Rwanda's 31.7"
            end = min(self.sentence[1], end + 40) if end == clause.end else end
        others = passage.places(clause.figure.end, end)
        others += passage.places(clause.start, clause.figure.start, "compared")
        for other in others:
            is_in_reach = other.start < clause.near[1] or not says(
                "and|et|y|N|while|but", passage.gist(clause.near[1], other.start)
            )
            if other.ids not in own.said and is_in_reach:
                return named(passage, [other])
        return Choice()

    def handed_on(self, places: list[Places]) -> Places:
        """The place that the next sentence will take for granted: the first of this one's."""
        mentions = self.passage.places(*self.sentence, "own")
        others = [ids for found in places for ids in found.said]
        if places and places[0].said:
            main = places[0]
        elif mentions:
            main = named(self.passage, runs_of(self.passage, mentions)[0])
            others = [mention.ids for mention in mentions]
        else:
            main = self.context
        is_an_aside = mentions and says("N", self.passage.gist(self.sentence[0], mentions[0].start))
        if is_an_aside and self.context.said not in ((), main.said):
            main = replace(main, is_sure=False)  # "It was 31.7 in Rwanda."
        if main.distance > SENTENCE:
            others += main.possible
        elif self.context.distance != FAR:
            others += self.context.said  # the sentence may have been an aside
        return replace(main, possible=tuple(dict.fromkeys(others))[:8])
