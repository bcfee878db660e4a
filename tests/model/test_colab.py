import sys
from types import SimpleNamespace

import workshop as w


def test_each_secret_is_read_on_its_own(monkeypatch):
    secrets = {"WORKSHOP_BASE_URL": "http://127.0.0.1:1/v1", "WORKSHOP_MODEL": " mine\n"}
    monkeypatch.setitem(
        sys.modules, "google.colab.userdata", SimpleNamespace(get=secrets.__getitem__)
    )
    for name in secrets:
        monkeypatch.setenv(name, "")  # so that the test's end removes them
    w.read_secrets()
    assert w.mode() == "Answers are live, from mine."
