import threading

import pytest
from IPython.core.interactiveshell import InteractiveShell
from IPython.utils.capture import capture_output

from workshop_kit.display import steps


@pytest.fixture
def appeared(monkeypatch):
    """An event that is set once the steps are on show, which here is at once."""
    InteractiveShell.instance()
    event, appear = threading.Event(), steps.Steps.appear
    monkeypatch.setattr(steps, "PATIENCE", 0)
    monkeypatch.setattr(steps.Steps, "appear", lambda self: (appear(self), event.set()))
    return event


def test_a_live_answer_shows_each_step_and_clears_them_even_on_an_error(live, appeared):
    @steps.with_steps
    def ask(on_step=None):
        assert appeared.wait(30)
        on_step("Planning")
        on_step("Writing")
        raise KeyboardInterrupt

    live("unused")
    with capture_output() as captured, pytest.raises(KeyboardInterrupt):
        ask()
    shown = [output.data["text/plain"] for output in captured.outputs]
    assert shown == ["Getting ready...", "Planning...", "Writing...", ""]


def test_a_replay_shows_no_steps(appeared):
    assert steps.with_steps(lambda on_step=None: on_step)() is None


def test_a_callers_own_callback_is_kept(live, appeared):
    live("unused")
    assert steps.with_steps(lambda on_step=None: on_step)(on_step=print) is print
