"""Question sets: the course's own, or a user's CSV in the same columns."""

import csv
import io
import math
from pathlib import Path
from typing import Any

from workshop_kit.data.places import find_country
from workshop_kit.data.table import id_part
from workshop_kit.errors import DataError, shorten
from workshop_kit.files import MEGABYTE, delimiter_of, refuse_large, to_utf8
from workshop_kit.paths import DATA

MAIN_QUESTION = (
    "How have internet access and economic development evolved in Kenya and Rwanda since 2010?"
)
COLUMNS = "id, question, indicator, country, year, value, expected_text, sources"
Question = dict[str, Any]


def _rows(path: Path) -> list[tuple[int, dict[str, str]]]:
    if not path.is_file():
        raise DataError(f"There is no file {path}. Check the path.")
    refuse_large(path.name, path.stat().st_size, 5 * MEGABYTE)
    text = to_utf8(path.read_bytes()).decode()
    try:
        lines = list(
            csv.reader(io.StringIO(text, newline=None), delimiter=delimiter_of(text), strict=True)
        )
    except csv.Error as error:
        raise DataError(f"{path.name} is not valid CSV ({error}). Save it again as CSV.") from None
    rows = [[" ".join(cell.split()) for cell in line] for line in lines]
    at = next((n for n, row in enumerate(rows) if "question" in map(str.lower, row)), None)
    if at is None:
        raise DataError(f"{path.name} has no column named question. Its columns are: {COLUMNS}.")
    header = [cell.lower().replace(" ", "_") for cell in rows[at]]
    for line, row in enumerate(rows[at + 1 :], at + 2):
        if any(row[len(header) :]):
            raise DataError(f"{path.name}, line {line} has too many cells. Quote text with commas.")
    return [
        (n, dict(zip(header, row, strict=False))) for n, row in enumerate(rows[at + 1 :], at + 2)
    ]


def _figure(row: dict[str, str], where: str) -> dict[str, Any]:
    try:
        year = int(row["year"].removesuffix(".0")) if row.get("year") else None
        value = float(row["value"]) if row.get("value") else None
        if value is not None and not math.isfinite(value):
            raise ValueError
    except ValueError:
        given = shorten(f"{row.get('year', '')} | {row.get('value', '')}")
        raise DataError(
            f"{where}: write the year and value like 2024 | 2133.46, not {given}."
        ) from None
    country = find_country(row.get("country", "")) or id_part(row.get("country", ""))
    return {"indicator": row.get("indicator", ""), "country": country, "year": year, "value": value}


def load_questions(path: str | Path | None = None) -> list[Question]:
    """Questions with what a right answer holds. One that expects nothing is unanswerable.

    The CSV has a row for each expected figure. Rows of one question share its text.
    """
    path = DATA / "questions.csv" if path is None else Path(path)
    questions: dict[str, Question] = {}
    for line, row in _rows(path):
        if not row.get("question"):
            continue
        question = questions.setdefault(
            row["question"],
            {
                "id": row.get("id") or f"q{len(questions) + 1}",
                "question": row["question"],
                "expected_numbers": [],
                "expected_text": [word for word in row.get("expected_text", "").split("|") if word],
                "sources": row.get("sources", "").split(),
                "about": [],  # the series asked about, whether or not they have the figure
            },
        )
        figure = _figure(row, f"{path.name}, line {line}")
        question["expected_numbers"] += [figure] if figure["value"] is not None else []
        question["about"] += (
            [[figure["indicator"], figure["country"]]] if figure["indicator"] else []
        )
    if not questions:
        raise DataError(f"{path.name} has no questions. Add a row for each.")
    return list(questions.values())
