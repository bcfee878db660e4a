"""Recordings on disk: their format, and finding the reply to a request."""

import difflib
import hashlib
import inspect
import json
import re
from dataclasses import asdict, dataclass, field
from functools import lru_cache
from pathlib import Path
from typing import Any

from workshop_kit.errors import WorkshopError, shorten
from workshop_kit.model.settings import HOW_TO_GO_LIVE, live_settings
from workshop_kit.paths import RECORDINGS, write_whole

FORMAT = 1
Json = dict[str, Any]


class RecordingError(WorkshopError):
    """A recording is missing, damaged, or has no reply to this request."""


def _tidy_descriptions(value: Any) -> Any:
    """Python versions indent docstrings differently, and docstrings become descriptions."""
    if isinstance(value, list):
        return [_tidy_descriptions(item) for item in value]
    if isinstance(value, dict):
        return {
            key: " ".join(inspect.cleandoc(item).split())
            if key == "description" and isinstance(item, str)
            else _tidy_descriptions(item)
            for key, item in value.items()
        }
    return value


def essentials(body: Json) -> Json:
    """The parts of a request that decide its reply, in a form that is the same everywhere."""
    ids: dict[str, str] = {}

    def call_id(original: str) -> str:
        return ids.setdefault(original, f"call_{len(ids) + 1}")

    messages = []
    for message in body["messages"]:
        role = "system" if message["role"] == "developer" else message["role"]
        content = message.get("content") or ""
        if isinstance(content, list) and all("text" in block for block in content):
            content = "\n".join(block["text"] for block in content)  # MCP's blocks have random ids
        kept = {"role": role, "content": content}
        if calls := message.get("tool_calls"):
            kept["tool_calls"] = [{"id": call_id(c["id"]), **c["function"]} for c in calls]
        if "tool_call_id" in message:
            kept["tool_call_id"] = call_id(message["tool_call_id"])
        messages.append(kept)
    options = {key: body.get(key) for key in ("tools", "tool_choice", "response_format", "stop")}
    options["max_tokens"] = body.get("max_completion_tokens", body.get("max_tokens"))
    given = {key: value for key, value in options.items() if value is not None}
    return {"messages": messages, **_tidy_descriptions(given)}


def fingerprint(request: Json) -> str:
    """A short name for the essentials of a request."""
    return hashlib.sha256(json.dumps(request, sort_keys=True).encode()).hexdigest()[:16]


def _lines(request: Json) -> list[str]:
    lines = []
    for message in request["messages"]:
        lines += [f"{message['role']}: {line}" for line in str(message["content"]).split("\n")]
        lines += [f"tool call: {call}" for call in message.get("tool_calls", ())]
    options = {key: value for key, value in request.items() if key != "messages"}
    return lines + json.dumps(options, indent=1, sort_keys=True).splitlines()[1:-1]


def _difference(old: list[str], new: list[str]) -> str:
    """The first changed lines, each cut to the neighbourhood of the change."""
    shown = []
    for tag, a, b, c, d in difflib.SequenceMatcher(None, old, new).get_opcodes():
        if tag != "equal":
            was, now = " / ".join(old[a:b]), " / ".join(new[c:d])
            same = next((i for i, (x, y) in enumerate(zip(was, now, strict=False)) if x != y), None)
            start = max(0, (min(len(was), len(now)) if same is None else same) - 60)
            for label, text in (("recorded:", was), ("now:     ", now)):
                shown.append(
                    f"  {label} {'...' * bool(start)}{shorten(text[start:], 160) or '(nothing)'}"
                )
    return "\n".join(shown[:6])


@dataclass
class Recording:
    """The exchanges stored under one name. An exchange is a `request` and its `reply`."""

    kind: str = "recorded"  # or "scripted": written by us, to plant a fault
    keep: bool = False
    model: str = ""
    server: str = ""
    date: str = ""
    exchanges: list[Json] = field(default_factory=list)

    def find(self, request: Json) -> Json | None:
        """The exchange for a request: by content if recorded, by turn if scripted."""
        if self.kind == "scripted":
            turn = sum(message["role"] == "assistant" for message in request["messages"])
            return self.exchanges[turn] if turn < len(self.exchanges) else None
        return next((found for found in self.exchanges if found["request"] == request), None)

    def explain_miss(self, name: str, request: Json) -> RecordingError:
        """An error that says how this request differs from the nearest recorded one."""
        if self.kind == "scripted" or not self.exchanges:
            return RecordingError(
                f"{name!r} has {len(self.exchanges)} replies and none is left for this turn. "
                "Start the conversation again, or choose another name with w.use(...)."
            )
        new = _lines(request)
        nearest = max(
            (_lines(exchange["request"]) for exchange in self.exchanges),
            key=lambda old: difflib.SequenceMatcher(None, old, new).ratio(),
        )
        return RecordingError(
            f"This request differs from the one recorded as {name!r}, so it has no answer.\n"
            f"{_difference(nearest, new)}\n"
            "Undo the edit (or check the name in w.use) to replay the recording. "
            f"{HOW_TO_GO_LIVE}, then run the cells again from the top."
        )

    def save(self, path: Path) -> None:
        """Write the recording as JSON that is easy to compare."""
        text = json.dumps({"format": FORMAT, **asdict(self)}, indent=1, ensure_ascii=False)
        write_whole(path, text + "\n")


def path_of(name: str, folder: Path | None = None) -> Path | None:
    """The file for a name, or None if no file could have that name."""
    return (
        (folder or RECORDINGS) / f"{name}.json" if re.fullmatch(r"\w[\w.-]{0,99}", name) else None
    )


def _check(recording: Recording) -> None:
    if recording.kind not in ("recorded", "scripted"):
        raise ValueError("unknown kind")
    for exchange in recording.exchanges:
        if recording.kind == "recorded":
            _lines(exchange["request"])
        if "error" not in (reply := exchange["reply"]) and not (
            reply["message"]["role"] and reply["finish_reason"]
        ):
            raise ValueError("a reply is incomplete")


@lru_cache(maxsize=64)
def _parse(name: str, content: bytes) -> Recording:
    try:
        fields = json.loads(content)
        version = fields.pop("format")
        if version != FORMAT:
            raise RecordingError(
                f"The recording {name} has format {version!r}, and this version of the course "
                f"reads format {FORMAT}. Update the course."
            )
        recording = Recording(**fields)
        _check(recording)
    except (ValueError, KeyError, TypeError, AttributeError):
        raise RecordingError(
            f"The recording {name} is damaged: it is not JSON in the recording format. Restore it "
            "from version control or a fresh copy, or delete it and run `workshop record`."
        ) from None
    return recording


def load(path: Path | None) -> Recording | None:
    """The recording in a file, or None if there is no such file. Do not change the result."""
    return _parse(path.name, path.read_bytes()) if path and path.is_file() else None


def describe_mode() -> str:
    """One line: recorded or live, and which model."""
    if live := live_settings():
        return f"Answers are live, from {live.model}."
    models = set()
    for path in RECORDINGS.glob("*.json"):
        try:
            recording = load(path)
        except RecordingError:
            continue  # reported in full by the cell that needs it
        if recording and recording.kind == "recorded":
            models.add(recording.model)
    names = " and ".join(sorted(models)) or "no model yet"
    return f"Answers are recorded, from {names}. No key is needed."
