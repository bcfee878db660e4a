"""Where the course's files are, and how to replace one without losing it."""

import csv
import os
import uuid
from pathlib import Path

CODE = Path(__file__).resolve().parent.parent
IN_CHECKOUT = (CODE / "pyproject.toml").is_file() and (CODE / "notebooks").is_dir()
SHIPPED = CODE if IN_CHECKOUT else CODE / "workshop_course"
# WORKSHOP_COURSE names an instructor's own copy of notebooks/, recordings/ and data/.
COURSE = Path(os.environ.get("WORKSHOP_COURSE") or SHIPPED).resolve()
DATA = COURSE / "data"
NOTEBOOKS = COURSE / "notebooks"
RECORDINGS = COURSE / "recordings"
JOURNAL_VARIABLE = "WORKSHOP_JOURNAL"  # names the folder in which `workshop record` is working


def cache_folder() -> Path:
    """Where this user's disposable files go. WORKSHOP_CACHE names another place."""
    from platformdirs import user_cache_path

    chosen = os.environ.get("WORKSHOP_CACHE")
    if chosen:
        return Path(chosen).expanduser()
    return user_cache_path("trusted-numbers-workshop", appauthor=False)


def data_rows(name: str) -> list[dict[str, str]]:
    """The rows of one of the course's own CSV files."""
    with (DATA / name).open(encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file))


def write_whole(path: Path, content: str | bytes) -> None:
    """Write a file so that an interruption leaves either the old content or the new."""
    path.parent.mkdir(parents=True, exist_ok=True)
    if isinstance(content, str):
        content = content.encode("utf-8")
    partial = path.with_name(f".{uuid.uuid4().hex}.part")
    try:
        partial.write_bytes(content)
        partial.replace(path)  # a rename happens whole or not at all
    finally:
        partial.unlink(missing_ok=True)
