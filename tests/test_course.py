"""The notebooks as a whole. nbval compares their outputs; these tests cover what it cannot."""

import copy
import os
import re
import sys

import nbformat
import pytest
from helpers import NOTEBOOKS, ROOT, nbval, run, snapshot
from standin import Rewording

import workshop as w
from workshop_kit.authoring import notebooks
from workshop_kit.authoring.premises import PREMISES, failed_premises
from workshop_kit.model import recordings

each_notebook = pytest.mark.parametrize("path", NOTEBOOKS, ids=lambda path: path.name[:2])
CUT_THE_NETWORK = """
import sys
def refuse(event, arguments):
    if event in ("socket.connect", "socket.getaddrinfo") and "127.0.0.1" not in str(arguments):
        print("The network was used:", arguments)
        raise OSError("no network")
sys.addaudithook(refuse)
"""


def code_cells(notebook):
    return [cell for cell in notebook.cells if cell.cell_type == "code"]


def shown(cells):
    return [[o.get("text") or o.get("data") for o in cell.outputs] for cell in cells]


@each_notebook
def test_shape(path):
    notebook = notebooks.read(path)
    setup, *cells = code_cells(notebook)
    assert setup.source == code_cells(notebooks.read(NOTEBOOKS[0]))[0].source
    assert [cell.execution_count for cell in cells] == list(range(2, len(cells) + 2))
    assert max(len(cell.source.splitlines()) for cell in cells) <= 20
    assert not [
        o for cell in cells for o in cell.outputs if o.get("name") == "stderr" or "ename" in o
    ]
    prose = "\n".join(cell.source for cell in notebook.cells if cell.cell_type == "markdown")
    parts = r"minutes.*By the end you can.*New term.*## Key points.*## Exercises.*## Further reading.*## The limit"
    assert re.search(parts, prose, re.DOTALL)


@pytest.mark.slow
@each_notebook
def test_twice_in_one_kernel_with_no_network(path):
    committed = code_cells(notebooks.read(path))
    cells = [nbformat.v4.new_code_cell(cell.source) for cell in committed * 2]
    notebook = nbformat.v4.new_notebook(cells=[nbformat.v4.new_code_cell(CUT_THE_NETWORK), *cells])
    notebooks.run(notebook, path.name, notebooks.without_settings())
    assert shown(notebook.cells[1:]) == shown(committed) * 2


@pytest.mark.slow
@each_notebook
def test_live(path, live):
    before, seen = snapshot(ROOT / "recordings"), live(Rewording())
    notebook = notebooks.run(notebooks.read(path), path.name, os.environ)
    assert code_cells(notebook)[0].outputs[0].text == "Answers are live, from stand-in.\n"
    assert bool(seen) == (not path.name.startswith("02"))
    assert snapshot(ROOT / "recordings") == before


@pytest.mark.slow
def test_a_wrong_output_fails_nbval(tmp_path):
    notebook = copy.deepcopy(notebooks.read(NOTEBOOKS[0]))
    del notebook.cells[8:]
    code_cells(notebook)[2].outputs[0].data["text/html"] += "!"
    notebooks.save(notebook, tmp_path / "wrong.ipynb")
    assert "1 failed" in nbval(tmp_path, env={"PYTHONPATH": str(ROOT)}, check=False).stdout


def test_the_lessons_premises_hold_for_the_recordings():
    assert failed_premises() == []


def test_a_premise_fails_when_its_recording_is_gone(tmp_path, monkeypatch):
    monkeypatch.setattr(recordings, "RECORDINGS", tmp_path)
    assert len(failed_premises()) == len(PREMISES)


def test_import_is_light_from_any_folder_and_every_name_loads(tmp_path):
    code = "import sys, workshop; dir(workshop); print([m for m in sys.modules if 'workshop_kit' in m])"
    assert (
        run(sys.executable, "-c", code, cwd=tmp_path, env={"PYTHONPATH": str(ROOT)}).stdout.strip()
        == "[]"
    )
    assert all(getattr(w, name) is not None for name in dir(w))


@pytest.mark.slow
@pytest.mark.parametrize(
    ("module", "forbidden"),
    [
        ("data.reading.reader", "langchain_core"),
        ("actions", "langchain_core"),
        ("evaluation.scoreboard", "IPython"),
    ],
)
def test_imports_point_one_way(module, forbidden):
    code = f"import sys, workshop_kit.{module}; print({forbidden!r} in sys.modules)"
    assert run(sys.executable, "-c", code, cwd=ROOT).stdout.strip() == "False"


def test_the_reference_lists_exactly_the_modules_names():
    rows = [
        line
        for line in (ROOT / "docs" / "reference.md").read_text(encoding="utf-8").splitlines()
        if line.startswith("| `")
    ]
    assert sorted(
        name for row in rows for name in re.findall(r"`(\w+)", row.split(" | ")[0])
    ) == dir(w)


def test_the_glossary_has_every_new_term():
    glossary = (ROOT / "docs" / "glossary.md").read_text(encoding="utf-8")
    for path in NOTEBOOKS:
        table = notebooks.read(path).cells[0].source.split("|---|---|")[1]
        for term in re.findall(r"^\| (.+?) \|", table, re.MULTILINE):
            assert f"| {term} |" in glossary


def test_the_docs_quote_the_scoreboard_as_it_replays():
    assert str(w.evaluate()) in (ROOT / "docs" / "measurements.md").read_text(encoding="utf-8")
