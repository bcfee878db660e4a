import sys
from importlib import metadata
from types import SimpleNamespace

import pytest

import workshop as w
from workshop_kit.model.colab import report_replaced


def keep_secrets(monkeypatch, get):
    monkeypatch.setitem(sys.modules, "google.colab.userdata", SimpleNamespace(get=get))


def test_each_secret_is_read_on_its_own(monkeypatch, capsys):
    secrets = {"WORKSHOP_BASE_URL": "http://127.0.0.1:1/v1", "WORKSHOP_MODEL": " mine\n"}
    keep_secrets(monkeypatch, secrets.__getitem__)
    for name in secrets:
        monkeypatch.setenv(name, "")  # so that the test's end removes them
    w.read_secrets()
    assert (w.mode(), capsys.readouterr().out) == ("Answers are live, from mine.", "")


@pytest.mark.parametrize(
    ("kind", "words", "times"),
    [("TimeoutException", "timed out", 1), ("NotebookAccessError", "notebook access", 3)],
)
def test_a_secret_that_cannot_be_read_says_why(monkeypatch, capsys, kind, words, times):
    def get(name):
        raise type(kind, (Exception,), {})

    keep_secrets(monkeypatch, get)
    w.read_secrets()
    assert capsys.readouterr().out.count(words) == times


def test_a_restart_is_asked_for_only_if_a_replaced_package_is_loaded(capsys):
    report_replaced(f"pytest=={metadata.version('pytest')}\n")
    assert capsys.readouterr().out == ""
    report_replaced("ruff==0.0.1\n")
    assert capsys.readouterr().out.endswith("versions of: ruff.\nNo restart is needed.\n")
    with pytest.raises(SystemExit, match="Restart session"):
        report_replaced("pytest==0.0.1\n")
