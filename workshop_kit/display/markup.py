"""Building blocks for safe HTML. Text from a user, file or model always passes through here."""

import html
import re
from collections.abc import Iterable, Sequence
from functools import cache
from pathlib import Path

from IPython.display import DisplayHandle, display
from markdown_it import MarkdownIt

from workshop_kit.verifier.tags import INVISIBLE

# Only the verifier draws a tick, a cross, a warning sign or the mark of a quoted figure.
MARK_LIKE = re.compile("[✓✔✅☑√✗✘✕✖❌❎☒⚠⍻❝\U00010102\U0001f5f4-\U0001f5f9\U0001fbb1]")
# No raw HTML, links or images: a reply must not run anything or fetch anything.
MARKDOWN = MarkdownIt("zero", {"breaks": True}).enable(
    ["list", "emphasis", "table", "newline", "backticks", "escape", "heading", "blockquote", "hr"]
)
BOX_COLOURS = {"assistant": "59,130,246", "right": "22,163,74", "wrong": "217,119,6"}
A_NUMBER = re.compile(r"[-−]?[\d,.]*\d%?")
# A page that we write loads nothing and runs nothing.
POLICY = "default-src 'none'; style-src 'unsafe-inline'; img-src data:"


def disarm(text: object) -> str:
    """Text without hidden characters or symbols that could pass for a mark."""
    visible = INVISIBLE.sub("", str(text))
    return MARK_LIKE.sub("(symbol)", visible)


def _no_maths(markup: str) -> str:
    """Notebooks typeset whatever stands between two dollar signs, unless a tag is in the way."""
    return re.sub(r"[$\\]", r"<span>\g<0></span>", markup)


def escape(text: object) -> str:
    """Text as HTML that shows exactly that text."""
    return _no_maths(html.escape(disarm(text)))


def _scrolling(markup: str) -> str:
    """Let a table that is wider than the screen scroll by itself."""
    markup = markup.replace("<table>", '<div class="ws-scroll"><table>')
    return markup.replace("</table>", "</table></div>")


def prose(text: str) -> str:
    """Already disarmed Markdown as HTML, with headings, lists, emphasis and tables."""
    markup = MARKDOWN.render(text)
    # A real heading would join the notebook's table of contents.
    markup = re.sub(r"<h(\d)>", r'<p class="ws-h\1" role="heading" aria-level="\1"><b>', markup)
    markup = re.sub(r"</h\d>", "</b></p>", markup)
    return _no_maths(_scrolling(markup))


def aside(text: str) -> str:
    """A line in small print."""
    return f'<p class="ws-aside"><small>{escape(text)}</small></p>'


def box(kind: str, title: str, body: str, corner: str = "") -> str:
    """A bubble with a title. `body` is HTML."""
    heading = f"<b>{escape(title)}</b>"
    if corner:
        heading += f" <small>({escape(corner)})</small>"
    # An untrusted notebook drops stylesheets, but keeps what is written on the element.
    colour = BOX_COLOURS.get(kind, "136,136,136")
    look = (
        f"border-left:3px solid rgb({colour});background-color:rgba({colour},0.07);"
        "border-radius:6px;padding:8px 14px;margin:8px 0"
    )
    return f'<div class="ws-box ws-{html.escape(kind)}" style="{look}">{heading}{body}</div>'


def _row(tag: str, cells: Iterable[str], numeric: set[int]) -> str:
    markup = ""
    for column, cell in enumerate(cells):
        side = "right" if column in numeric else "left"
        markup += f'<{tag} style="text-align:{side}">{cell}</{tag}>'
    return f"<tr>{markup}</tr>"


def table(headers: Sequence[object], rows: Iterable[Sequence[str]]) -> str:
    """A table whose cells are already HTML. Columns of numbers line up on the right."""
    rows = list(rows)
    numeric = set(range(1, len(headers)))  # the first column names its row, even with a year
    for row in rows:
        for column, cell in enumerate(row):
            if cell and not A_NUMBER.fullmatch(cell):
                numeric.discard(column)
    head = _row("th", map(escape, headers), numeric)
    body = "".join(_row("td", row, numeric) for row in rows)
    return _scrolling(f"<table><thead>{head}</thead><tbody>{body}</tbody></table>")


@cache
def _css(name: str) -> str:
    """A stylesheet on one line, without its comments."""
    text = Path(__file__).with_name(name).read_text(encoding="utf-8")
    text = re.sub(r"/\*.*?\*/|\n *", "", text, flags=re.DOTALL)
    return re.sub(r" (?=[{}!])|(?<=[{:;,]) ", "", text)


def styled(body: str) -> str:
    """HTML with the styles it needs. Each output carries its own, as Colab isolates them."""
    css = _css("style.css")
    if "ws-key" in body:
        css += _css("marks.css")
    return f'<div class="ws tex2jax_ignore mathjax_ignore"><style>{css}</style>{body}</div>'


def page(title: str, body: str) -> str:
    """A whole web page that needs no other file. `body` is HTML."""
    return (
        '<!doctype html><html lang="en"><meta charset="utf-8">'
        f'<meta http-equiv="Content-Security-Policy" content="{POLICY}">'
        '<meta name="viewport" content="width=device-width">'
        f"<title>{html.escape(disarm(title))}</title><style>{_css('page.css')}</style>"
        f"<body><main><h1>{escape(title)}</h1>{styled(body)}</main></body></html>"
    )


def draw(body: str, plain: str, handle: DisplayHandle | None = None) -> None:
    """Show HTML in the notebook, or replace what `handle` shows. `plain` is for terminals."""
    bundle = {"text/html": styled(body), "text/plain": plain}
    if handle:
        handle.update(bundle, raw=True)
    else:
        display(bundle, raw=True)
