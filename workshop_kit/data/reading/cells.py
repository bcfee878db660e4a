"""One cell's text: its number, and the footnote mark or flag that follows it."""

import math
import re
from functools import lru_cache
from typing import NamedTuple

from workshop_kit.data.reading.words import notes
from workshop_kit.errors import DataError

UNSEEN = re.compile(r"\x1b\[[\d;]*m|[\x00-\x08\x0e-\x1b\x7f\u200b\ufeff]")
# A workbook's raised text arrives between raised brackets: 125⁽2⁾.
FOOTNOTE = (
    r"⁽[^⁾]*⁾|(?<![ (/]m)(?<!km)(?<!^m)[¹²³⁴⁵⁶⁷⁸⁹⁰ᵃᵇᶜᵈᵉᶠᵖʳ]+|[*†‡]+|(?<= )(?:\d\d?|[a-zA-Z])/"
    r"|(?<=[a-z)])\d/|(?<=\d)[a-zA-Z]/"
    r"|(?<= )/(?:\d\d?|[a-z])|[(\[](?:\d\d?|[a-fpr]|\*+|note \d+)[)\]]"
)
LAST_FOOTNOTE = re.compile(rf"(?<=\S) ?(?:{FOOTNOTE})(?:,? ?(?:{FOOTNOTE})){{0,5}}$")
STATUS_WORD = "|".join([*notes.STATUSES.values(), notes.NORMAL])
# Letters are flags only after a number or period. With no space, "5b" could be five billion.
LAST_FLAG = re.compile(
    rf"(?: ?[(\[](?:[A-Za-z]|[BRP]E|(?i:{STATUS_WORD})\.?)[)\]]|(?:(?<=\d)| )(?i:{STATUS_WORD})\.?"
    r"|(?<=[\d%])[efprEFPR]| (?!bn|pc)(?:[a-finprsuz]{1,3}|[EFPR]))$"
)
INTERVAL = re.compile(r"(?<=\d) ?\[[\d., ]+[-–][\d., ]+\]$")  # 48.0 [46.7-49.6]
# A number's shape under each decimal mark. Spaces and apostrophes only ever group thousands.
SHAPES = {
    mark: re.compile(
        rf"[+-]?(?=\D?\d)(\d*|[1-9]\d{{0,2}}([{group} ']\d{{3}})+{lakhs})"
        rf"([{mark}]\d*)?([eE][+-]?\d{{1,2}})?"
    )
    for mark, group, lakhs in ((".", ",", r"|[1-9]\d?(,\d\d)+,\d{3}"), (",", ".", ""))
}
CURRENCY_OR_PERCENT = re.compile(r"(?:US)?[$€£] ?| ?[%€]|(?<=^-) ")
PLAIN_SIGNS = str.maketrans("−–’", "--'")
ONLY_A_FLAG = re.compile(r"(?::|\.\.+) ?@?[A-Za-z]{1,3}|[(\[][A-Za-z][)\]]|\*+")


class Number(NamedTuple):
    """What a cell's text could mean."""

    readings: dict[str, float]  # its value under each decimal mark that fits it
    mark: str = ""
    in_brackets: bool = False


def text_of(cell: object) -> str:
    """A cell as tidy text. A spreadsheet's 2024.0 is 2024."""
    if isinstance(cell, float):
        return "" if math.isnan(cell) else repr(float(cell)).removesuffix(".0")
    return "" if cell is None else " ".join(UNSEEN.sub("", str(cell)).split())


def without_footnote(text: str) -> tuple[str, str]:
    """A label and its footnote mark, apart: "Kenya 1/" gives "Kenya" and "1/"."""
    found = LAST_FOOTNOTE.search(text, max(len(text) - 60, 0))
    if not found or text.startswith("*"):
        return text, ""
    return text[: found.start()], found[0].strip()


def without_flag(text: str) -> tuple[str, str]:
    """A number or period and its mark, apart: "7.2 b" gives "7.2" and "b"."""
    text, footnote = without_footnote(text)
    found = LAST_FLAG.search(text)
    if not found:
        return text, footnote
    return text[: found.start()], f"{found[0]} {footnote}".strip()


@lru_cache(maxsize=100_000)
def number_in(text: str) -> Number | None:
    """The number that a text is, if it is one."""
    if len(text) > 80 or not re.match(r"(?:US)?[-+−–($€£., ]*\d", text):
        return None
    mark = ""
    if not text[-1].isdigit():
        text, mark = without_flag(INTERVAL.sub("", text))
    in_brackets = text.startswith("(") and text.endswith(")")
    bare = (text[1:-1] if in_brackets else text).translate(PLAIN_SIGNS)
    bare = CURRENCY_OR_PERCENT.sub("", bare)
    readings = {}
    for point, shape in SHAPES.items():
        if shape.fullmatch(bare):
            readings[point] = float(re.sub(rf"[^\d{point}eE+-]", "", bare).replace(",", "."))
    return Number(readings, mark, in_brackets) if readings else None


def is_missing(text: str) -> bool:
    """Whether a cell says that there is no value."""
    return text.lower() in notes.MISSING or bool(ONLY_A_FLAG.fullmatch(text))


def decimal_mark(numbers: dict[str, Number], point_is_usual: bool) -> str:
    """The decimal mark that these texts prove. Where it matters and none does, they are refused."""
    proofs: dict[str, str] = {}
    doubtful = ""
    for text, number in numbers.items():
        if len(number.readings) == 1:
            proofs.setdefault(next(iter(number.readings)), text)
        elif number.readings["."] != number.readings[","] and ("," in text or not point_is_usual):
            doubtful = doubtful or text
    if len(proofs) == 2:
        raise DataError(
            f"It mixes decimal points ({proofs['.']}) and decimal commas ({proofs[',']}). "
            "Use one of them throughout."
        )
    if doubtful and not proofs:
        raise DataError(
            f"The number {doubtful} is ambiguous: its mark could separate decimals or thousands. "
            "Name the decimal mark, with --decimal . or --decimal , (decimal=... in Python)."
        )
    return next(iter(proofs), ".")
