"""A stand-in for an OpenAI-compatible server. Its replies are scripted, and never shipped."""

import json
import uuid

from helpers import ROOT

from workshop_kit.model.requests import essentials

REWORDED = "Put another way: "


def says(text):
    return {"role": "assistant", "content": text}


def asks(*calls):
    requests = [
        {
            "id": uuid.uuid4().hex,
            "type": "function",
            "function": {
                "name": name,
                "arguments": json.dumps(args) if isinstance(args, dict) else args,
            },
        }
        for name, args in calls
    ]
    return {"role": "assistant", "content": None, "tool_calls": requests}


def completion(body, message, finish="stop"):
    """A reply in the form that the request asked for."""
    sent, written = len(json.dumps(body)) // 4, len(json.dumps(message)) // 4
    usage = {"prompt_tokens": sent, "completion_tokens": written, "total_tokens": sent + written}
    about = {"id": uuid.uuid4().hex, "created": 1, "model": "stand-in"}
    if not body.get("stream"):
        choice = {"index": 0, "message": message, "finish_reason": finish}
        return 200, about | {"object": "chat.completion", "choices": [choice], "usage": usage}
    text = message["content"] or ""
    deltas = [
        {"role": "assistant"},
        *({"content": text[i : i + 7]} for i in range(0, len(text), 7)),
    ]
    deltas += [
        {"tool_calls": [c | {"index": i}]} for i, c in enumerate(message.get("tool_calls", ()))
    ]
    choices = [{"index": 0, "delta": delta, "finish_reason": None} for delta in deltas]
    choices.append({"index": 0, "delta": {}, "finish_reason": finish})
    pieces = [about | {"choices": [c]} for c in choices] + [about | {"choices": [], "usage": usage}]
    return 200, "".join(f"data: {json.dumps(piece)}\n\n" for piece in pieces) + "data: [DONE]\n\n"


def _gist(request):
    messages = [
        m["content"] if m["role"] in ("system", "user") else m["role"] for m in request["messages"]
    ]
    # A lesson may quote one reply in its next prompt.
    return json.dumps(request | {"messages": messages}, sort_keys=True).replace(REWORDED, "")


class Rewording:
    """Answers the course's requests as the recordings do, but in other words and with other ids."""

    def __init__(self, fail_after=None):
        self.requests, self.fail_after, self.replies = [], fail_after, {}
        for path in (ROOT / "recordings").glob("*.json"):
            for exchange in json.loads(path.read_bytes())["exchanges"]:
                if "request" in exchange:
                    self.replies[_gist(exchange["request"])] = exchange["reply"]

    def __call__(self, request):
        if self.fail_after is not None and len(self.requests) >= self.fail_after:
            return 401, {"error": {"message": "no more"}}
        self.requests.append(request.body)
        unknown = {"message": says("I do not know."), "finish_reason": "stop"}
        reply = self.replies.get(_gist(essentials(request.body)), unknown)
        message = reply["message"]
        if calls := message.get("tool_calls"):
            message = asks(*((c["function"]["name"], c["function"]["arguments"]) for c in calls))
        # Questions stay as they are: lesson 3 embeds them, and tests have no embedding model.
        elif "response_format" not in request.body and "?" not in message["content"]:
            message = says(REWORDED + message["content"])
        return completion(request.body, message, reply["finish_reason"])
