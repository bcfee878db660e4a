import json

import pytest
from langchain_core.messages import AIMessage, ToolMessage

import workshop as w


def run_that_got(result):
    call = {"name": "tool", "args": {}, "id": "1"}
    return [AIMessage("", tool_calls=[call]), ToolMessage(json.dumps(result), tool_call_id="1")]


@pytest.mark.parametrize(
    "found, shown",
    [
        ({"value": 34.97612345678}, "2024: 34.98"),
        ({"value": 56432944}, "2024: 56432944"),
        ({"value": -0.000412345}, "2024: -0.000412"),
        ({"value": 6033.004, "multiplier": 1e6}, "2024: 6033.0 x 1,000,000"),
        ({"value": 4.8, "period": "2024-Q2", "status": "forecast"}, "2024-Q2: 4.8 (forecast)"),
    ],
)
def test_a_trace_prints_a_figure_short_with_its_scale_and_status(found, shown, capsys):
    w.print_trace(run_that_got({"country": "KEN", "observations": [{"year": 2024} | found]}))
    assert capsys.readouterr().out.endswith(f"KEN {shown}\n")


def test_only_the_printed_trace_is_rounded(capsys, tmp_path):
    run = run_that_got({"value": 1.23456789, "inputs": [{"value": 9.87654321}]})
    w.print_trace(run)
    assert '{"value": 1.23, "inputs": [{"value": 9.88}]}' in capsys.readouterr().out
    assert "1.23456789" in w.export_trace(run, tmp_path / "trace.jsonl").read_text()


@pytest.mark.parametrize(
    "result", [{"observations": [1.5]}, {"passages": ["a"]}, {"observations": 3}]
)
def test_a_learners_own_tool_may_return_any_shape(result, capsys):
    w.print_trace(run_that_got(result))
    assert json.dumps(result) in capsys.readouterr().out
