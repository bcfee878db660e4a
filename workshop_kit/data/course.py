"""What the lessons are about, from `data/course.toml`: the one file that an instructor edits."""

import tomllib
from dataclasses import dataclass
from pathlib import Path

from workshop_kit.errors import DataError
from workshop_kit.paths import DATA, SHIPPED


@dataclass(frozen=True)
class Subject:
    """The main question, and the countries and indicators that answer it."""

    question: str
    countries: list[str]
    indicators: list[str]


def _names(settings: dict[str, object], key: str) -> list[str]:
    names = settings.get(key)
    if not isinstance(names, list) or not names or not all(isinstance(n, str) for n in names):
        raise DataError(f'course.toml needs a line like: {key} = ["first", "second"]')
    return names


def read_subject(path: Path) -> Subject:
    """The subject that a `course.toml` file describes."""
    try:
        settings = tomllib.loads(path.read_text(encoding="utf-8-sig"))
    except ValueError as error:
        raise DataError(
            f"course.toml cannot be read ({error}). Put each text between straight quotes, "
            "and save the file as UTF-8."
        ) from None
    question = settings.get("question")
    if not isinstance(question, str) or not question.strip():
        raise DataError('course.toml needs a line like: question = "How has ... changed?"')
    return Subject(question.strip(), _names(settings, "countries"), _names(settings, "indicators"))


_path = DATA / "course.toml"
if not _path.is_file():  # an instructor's copy need not have one
    _path = SHIPPED / "data" / "course.toml"
_subject = read_subject(_path)

MAIN_QUESTION = _subject.question
COUNTRIES = _subject.countries
INDICATORS = _subject.indicators
