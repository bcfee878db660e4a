import json

import pytest
from helpers import copy_course, nbval, snapshot, workshop
from standin import Rewording

from workshop_kit.authoring import notebooks, staging


@pytest.fixture
def course(tmp_path):
    folder = tmp_path / "cours été 2027"
    return folder, copy_course(folder)


@pytest.mark.slow
def test_the_whole_course_rerecords_in_other_words_and_passes_nbval(live, course):
    folder, env = course
    live(Rewording())
    recordings = folder / "recordings"
    (recordings / "unused.json").write_bytes((recordings / "01-roles.json").read_bytes())
    before = snapshot(recordings)
    done = workshop("record", env=env)
    for words in (
        "tokens",
        "Changed: 01-roles",
        "now: Put another way",
        "nothing uses it: unused",
        "Reread 05_",
    ):
        assert words in done.stdout
    after = {path.stem: json.loads(content) for path, content in snapshot(recordings).items()}
    assert "unused" not in after
    for path, content in before.items():
        if (old := json.loads(content))["keep"] or old["kind"] == "scripted":
            assert after[path.stem] == old
    assert after["01-roles"]["model"] == "stand-in"
    assert not (folder / ".recording-in-progress").exists()
    nbval(folder / "notebooks", env=env | {"WORKSHOP_BASE_URL": ""})


@pytest.mark.slow
def test_a_failed_run_changes_nothing_and_a_rerun_resumes(live, course):
    folder, env = course
    before, server = snapshot(folder), Rewording(fail_after=3)
    live(server)
    failed = workshop("record", "1", env=env, check=False)
    assert (failed.returncode, "Traceback" in failed.stderr) == (2, False)
    assert "refused the key" in failed.stderr
    assert snapshot(folder) == before
    server.fail_after = None
    workshop("record", "1", env=env)
    assert len({json.dumps(request) for request in server.requests}) == len(server.requests) > 3


@pytest.mark.slow
def test_stale_pays_only_for_the_edited_prompt_and_names_a_broken_premise(live, course):
    folder, env = course
    path = next(folder.glob("notebooks/01*"))
    notebook = notebooks.read(path)
    for cell in notebook.cells:
        cell.source = cell.source.replace("using only the evidence", "from the evidence")
    notebooks.save(notebook, path)
    before, seen = snapshot(folder / "recordings"), live(Rewording())
    report = workshop("record", "--stale", "01", env=env).stdout
    changed = {
        path.stem for path, new in snapshot(folder / "recordings").items() if before[path] != new
    }
    assert (changed, len(seen)) == ({"01-with-evidence", "01-tokens"}, 2)
    assert "REWRITE notebook 01 (01-with-evidence)" in report


def test_an_interrupted_swap_puts_the_old_files_back(course, tmp_path, monkeypatch):
    folder, _ = course
    copy_course(stage := tmp_path / "stage")
    for path in stage.glob("recordings/*.json"):
        path.write_text("new")
    writes, before = [], snapshot(folder)

    def write(path, content):
        writes.append(path)
        if len(writes) == 4:
            raise KeyboardInterrupt
        path.write_bytes(content)

    monkeypatch.setattr(staging, "write_whole", write)
    with pytest.raises(KeyboardInterrupt):
        staging.swap_in(folder, stage, [])
    assert snapshot(folder) == before
