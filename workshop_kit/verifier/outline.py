"""Cuts a text into headings, paragraphs, list items and table cells, and says what is over each."""

import re
from dataclasses import dataclass, field
from itertools import pairwise
from typing import Literal

Span = tuple[int, int]
BULLET = re.compile(r"[ \t>]*(?:[-*+•·▪◦–]|\*{0,2}\d\d?[.)])[ \t]+")
HASHES = re.compile(r" {0,3}(#{1,6}) ")
RULE = re.compile(r"[\s|:=+*_-]*")
ENDS_A_SENTENCE = re.compile(r"[.!?:;][\s*_\"')”]*$")
HAS_A_FIGURE = re.compile(r"\d[.,]\d|\d ?%|[$€£]\d|: [^\w]*\d{1,3}\b")
PLAIN_HEADING = 7  # the level of a heading that has no # signs
LONGEST_HEADING = 110  # characters
FULL_LINE = 55  # characters; a longer line with no full stop was probably wrapped
LONGEST_CAPTION = 160
MAX_LABELS = 6


@dataclass(eq=False)
class Block:
    """A stretch of text that is read as one."""

    start: int
    end: int
    kind: Literal["heading", "text", "item", "cell"]
    parent: "Block | None" = None  # the heading, lead-in or outer item that it stands under
    depth: int = 0  # a heading's level, or an item's indent
    runs_on: bool = False  # no blank line parts it from the text before
    labels: list[Span] = field(default_factory=list)  # a cell's column heading and row labels
    header: list[Span] = field(default_factory=list)  # all the column headings of a cell's table


def _cells(text: str, start: int, end: int) -> list[Span]:
    """The cells of a line, if bars or tabs part it."""
    line = text[start:end]
    if "|" not in line and ("\t" not in line.strip() or BULLET.match(line)):
        return []
    mark = r"(?<!\\)\|" if "|" in line else "\t"
    bars = [start + bar.start() for bar in re.finditer(mark, line)]
    cells = [(left + 1, right) for left, right in pairwise([start - 1, *bars, end])]
    if line.lstrip().startswith("|"):
        del cells[0]
    return cells


def _is_label(cell: str) -> bool:
    """Whether a cell names its row, as "Kenya" and "2024" do and "35.0%" does not."""
    words = cell.strip(" *_")
    if re.match(r"(?:19|20)\d\d(?![.,]?\d| ?%)", words):
        return True
    return bool(re.match(r"[^\W\d]{2}|[QTH]\d|\d+ ?[-–+]", words)) and not re.match(
        r"(?i)(?:US ?\$|[A-Z]{3}|about|over|up|down) ?[\d$]+[.,]?\d*(?<!19\d\d)(?<!20\d\d)\b", words
    )


