"""A few SVG shapes. Pictures are text, so tests can compare them, and have their own background."""

import base64
from collections.abc import Sequence
from dataclasses import dataclass
from html import escape

from IPython.display import display

from workshop_kit.display.markup import disarm

INK, GREY, PALE = "#1e293b", "#64748b", "#e2e8f0"
COLOURS = ("#1d4ed8", "#b45309", "#047857", "#7e22ce", "#be123c", "#0e7490", "#475569")
FONT_SIZE = 13
LETTER_WIDTH = 6.8  # of an average letter or digit
SMALLEST_SCALE = 0.8  # on a narrow screen a picture shrinks this far, and then scrolls
Point = tuple[float, float]


@dataclass
class Picture:
    """Shapes on a white card. `description` is for readers who cannot see it."""

    width: float
    height: float
    description: str
    shapes: list[str]


def text(
    x: float, y: float, words: object, anchor: str = "middle", colour: str = INK, bold: bool = False
) -> str:
    """Words whose start, middle or end is at x, and whose middle is at y."""
    weight = ' font-weight="bold"' if bold else ""
    place = f'x="{x:.0f}" y="{y + 4:.0f}" text-anchor="{anchor}"'
    return f'<text {place} fill="{colour}"{weight}>{_safe(words)}</text>'


def rectangle(
    x: float, y: float, width: float, height: float, fill: str, extra: str = "", radius: int = 5
) -> str:
    size = f'x="{x:.0f}" y="{y:.0f}" width="{width:.0f}" height="{height:.0f}"'
    return f'<rect {size} rx="{radius}" fill="{fill}" {extra}/>'


def line(points: Sequence[Point], colour: str = GREY, extra: str = "", width: float = 1.4) -> str:
    path = " ".join(f"{x:.1f},{y:.1f}" for x, y in points)
    stroke = f'stroke="{colour}" stroke-width="{width}"'
    return f'<polyline points="{path}" fill="none" {stroke} {extra}/>'


def arrow(points: Sequence[Point], dashed: bool = False) -> str:
    extra = 'marker-end="url(#tip)"'
    if dashed:
        extra += ' stroke-dasharray="5 4"'
    return line(points, extra=extra)


def dot(x: float, y: float, colour: str, radius: float = 4) -> str:
    return f'<circle cx="{x:.1f}" cy="{y:.1f}" r="{radius}" fill="{colour}"/>'


def _safe(words: object) -> str:
    """Text that XML accepts, and that shows as it is."""
    return escape(" ".join(disarm(words).replace("\ufffe", "").replace("\uffff", "").split()))


def as_svg(picture: Picture) -> str:
    """A picture as the text of an SVG file."""
    width, height = round(picture.width), round(picture.height)
    card = rectangle(0, 0, width, height, "#fff", f'stroke="{PALE}" stroke-width="2"', radius=8)
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" '
        f'viewBox="0 0 {width} {height}" font-family="Arial,Helvetica,sans-serif" '
        f'font-size="{FONT_SIZE}" role="img"><title>{_safe(picture.description)}</title>'
        '<marker id="tip" markerWidth="6" markerHeight="6" refX="5" refY="3" orient="auto">'
        f'<path d="M0,0L6,3L0,6z" fill="{GREY}"/></marker>'
        f"{card}{''.join(picture.shapes)}</svg>"
    )


def as_html(picture: Picture) -> str:
    """A picture as an image in HTML. An untrusted notebook shows that, and hides a bare SVG."""
    content = base64.b64encode(as_svg(picture).encode()).decode()
    size = f"max-width:100%;min-width:{picture.width * SMALLEST_SCALE:.0f}px"
    return (
        '<div class="ws-picture" style="overflow-x:auto;max-width:100%">'
        f'<img src="data:image/svg+xml;base64,{content}" alt="{_safe(picture.description)}" '
        f'width="{picture.width:.0f}" style="{size}"></div>'
    )


def draw(picture: Picture) -> None:
    """Show a picture. Each viewer takes the first of these forms that it can show."""
    bundle = {
        "text/html": as_html(picture),
        "image/svg+xml": as_svg(picture),
        "text/plain": picture.description,
    }
    display(bundle, raw=True)
