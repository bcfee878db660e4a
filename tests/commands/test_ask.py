import io
import json

from standin import says

import workshop as w
from workshop_kit.commands.cli import main

FORM = says(json.dumps({"series": ["Goats kept"], "kind": "value"}))


def test_the_main_question_replays_with_only_ticks(tmp_path, capsys):
    page = tmp_path / "a.html"
    assert main(["ask", w.MAIN_QUESTION.lower(), "--json", "--strict", "--html", str(page)]) == 0
    answer = json.loads(capsys.readouterr().out)
    expected = w.load_questions()[0]["expected_numbers"]
    assert w.numbers_present(answer["answer"], expected) == (4, 4)
    assert {check["status"] for check in answer["checks"]} == {"verified"}
    assert answer["origin"].startswith("recorded") and "caveat" in answer["answer"]
    assert page.read_text(encoding="utf-8").count("data:image/svg+xml") >= 2


def test_any_other_question_explains_how_to_get_a_model(capsys):
    assert main(["ask", "What was the population of Ghana in 2011?"]) == 2
    assert "workshop model download" in capsys.readouterr().err


def test_a_conversation_keeps_the_data_and_the_last_question(live, tmp_path, capsys, monkeypatch):
    rows = "".join(f"Crop {n};Kisumu;1,5;2\n" for n in range(300))
    goats = "Goats kept;Kisumu;1 000;1 250\nGoats kept;Nakuru;700;750\n"
    (tmp_path / "farm.csv").write_text(f"Indicator;County;2020;2021\n{rows}{goats}")
    seen = live(
        FORM,
        says("Kisumu kept {A} goats in 2021\x1b."),
        FORM,
        says("Nakuru kept {A} goats in 2021."),
    )
    typed = "How many goats were kept in Kisumu?\n\nAnd in Nakuru?\nquit\nAnd in 2020?\n"
    monkeypatch.setattr("sys.stdin", io.StringIO(typed))
    assert main(["ask", "--data", str(tmp_path / "farm.csv")]) == 0
    out = capsys.readouterr().out
    assert "Kisumu kept 1,250 goats" in out and "Nakuru kept 750 goats" in out
    assert "farm.csv (your data)" in out and "\x1b" not in out
    assert len(seen) == 4 and "Crop 7" not in json.dumps([request.body for request in seen])
