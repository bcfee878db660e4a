"""Ranks 200 places with one query, against 200 single lookups."""

import random
import tempfile
import timeit
from pathlib import Path

import workshop as w

PLACES = [f"District {number}" for number in range(1, 201)]
YEARS = range(1990, 2025)


def write_table(path: Path) -> None:
    """Invented figures, the same on every run."""
    chance = random.Random(0)
    lines = [",".join(["Indicator", "District", *map(str, YEARS)])]
    for place in PLACES:
        figures = [f"{chance.uniform(0, 1000):.1f}" for _ in YEARS]
        lines.append(",".join(["Harvest", place, *figures]))
    path.write_text("\n".join(lines))


def look_up_each() -> None:
    for place in PLACES:
        assert w.indicator_lookup("Harvest", place, 2024, 2024)["observations"]


def rank() -> None:
    assert w.query("Harvest", "rank", PLACES[0], end=2024)["facts"]


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        write_table(Path(folder) / "harvest.csv")
        w.add_data(folder)
    lookups = min(timeit.repeat(look_up_each, number=1, repeat=7))
    query = min(timeit.repeat(rank, number=1, repeat=7))
    print(f"200 lookups: {lookups * 1000:.1f} ms")
    print(f"One query that ranks them: {query * 1000:.1f} ms, {query / lookups:.1f} times as long")
