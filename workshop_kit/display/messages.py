"""Chat bubbles."""

import time
from typing import Any

from IPython.display import display

from workshop_kit.agents.trace import describe_call
from workshop_kit.display.markup import box, disarm, draw, escape, prose
from workshop_kit.model.origin import origin_of

ROLES = {"human": "user", "ai": "assistant", "AIMessageChunk": "assistant"}
CUT_OFF = "This reply was cut off at the token limit. Raise max_tokens, or ask for less."


def _bubble(message: Any, role: str | None, origin: str = "") -> tuple[str, str]:
    """A message as HTML and as plain text."""
    if isinstance(message, tuple):
        role, message = message
    elif isinstance(message, dict) and "role" in message:
        role, message = message["role"], message.get("content", "")
    kind = role or getattr(message, "type", "assistant")
    role, text = ROLES.get(kind, kind), disarm(getattr(message, "text", message))
    as_written = role in ("tool", "system") or text.lstrip().startswith(("{", "```"))
    body = f"<pre>{escape(text)}</pre>" if as_written else prose(text)
    notes = [
        f"Asks for {describe_call(call['name'], call['args'])}, call id {call['id']}"
        for call in (
            *getattr(message, "tool_calls", ()),
            *getattr(message, "invalid_tool_calls", ()),
        )
    ]
    body += "".join(f"<pre>{escape(note)}</pre>" for note in notes)
    if refusal := getattr(message, "additional_kwargs", {}).get("refusal"):
        notes.append(f"The model refused: {refusal}")
        body += f"<p>{escape(notes[-1])}</p>"
    if getattr(message, "response_metadata", {}).get("finish_reason") == "length":
        notes.append(CUT_OFF)
        body += f"<p><b>{CUT_OFF}</b></p>"
    aside = (origin or origin_of(message)) if role == "assistant" else ""
    if hasattr(message, "tool_call_id"):
        aside = f"result for call id {message.tool_call_id}"
    plain = "\n".join(filter(None, [f"{role}{f' ({aside})' if aside else ''}:", text, *notes]))
    return box(role, role.capitalize(), body, aside), plain


def show(message_or_text: Any, role: str | None = None) -> None:
    """Draw a message, a text or a list of messages as chat bubbles."""
    messages = message_or_text if isinstance(message_or_text, list) else [message_or_text]
    bubbles = [_bubble(message, role) for message in messages]
    draw("".join(body for body, _ in bubbles), "\n\n".join(plain for _, plain in bubbles))


def answer(model: Any, text_or_messages: Any) -> Any:
    """Call the model, draw its reply (as it arrives, when live) and return the AIMessage."""
    if not (getattr(model, "metadata", None) or {}).get("live"):
        reply = model.invoke(text_or_messages)
        show(reply)
        return reply
    from langchain_core.messages import message_chunk_to_message

    handle = display({"text/plain": "Waiting for the model..."}, raw=True, display_id=True)
    reply, drawn = None, 0.0
    for piece in model.stream(text_or_messages):
        reply = piece if reply is None else reply + piece
        if handle and time.monotonic() - drawn > 0.1:
            draw(*_bubble(reply, None, "arriving"), handle)
            drawn = time.monotonic()
    assert reply is not None  # a stream with no finished reply raises ModelError
    reply = message_chunk_to_message(reply)
    draw(*_bubble(reply, None), handle)
    return reply
