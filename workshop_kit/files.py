"""Reading a user's files: size limits, folders, and bytes to text."""

import csv
import io
import re
import zipfile
from collections import Counter
from collections.abc import Iterator
from itertools import islice
from pathlib import Path

from workshop_kit.errors import DataError

MEGABYTE = 1_000_000
MAX_FILES = 2_000
# Western text with few accents is often taken for one of these. To read one, name it.
LOOKALIKES = ["big5", "big5hkscs", "iso8859-3"]


def refuse_large(name: str, size: int, limit: int) -> None:
    """Stop before reading something that is over a stated limit."""
    if size > limit:
        raise DataError(
            f"{name} is {size / MEGABYTE:,.0f} MB, over the limit of {limit // MEGABYTE} MB. "
            "Use a smaller extract."
        )


def refuse_large_archive(name: str, archive: zipfile.ZipFile, limit: int) -> None:
    """The same for what a ZIP, xlsx or docx file unpacks to. No member can exceed its entry."""
    if len(archive.infolist()) > MAX_FILES:
        raise DataError(f"{name} holds over {MAX_FILES:,} files. Unpack the ones you need.")
    refuse_large(f"{name}, unpacked,", sum(item.file_size for item in archive.infolist()), limit)


def files_under(path: Path) -> Iterator[Path]:
    """A file itself, or a folder's files in order, without hidden and lock files."""
    if path.is_file():
        yield path
        return
    if not path.is_dir():
        raise DataError(f"There is no file or folder {path}. Check the path.")
    found = []
    for file in path.rglob("*"):
        parts = file.relative_to(path).parts
        if file.is_file() and not any(part.startswith((".", "~$", "__MACOSX")) for part in parts):
            found.append(file)
        if len(found) > MAX_FILES:
            raise DataError(f"{path} holds over {MAX_FILES:,} files. Name a smaller folder.")
    yield from sorted(found, key=Path.as_posix)


def content_of(source: bytes | Path, size: int = -1) -> bytes:
    """The bytes of a file on disk or in memory: all of them, or the first `size`."""
    with source.open("rb") if isinstance(source, Path) else io.BytesIO(source) as file:
        return file.read(size)


def decoded(content: bytes, encoding: str | None = None) -> tuple[str, str]:
    """The text in these bytes, and the name of its encoding: the one given, or else a guess."""
    if encoding:
        try:
            return content.decode(encoding).removeprefix("\ufeff"), encoding
        except (LookupError, UnicodeError):
            raise DataError(f"It is not {encoding} text. Name another, such as cp1252.") from None
    from bs4 import UnicodeDammit

    guess = UnicodeDammit(content, user_encodings=["utf-8"], exclude_encodings=LOOKALIKES)
    return guess.unicode_markup or "", guess.original_encoding or "utf-8"


def to_utf8(content: bytes) -> bytes:
    """Text in UTF-8, whatever the encoding it was saved in."""
    text, _ = decoded(content)
    return text.encode()


def delimiter_of(text: str) -> str:
    """The separator under which most lines have the same number of cells.

    `csv.Sniffer` is misled by title rows and decimal commas, so this counts for itself.
    """
    if declared := re.match(r'"?sep=(.)', text):
        return declared[1]

    def score(delimiter: str) -> tuple[int, int]:
        lines = csv.reader(io.StringIO(text[:100_000], newline=None), delimiter=delimiter)
        widths: Counter[int] = Counter()
        for cells in islice(lines, 200):
            # A comma inside a number leaves the true separator in the cells.
            if len(cells) > 1 and not (delimiter == "," and re.search(r"\t|\w;-?\d", cells[0])):
                widths[len(cells)] += 1
        return max(((count, width) for width, count in widths.items()), default=(0, 0))

    return max(",;\t|", key=score)
