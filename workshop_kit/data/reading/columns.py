"""What a sheet's columns look like: the words in their headings, and a sample of their cells."""

import re
from collections.abc import Callable, Iterable

import pandas as pd

from workshop_kit.data.places import fold
from workshop_kit.data.reading.cells import is_missing, is_number, text_of

SAMPLE = 4_000  # rows

# Headings, as `fold` writes them. Of the alternatives for one role, an earlier one is preferred.
YEAR = "timeperiod|year|annee|an|ano|anio|jahr|time|period|periode|periodo|date"
PART_OF_YEAR = "quarter|trimestre|quartal|month|mois|mes|monat"
VALUE = "obsvalue|value|valeur|valor|wert|observationvalue"
INDICATOR_CODE = "indicatorcode|seriescode|indicatorid"
INDICATOR = (
    f"{INDICATOR_CODE}|indicator|series|indicateur|indicador|indikator|serie|measure|variable"
    "|indicatorname|seriesname|indicatorlabel"
)
PLACE = (
    r"refarea|code|geo|iso\w*|(nom|nombre|nome|code|codigo)?(du|de|del|do|dela)?"
    r"(country|pays|pais|land|staat|entity|economy|location|place|region|regiao|provinc[ei]a?"
    r"|state|estado|county|district|depart[ae]?mento?|bundesland|canton|city|municip\w+)"
    r"(name|code|id|label|iso\w*|(or)?(area|region))?"
)
BREAKDOWN = (
    "sexe?|sexo|gender|geschlecht|age|agegroup|edad|units?|unite|unidad|unitmeasure|unitmult"
    "|residence|urbanisation|scenario"
)
ROW_LABEL = r"id|index|no|row|column1|unnamed\d*|decimals?|time(code|format)\w*|\w*code|"
REMARK = (
    r"(data)?(sources?|fuente|quelle)\w*|\w*(notes?|comments?|remarks?|flags?|annotations?)(obs)?"
    r"|obs(?!value)\w+|status|lastupdated?"
)
BRACKETED = re.compile(r"(.*) \[([\w.-]+)\]")  # DataBank: "Kenya [KEN]"


def bare(heading: str) -> str:
    """A heading without the label that SDMX may add: 'SEX: Sex' is SEX."""
    return heading.split(":")[0]


def is_headed(heading: str, *roles: str) -> bool:
    """Whether a heading is one of the words for these roles."""
    return bool(re.fullmatch("|".join(roles), fold(bare(heading))))


def first_headed(role: str, headings: list[str]) -> str | None:
    """The heading that best fits a role, if any does."""
    return next((h for word in role.split("|") for h in headings if is_headed(h, word)), None)


class Columns:
    """The distinct cells of each column, from the top and from rows spread over the rest."""

    def __init__(self, rows: pd.DataFrame) -> None:
        if len(rows) > 2 * SAMPLE:
            rows = rows.iloc[[*range(SAMPLE), *range(SAMPLE, len(rows), len(rows) // SAMPLE)]]
        self.rows = rows
        self._cells: dict[str, list[str]] = {}

    def cells(self, name: str) -> list[str]:
        if name not in self._cells:
            self._cells[name] = [text for text in map(text_of, self.rows[name].unique()) if text]
        return self._cells[name]

    def share(self, name: str, test: Callable[[str], object]) -> float:
        """The share of a column's distinct cells that pass a test."""
        return _share(self.cells(name), test)

    def is_numeric(self, name: str) -> bool:
        return _share((c for c in self.cells(name) if not is_missing(c)), is_number) >= 0.5

    def holds_codes(self, name: str) -> bool:
        return self.share(name, re.compile(r"[A-Z\d_-]{2,12}").fullmatch) > 0.6

    def holds_dotted_ids(self, name: str) -> bool:
        return self.share(name, re.compile(r"[A-Za-z][\w-]*(\.[\w-]+){2,}").fullmatch) > 0.6

    def twins(self, a: str, b: str) -> bool:
        """Whether two columns say the same thing, as a code and its name do."""
        pairs = self.rows[[a, b]].drop_duplicates().map(text_of)
        pairs = pairs[(pairs != "").all(axis=1)].drop_duplicates()
        return 0 < len(pairs) * 0.9 <= min(pairs[a].nunique(), pairs[b].nunique())


def _share(cells: Iterable[str], test: Callable[[str], object]) -> float:
    passed = [bool(test(cell)) for cell, _ in zip(cells, range(400), strict=False)]
    return sum(passed) / len(passed) if passed else 0