class _Outline:
    """Takes a text line by line."""

    def __init__(self, text: str) -> None:
        self.text = text
        self.blocks: list[Block] = []
        self.headings: list[Block] = []
        self.items: list[Block] = []
        self.lead_in: Block | None = None
        self.header: list[Span] = []
        self.row_labels: dict[int, Span] = {}
        self.group: list[Span] = []
        self.after_blank = True

    def _over(self) -> Block | None:
        return self.lead_in or (self.headings[-1] if self.headings else None)

    def add_row(self, cells: list[Span]) -> None:
        if not self.header:
            self._note_lead_in()
            self.header, self.row_labels, self.group = cells, {}, []
            for cell in cells:
                self.blocks.append(Block(*cell, "cell", self._over()))
            return
        written = [self.text[start:end].strip() for start, end in cells]
        if written[0] and len(cells) > 2 and not any(written[1:]):  # a row that heads a group
            self.group = cells[:1]
        labels = {}
        is_leading = True
        for column, cell in enumerate(cells):
            is_year = written[column].isdecimal()
            if _is_label(written[column]) and (is_leading or not is_year):
                labels[column] = cell
            elif written[column]:
                is_leading = False
            elif is_leading and not labels and column in self.row_labels:  # as in the row above
                labels[column] = self.row_labels[column]
        self.row_labels = labels
        nearest = list(labels.values())[:MAX_LABELS]
        for column, cell in enumerate(cells):
            block = Block(*cell, "cell", self._over(), header=self.header)
            block.labels = self.header[column : column + 1]
            block.labels += [label for label in nearest if label != cell] + self.group
            if column:
                block.labels.append(self.header[0])
            self.blocks.append(block)

    def add_heading(self, start: int, end: int, level: int) -> None:
        if not self.blocks and level == PLAIN_HEADING:
            level = 0  # the title
        while self.headings and self.headings[-1].depth >= level:
            self.headings.pop()
        self.lead_in, self.items = None, []
        self.blocks.append(Block(start, end, "heading", self._over(), level))
        self.headings.append(self.blocks[-1])

    def add_item(self, start: int, end: int, indent: int) -> None:
        self._note_lead_in()
        while self.items and self.items[-1].depth >= indent:
            self.items.pop()
        parent = self.items[-1] if self.items else self._over()
        self.blocks.append(Block(start, end, "item", parent, indent))
        self.items.append(self.blocks[-1])

    def add_text(self, start: int, end: int) -> None:
        self.lead_in, self.items = None, []
        runs_on = not self.after_blank and self.blocks[-1].kind == "text"
        self.blocks.append(Block(start, end, "text", self._over(), runs_on=runs_on))

    def _note_lead_in(self) -> None:
        """A short paragraph, or one that ends in a colon, leads in to a list or a table."""
        if self.blocks and self.blocks[-1].kind == "text":
            last = self.blocks[-1]
            words = self.text[last.start : last.end].rstrip("* ")
            if words.endswith(":") or (
                len(words) < LONGEST_CAPTION and not HAS_A_FIGURE.search(words)
            ):
                self.lead_in = last

    def _is_wrapped(self, line: str) -> bool:
        """Whether a line goes on with the sentence of the line before."""
        if self.after_blank or self.blocks[-1].kind not in ("text", "item"):
            return False
        last = self.blocks[-1]
        tail = self.text[max(last.start, last.end - 200) : last.end].rsplit("\n")[-1]
        if ENDS_A_SENTENCE.search(tail):
            return False
        return line.lstrip()[0].islower() or (len(tail) > FULL_LINE and ":" not in line[:30])

    def _is_heading(self, line: str, end: int) -> bool:
        if len(line) > LONGEST_HEADING or HAS_A_FIGURE.search(line):
            return False
        words = line.strip()
        if words.startswith("**") and words.rstrip(":").endswith("**"):
            return True
        following = self.text[end + 1 : end + 200].split("\n")[0].strip()
        is_wrapped = following[:1].islower() or (following and len(line) > FULL_LINE)
        return not (ENDS_A_SENTENCE.search(line) or is_wrapped)

    def add_line(self, start: int, end: int) -> None:
        line = self.text[start:end]
        if RULE.fullmatch(line):
            if "|" not in line:
                self.after_blank, self.header = True, []
            return
        cells = _cells(self.text, start, end)
        if len(cells) > 1:
            self.add_row(cells)
        elif hashes := HASHES.match(line):
            self.add_heading(start + hashes.end(), end, len(hashes[1]))
        elif bullet := BULLET.match(line):
            self.add_item(start + bullet.end(), end, len(line) - len(line.lstrip()))
        elif self._is_wrapped(line):
            self.blocks[-1].end = end
        elif self._is_heading(line, end):
            self.add_heading(start, end, PLAIN_HEADING)
        else:
            self.add_text(start, end)
        if len(cells) <= 1:
            self.header = []
        self.after_blank = False


def outline(text: str) -> list[Block]:
    """The blocks of a plain or Markdown text, in order."""
    built = _Outline(text)
    for line in re.finditer(r"^.*$", text, re.MULTILINE):
        built.add_line(line.start(), line.start() + len(line[0].rstrip("\r")))
    return built.blocks
