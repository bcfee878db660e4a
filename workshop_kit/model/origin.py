"""Where a reply came from: recorded, live or scripted. Light enough for the display to import."""

from collections import OrderedDict
from typing import Any

from workshop_kit.model.recordings import describe_mode

_recent: OrderedDict[str, str] = OrderedDict()
_selected = [""]


def use(name: str) -> None:
    """Select the recording that the next model calls replay or write."""
    _selected[0] = str(name)


def selected() -> str:
    """The name last given to `use`."""
    return _selected[0]


def mode(model: Any = None) -> str:
    """One line saying whether answers are recorded or live, and from which model."""
    return str((getattr(model, "metadata", None) or {}).get("mode") or describe_mode())


def label(kind: str, model: str) -> str:
    """The words in a bubble's corner."""
    return "scripted" if kind == "scripted" else f"{kind} · {model}"


def remember(text: str | None, origin: str) -> None:
    """Note who wrote a text, so that it keeps its label after it leaves its message."""
    if text:
        _recent.pop(text.strip(), None)
        _recent[text.strip()] = origin
        if len(_recent) > 500:
            _recent.popitem(last=False)


def origin_of(reply: Any) -> str:
    """The label for a message or a text. What no model returned is scripted."""
    details = getattr(reply, "response_metadata", {})
    if "origin" in details:
        return str(details["origin"])
    if "model_name" in details:
        kind = details.get("system_fingerprint")
        return label(kind if kind in ("recorded", "scripted") else "live", details["model_name"])
    return _recent.get(str(getattr(reply, "content", reply)).strip(), "scripted")
