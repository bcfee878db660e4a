"""Loading and searching a generated file with the whole WDI's size and layout."""

import random
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import pandas as pd
import pycountry

import workshop as w

ROWS, YEARS = 400_000, range(1960, 2026)
COUNTRIES = list(pycountry.countries)
# Each load runs in a new process, and prints its seconds and its peak memory in kilobytes.
LOAD = """
import resource, sys, time, pandas, workshop as w
start = time.perf_counter()
{}
print(time.perf_counter() - start, resource.getrusage(resource.RUSAGE_SELF).ru_maxrss)
"""


def generate(path: Path) -> None:
    """Random figures, with about a third of the cells filled."""
    rng = random.Random(1)
    with path.open("w", encoding="utf-8") as file:
        file.write(
            f"Country Name,Country Code,Indicator Name,Indicator Code,{','.join(map(str, YEARS))}\n"
        )
        series = -(-ROWS // len(COUNTRIES))
        for row in range(ROWS):
            country, number = COUNTRIES[row // series], row % series
            empty = len(YEARS) if rng.random() < 0.25 else rng.randrange(8, len(YEARS))
            cells = [""] * empty + [f"{rng.random() * 1000:.15g}" for _ in YEARS[empty:]]
            labels = f'"{country.name}",{country.alpha_3},"Series {number}, total",GE.NE.{number}'
            file.write(f"{labels},{','.join(cells)}\n")


def load(statement: str, path: Path) -> tuple[float, float]:
    command = [sys.executable, "-c", LOAD.format(statement), str(path)]
    seconds, kilobytes = map(float, subprocess.check_output(command).split())
    return seconds, kilobytes / 1e6


def lookups(path: Path) -> None:
    w.add_data(path)
    keys = ["Indicator Code", "Country Code"]
    long = pd.read_csv(path).melt(keys, [str(year) for year in YEARS], "year").dropna()
    asked = list(long[keys].sample(20, random_state=1).itertuples(index=False))
    w.indicator_lookup(*asked[0])
    start = time.perf_counter()
    ours = [[row["value"] for row in w.indicator_lookup(*key)["observations"]] for key in asked]
    middle = time.perf_counter()
    theirs = [list(long[(long[keys[0]] == a) & (long[keys[1]] == b)]["value"]) for a, b in asked]
    lookup, filtering = (middle - start) / 20, (time.perf_counter() - middle) / 20
    assert ours == theirs
    print(f"Lookup among {len(long):,} observations: {lookup * 1000:.3f} ms")
    print(f"pandas filter: {filtering * 1000:.0f} ms, {filtering / lookup:,.0f} times as long")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        generate(csv := Path(folder) / "generated.csv")
        statements = "pandas.read_csv(sys.argv[1])", "w.add_data(sys.argv[1])"
        rounds = [[load(statement, csv) for statement in statements] for _ in range(3)]
        (bare, _), (seconds, memory) = (min(runs) for runs in zip(*rounds, strict=True))
        print(f"{csv.stat().st_size / 1e6:.0f} MB: read_csv {bare:.2f} s, add_data {seconds:.2f} s")
        print(f"Ratio {seconds / bare:.2f}, peak memory {memory:.2f} GB")
        lookups(csv)
