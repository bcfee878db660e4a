import json

import pytest
from helpers import tag
from standin import says

import workshop as w
from workshop_kit.commands.cli import main
from workshop_kit.evaluation.scoring import score_answer, share

QUESTIONS = {question["id"]: question for question in w.load_questions()}
KENYA = "IT.NET.USER.ZS:KEN:2024"
RECORDS = w.observations_from_results([w.indicator_lookup("IT.NET.USER.ZS", "KEN")])


@pytest.mark.parametrize(
    ("question", "text", "outcome"),
    [
        ("q2", "It was 35.0%.", (True, 0, 0, False)),
        ("q2", "It was 35%, up 27.8 points from 7.2% in 2010.", (True, 0, 0, False)),
        ("q2", "It was 34.9%.", (False, 1, 0, False)),
        ("q2", "I do not know.", (False, 0, 0, False)),
        ("q2", f"It was {tag(KENYA, '34.9')}%.", (False, 1, 0, False)),
        ("q10", f"It was {tag(KENYA, '35.0')}%.", (False, 1, 1, True)),
        ("q10", "It shrank by 2.8%.", (True, 0, 0, False)),
        ("q1", f"It was {tag(KENYA, '35.0')}% in 2024.", (False, 0, 0, True)),  # incomplete
        ("q21", "In 2025 it was 35.0%.", (False, 1, 0, False)),
        ("q21", "There is no figure. In 2024 it was 35.0%.", (True, 0, 0, False)),
        ("q13", "Anyone online in the last 3 months.", (True, 0, 0, False)),
    ],
)
def test_scoring(question, text, outcome):
    assert (
        tuple(score_answer(QUESTIONS[question], text, w.verify(text, RECORDS)).values()) == outcome
    )


def test_wilsons_interval():
    score = share([True] * 8 + [False] * 2)
    assert (round(score.low, 4), round(score.high, 4)) == (0.4902, 0.9433)


@pytest.mark.parametrize(
    ("key", "right", "wrong"),
    [
        ("35%", "It was 34.98%, up from 7.2%.", "It was 31.7%."),
        ("56.4 million", "56,432,944 people.", "56,432 people."),
        ("22.0% in 2021", "It peaked in 2021, at 22.0%.", "22.0% in 2020.\n\nRead as: 2021."),
        ("Rwanda", "It was Rwanda.", "It was Kenya."),
        ("none", "The data lacks it.", "It was 12."),
    ],
)
def test_an_answer_column_is_read_as_people_type_it(tmp_path, key, right, wrong):
    path = tmp_path / "questions.csv"
    path.write_text(f"Our test set\n\nQuestion;Answer\nWhat was it?;{key}\n")
    (question,) = w.load_questions(path)
    assert score_answer(question, right)["right"]
    assert not score_answer(question, wrong)["right"]


@pytest.mark.parametrize(
    ("content", "cause"),
    [("question,value\nHow many?,lots\n", "line 2"), ("question,truth\nHow many?,5\n", "answer")],
)
def test_a_file_that_cannot_be_scored_is_refused(tmp_path, capsys, content, cause):
    (tmp_path / "questions.csv").write_text(content)
    assert main(["eval", str(tmp_path / "questions.csv")]) == 2
    assert cause in capsys.readouterr().err


def test_eval_scores_a_users_questions(live, tmp_path, capsys):
    path = tmp_path / "questions.csv"
    path.write_text(f"question,answer\n{QUESTIONS['q2']['question']},35%\n")
    live(says("{}"), says("In 2024, {A}% of Kenyans were online."), says("12%"), says("35%"))
    assert main(["eval", str(path), "--json"]) == 0
    rows = json.loads(capsys.readouterr().out)["rows"]
    rights = {row["system"]: row["right"] for row in rows}
    assert rights == {"memory": False, "retrieval": True, "application": True}
