"""An answer with the verifier's marks on its numbers."""

import re
from collections import Counter
from collections.abc import Mapping, Sequence
from typing import Any

from workshop_kit.data.checking import tally, verify
from workshop_kit.data.results import tool_results
from workshop_kit.display.markup import box, disarm, draw, escape, prose, styled, table
from workshop_kit.display.messages import CUT_OFF
from workshop_kit.errors import shorten
from workshop_kit.model.origin import origin_of
from workshop_kit.verifier import MAX_CHARACTERS, Check, strip_claims

SIGNS = {"verified": "✓", "flagged": "✗", "unmarked": "?"}
SLOT = re.compile("\ue000(\\d+)\ue001")  # no text can hold these characters: `disarm` drops them
LEGEND = (
    "✓ agrees with its record · ✗ not proven · ? not checked. Point at or tap a number to see why."
)


def _sources(results: Any) -> dict[str, str]:
    """The series name and source for each claim id."""
    return {
        found["claim_id"]: f"{result.get('name', '')}, {result.get('source', '')}".strip(", ")
        for result in tool_results(results)
        for found in result.get("observations", ())
    }


def _popover(check: Check, sources: Mapping[str, str]) -> str:
    inputs = "; ".join(f"{key} = {value}" for key, value in check.inputs.items())
    record = "" if check.record is None else f"{check.record}"
    lines = {
        "Shown": shorten(check.number),
        "Record": f"{record} = {check.formula}" if check.formula else record,
        "Inputs" if check.formula else "Id": inputs if check.formula else check.claim_id,
        "Source": "; ".join(dict.fromkeys(sources[k] for k in check.inputs if k in sources)),
        "Rule" if check.status == "verified" else "Why": check.reason,
        "Warning": "; ".join(check.warnings),
    }
    shown = [
        f"<b>{label}:</b> {escape(shorten(text, 600))}" for label, text in lines.items() if text
    ]
    # Where styles and `hidden` are stripped, this reads as a small aside in brackets.
    content = "".join(f"<span>{line}. </span>" for line in shown)
    return f'<small class="ws-pop" role="tooltip" hidden><i> [</i>{content}<i>]</i></small>'


def _mark(check: Check, shown: str, sources: Mapping[str, str]) -> str:
    sign = SIGNS[check.status] + (" flagged" if check.status == "flagged" else "")
    warning = f" <b>⚠ {escape('; '.join(check.warnings))}</b>" if check.warnings else ""
    return (
        f'<span class="ws-mark ws-{check.status}" tabindex="0"><bdi>{escape(shown)}</bdi>'
        f'<sup role="img" aria-label="{check.status}"> <b>{sign}</b></sup>'
        f"{_popover(check, sources)}</span>{warning}"
    )


def _marked(text: str, checks: Sequence[Check], sources: Mapping[str, str]) -> str:
    visible = strip_claims(text) if len(text) <= MAX_CHARACTERS else checks[0].reason
    pieces, marks, done = [], [], 0
    for number, check in enumerate(checks):
        start, end = max(check.start, done), max(check.end, done)
        end += check.status != "unmarked" and visible.startswith("%", end)  # "35.0%✓", not "35.0✓%"
        pieces.append(f"{disarm(visible[done:start])}\ue000{number}\ue001")
        marks.append(_mark(check, visible[start:end].replace("**", ""), sources))
        done = end
    source = "".join(pieces) + disarm(visible[done:])
    body = prose(source)
    if len(SLOT.findall(body)) != len(marks):  # Markdown drops the extra cells of a ragged table
        body = prose(source.replace("|", "¦"))
    return SLOT.sub(lambda slot: marks[int(slot[1])], body)


def _chat(question: str, text: str, checks: Sequence[Check], results: Any, raw: bool) -> str:
    sources = _sources(results)
    used = Counter(sources[key] for check in checks for key in check.inputs if key in sources)
    credit = f"<p><small>Sources: {escape('; '.join(used))}</small></p>" if used else ""
    tagged = escape(text[:MAX_CHARACTERS])
    fold = f"<details><summary>The raw text, with its tags</summary><pre>{tagged}</pre></details>"
    foot = (
        f"<p><b>{tally(checks)}</b></p><p><small>{LEGEND}</small></p>{credit}{fold if raw else ''}"
    )
    body = f'{_marked(text, checks, sources)}<div class="ws-foot">{foot}</div>'
    return box("user", "User", prose(disarm(question))) + box(
        "assistant", "Assistant", body, origin_of(text)
    )


def show_chat(
    question: str,
    text: Any,
    observations: Mapping[str, Any],
    results: Any = (),
    raw: bool = False,
    **verify_options: Any,
) -> None:
    """Verify an answer and draw it with a mark and a popover on each number."""
    text = str(getattr(text, "text", text))
    checks = verify(text, observations, **verify_options)
    plain = f"{disarm(strip_claims(text[:MAX_CHARACTERS]))}\n{tally(checks)}"
    draw(_chat(question, text, checks, results, raw), plain)


def _checks_table(checks: Sequence[Check]) -> str:
    rows = [
        (
            escape(shorten(check.number)),
            f"{SIGNS[check.status]}&nbsp;{check.status}",
            escape(shorten(check.claim_id or "", 300))
            .replace(",", ",<wbr>")
            .replace("(", "(<wbr>"),
            escape("" if check.record is None else check.record),
            escape(check.reason)
            + "".join(f"<br><b>⚠ {escape(text)}</b>" for text in check.warnings),
        )
        for check in checks
    ]
    headers = ["Number", "Status", "Claim id", "Record", "Why"]
    return f"{table(headers, rows)}<p><b>{tally(checks)}</b></p>"


def show_checks(checks: Sequence[Check]) -> None:
    """Draw a row for each check, then the three counts."""
    lines = [disarm(f"{check.number}: {check.status} ({check.reason})") for check in checks]
    draw(_checks_table(checks), "\n".join([*lines, tally(checks)]))


def _answer(answer: Any) -> str:
    body = _chat(answer.question, answer.text, answer.checks, answer.results, raw=True)
    body += f"<p><b>{CUT_OFF}</b></p>" if answer.cut_off else ""
    notes = " ".join(f"[{n}] {p['source']}." for n, p in enumerate(answer.as_dict()["passages"], 1))
    return f"{body}<p><small>Notes consulted: {escape(notes or 'none.')}</small></p>"


def show_answer(answer: Any) -> None:
    """Draw what `ask` returned: the marked answer and the notes it consulted."""
    draw(_answer(answer), f"{disarm(answer.plain)}\n{tally(answer.checks)}")


def answer_page(answer: Any) -> str:
    """What `ask` returned, as a web page that needs no other file."""
    return (
        '<!doctype html><html lang="en"><meta charset="utf-8"><title>Checked answer</title>'
        '<meta name="viewport" content="width=device-width">'
        '<meta name="color-scheme" content="light dark">'
        '<body style="font-family:system-ui,sans-serif;margin:1.5em">'
        f"{styled(_answer(answer) + _checks_table(answer.checks))}</body></html>"
    )
