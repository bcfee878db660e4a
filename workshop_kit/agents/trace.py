"""What happened in a run: model calls, tool requests, results, refusals and tokens."""

import json
import textwrap
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any

from workshop_kit.errors import DataError, shorten
from workshop_kit.model.origin import origin_of, remember
from workshop_kit.paths import write_whole

FORMAT = 1
Event = dict[str, Any]


def _messages(result: Any) -> list[Any]:
    return list(
        result["messages"] if isinstance(result, Mapping) else getattr(result, "messages", result)
    )


def _parsed(text: str) -> Any:
    try:
        return json.loads(text, parse_constant=str)
    except ValueError:
        return text


def _events(message: Any) -> Iterator[Event]:
    if message.type == "human":
        yield {"event": "question", "text": str(message.text)}
    elif message.type == "tool":
        event = "refusal" if message.status == "error" else "result"
        content = _parsed(str(message.text))
        yield {"event": event, "id": message.tool_call_id, "tool": message.name, "content": content}
    elif message.type == "ai" and origin_of(message) == "application":
        yield {"event": "notice", "text": str(message.text)}
    elif message.type == "ai":
        usage = message.usage_metadata or {}
        tokens = {key: usage.get(key, 0) for key in ("input_tokens", "output_tokens")}
        yield {"event": "model", "origin": origin_of(message), "text": str(message.text), **tokens}
        for call in (*message.tool_calls, *message.invalid_tool_calls):
            yield {
                "event": "call",
                "id": call["id"],
                "tool": call["name"],
                "arguments": call["args"],
            }


def trace_events(result: Any) -> list[Event]:
    """A run, or a list of messages, as plain dicts in order."""
    return [event for message in _messages(result) for event in _events(message)]


def usage(result: Any) -> dict[str, int]:
    """How many times a run called the model, and the tokens sent and received."""
    calls = [event for event in trace_events(result) if event["event"] == "model"]
    totals = {key: sum(call[key] for call in calls) for key in ("input_tokens", "output_tokens")}
    return {"model_calls": len(calls), **totals}


def final_text(result: Any) -> str:
    """The last answer of a run."""
    if isinstance(result, Mapping) and result.get("__interrupt__"):
        return "The run is paused, waiting for a person's decision."
    last = _messages(result)[-1]
    text = str(last.text).strip() if last.type in ("ai", "tool") else ""
    text = text or "The run ended without an answer. Look at its trace."
    if last.type != "ai" or origin_of(last) == "application":
        remember(text, "application")
    return text


def describe_call(name: str, arguments: Any) -> str:
    """A tool request, written like a Python call."""
    if isinstance(arguments, dict):
        arguments = ", ".join(f"{key}={value!r}" for key, value in arguments.items())
    return f"{name}({arguments})"


def gist(content: Any) -> str:
    """A tool's result in a few words."""
    if not isinstance(content, dict):
        return str(content)
    if "error" in content:
        choices = "; ".join(map(str, content.get("available", ())))
        return f"error: {content['error']}" + (f" Available: {choices}" if choices else "")
    if found := content.get("observations"):
        ends = [
            f"{o['year']}: {o['value']}"
            for o in (found if len(found) < 3 else found[:: len(found) - 1])
        ]
        return f"{content['country']} " + (", " if len(found) < 3 else " ... ").join(ends)
    if "passages" in content:
        return ", ".join(passage["source"] for passage in content["passages"])
    return str(content.get("note") or json.dumps(content, ensure_ascii=False))


def _print(label: str, text: str) -> None:
    short = textwrap.shorten(text, 240, placeholder=" ...")
    print(textwrap.fill(short, 98, initial_indent=f"  {label:9}", subsequent_indent=" " * 11))


def print_trace(result: Any) -> None:
    """Print a run's steps: each model call, the tools it asked for and what came back."""
    events, step = trace_events(result), 0
    replies = {event["id"]: event for event in events if event["event"] in ("result", "refusal")}
    for event in events:
        if event["event"] == "question":
            step = 0
            print(f"User: {shorten(event['text'], 200)}")
        elif event["event"] == "model":
            step += 1
            tokens = ", {input_tokens} tokens in, {output_tokens} out".format(**event)
            print(f"Step {step} ({event['origin']}{tokens if event['input_tokens'] else ''})")
            if event["text"].strip():
                _print("says", event["text"])
        elif event["event"] == "call":
            _print("asks", describe_call(event["tool"], event["arguments"]))
            if reply := replies.get(event["id"]):
                _print("REFUSED" if reply["event"] == "refusal" else "gets", gist(reply["content"]))
        elif event["event"] == "notice":
            print(f"Application: {event['text']}")


def export_trace(result: Any, path: str | Path) -> Path:
    """Write a run's events as JSON Lines: one JSON object on each line."""
    lines = (json.dumps({"format": FORMAT, **event}, default=str) for event in trace_events(result))
    try:
        write_whole(Path(path), "".join(f"{line}\n" for line in lines))
    except OSError as error:
        raise DataError(f"Cannot write {path}: {error.strerror}. Choose another path.") from None
    return Path(path)
