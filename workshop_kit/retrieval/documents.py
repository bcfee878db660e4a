"""Loads documents and cuts them into chunks that remember where they came from."""

import io
import re
import sys
import textwrap
import unicodedata
import zipfile
from collections import Counter
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any

from langchain_core.documents import Document

from workshop_kit.errors import DataError
from workshop_kit.files import MEGABYTE, files_under, refuse_large, refuse_large_archive, to_utf8
from workshop_kit.paths import DATA

MAX_BYTES = 100 * MEGABYTE
Page = tuple[str, dict[str, Any]]  # text, and what is known about it


def _text(content: bytes) -> Iterator[Page]:
    text, details = re.sub(r"\r\n?", "\n", to_utf8(content).decode()), {}
    if front := re.match(r"---\n((?:\w+:.*\n)+)---\n", text):
        details = dict(re.findall(r"^(\w+): *(.+)$", front[1], re.MULTILINE))
        text = text[front.end() :]
    yield text, details


def _pdf(content: bytes) -> Iterator[Page]:
    from pypdf import PdfReader

    for number, page in enumerate(PdfReader(io.BytesIO(content)).pages, 1):
        yield page.extract_text(), {"page": number}


def _word(content: bytes) -> Iterator[Page]:
    import docx
    from docx.table import Table

    refuse_large_archive("It", zipfile.ZipFile(io.BytesIO(content)), MAX_BYTES)
    blocks = []
    for block in docx.Document(io.BytesIO(content)).iter_inner_content():
        if isinstance(block, Table):
            blocks.append("\n".join(" | ".join(c.text for c in row.cells) for row in block.rows))
        else:
            style = (block.style.name or "") if block.style else ""
            mark = "# " if style == "Title" else "## " if style.startswith("Heading") else ""
            blocks.append(mark + block.text)
    yield "\n\n".join(blocks), {}


READERS = {".md": _text, ".markdown": _text, ".txt": _text, ".pdf": _pdf, ".docx": _word}


def _tidy(text: str) -> str:
    """One spelling for each accent and space, so that a text embeds alike however it was saved."""
    text = unicodedata.normalize("NFC", text).replace("\u00a0", " ").replace("\0", "")
    return "\n".join(line.rstrip() for line in text.split("\n"))


def _read(file: Path) -> list[Page]:
    if file.suffix.lower() not in READERS:
        raise DataError("It is not Markdown, text, PDF or Word (.docx). Save it as one of them.")
    try:
        refuse_large("It", file.stat().st_size, MAX_BYTES)
        read = READERS[file.suffix.lower()]
        pages = [(_tidy(text), details) for text, details in read(file.read_bytes())]
    except DataError:
        raise
    except Exception as error:  # each format's library has errors of its own
        raise DataError("It is damaged, locked or protected. Save a fresh copy.") from error
    if not any(text.strip() for text, _ in pages):
        raise DataError("It holds no text. If it is a scan, run it through OCR first.")
    return pages


def load_documents(path: str | Path | None = None) -> list[Document]:
    """The course's documents, or those in a file or folder: one per file, or per page of a PDF.

    Each file or page that cannot be read is named on standard error.
    """
    root = DATA / "documents" if path is None else Path(path).expanduser()
    documents, problems = [], []
    for file in files_under(root):
        source = file.name if file == root else file.relative_to(root).as_posix()
        try:
            pages = _read(file)
        except DataError as error:
            problems.append(f"Could not read {source}. {error}")
            continue
        if blank := [str(details["page"]) for text, details in pages if not text.strip()]:
            problems.append(
                f"{source} has no text on page {', '.join(blank)}. If scanned, use OCR."
            )
        for text, details in pages:
            heading = re.match(r"\s*# +(.+)", text)
            about = {"title": heading[1] if heading else file.stem, **details, "source": source}
            documents += [Document(text.strip(), metadata=about)] if text.strip() else []
    if not documents:
        raise DataError("\n".join(problems) or f"{root} is empty. Put documents in it.")
    for problem in problems:
        print(problem, file=sys.stderr)
    return documents


def sentences(text: str) -> list[str]:
    """A text's sentences and lines. Joined, they are the text again."""
    return re.split(r"(?<=[.!?] )|(?<=\n)", text)


def _pieces(text: str, limit: int) -> Iterator[str]:
    """The text in runs of whole sentences or lines, each within the limit."""
    piece = ""
    for sentence in sentences(text):
        long = len(sentence) > limit
        for part in (f"{line} " for line in textwrap.wrap(sentence, limit)) if long else [sentence]:
            if piece.strip() and len((piece + part).strip()) > limit:
                yield piece.strip()
                piece = ""
            piece += part
    if piece.strip():
        yield piece.strip()


def split_sections(docs: Iterable[Document], max_characters: int = 800) -> list[Document]:
    """One chunk per section, headed by its title. A longer section is cut between sentences."""
    if max_characters < 20:
        raise DataError("max_characters must be at least 20.")
    chunks: list[Document] = []
    seen: Counter[str] = Counter()
    for document in docs:
        about = {"source": "text", **document.metadata}
        title = about.get("title", about["source"])
        parts = ["", *re.split(r"^#{1,6} +(.+)$", document.page_content, flags=re.MULTILINE)]
        for section, body in zip(parts[::2], parts[1::2], strict=True):
            heading = f"{title}: {section}" if section not in ("", title) else title
            page = f"page {about['page']}" if "page" in about else ""
            place = "-".join(re.findall(r"\w+", f"{page} {section}".lower())) or "text"
            for piece in _pieces(body, max_characters):
                seen[key := f"{about['source']}#{place}"] += 1
                key += f"~{seen[key]}" if seen[key] > 1 else ""
                details = about | {"section": section, "id": key}
                chunks.append(Document(f"{heading}\n{piece}", id=key, metadata=details))
    return chunks


def citation(chunk: Document) -> str:
    """Where a passage is: its file, then its page or section."""
    about = chunk.metadata
    page = f"page {about['page']}" if "page" in about else ""
    return ", ".join(filter(None, [about.get("source"), page, about.get("section")]))


def numbered(passages: Iterable[Document]) -> str:
    """Passages as a model is given them: [1] ..., [2] ..."""
    return "\n\n".join(f"[{n}] {passage.page_content}" for n, passage in enumerate(passages, 1))
