"""`workshop export`: the course as a static site that needs no network and no script."""

import re
from html import escape
from pathlib import Path
from typing import Any
from urllib.parse import quote

from markdown_it import MarkdownIt
from pygments import highlight
from pygments.formatters import HtmlFormatter
from pygments.lexers import PythonLexer

from workshop_kit.authoring import notebooks
from workshop_kit.errors import WorkshopError
from workshop_kit.paths import COURSE, write_whole

MARKDOWN = MarkdownIt("commonmark", {"html": False}).enable("table")
GENERATOR = '<meta name="generator" content="workshop export">'
POLICY = "default-src 'none'; style-src 'unsafe-inline'; img-src 'self' data: file:"


def _markdown(text: str) -> str:
    local = r'href="(?:\.\./|docs/|notebooks/)*([\w-]+)\.(?:ipynb|md)(#[\w-]+)?"'
    return re.sub(local, r'href="\1.html"', MARKDOWN.render(text))


def _output(output: Any) -> str:
    data = output.get("data", {})
    if "text/html" in data:
        return str(data["text/html"])
    if "image/svg+xml" in data:
        picture = quote(data["image/svg+xml"])
        return (
            f'<img src="data:image/svg+xml,{picture}" alt="{escape(data.get("text/plain", ""))}">'
        )
    return f'<pre class="printed">{escape(output.get("text") or data.get("text/plain", ""))}</pre>'


def _cell(cell: Any) -> str:
    if cell.cell_type != "code":
        return _markdown(cell.source)
    code = highlight(cell.source, PythonLexer(), HtmlFormatter(cssclass="code"))
    tags, outputs = cell.metadata.get("tags", ()), "".join(map(_output, cell.outputs))
    if "setup" in tags:
        code = f"<details><summary>The setup cell</summary>{code}</details>"
    if "exercise" in tags:
        outputs = _help(cell.source)
    return f'{code}<div class="output">{outputs}</div>'


def _help(source: str) -> str:
    """A page cannot run `w.check`, so it offers the hints and the solution as folds."""
    from workshop_kit.exercises import EXERCISES

    folds = []
    for exercise in (found for key, found in EXERCISES.items() if f'"{key}"' in source):
        folds += [
            (f"Hint {n}", f"<p>{escape(hint)}</p>") for n, hint in enumerate(exercise.hints, 1)
        ]
        folds.append(("Solution", f"<pre>{escape(exercise.solution)}</pre>"))
    return "".join(f"<details><summary>{label}</summary>{body}</details>" for label, body in folds)


def _stylesheet() -> str:
    light, dark = (
        HtmlFormatter(style=s).get_style_defs(".code") for s in ("default", "github-dark")
    )
    own = Path(__file__).with_name("site.css").read_text(encoding="utf-8")
    return f"{light}@media(prefers-color-scheme:dark){{{dark}}}{own}"


def _link(name: str, title: str, extra: str = "") -> str:
    return f'<a href="{quote(name)}.html"{extra}>{escape(title)}</a>'


def export(folder: Path) -> None:
    """Write a page for each notebook and each page of the docs, and an index."""
    lessons = {path.stem: notebooks.read(path).cells for path in notebooks.find_notebooks()}
    guides = {
        path.stem: path.read_text(encoding="utf-8") for path in sorted(COURSE.glob("docs/*.md"))
    }
    openings = {name: cells[0].source for name, cells in lessons.items()} | guides
    titles = {name: text.splitlines()[0].lstrip("# ") for name, text in openings.items()}
    pages = {name: _markdown(text) for name, text in guides.items()}
    for (name, cells), following in zip(lessons.items(), [*list(lessons)[1:], None], strict=True):
        onward = f"<p>Next: {_link(following, titles[following])}</p>" if following else ""
        pages[name] = "".join(map(_cell, cells)) + onward
    lists = (
        "".join(f"<li>{_link(n, titles[n])}</li>" for n in group) for group in (lessons, guides)
    )
    titles["index"] = "AI applications with numbers you can trust"
    pages["index"] = "<h1>{}</h1><h2>Lessons</h2><ul>{}</ul><h2>Guides</h2><ul>{}</ul>".format(
        titles["index"], *lists
    )
    for path in (folder / f"{name}.html" for name in pages):
        if path.exists() and GENERATOR.encode() not in path.read_bytes():
            raise WorkshopError(f"{path} is not from an earlier export. Choose an empty folder.")
    style = _stylesheet()
    for name, body in pages.items():
        menu = {"index": "Contents", **{lesson: titles[lesson] for lesson in lessons}}
        links = "".join(
            _link(n, title, ' aria-current="page"' * (n == name)) for n, title in menu.items()
        )
        write_whole(
            folder / f"{name}.html",
            f'<!doctype html><html lang="en"><meta charset="utf-8">{GENERATOR}'
            f'<meta http-equiv="Content-Security-Policy" content="{POLICY}">'
            f'<meta name="viewport" content="width=device-width">'
            f"<title>{escape(titles[name])}</title>"
            f'<style>{style}</style><a class="skip" href="#main">Skip to the text</a>'
            f'<nav aria-label="Lessons">{links}</nav><main id="main">{body}</main>'
            "<footer>Figures: World Bank WDI and ITU (CC BY 4.0).</footer></html>",
        )
    print(f"Wrote {len(pages)} pages. Open {folder / 'index.html'}.")
