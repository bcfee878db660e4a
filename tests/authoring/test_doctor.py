import pytest
from helpers import copy_course, free_port, workshop
from standin import asks, says

import workshop as w
from workshop_kit.authoring import doctor
from workshop_kit.retrieval import store


@pytest.mark.slow
def test_it_passes_offline():
    report = workshop("doctor").stdout
    for line in ("ok     Vector store", "ok     Replay", "note   Embedding", "note   Live model"):
        assert line in report


@pytest.mark.slow
def test_each_failure_has_a_remedy(live, tmp_path):
    env = copy_course(tmp_path)
    (tmp_path / "recordings" / "01-mine.json").write_text("{")
    (tmp_path / "data" / "documents" / "new.md").write_text("A new note.")
    live(says("I have no tools."), says('{"year": 1, "value": 2}'))
    done = workshop("doctor", "--download", env=env, check=False)
    lines = done.stdout.splitlines()
    failures = {line.split(":")[0][7:] for line in lines if line.startswith("FAIL")}
    assert failures - {"Replay"} == {
        "Data", "Vector store", "Recordings", "Embedding model", "Calls tools", "Follows a schema",
    }  # fmt: skip
    assert (done.returncode, done.stdout.count("Remedy:")) == (1, len(failures))


def test_a_model_must_make_a_whole_tool_call_and_fill_in_a_form(live):
    arguments = {"indicator": "SP.POP.TOTL", "country": "KEN"}
    form = says('{"year": 2024, "value": 31.7}')
    live(asks(("get_indicator", arguments)), form, asks(("get_indicator", {})))
    assert doctor.model_calls_tools() == doctor.model_follows_schema() == "yes"
    with pytest.raises(w.WorkshopError, match="left out its arguments"):
        doctor.model_calls_tools()


def test_a_store_that_cannot_be_built_fails(monkeypatch, capsys):
    def refuse(*arguments):
        raise RuntimeError("unsupported version of sqlite3")

    monkeypatch.setattr(store.chromadb, "EphemeralClient", refuse)
    assert doctor.report(doctor.Check("Store", doctor.vector_store, "Do this.")) == "FAIL"
    assert "sqlite3" in capsys.readouterr().out


@pytest.mark.parametrize(
    ("url", "exempt", "is_proxied"),
    [
        ("http://localhost:11434/v1", "", False),
        ("http://models.invalid/v1", "", True),
        ("http://models.invalid/v1", "models.invalid", False),
    ],
)
def test_a_proxy_is_named_only_if_requests_pass_through_it(monkeypatch, url, exempt, is_proxied):
    proxy = f"127.0.0.1:{free_port()}"  # this check reads the settings, and sends nothing
    monkeypatch.setenv("http_proxy", f"http://me:secret@{proxy}")
    monkeypatch.setenv("no_proxy", exempt)
    monkeypatch.setenv("WORKSHOP_BASE_URL", url)
    monkeypatch.setenv("WORKSHOP_MODEL", "m")
    line = doctor.live_model()
    assert (f"through the proxy at {proxy}" in line, "secret" in line) == (is_proxied, False)
