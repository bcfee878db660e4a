"""Tables, forms, passages and source code."""

import inspect
from collections.abc import Iterable, Iterator, Sequence
from typing import Any, get_args

from workshop_kit.display.markup import draw, escape, table


def _cell(value: Any) -> str:
    if isinstance(value, float):
        return f"{value:,.2f}" if abs(value) >= 0.1 or not value else f"{value:.2g}"
    if isinstance(value, int) and abs(value) > 9999:  # a year takes no comma
        return f"{value:,}"
    return "" if value is None else str(value)


def show_table(headers: Sequence[Any], rows: Iterable[Iterable[Any]], source: str = "") -> None:
    """Draw a table, with its source underneath. Decimals are rounded for display."""
    cells = [[_cell(value) for value in row] for row in rows]
    body = table(headers, ([escape(c).replace("\n", "<br>") for c in row] for row in cells))
    credit = f"<p><small>Source: {escape(source)}</small></p>" if source else ""
    lines = [" | ".join(map(str, row)) for row in (headers, *cells)]
    draw(body + credit, "\n".join([*lines, f"Source: {source}"] if source else lines))


def show_passages(passages: Iterable[Any]) -> None:
    """Draw numbered passages with the file, page or section that each came from."""
    from workshop_kit.retrieval.documents import citation

    rows = [
        (f"[{n}]", citation(p), p.page_content.split("\n", 1)[-1])
        for n, p in enumerate(passages, 1)
    ]
    show_table(["", "From", "Text"], rows)


KINDS = {str: "text", int: "whole number", float: "number", bool: "yes or no"}


def _form(schema: Any, filled: Any, path: str = "") -> Iterator[tuple[str, str, str]]:
    for name, field in schema.model_fields.items():
        value = filled.get(name) if isinstance(filled, dict) else getattr(filled, name, None)
        kind = (get_args(field.annotation) or [field.annotation])[0]
        many = getattr(field.annotation, "__origin__", None) is list
        if hasattr(kind, "model_fields") and (filled is not None or path.count(".") < 4):
            for index, item in enumerate((value or [None]) if many else [value]):
                yield from _form(kind, item, f"{path}{name}{f'[{index}]' if many else ''}.")
            continue
        blank = ("list of " if many else "") + KINDS.get(kind, "value")
        shown = "\n".join(map(str, value)) if isinstance(value, list) else value
        hint = f": {field.description}" if field.description else ""
        yield path + name, blank + hint, "(empty)" if shown in (None, "") else str(shown)


def show_form(schema: Any, parsed: Any = None) -> None:
    """Draw a Pydantic model's blank form beside the filled one."""
    show_table(["Field", "Blank form", "Filled form"], _form(schema, parsed))


def show_source(*things: Any) -> None:
    """Draw the source code of functions, classes or modules."""
    from pygments import highlight
    from pygments.formatters import HtmlFormatter
    from pygments.lexers import PythonLexer

    source = "\n\n".join(inspect.getsource(getattr(t, "func", None) or t) for t in things)
    colours = HtmlFormatter(noclasses=True, nowrap=True, style="github-dark")
    code = highlight(source, PythonLexer(), colours)
    panel = "background:#0d1117;padding:.6em .9em;border-radius:8px"
    draw(f'<div style="{panel}"><pre style="color:#e6edf3">{code}</pre></div>', source)
