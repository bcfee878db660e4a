"""Building blocks for safe HTML. Text from a user, file or model always passes through here."""

import html
import re
from collections.abc import Iterable, Sequence
from functools import cache
from pathlib import Path
from typing import Any

from IPython.display import display
from markdown_it import MarkdownIt

from workshop_kit.verifier.tags import INVISIBLE

# Only the verifier draws a tick, a cross or a warning sign.
MARK_LIKE = re.compile("[✓✔✅☑√✗✘✕✖❌❎☒⚠⍻\U00010102\U0001f5f4-\U0001f5f9\U0001fbb1]")
# No raw HTML, links or images: a reply must not run anything or fetch anything.
MARKDOWN = MarkdownIt("zero", {"breaks": True}).enable(
    ["list", "emphasis", "table", "newline", "backticks"]
)


def disarm(text: object) -> str:
    """Text without hidden characters or symbols that could pass for a mark."""
    return MARK_LIKE.sub("(symbol)", INVISIBLE.sub("", str(text)))


def _no_maths(markup: str) -> str:
    """Notebooks typeset whatever stands between two dollar signs, unless a tag is in the way."""
    return re.sub(r"[$\\]", r"<span>\g<0></span>", markup)


def escape(text: object) -> str:
    """Text as HTML that shows exactly that text."""
    return _no_maths(html.escape(disarm(text)))


def prose(text: str) -> str:
    """Already disarmed text as HTML, with lists, emphasis and tables."""
    return _no_maths(MARKDOWN.render(text))


def box(kind: str, title: str, body: str, aside: str = "") -> str:
    """A bubble with a title. `body` is HTML."""
    corner = f" <small>({escape(aside)})</small>" if aside else ""
    return f'<div class="ws-box ws-{html.escape(kind)}"><b>{escape(title)}</b>{corner}{body}</div>'


def table(headers: Sequence[Any], rows: Iterable[Sequence[str]]) -> str:
    """A table whose cells are already HTML."""
    head = "".join(f"<th>{escape(header)}</th>" for header in headers)
    body = "".join(f"<tr>{''.join(f'<td>{cell}</td>' for cell in row)}</tr>" for row in rows)
    return f"<table><thead><tr>{head}</tr></thead><tbody>{body}</tbody></table>"


@cache
def _css(name: str) -> str:
    return Path(__file__).with_name(name).read_text(encoding="utf-8").replace("\n", "")


def styled(body: str) -> str:
    """HTML with the styles it needs. Each output carries its own, as Colab isolates them."""
    css = _css("style.css") + (_css("marks.css") if "ws-mark" in body else "")
    return f'<div class="ws tex2jax_ignore mathjax_ignore"><style>{css}</style>{body}</div>'


def draw(body: str, plain: str, handle: Any = None) -> None:
    """Show HTML in the notebook, or replace what `handle` shows. `plain` is for terminals."""
    bundle = {"text/html": styled(body), "text/plain": plain}
    (handle.update if handle else display)(bundle, raw=True)
