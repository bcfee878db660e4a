"""`workshop record`: ask a live model, replay to write the outputs, then swap both in."""

import os
import shutil
import threading
from collections.abc import Sequence
from pathlib import Path

from tqdm import tqdm

from workshop_kit.authoring import notebooks
from workshop_kit.authoring.report import changed_answers, lessons_to_revisit
from workshop_kit.authoring.staging import stage_course, swap_in
from workshop_kit.errors import WorkshopError
from workshop_kit.model.journal import Journal
from workshop_kit.model.session import Session
from workshop_kit.model.settings import HOW_TO_GO_LIVE, model_for_new_requests
from workshop_kit.paths import COURSE, JOURNAL_VARIABLE, RECORDINGS

WORK = COURSE / ".recording-in-progress"
STAGE = WORK / "course"


def record(
    session: Session, names: Sequence[str], stale_only: bool = False, include_kept: bool = False
) -> str:
    """Record these notebooks, or all. Nothing in the course changes until every one has passed.

    Args:
        session: This process's session. The closing checks replay the new recordings in it.
        names: Notebooks, such as "04". With none, all are recorded.
        stale_only: Ask only what has no reply yet. No model is needed if nothing is missing.
        include_kept: Also record again what is marked keep.

    Returns:
        A report of what changed, and of the lessons whose prose needs a look.
    """
    if model_for_new_requests() is None and not stale_only:
        raise WorkshopError(f"Recording needs a model. {HOW_TO_GO_LIVE}.")
    chosen = notebooks.find_notebooks(names)
    is_whole = chosen == notebooks.find_notebooks()
    journal = Journal(WORK, stale_only, include_kept)
    journal.begin()
    try:
        _run_live(chosen, journal)
        stage_course(COURSE, STAGE, journal, chosen, is_whole)
        _write_outputs(chosen)
    except WorkshopError as error:
        raise WorkshopError(
            f"{error}\nThe course is unchanged. Run the command again to resume: finished "
            "replies are not paid for twice."
        ) from None

    changes = changed_answers(RECORDINGS, STAGE / "recordings")
    report = [f"Recorded {_spent(journal)}."]
    report += changes.values() or ["No answer changed."]
    swap_in(COURSE, STAGE, chosen)
    _clear(journal)
    with session.replay_only():
        report += lessons_to_revisit(changes)
    return "\n".join(report)


def _run_live(chosen: list[Path], journal: Journal) -> None:
    """Run the notebooks so that their replies go into the journal, and show the cost so far."""
    environment = dict(os.environ)
    environment[JOURNAL_VARIABLE] = str(journal.folder)
    environment["WORKSHOP_COURSE"] = str(COURSE)
    environment.pop("WORKSHOP_EMBEDDING_MODEL", None)  # learners replay with the default one
    for name in ("WORKSHOP_LOCAL_MODEL", "WORKSHOP_MODEL_FOLDER"):
        if name in environment and os.path.exists(environment[name]):
            environment[name] = os.path.abspath(environment[name])  # kernels run in another folder

    bar = tqdm(total=len(chosen), bar_format="{desc} {n}/{total} [{elapsed}]{postfix}")
    done = threading.Event()

    def show_cost() -> None:
        while not done.wait(1):
            spent = _spent(journal)
            if spent != bar.postfix:
                bar.set_postfix_str(spent)

    watcher = threading.Thread(target=show_cost)
    watcher.start()
    try:
        for path in chosen:
            bar.set_description_str(f"Recording {path.stem}")
            notebooks.run(notebooks.read(path), path.name, environment)
            bar.update()
    finally:
        done.set()
        watcher.join()
        bar.close()


def _write_outputs(chosen: list[Path]) -> None:
    """Replay the staged recordings, so that the saved outputs are what a learner will get."""
    environment = notebooks.without_settings()
    environment["WORKSHOP_COURSE"] = str(STAGE)
    for path in tqdm(chosen, "Writing outputs", unit="notebook"):
        notebook = notebooks.run(notebooks.read(path), path.name, environment)
        notebooks.save(notebook, STAGE / "notebooks" / path.name)


def _spent(journal: Journal) -> str:
    paid = reused = tokens = 0
    for use in journal.used():
        if use["source"] == "paid":
            usage = use["exchange"]["reply"]["usage"]
            tokens += usage["prompt_tokens"] + usage["completion_tokens"]
            paid += 1
        elif use["source"] != "scripted":
            reused += 1
    return f"{paid} new replies ({tokens:,} tokens), {reused} reused"


def _clear(journal: Journal) -> None:
    """Forget what is now in the course. Replies paid for on behalf of other notebooks stay."""
    for use in journal.used():
        (journal.replies / f"{use['name']}.json").unlink(missing_ok=True)
    if any(journal.replies.glob("*.json")):
        shutil.rmtree(STAGE)
    else:
        shutil.rmtree(WORK)
