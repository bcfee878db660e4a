"""What each release promised still holds. A release joins these tests by adding one folder."""

import json
import shutil
import sys
from pathlib import Path

import nbformat
import pytest
from helpers import ROOT, copy_course, run
from interface import interface
from langchain.agents import create_agent

import workshop as w
from workshop_kit.authoring import notebooks

RELEASES = sorted(path.parent for path in Path(__file__).parent.glob("*/interface.txt"))
SAVED = [path for release in RELEASES for path in sorted(release.glob("notebooks/*.json"))]
each_release = pytest.mark.parametrize("release", RELEASES, ids=lambda path: path.name)


@pytest.mark.slow
@pytest.mark.parametrize("path", SAVED, ids=lambda path: f"{path.parts[-3]}-{path.name[:2]}")
def test_a_saved_notebook_runs_with_no_model(path):
    cells = [nbformat.v4.new_code_cell(source) for source in json.loads(path.read_bytes())]
    environment = notebooks.without_settings() | {"WORKSHOP_LOCAL_MODEL": "off"}
    notebook = notebooks.run(nbformat.v4.new_notebook(cells=cells), path.stem, environment)
    assert all(cell.execution_count for cell in notebook.cells)
    # A few cells catch errors and print them, which could hide a reply that no longer replays.
    assert "w.use(" not in json.dumps([cell.outputs for cell in notebook.cells])


@each_release
def test_the_interface_only_grows(release):
    promised = set((release / "interface.txt").read_text(encoding="utf-8").splitlines())
    assert sorted(promised - interface()) == []


@each_release
def test_a_stored_recording_and_stored_vectors_open(release, tmp_path):
    environment = copy_course(tmp_path) | {"PYTHONPATH": str(ROOT)}
    shutil.copy(release / "stored" / "recording.json", tmp_path / "recordings" / "mine.json")
    shutil.copy(release / "stored" / "vectors.json", tmp_path / "data" / "vectors.json")
    code = """
import workshop as w
print(w.make_model(recording="mine").invoke("In one sentence, what does GDP per capita measure?").text)
print([round(float(x), 4) for x in w.embed("How many people are online?")[:3]])
"""
    assert run(sys.executable, "-c", code, env=environment).stdout.splitlines() == [
        "GDP per capita measures the average income or output per person in a country.",
        "[0.0055, -0.1289, -0.0531]",
    ]


@each_release
def test_a_trace_keeps_its_format(release, tmp_path):
    model = w.make_model(recording="05-recovery")
    agent = create_agent(model, [w.get_indicator], middleware=[w.Guard(max_steps=4)])
    result = agent.invoke({"messages": "What was Rwanda's population in 2024?"})
    written = w.export_trace(result, tmp_path / "trace.jsonl").read_text(encoding="utf-8")
    assert written == (release / "stored" / "trace.jsonl").read_text(encoding="utf-8")


@each_release
def test_a_fetched_file_opens(release):
    assert w.add_data(release / "stored" / "fetched.json") == ["SP.POP.TOTL"]
    result = w.indicator_lookup("SP.POP.TOTL", "Kenya")
    figures = [(found["year"], found["value"]) for found in result["observations"]]
    assert figures == [(2023, 55339003), (2024, 56432944)]
    assert "updated 2026-07-13" in result["source"]
