import json
import math

import pytest
from helpers import reference

from workshop_kit.data.catalog import Catalog
from workshop_kit.errors import DataError


def all_records(path):
    catalog = Catalog()
    for key in catalog.add(path):
        labels = " ".join(catalog.series[key].breakdown.values())
        for place, name in catalog.places_of(key).items():
            for record in catalog.records(key, place).values():
                yield record, name, f"{key} {record.name} {labels} {record.unit}".casefold()


def fits(wanted, record, place, words):
    return (
        wanted.get("place", place) == place
        and wanted.get("period", record.period) == record.period
        and math.isclose(wanted.get("value", record.value), record.value)
        and wanted.get("multiplier", record.multiplier) == record.multiplier
        and (record.status or not wanted.get("status"))
        and all(word.casefold() in words for word in wanted.get("words", ()))
    )


@pytest.mark.parametrize(
    "name", ["cases/tables", pytest.param("data/publishers", marks=pytest.mark.slow)]
)
def test_reference_files(name):
    folder = reference(name)
    for case in json.loads((folder / "expected.json").read_bytes()):
        try:
            found = list(all_records(folder / case["file"]))
        except DataError:
            assert case.get("may_refuse"), case["file"]
            continue
        for wanted in case["figures"]:
            assert any(fits(wanted, *one) for one in found), (case["file"], wanted)
        for wanted in case.get("absent", ()):
            assert not any(fits(wanted, *one) for one in found), (case["file"], wanted)
