"""Random figures in random layouts come back as the same records or a refusal, never as others."""

import csv
import random
from dataclasses import dataclass, field
from itertools import product

import openpyxl
import pytest

from workshop_kit.data.catalog import Catalog
from workshop_kit.data.reading import delimited
from workshop_kit.errors import DataError

PLACES = [
    ("Country", {"Kenya": "KEN", "Namibia": "NAM", "Côte d'Ivoire": "CIV", "Peru": "PER"}),
    ("Pays", {"Sénégal": "SEN", "Maroc": "MAR", "Tchad": "TCD"}),
    ("Province", {name: name for name in ("Lusaka", "Eastern", "Copperbelt", "Luapula")}),
]
THINGS = {
    "Crop": ["Maize", "Beans", "Tea"],
    "Sex": ["Boys", "Girls"],
    "Sector": ["Mining", "Trade"],
}
PERIODS = [
    {str(year): str(year) for year in range(2018, 2023)},
    {str(year): str(year) for year in (2020, 2015, 2010)},
    {f"Q{n} 2024": f"2024-Q{n}" for n in range(1, 5)},
    {f"2023T{n}": f"2023-Q{n}" for n in range(1, 5)},
    {"Nov 2023": "2023-11", "Dec 2023": "2023-12", "Jan 2024": "2024-01", "Feb 2024": "2024-02"},
    {"2023M11": "2023-11", "2023M12": "2023-12", "2024M01": "2024-01"},
    {f"{year}/{year - 1999}": f"{year}/{year - 1999}" for year in range(2019, 2023)},
    {f"{year}-{year - 1999}": f"{year}/{year - 1999}" for year in range(2010, 2014)},
]
SCALES = {"": 1, "(tonnes)": 1, "(thousands)": 10**3, "('000)": 10**3, "(US$ million)": 10**6,
          "(en milliards de FCFA)": 10**9}  # fmt: skip
NOTES = ["Source: a survey of 2021", "Note: totals may not add up.", "1/ Excludes 2 districts"]


@dataclass
class Drawn:
    rows: list = field(default_factory=list)
    merges: list = field(default_factory=list)  # first row, first column, last row, last column
    records: set = field(default_factory=set)


def choose_axes(rng):
    """Each axis is a heading and its labels. Time is first, and may be years by months."""
    periods = rng.choice(PERIODS)
    axes = [("Period", list(periods)[: rng.randint(2, 5)])]
    if rng.random() < 0.2:
        axes = [("Year", ["2022", "2023"]), ("Month", ["Jan", "Feb", "Mar", "May"])]
    heading, places = rng.choice(PLACES)
    if rng.random() < 0.8:
        axes.append((heading, rng.sample(list(places), rng.randint(2, 3))))
    for heading in rng.sample(list(THINGS), rng.randint(len(axes) == 1, 2)):
        axes.append((heading, THINGS[heading]))
    return axes, periods, places


def record_of(labels, periods, places):
    months = {"Jan": "01", "Feb": "02", "Mar": "03", "May": "05"}
    period = periods.get(labels.get("Period")) or f"{labels['Year']}-{months[labels['Month']]}"
    place = next((places[label] for label in labels.values() if label in places), "_")
    return frozenset(labels[heading] for heading in THINGS if heading in labels), place, period


def written_once(keys, position, level):
    """Whether a label is the same as the one before it, and so may be left blank or merged."""
    is_outer = level < len(keys[0]) - 1
    return position and is_outer and keys[position][: level + 1] == keys[position - 1][: level + 1]


