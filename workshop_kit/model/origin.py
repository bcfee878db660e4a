"""Where a reply came from: recorded, live or scripted. Light enough for the display to import."""

from workshop_kit.model.recordings import recorded_models
from workshop_kit.model.session import default_session
from workshop_kit.model.settings import built_in_model, live_settings

RUN_IDS = ("lc_run-", "run-")  # how LangChain begins the id of a message that a model wrote


def mode(model: object = None) -> str:
    """One line saying whether answers are recorded or live, and from which model.

    Args:
        model: A model from `w.make_model`. Without one, this describes the current settings.

    Example:
        print(w.mode())
    """
    metadata = getattr(model, "metadata", None) or {}
    if metadata.get("mode"):
        return str(metadata["mode"])
    live = live_settings()
    if live:
        return f"Answers are live, from {live.model}."
    names = " and ".join(recorded_models()) or "no model yet"
    line = f"Answers are recorded, from {names}. No key is needed."
    built_in = built_in_model()
    if built_in:
        line += f" An edited prompt is answered live, by {built_in.model} on this machine."
    return line


def label(kind: str, model: str) -> str:
    """The words in a bubble's corner."""
    if kind == "scripted":
        return "scripted"
    return f"{kind} · {model}"


def remember(text: str | None, origin: str) -> None:
    """Note who wrote a text, so that it keeps its label after it leaves its message."""
    default_session.remember(text, origin)


def origin_of(reply: object) -> str:
    """The label for a message or a text. What no model returned is scripted."""
    text = str(getattr(reply, "text", reply))
    origin = _origin_of_message(reply)
    if origin:
        remember(text, origin)
        return origin
    return default_session.origin_of_text(text) or "scripted"


def _origin_of_message(message: object) -> str | None:
    details = getattr(message, "response_metadata", {})
    if "origin" in details:
        return str(details["origin"])

    kind = details.get("system_fingerprint")  # replay puts its kind of reply in this field
    if kind not in ("recorded", "scripted"):
        kind = "live"
    for key in ("model_name", "model", "model_id"):  # LangChain's providers differ
        if details.get(key):
            return label(kind, details[key])
    if str(getattr(message, "id", "")).startswith(RUN_IDS):
        return label(kind, "your model")
    return None
