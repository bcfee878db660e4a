"""A text with its checks, and what a writer's task must be able to do."""

from dataclasses import dataclass, field, replace
from typing import Protocol

from langchain_core.messages import AnyMessage

from workshop_kit.verifier import Check, strip_claims


@dataclass
class Draft:
    """A text with claim tags, the check on each number, and what is wrong with it."""

    text: str
    checks: list[Check] = field(default_factory=list)
    faults: list[str] = field(default_factory=list)


class Task(Protocol):
    """Something for the model to word: figures from a query, or passages from documents."""

    def prompt(self) -> list[AnyMessage] | None:
        """The request to the model, or None if code words this answer by itself."""

    def judge(self, reply: str) -> Draft:
        """The model's reply, checked."""

    def finish(self, draft: Draft | None) -> Draft:
        """The whole answer. Without a sound draft, code writes it."""


def joined(paragraphs: list[Draft]) -> Draft:
    """Paragraphs as one text, with each check moved to its new position."""
    paragraphs = [paragraph for paragraph in paragraphs if paragraph.text]
    checks = []
    offset = 0
    for paragraph in paragraphs:
        for check in paragraph.checks:
            checks.append(replace(check, start=check.start + offset, end=check.end + offset))
        offset += len(strip_claims(paragraph.text)) + len("\n\n")
    return Draft("\n\n".join(paragraph.text for paragraph in paragraphs), checks)


def as_text(words: str) -> str:
    """Words from a file or a user, unable to pass for a claim tag, a handle or a table."""
    return " ".join(words.translate(str.maketrans("<>{}|", "‹›()/")).split())
