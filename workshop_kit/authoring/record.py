"""`workshop record`: ask a live model, replay to write the outputs, then swap both in."""

import json
import os
import shutil
from collections import defaultdict
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path
from threading import Event
from unittest.mock import patch

from tqdm import tqdm

from workshop_kit.authoring import notebooks
from workshop_kit.authoring.report import changed_answers, lessons_to_revisit
from workshop_kit.errors import WorkshopError
from workshop_kit.model.journal import VARIABLE, Journal
from workshop_kit.model.recordings import Json, Recording, fingerprint, load
from workshop_kit.model.settings import HOW_TO_GO_LIVE, live_settings
from workshop_kit.paths import COURSE, DATA, RECORDINGS, write_whole
from workshop_kit.retrieval import embeddings

WORK = COURSE / ".recording-in-progress"


def _spent(journal: Journal) -> str:
    entries = [entry for entry in journal.used() if "exchange" in entry]
    paid = [entry["exchange"]["reply"] for entry in entries if entry["source"] == "paid"]
    tokens = sum(sum(reply["usage"].values()) for reply in paid)
    return f"{len(paid)} new replies ({tokens:,} tokens), {len(entries) - len(paid)} reused"


@contextmanager
def _progress(journal: Journal, total: int) -> Iterator[tqdm]:  # type: ignore[type-arg]
    """A bar over the notebooks, with the replies and tokens so far."""
    done = Event()
    layout = "{desc} {n}/{total} [{elapsed}]{postfix}"
    with tqdm(total=total, bar_format=layout) as bar, ThreadPoolExecutor(1) as pool:

        def watch() -> None:
            while not done.wait(1):
                if (spent := _spent(journal)) != bar.postfix:
                    bar.set_postfix_str(spent)

        pool.submit(watch)
        try:
            yield bar
        finally:
            done.set()


def _stage_recordings(journal: Journal, stage: Path, chosen: list[Path], whole: bool) -> None:
    """Keep in the staged copy exactly what the notebooks used, and what is marked keep."""
    used: dict[str, dict[str, Json]] = defaultdict(dict)
    sources: dict[str, set[str]] = defaultdict(set)
    for entry in (entry for entry in journal.used() if "name" in entry):
        sources[entry["name"]].add(entry["source"])
        if "exchange" in entry:
            used[entry["name"]][fingerprint(entry["exchange"]["request"])] = entry["exchange"]
    for name, exchanges in used.items():
        path = stage / "recordings" / f"{name}.json"
        old = load(path) or Recording()
        fresh = load(journal.folder / "replies" / path.name)
        about = old if sources[name] == {"unchanged"} or not fresh else fresh
        replace(about, keep=old.keep, exchanges=list(exchanges.values())).save(path)
    prefixes = tuple(path.name[:2] + "-" for path in chosen)
    for path in (stage / "recordings").glob("*.json"):
        unused = path.stem not in sources and (whole or path.name.startswith(prefixes))
        if unused and (journal.redo_kept or not (load(path) or Recording()).keep):
            path.unlink()


def _stage_vectors(journal: Journal, stage: Path, whole: bool) -> None:
    vectors = {} if whole else dict(embeddings.stored_vectors())
    for path in journal.folder.glob("vectors/*"):
        vectors[path.name] = path.read_text(encoding="ascii")
    stored = {"format": embeddings.FORMAT, "model": embeddings.DEFAULT_MODEL, "vectors": vectors}
    write_whole(
        stage / "data" / "vectors.json", json.dumps(stored, indent=0, sort_keys=True) + "\n"
    )


def _swap_in(stage: Path, chosen: list[Path]) -> None:
    """Copy the staged files over the course's. If that is interrupted, put the old ones back."""
    recordings = {
        *RECORDINGS.glob("*.json"),
        *(RECORDINGS / p.name for p in stage.glob("recordings/*.json")),
    }
    targets = [*recordings, DATA / "vectors.json", *chosen]

    def content(path: Path) -> bytes | None:
        return path.read_bytes() if path.exists() else None

    def put(files: dict[Path, bytes | None]) -> None:
        for path, wanted in files.items():
            if wanted is None:
                path.unlink(missing_ok=True)
            elif wanted != content(path):
                write_whole(path, wanted)

    before = {path: content(path) for path in targets}
    try:
        put({path: content(stage / path.relative_to(COURSE)) for path in targets})
    except BaseException:
        put(before)
        raise


def record(names: Sequence[str], stale_only: bool = False, include_kept: bool = False) -> None:
    """Record these notebooks, or all. Nothing in the course changes until every one has passed."""
    if not live_settings():
        raise WorkshopError(f"Recording needs a model. {HOW_TO_GO_LIVE}.")
    chosen = notebooks.find_notebooks(names)
    whole, stage = chosen == notebooks.find_notebooks(), WORK / "course"
    journal = Journal(WORK, stale_only, include_kept)
    journal.begin()
    recording = {**os.environ, VARIABLE: str(WORK), "WORKSHOP_COURSE": str(COURSE)}
    recording.pop("WORKSHOP_EMBEDDING_MODEL", None)  # learners replay with the default one
    try:
        with _progress(journal, len(chosen)) as bar:
            for path in chosen:
                bar.set_description_str(f"Recording {path.stem}")
                notebooks.run(notebooks.read(path), path.name, recording)
                bar.update()
        shutil.rmtree(stage, ignore_errors=True)
        for folder in (DATA, RECORDINGS):
            shutil.copytree(folder, stage / folder.name)
        _stage_recordings(journal, stage, chosen, whole)
        _stage_vectors(journal, stage, whole)
        replaying = notebooks.without_settings() | {"WORKSHOP_COURSE": str(stage)}
        for path in tqdm(chosen, "Writing outputs", unit="notebook"):
            notebook = notebooks.run(notebooks.read(path), path.name, replaying)
            notebooks.save(notebook, stage / "notebooks" / path.name)
    except WorkshopError as error:
        raise WorkshopError(
            f"{error}\nThe course is unchanged. Run the command again to resume: finished "
            "replies are not paid for twice."
        ) from None
    changes = changed_answers(RECORDINGS, stage / "recordings")
    report = [f"Recorded {_spent(journal)}.", *(changes.values() or ["No answer changed."])]
    _swap_in(stage, chosen)
    _clear_journal(journal)
    with patch.dict(
        os.environ, notebooks.without_settings(), clear=True
    ):  # checks must only replay
        print("\n".join([*report, *lessons_to_revisit(changes)]))


def _clear_journal(journal: Journal) -> None:
    """Forget what is now in the course. Replies paid for on behalf of other notebooks stay."""
    for name in {entry["name"] for entry in journal.used() if "name" in entry}:
        (WORK / "replies" / f"{name}.json").unlink(missing_ok=True)
    shutil.rmtree(WORK / "course" if any(WORK.glob("replies/*.json")) else WORK)
