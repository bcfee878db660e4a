"""Reading a workbook of 20 sheets and 100,000 cells, and one ten times larger."""

import random
import subprocess
import sys
import tempfile
from pathlib import Path

import openpyxl

SHEETS, YEARS = 20, range(2000, 2024)
# Each load runs in a new process. A tiny workbook is read first, so that imports are not counted.
LOAD = """
import resource, sys, time, workshop as w
w.add_data(sys.argv[1])
w.reset_data()
before, start = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss, time.process_time()
assert len(w.add_data(sys.argv[2])) == int(sys.argv[3])
print(time.process_time() - start, resource.getrusage(resource.RUSAGE_SELF).ru_maxrss - before)
"""


def generate(path: Path, cells: int) -> Path:
    """Each sheet has a title, districts down the side, years across and a source line."""
    rng = random.Random(1)
    book = openpyxl.Workbook(write_only=True)
    for number in range(SHEETS):
        sheet = book.create_sheet(f"Table {number + 1}")
        sheet.append([f"Table {number + 1}: Harvest of crop {number + 1} (thousand tonnes)"])
        sheet.append(["District", *YEARS])
        for row in range(cells // SHEETS // (len(YEARS) + 1)):
            sheet.append([f"District {row}", *(round(rng.random() * 999, 1) for _ in YEARS)])
        sheet.append(["Source: generated"])
    book.save(path)
    return path


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        tiny = generate(Path(folder) / "tiny.xlsx", 1_000)
        for cells in (100_000, 1_000_000):
            path = generate(Path(folder) / f"{cells}.xlsx", cells)
            command = [sys.executable, "-c", LOAD, str(tiny), str(path), str(SHEETS)]
            seconds, kilobytes = map(float, subprocess.check_output(command).split())
            print(f"{cells:,} cells: {seconds:.1f} s of CPU, {kilobytes / 1000:.0f} MB more memory")
