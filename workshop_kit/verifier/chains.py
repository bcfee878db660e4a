"""Lines up the scopes that may say what a figure measures, from the nearest outwards."""

from dataclasses import replace

from .choices import HEADING, SENTENCE
from .clauses import Clause
from .measures import Measure
from .passage import pattern, says, starts_with
from .scopes import Scopes
from .topics import NONE, Scope
from .words import cues, glossary

MAX_SCOPES = 14
SHORT_PHRASE = 40  # characters


def _after_colon(scopes: Scopes, start: int, figure: int, end: int) -> Scope:
    """A phrase's scope. In "Jobs: unemployment was 5%", the first word only introduces it."""
    colon = scopes.passage.masked.rfind(":", start, figure)
    if colon < 0 or not (rest := scopes.of(colon, end)).subjects:
        return scopes.of(start, end)
    label = scopes.of(start, colon)
    if label.subjects:
        groups = label.qualifiers & set().union(*glossary.FAMILIES[:3])
        return rest | Scope(qualifiers=groups)
    label = as_label(label, scopes.passage.gist(start, colon), is_title=False)
    if scopes.passage.places(colon, end):
        label = replace(label, modifiers=NONE)
    return rest | label if label.is_label else rest


def own_scope(scopes: Scopes, clause: Clause, measure: Measure) -> tuple[Scope, Scope | None]:
    """The scope of a figure's own phrase, and of what it is compared with."""
    masked, after = scopes.passage.masked, clause.figure.end
    start, end = clause.near
    other = None
    compares = "(?=.)" if measure.operation == "ratio" else cues.COMPARES_WITH
    if than := pattern(compares).search(masked, after, end):
        other, end = scopes.of(than.end(), end), than.start()
    if joint := pattern(cues.GOES_ON).search(masked, after, end):
        is_one_phrase = any(c.start < joint.start() < c.end for c in scopes.between(after, end))
        if not is_one_phrase:
            end = joint.start()
    scope = _after_colon(scopes, start, clause.figure.start, end)
    if other and not scope.subjects and says("P(?:'s)? (?:on|in|for)", clause.after):
        scope |= other  # "3 points behind Kenya on internet use"
    refers_back = scope.refers_back or clause.side in ("from", "against")
    return replace(scope, is_core=True, refers_back=refers_back), other


def _earlier_phrases(scopes: Scopes, start: int, end: int) -> list[Scope]:
    """The scope of each phrase before a figure's own, the nearest first."""
    found = []
    has_core = False
    commas = pattern(cues.PHRASE_END).finditer(scopes.passage.masked, start, end)
    for stop in [comma.end() for comma in commas]:
        gist = scopes.passage.gist(start, stop).strip(" ,")
        scope = scopes.of(start, stop)
        start = stop
        if starts_with(rf"(?:but |and )?(?:{cues.NARROWS}|{cues.AMONG}|au|aux)", gist):
            found.append(replace(scope, is_label=not scope.subjects))
        elif not has_core and (scope.subjects or scope.words or says("P", gist)):
            found.append(replace(scope, is_core=True))
            has_core = True
        elif not scope.subjects and len(gist) < SHORT_PHRASE:
            found.append(Scope(qualifiers=scope.qualifiers, is_label=True))
    return found[::-1]


def _in_a_list(scopes: Scopes, clause: Clause) -> list[Scope]:
    """For "men and women reached 60 and 70", the scope that is this figure's, then the rest."""
    first, last = clause.listed[0], clause.listed[-1]
    whole = replace(scopes.of(first.near[0], last.near[1]), is_core=True)
    for start, end in ((first.start, first.figure.start), (last.figure.end, last.end)):
        joints = pattern(r",\s|\b(?:and|et|y)\b").finditer(scopes.passage.masked, start, end)
        pieces = []
        for stop in [*(joint.start() for joint in joints), end]:
            piece = scopes.of(start, stop)
            start = stop
            if piece.subjects or piece.qualifiers or piece.modifiers:
                pieces.append(piece)
        if len(pieces) == len(clause.listed):
            own = pieces[clause.listed.index(clause)]
            return [replace(own, is_core=True), Scope(whole.subjects, shown=whole.shown)]
    return [whole]


def chain_of(scopes: Scopes, clause: Clause, own: Scope, earlier: list[Scope]) -> list[Scope]:
    """A figure's scopes. `earlier` are those of the figure or sentence before it."""
    chain = [own]
    if clause.listed and all(len(other.after.strip()) < 2 for other in clause.listed[:-1]):
        chain = _in_a_list(scopes, clause)
    chain += _earlier_phrases(scopes, clause.start, clause.near[0])
    return (chain + earlier)[:MAX_SCOPES]


def handed_on(chain: list[Scope]) -> list[Scope]:
    """The scopes that still matter to what follows."""
    kept: list[Scope] = []
    has_subject = False
    for scope in chain:
        if scope.refers_back and not scope.subjects:
            scope = replace(scope, words=scope.modifiers)
        is_telling = scope.subjects or scope.qualifiers or scope.words or scope.is_whole
        if is_telling and (scope.is_label or scope.distance == HEADING or not has_subject):
            kept.append(replace(scope, distance=max(scope.distance, SENTENCE)))
        has_subject = has_subject or bool(scope.subjects)
    return kept


def without_groups(chain: list[Scope]) -> list[Scope]:
    """A chain for a sentence that sets its own scene, so that "Among women," holds no more."""
    return [scope for scope in chain if not scope.is_label or scope.distance == HEADING]


def without_names(chain: list[Scope]) -> list[Scope]:
    """A chain for a figure with a place of its own, which no heading can then be."""
    return [replace(s, modifiers=NONE) if s.distance == HEADING else s for s in chain]


def as_label(scope: Scope, gist: str, *, is_title: bool) -> Scope:
    """A heading's scope. One such as "Nairobi", in words that we do not know, narrows a series."""
    length = len(pattern(r"\w+").findall(gist))
    is_a_name = length <= 2 and len(scope.words) == length and not is_title
    narrowing = scope.words if is_a_name else NONE
    return replace(scope, is_label=length <= 8, modifiers=NONE if is_title else narrowing)
