"""A few SVG shapes. Pictures are text, so tests can compare them, and have their own background."""

from html import escape

from IPython.display import display

INK, GREY, PALE = "#1e293b", "#64748b", "#e2e8f0"
COLOURS = ("#1d4ed8", "#b45309", "#047857", "#7e22ce")


def text(
    x: float, y: float, words: object, anchor: str = "middle", colour: str = INK, bold: bool = False
) -> str:
    weight = ' font-weight="bold"' if bold else ""
    place = f'x="{x:.0f}" y="{y + 4:.0f}" text-anchor="{anchor}"'
    return f'<text {place} fill="{colour}"{weight}>{escape(str(words))}</text>'


def rectangle(x: float, y: float, width: float, height: float, fill: str, extra: str = "") -> str:
    size = f'x="{x:.0f}" y="{y:.0f}" width="{width:.0f}" height="{height:.0f}"'
    return f'<rect {size} rx="5" fill="{fill}" {extra}/>'


def line(points: list[tuple[float, float]], colour: str = GREY, extra: str = "") -> str:
    path = " ".join(f"{x:.0f},{y:.0f}" for x, y in points)
    return f'<polyline points="{path}" fill="none" stroke="{colour}" stroke-width="1.6" {extra}/>'


def arrow(points: list[tuple[float, float]], dashed: bool = False) -> str:
    return line(points, extra='marker-end="url(#tip)"' + ' stroke-dasharray="5 4"' * dashed)


def dot(x: float, y: float, colour: str) -> str:
    return f'<circle cx="{x:.0f}" cy="{y:.0f}" r="4" fill="{colour}"/>'


def draw(width: float, height: float, description: str, shapes: list[str]) -> None:
    """Show shapes on a white card. `description` is for readers who cannot see it."""
    picture = (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width:.0f}" height="{height:.0f}" '
        f'viewBox="0 0 {width:.0f} {height:.0f}" font-family="Arial,Helvetica,sans-serif" '
        f'font-size="13" role="img"><title>{escape(description)}</title>'
        '<marker id="tip" markerWidth="6" markerHeight="6" refX="5" refY="3" orient="auto">'
        f'<path d="M0,0L6,3L0,6z" fill="{GREY}"/></marker>'
        f"{rectangle(0, 0, width, height, '#fff')}{''.join(shapes)}</svg>"
    )
    display({"image/svg+xml": picture, "text/plain": description}, raw=True)
