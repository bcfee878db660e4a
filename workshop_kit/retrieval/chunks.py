"""Cuts documents into chunks that remember where they came from."""

import re
import textwrap
from collections import Counter
from collections.abc import Iterable, Iterator

from langchain_core.documents import Document

from workshop_kit.errors import DataError

HEADING = re.compile(r"^(#{1,6}) +(?!of\b)(\S.*)$", re.MULTILINE)  # "# of schools" is a label
TABLE_RULE = re.compile(r"(?=.*\|)(?=.*-)[-:| ]+\n?")  # the line under a table's header


def sentences(text: str) -> list[str]:
    """A text's sentences and lines. Joined, they are the text again."""
    return re.split(r"(?<=[.!?] )|(?<=\n)", text)


def _parts(text: str, limit: int) -> Iterator[tuple[str, str]]:
    """Each sentence or table row, with the header it needs if it comes to open a chunk."""
    lines = re.split(r"(?<=\n)", text)
    header = ""
    index = 0
    while index < len(lines):
        line = lines[index]
        index += 1
        if index < len(lines) and "|" in line and TABLE_RULE.fullmatch(lines[index]):
            header = line + lines[index]
            first_row = "".join(lines[index + 1 : index + 2])
            index += 2
            yield header + first_row, ""
        elif header and "|" in line:
            yield line, header  # a row is never cut, since its figures need their label
        else:
            header = ""
            for sentence in sentences(line):
                if len(sentence) <= limit:
                    yield sentence, ""
                    continue
                for words in textwrap.wrap(sentence, limit):
                    yield f"{words} ", ""


def _pieces(text: str, limit: int) -> Iterator[str]:
    """The text in runs of whole sentences or rows, each within the limit."""
    piece = ""
    for part, header in _parts(text, limit):
        if piece.strip() and len((piece + part).strip()) > limit:
            yield piece.strip()
            piece = header
        piece += part
    if piece.strip():
        yield piece.strip()


def _sections(text: str, title: str) -> Iterator[tuple[str, str]]:
    """Each section's name and text. No heading is lost, even one with nothing under it."""
    headings = list(HEADING.finditer(text))
    yield "", text[: headings[0].start()] if headings else text
    waiting = ""  # headings with no text of their own go with the next section
    for index, heading in enumerate(headings):
        is_last = index + 1 == len(headings)
        end = len(text) if is_last else headings[index + 1].start()
        name, body = heading[2], text[heading.end() : end]
        if body.strip():
            yield name, waiting + body
            waiting = ""
        elif name != title or len(headings) == 1:
            waiting += f"{name}\n"
    if waiting:
        yield "", waiting


def split_sections(docs: Iterable[Document], max_characters: int = 800) -> list[Document]:
    """One chunk per section, headed by its title.

    Args:
        docs: What `load_documents` returned.
        max_characters: A longer section is cut between sentences. A table is cut between rows,
            and each part repeats its header.

    Example:
        chunks = w.split_sections(w.load_documents())
    """
    if max_characters < 20:
        raise DataError("max_characters must be at least 20.")
    chunks = []
    seen: Counter[str] = Counter()
    for document in docs:
        about = {"source": "text", **document.metadata}
        title = about.get("title", about["source"])
        page = f"page {about['page']}" if "page" in about else ""
        for section, body in _sections(document.page_content, title):
            heading = title if section in ("", title) else f"{title}: {section}"
            place = "-".join(re.findall(r"\w+", f"{page} {section}".lower())) or "text"
            for piece in _pieces(body.replace("\\#", "#"), max_characters):
                key = f"{about['source']}#{place}"
                seen[key] += 1
                if seen[key] > 1:
                    key += f"~{seen[key]}"
                details = about | {"section": section, "id": key}
                chunks.append(Document(f"{heading}\n{piece}", id=key, metadata=details))
    return chunks
