"""While `workshop record` runs: stores each reply as it is paid for, so that a rerun resumes."""

import datetime
import json
import os
import shutil
import threading
from dataclasses import dataclass, replace
from pathlib import Path

from workshop_kit.model import live as server
from workshop_kit.model.recordings import (
    Json,
    Recording,
    RecordingError,
    essentials,
    load,
    path_of,
)
from workshop_kit.model.settings import Live
from workshop_kit.paths import JOURNAL_VARIABLE, write_whole

VARIABLE = JOURNAL_VARIABLE
_lock = threading.Lock()


@dataclass(frozen=True)
class Journal:
    """A folder of finished replies and vectors, with a log of those that this run used."""

    folder: Path
    stale_only: bool = False
    redo_kept: bool = False

    def begin(self) -> None:
        """Start a run. Replies that an earlier run paid for stay."""
        write_whole(self.folder / "options.json", json.dumps([self.stale_only, self.redo_kept]))
        write_whole(self.folder / "used.jsonl", "")
        shutil.rmtree(self.folder / "vectors", ignore_errors=True)

    def note(self, entry: Json) -> None:
        """Log something that the notebooks used."""
        with _lock, (self.folder / "used.jsonl").open("a", encoding="utf-8") as log:
            log.write(json.dumps(entry) + "\n")

    def used(self) -> list[Json]:
        """The log of this run."""
        lines = (self.folder / "used.jsonl").read_text(encoding="utf-8").split("\n")[:-1]
        return [json.loads(line) for line in lines]

    def exchange(self, name: str, body: Json, live: Live, old: Recording | None) -> Json:
        """The exchange for a request: from this journal, from the old recording, or paid for."""
        path, request = path_of(name, self.folder / "replies"), essentials(body)
        if path is None:
            raise RecordingError(
                f"Cannot record as {name!r}. Call w.use('a-name-like-this') first."
            )
        saved = load(path)
        found = saved.find(request) if saved and saved.model == live.model else None
        source = "resumed" if found else "paid"
        if not found and old and (self.stale_only or (old.keep and not self.redo_kept)):
            found, source = old.find(request), "unchanged"
            if not found and old.keep and not self.redo_kept:
                raise RecordingError(
                    f"{name!r} is marked keep, but a request to it has changed. Undo the "
                    "change, or record it again with --include-kept."
                )
        if not found:
            reply, kind = server.complete(live, body)
            found, source = {"request": request, "reply": reply}, "paid"
            with _lock:
                saved = load(path)
                earlier = saved.exchanges if saved and saved.model == live.model else []
                today = datetime.date.today().isoformat()
                fresh = Recording(model=live.model, server=kind, date=today)
                replace(fresh, exchanges=[*earlier, found]).save(path)
        self.note({"name": name, "source": source, "exchange": found})
        return found


def active_journal() -> Journal | None:
    """The journal of the `workshop record` that started this process, if one did."""
    if not os.environ.get(VARIABLE):
        return None
    folder = Path(os.environ[VARIABLE])
    return Journal(folder, *json.loads((folder / "options.json").read_text(encoding="utf-8")))
