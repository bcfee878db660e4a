from pathlib import Path

import pytest

import workshop as w

TEXT = Path(__file__).with_name("layouts.txt").read_text(encoding="utf-8")
LAYOUTS = dict(case.split("\n", 1) for case in TEXT.split("\n== ")[1:])


@pytest.mark.parametrize("name", ["data.csv", "data.xlsx"])
@pytest.mark.parametrize("layout", LAYOUTS)
def test_a_layout_is_read_rightly_or_refused(save, records, layout, name):
    rows, expected = LAYOUTS[layout].split("\n-- ")
    count, *wanted = expected.strip().split("\n")
    path = save(rows, name)
    if count == "refused":
        with pytest.raises(w.WorkshopError, match=wanted[0]):
            records(path)
        return
    found = records(path)
    assert [record for record in wanted if record not in found] == [], found
    assert len(found) == int(count), found
