import time
from urllib.parse import parse_qs, urlsplit

import pytest
from helpers import serving, snapshot
from tenacity import wait_none

import workshop as w
from workshop_kit.commands.cli import main
from workshop_kit.data import worldbank


def api(request):
    """Three pages for each request, as the World Bank's API shapes them."""
    url = urlsplit(request.path)
    _, _, countries, _, indicator = url.path.split("/")
    page, codes = int(parse_qs(url.query)["page"][0]), countries.split(";")
    rows = [
        {"indicator": {"id": indicator, "value": "Test"}, "country": {"id": code, "value": code},
         "countryiso3code": code, "date": str(2020 + page), "value": None if page == 2 else page}
        for code in codes
    ]  # fmt: skip
    return 200, [
        {"page": page, "pages": 3, "total": 3 * len(codes), "lastupdated": "2026-07-13"},
        rows,
    ]


@pytest.fixture
def fetch(tmp_path, monkeypatch):
    monkeypatch.setattr(worldbank, "wait_exponential", lambda _: wait_none())

    def run(respond, *arguments):
        with serving(respond) as url:
            monkeypatch.setenv("WORKSHOP_WORLDBANK_URL", url)
            return main(["data", "fetch", *arguments, "--to", str(tmp_path)])

    return run


def test_pages_are_joined_failures_retried_and_earlier_countries_kept(fetch, tmp_path):
    failures = [503, 429]
    assert (
        fetch(
            lambda r: (failures.pop(), "") if failures else api(r),
            "A.B.C",
            "--country",
            "Kenya",
            "NA",
        )
        == 0
    )
    assert fetch(api, "A.B.C", "D.E.F", "--country", "Korea, Rep.") == 0
    assert w.add_data(tmp_path) == ["A.B.C", "D.E.F"]
    for country in ("KEN", "NAM", "KOR"):
        found = w.indicator_lookup("A.B.C", country)["observations"]
        assert [(row["year"], row["value"]) for row in found] == [(2021, 1), (2023, 3)]


def first_page_again(request):
    request.path = request.path.replace("&page=2", "&page=1")
    return api(request)


@pytest.mark.parametrize(
    ("respond", "words"),
    [
        (lambda r: (500, "") if r.path.endswith("page=3") else api(r), "did not answer in 4 tries"),
        (lambda r: (time.sleep(0.3), api(r))[1], "Timeout"),
        (lambda r: (200, [{"message": [{"key": "Invalid value", "value": "x"}]}]), "Invalid value"),
        (lambda r: (200, "<html>Sign in to the wifi</html>"), "not complete JSON"),
        (lambda r: (200, [{"page": 0, "pages": 0, "total": 0}, None]), "no figures"),
        (first_page_again, "promised 3 rows and sent 2"),
    ],
)
def test_a_failed_fetch_leaves_earlier_data_whole(
    fetch, tmp_path, capsys, monkeypatch, respond, words
):
    fetch(api, "A.B.C", "--country", "KEN")
    before = snapshot(tmp_path)
    monkeypatch.setattr(worldbank, "TIMEOUT", 0.1 if words == "Timeout" else 60)
    assert fetch(respond, "A.B.C", "--country", "KEN") == 2
    assert words in capsys.readouterr().err
    assert snapshot(tmp_path) == before != {}


def test_an_id_cannot_name_another_path(fetch, capsys):
    assert fetch(api, "../x") == 2
    assert "not an indicator id" in capsys.readouterr().err
