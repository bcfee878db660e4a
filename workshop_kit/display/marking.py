"""Puts a mark on each checked number of a text, with a popover that needs no script.

The popovers stand after the text, and a plain list repeats them. So where styles are stripped,
as on GitHub or in an untrusted notebook, the sentences stay whole and the details follow.
"""

import hashlib
import re
from collections import Counter
from collections.abc import Sequence

from workshop_kit.display.details import LOOKS, About, Look, details, in_one_line, is_fault
from workshop_kit.display.markup import disarm, escape, prose
from workshop_kit.errors import shorten
from workshop_kit.verifier import Check

SLOT = re.compile("\ue000(\\d+)\ue001")  # no text can hold these characters: `disarm` drops them
# Said twice, since sanitisers differ in which they keep. Our stylesheet overrides both.
HIDDEN = 'hidden="hidden" style="display:none"'
HINT = f'<p class="ws-hint" {HIDDEN}><small>Click or tap a number to see its record.</small></p>'
# A slot, with the currency before it and the punctuation after it, which stay on its line.
PHRASE = re.compile(rf"(\(?[A-Z]{{0,3}}(?:<span>\$</span>|[€£])?){SLOT.pattern}([.,;:)]{{0,2}})")
MARKDOWN_SIGNS = re.compile(r"\*\*|\\(?=[^\w\s])")


def _colours(look: Look) -> str:
    return (
        f"background-color:rgba({look.colour},0.16);"
        f"border-bottom:2px {look.line} rgb({look.colour});padding:0 3px"
    )


def badge(check: Check, shown: str = "") -> str:
    """A number with its sign and colour, for a list or a table."""
    look = LOOKS[check.mark]
    number = escape(shorten(shown or check.number))
    return f'<span style="{_colours(look)}"><bdi>{number}</bdi>&nbsp;<b>{look.sign}</b></span>'


def name_for(text: str, checks: Sequence[Check], about: About) -> str:
    """A prefix for ids that is the same on every run, and differs between unlike outputs."""
    content = ascii((text, checks, list(about.values())))
    return "ws" + hashlib.sha256(content.encode()).hexdigest()[:8]


def _mark(check: Check, shown: str, popover_id: str) -> str:
    look = LOOKS[check.mark]
    return (
        f'<button type="button" class="ws-mark ws-{look.name}" id="{popover_id}-mark" '
        f'popovertarget="{popover_id}" popovertargetaction="show" interestfor="{popover_id}" '
        f'style="border:0;{_colours(look)};color:inherit;font:inherit">'
        f'<bdi>{escape(shown)}</bdi>&nbsp;<b role="img" aria-label="{look.name}">{look.sign}</b>'
        "</button>"
    )


def _popover(check: Check, about: About, popover_id: str) -> str:
    look = LOOKS[check.mark]
    content = f"<b>{look.name.capitalize()}: {look.meaning}</b>"
    for label, text in details(check, about).items():
        content += f" <i>{label}:</i> <span>{escape(text)}</span>"
    return f'<div class="ws-pop" id="{popover_id}" popover {HIDDEN}>{content}</div>'


def popovers(checks: Sequence[Check], about: About, name: str) -> str:
    """The popovers that the marks of `marked` open."""
    markup = ""
    for index, check in enumerate(checks):
        markup += _popover(check, about, f"{name}-{index}")
    return markup


def marked(text: str, checks: Sequence[Check], name: str) -> str:
    """Markdown as HTML, with a mark on each number. The checks' positions point into `text`."""
    # A slot holds each number's place while the Markdown around it is rendered.
    pieces, marks = [], []
    done = 0
    for index, check in enumerate(checks):
        start, end = max(check.start, done), max(check.end, done)
        if check.status != "unmarked" and text.startswith("%", end):
            end += 1  # "35.0% ✓", not "35.0 ✓%"
        before = disarm(text[done:start])
        if text.startswith(("$", "-"), start):
            before = before.removesuffix("\\")  # it escaped the sign that is now in the mark
        pieces.append(f"{before}\ue000{index}\ue001")
        shown = MARKDOWN_SIGNS.sub("", text[start:end])
        marks.append(_mark(check, shown, f"{name}-{index}"))
        done = end
    source = "".join(pieces) + disarm(text[done:])
    body = prose(source)
    if len(SLOT.findall(body)) != len(marks):  # Markdown drops the extra cells of a ragged table
        body = prose(_with_room_for_every_cell(source))
    if len(SLOT.findall(body)) != len(marks):  # and whatever is nested very deep
        body = f"<pre>{_as_typed(source)}</pre>"

    def with_its_mark(phrase: re.Match[str]) -> str:
        before, index, after = phrase.groups()
        return f'<span style="white-space:nowrap">{before}{marks[int(index)]}{after}</span>'

    return PHRASE.sub(with_its_mark, body)


def _with_room_for_every_cell(source: str) -> str:
    """Show as typed each paragraph that would lose a number. The other tables stay tables."""
    paragraphs = []
    for paragraph in source.split("\n\n"):
        if len(SLOT.findall(prose(paragraph))) != len(SLOT.findall(paragraph)):
            paragraph = paragraph.replace("|", "¦")
        paragraphs.append(paragraph)
    return "\n\n".join(paragraphs)


def _as_typed(source: str) -> str:
    pieces = re.split("(\ue000\\d+\ue001)", source)
    return "".join(piece if SLOT.fullmatch(piece) else escape(piece) for piece in pieces)


def key(checks: Sequence[Check]) -> str:
    """How many numbers have each mark, and what the mark means."""
    counts: Counter[str] = Counter(check.mark for check in checks)
    entries = []
    for mark, look in LOOKS.items():
        if counts[mark]:
            sign = f'<b style="{_colours(look)}">{look.sign}</b>'
            entries.append(
                f"<span>{sign}&nbsp;<b>{counts[mark]}&nbsp;{look.name}</b>: {look.meaning}.</span>"
            )
    return f'<p class="ws-key">{" ".join(entries) or "There are no figures to check."}</p>'


def counts_in_words(checks: Sequence[Check]) -> str:
    """The counts as plain text. A number with a warning does not count as verified."""
    counts: Counter[str] = Counter(check.mark for check in checks)
    parts = []
    for mark, look in LOOKS.items():
        if counts[mark] or mark in ("cross", "none"):
            parts.append(f"{counts[mark]} {look.name}")
    return ", ".join(parts)


def notes(checks: Sequence[Check], about: About) -> str:
    """A line for each number. Where popovers work, only the faults stay in view."""
    items = ""
    for check in checks:
        style = "" if is_fault(check) else ' class="ws-quiet"'
        items += f"<li{style}>{badge(check)} {escape(in_one_line(check, about))}</li>"
    return f'<ul class="ws-notes">{items}</ul>' if items else ""


def faults_in_words(checks: Sequence[Check], about: About) -> list[str]:
    """A line of plain text for each warning and cross."""
    lines = []
    for check in filter(is_fault, checks):
        name = LOOKS[check.mark].name
        lines.append(disarm(f"{shorten(check.number)}: {name}. {in_one_line(check, about)}"))
    return lines
