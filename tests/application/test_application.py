import json

import pytest
from helpers import tag
from standin import asks, says

import workshop as w
from workshop_kit.application import prompts
from workshop_kit.commands.cli import main
from workshop_kit.data.lookup import record_of
from workshop_kit.evaluation.scoring import score_answer, share

QUESTIONS = {question["id"]: question for question in w.load_questions()}
KENYA = "IT.NET.USER.ZS:KEN:2024"
LOOKS_UP = ("get_indicator", {"indicator": "IT.NET.USER.ZS", "country": "KEN", "start": 2024})


def test_the_main_question_replays_fully_verified(tmp_path, capsys):
    assert QUESTIONS["q1"]["question"] == w.MAIN_QUESTION
    assert main(["ask", w.MAIN_QUESTION.lower(), "--json", "--html", str(tmp_path / "a.html")]) == 0
    answer = json.loads(capsys.readouterr().out)
    assert w.numbers_present(answer["answer"], QUESTIONS["q1"]["expected_numbers"]) == (4, 4)
    assert {check["status"] for check in answer["checks"]} == {"verified"}
    assert (tmp_path / "a.html").read_text(encoding="utf-8").count("ws-mark ws-verified") == len(
        answer["checks"]
    )


def test_any_other_question_explains_how_to_connect_a_model(capsys):
    assert main(["ask", "How many goats are there?"]) == 2
    assert "WORKSHOP_BASE_URL (a local one" in capsys.readouterr().err


@pytest.mark.parametrize(
    ("drafts", "status", "calls"), [(["34.9", "35.0"], 0, 3), (["34.9"], 1, 4)]
)
def test_repairs_are_bounded_and_the_exit_status_tells(live, capsys, drafts, status, calls):
    seen = live(asks(LOOKS_UP), *(says(f"\x1b[HIt is {tag(KENYA, shown)}%.") for shown in drafts))
    assert main(["ask", QUESTIONS["q2"]["question"]]) == status
    assert len(seen) == calls
    assert (
        f'34.9 is wrong. Write <claim id="{KENYA}">35.0</claim>'
        in seen[2].body["messages"][-1]["content"]
    )
    out = capsys.readouterr().out
    assert f"{status} flagged" in out
    assert "\x1b" not in out


def test_it_runs_on_a_learners_data_and_documents(live, embedder, tmp_path, capsys):
    rows = "".join(f"Crop {n};Kisumu;1,5;2\n" for n in range(300))
    (tmp_path / "farm.csv").write_text(
        f"Indicator;County;2020;2021\n{rows}Goats kept;Kisumu;1 000;1 250\n"
    )
    (tmp_path / "method.md").write_text("# Method\nGoats are counted in June.")
    change = "percent_change(Goats_kept:Kisumu:2021,Goats_kept:Kisumu:2020)"
    seen = live(
        asks(("search_indicators", {"query": "goats"})),
        asks(("get_indicator", {"indicator": "Goats_kept", "country": "Kisumu"})),
        says(f"Up {tag(change, '25,0')} % [1]."),
    )
    paths = ["--data", str(tmp_path / "farm.csv"), "--docs", str(tmp_path / "method.md")]
    assert main(["ask", "How many goats does Kisumu have?", "--locale", "fr", *paths]) == 0
    assert "Goats_kept" in seen[1].body["messages"][-1]["content"]
    assert "Goats_kept (Goats kept)" in seen[0].body["messages"][-1]["content"]
    assert "IT.NET.USER.ZS" not in json.dumps(seen[0].body)
    assert "Crop 7" not in json.dumps([request.body for request in seen])
    assert f'<claim id="{change}">25,0</claim>' in seen[2].body["messages"][-1]["content"]
    assert "counted in June" in seen[2].body["messages"][-1]["content"]
    out = capsys.readouterr().out
    assert all(words in out for words in ("1 verified", "farm.csv (your data)", "method.md"))


def test_the_worked_examples_hold_real_figures():
    class Records(dict):
        get = staticmethod(record_of)

    checks = [check for *_, answer in prompts.EXAMPLES for check in w.verify(answer, Records())]
    assert {check.status for check in checks} == {"verified"}


@pytest.mark.parametrize(
    ("question", "text", "right", "wrong", "marked"),
    [
        ("q2", "It was 35.0%.", True, 0, 0),
        ("q2", "It was 35%, up 27.8 points from 7.2% in 2010.", True, 0, 0),
        ("q2", "It was 34.9%.", False, 1, 0),
        ("q2", "I do not know.", False, 0, 0),
        ("q10", f"Growth was {tag(KENYA, '35.0')}%.", False, 1, 1),
        ("q21", "In 2025 it was 35.0%.", False, 1, 0),
        ("q21", "There is no figure. In 2024 it was 35.0%.", True, 0, 0),
        ("q13", "Anyone online in the last 3 months.", True, 0, 0),
    ],
)
def test_scoring(question, text, right, wrong, marked):
    score = score_answer(QUESTIONS[question], text, w.verify(text, {KENYA: record_of(KENYA)}))
    assert score == {"right": right, "wrong_numbers": wrong, "wrong_verified": marked}


def test_wilsons_interval():
    score = share([True] * 8 + [False] * 2)
    assert (round(score.low, 4), round(score.high, 4)) == (0.4902, 0.9433)


def test_eval_scores_a_users_questions(live, tmp_path, capsys):
    path = tmp_path / "questions.csv"
    path.write_text(f"Question;Value\n{QUESTIONS['q2']['question']};34.976\n")
    live(asks(LOOKS_UP), says(tag(KENYA, "35.0")), says("12%"), says("35%"))
    assert main(["eval", str(path), "--json"]) == 0
    rows = json.loads(capsys.readouterr().out)["rows"]
    assert [(row["system"], row["right"]) for row in rows] == [
        ("memory", False),
        ("retrieval", True),
        ("application", True),
    ]
    path.write_text("question,value\nHow many?,lots\n")
    assert main(["eval", str(path)]) == 2
    assert "line 2" in capsys.readouterr().err