def draw_table(rng, drawn, number, title, spell):
    axes, periods, places = choose_axes(rng)
    rng.shuffle(axes)
    split = rng.randint(max(1, len(axes) - 2), len(axes))
    down, across = axes[:split], axes[split:]
    row_keys, column_keys = (
        list(product(*(labels for _, labels in side))) for side in (down, across)
    )
    scale, style = rng.choice(list(SCALES)), rng.choice(["repeated", "blank", "merged"])
    drawn.rows += rng.choice(
        [[[f"Table {number}: {title} {scale}"]], [[f"Table {number}"], [title], [scale]]]
    )
    drawn.rows += [[]] * rng.randint(0, 2)

    corner_row = rng.choice([0, max(len(across) - 1, 0)])
    for level in range(max(len(across), 1)):
        row = [heading if level == corner_row else "" for heading, _ in down]
        for position, key in enumerate(column_keys):
            is_blank = across and style != "repeated" and written_once(column_keys, position, level)
            row.append("" if is_blank else key[level] if across else "Value")
            if is_blank and style == "merged":
                start = drawn.merges.pop()[1] if row[-2] == "" else len(row) - 2
                drawn.merges.append((len(drawn.rows), start, len(drawn.rows), len(row) - 1))
        drawn.rows.append(row)

    low, high = rng.choice([(0, 100), (-50, 50), (1990, 2030), (0, 10**6)])
    for position, key in enumerate(row_keys):
        row = [
            "" if style != "repeated" and written_once(row_keys, position, level) else label
            for level, label in enumerate(key)
        ]
        for column_key in column_keys:
            value = round(rng.uniform(low, high), rng.choice([0, 0, 1, 2]))
            if position and rng.random() < 0.1:
                row.append(rng.choice(["", "..", "-", "n/a"]))
                continue
            labels = dict(zip([heading for heading, _ in axes], key + column_key, strict=True))
            drawn.records.add((title, *record_of(labels, periods, places), value, SCALES[scale]))
            row.append(spell(value))
        drawn.rows.append(row)
    drawn.rows += [[]] * rng.randint(0, 1) + [
        [note] for note in rng.sample(NOTES, rng.randint(0, 2))
    ]
    drawn.rows += [[]] * rng.randint(0, 2)


def draw(seed, folder):
    rng, drawn = random.Random(seed), Drawn()
    form = rng.choice(["xlsx", ",", ";", "\t"])

    def spell(value):
        if form == "xlsx":
            return value
        text = f"{value:,.2f}".removesuffix(".00") if seed % 3 == 0 else f"{value:.10g}"
        text = f"({text[1:]})" if value < 0 and seed % 2 else text
        return text.replace(",", " ").replace(".", ",") if form == ";" else text

    for number, title in enumerate(rng.sample(["Output", "Sales", "Stocks"], rng.randint(1, 3)), 1):
        draw_table(rng, drawn, number, title, spell)
    margin = rng.choice([0, 0, 1])
    path = folder / f"{seed}.{'xlsx' if form == 'xlsx' else 'csv'}"
    if form == "xlsx":
        book = openpyxl.Workbook()
        for row in drawn.rows:
            cells = [int(cell) if str(cell).isdigit() else cell for cell in row]
            book.active.append([None] * margin + [None if cell == "" else cell for cell in cells])
        for top, left, bottom, right in drawn.merges:
            book.active.merge_cells(
                None, top + 1, left + margin + 1, bottom + 1, right + margin + 1
            )
        book.save(path)
    else:
        with path.open("w", encoding="utf-8", newline="") as file:
            csv.writer(file, delimiter=form).writerows([""] * margin + row for row in drawn.rows)
    return path, drawn.records


def read_back(path):
    catalog, found = Catalog(), set()
    for key in catalog.add(path):
        name = catalog.series[key].name
        [title] = [word for word in ("Output", "Sales", "Stocks") if word in name]
        things = frozenset(word for labels in THINGS.values() for word in labels if word in name)
        for place in catalog.places_of(key):
            for period, one in catalog.records(key, place).items():
                found.add((title, things, place, period, one.value, one.multiplier))
    return found


@pytest.mark.parametrize(
    "seeds", [range(120), pytest.param(range(120, 1_000), marks=pytest.mark.slow)]
)
def test_the_same_records_or_a_refusal(tmp_path, seeds):
    refused = 0
    for seed in seeds:
        path, records = draw(seed, tmp_path)
        try:
            assert read_back(path) == records, f"seed {seed}"
        except DataError:
            refused += 1
    assert refused <= len(seeds) * 0.05


def test_a_file_reads_the_same_past_its_head(tmp_path, monkeypatch):
    """Past the head of a CSV file, pandas splits the lines. It may refuse a line that is wider."""
    monkeypatch.setattr(delimited, "HEAD", 8)
    monkeypatch.setattr(delimited, "CHUNK", 5)
    same = 0
    for seed in range(60):
        path, records = draw(seed, tmp_path)
        try:
            assert read_back(path) == records, f"seed {seed}"
            same += path.suffix == ".csv"
        except DataError:
            pass
    assert same > 15
