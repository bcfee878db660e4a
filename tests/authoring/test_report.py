from dataclasses import replace

import pytest
from helpers import NOTEBOOKS

from workshop_kit.authoring import premises
from workshop_kit.authoring.premises import PREMISES, failed_premises, premises_of
from workshop_kit.authoring.replies import Reply
from workshop_kit.authoring.report import changed_answers, lessons_to_revisit
from workshop_kit.data import course
from workshop_kit.model.recordings import Recording


def save(path, *pairs):
    exchanges = [
        {
            "request": {"messages": [{"role": "user", "content": asked}]},
            "reply": {"message": {"role": "assistant", "content": text}, "finish_reason": "stop"},
        }
        for asked, text in pairs
    ]
    Recording(exchanges=exchanges).save(path)


@pytest.mark.parametrize("premise", PREMISES, ids=lambda premise: premise.test.__name__)
def test_each_sentence_is_in_its_lesson_and_true(premise):
    assert premise in premises_of(NOTEBOOKS[int(premise.notebook) - 1])
    assert premise.holds()


def test_other_replies_break_every_sentence_about_a_reply(monkeypatch):
    monkeypatch.setattr(premises, "replies_to", lambda *_: [Reply("", "Hello.", [])] * 2)
    about_replies = [p for p in PREMISES if "replies_to" in p.test.__code__.co_names]
    assert len(about_replies) > 15
    assert [p for path in NOTEBOOKS for p in failed_premises(path)] == about_replies


def test_another_country_names_the_sentence_to_rewrite(monkeypatch):
    monkeypatch.setattr(course, "COUNTRIES", ["India", "Rwanda"])  # all three rates are positive
    report = lessons_to_revisit(["01-lesson"], NOTEBOOKS[:1])
    assert "notebook 05" not in str(report)  # it has not been recorded yet
    assert '  REWRITE in notebook 01: "The three do not even agree on the sign."' in report
    assert report[-1] == "  Reread 01_models_and_context.ipynb beside: 01-lesson"


def test_a_rewritten_sentence_is_not_reported_again(monkeypatch):
    untrue = replace(PREMISES[0], test=lambda: False)
    monkeypatch.setattr(premises, "PREMISES", [untrue, replace(untrue, sentence="Since cut.")])
    assert failed_premises(NOTEBOOKS[0]) == [untrue]


def test_every_changed_reply_is_shown_under_its_question(tmp_path):
    old, new = tmp_path / "old", tmp_path / "new"
    save(old / "a.json", ("One?", "1"), ("Evidence\nTwo?", "2"), ("Three?", "3"))
    save(new / "a.json", ("One?", "1"), ("Evidence\nTwo?", "II"), ("Four?", "4"))
    save(old / "gone.json", ("One?", "1"))
    for folder in (old, new):
        save(folder / "same.json", ("One?", "1"))
    assert changed_answers(old, new) == {
        "a": "Changed: a\n  Two?\n    was: 2\n    now: II\n  Four?\n    now: 4",
        "gone": "Removed, as nothing uses it: gone",
    }
