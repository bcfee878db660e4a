"""What a new recording changed, and which sentences of the lessons may no longer be true."""

from collections.abc import Iterable
from pathlib import Path

from workshop_kit.authoring import notebooks
from workshop_kit.authoring.premises import failed_premises
from workshop_kit.errors import shorten
from workshop_kit.model.recordings import load


def _answers(path: Path) -> list[str] | None:
    if (recording := load(path)) is None:
        return None
    messages = [exchange["reply"].get("message", {}) for exchange in recording.exchanges]
    return [
        message.get("content")
        or "; ".join(
            "{name} {arguments}".format(**c["function"]) for c in message.get("tool_calls") or ()
        )
        for message in messages
    ]


def changed_answers(old: Path, new: Path) -> dict[str, str]:
    """A few lines for each recording that was added, removed or now says something else."""
    changes = {}
    for file in sorted({path.name for folder in (old, new) for path in folder.glob("*.json")}):
        name, before, after = file.removesuffix(".json"), _answers(old / file), _answers(new / file)
        if after is None:
            changes[name] = f"Removed, as nothing uses it: {name}"
        elif before != after:
            was = next((text for text in before or () if text not in after), "")
            now = next((text for text in after if text not in (before or ())), "")
            lines = [
                f"  {word}: {shorten(text, 150)}"
                for word, text in (("was", was), ("now", now))
                if text
            ]
            changes[name] = "\n".join([f"{'New' if before is None else 'Changed'}: {name}", *lines])
    return changes


def lessons_to_revisit(changed: Iterable[str]) -> list[str]:
    """The lessons that rest on something no longer true, then those that show a changed answer."""
    lines = [f"  REWRITE {premise}" for premise in failed_premises()]
    for path in notebooks.find_notebooks():
        code = "".join(
            cell.source for cell in notebooks.read(path).cells if cell.cell_type == "code"
        )
        if names := [name for name in changed if name in code]:
            lines.append(f"  Reread {path.name} beside: {', '.join(names)}")
    return ["Lessons whose prose needs a look:", *lines] if lines else ["No lesson needs a look."]
