"""What one server wants done differently. It is learnt from the server, not from model names."""

import copy
import json
import re
from dataclasses import dataclass, field

from workshop_kit.model.shapes import Json, Message

# A request means the same without these, so a server that rejects one is sent none.
DISPENSABLE = ("temperature", "top_p", "seed", "stream_options", "parallel_tool_calls")
# What Gemini's documentation says to send for a tool call that another model made.
NO_SIGNATURE = {"google": {"thought_signature": "skip_thought_signature_validator"}}


@dataclass
class Quirks:
    """How requests to one model on one server must be changed."""

    left_out: set[str] = field(default_factory=set)
    # The older name comes first: servers that want the newer say so, while Ollama ignores it.
    token_limit_name: str = "max_tokens"
    tools_need_no_reasoning: bool = False
    calls_need_signatures: bool = False
    schema_goes_in_prompt: bool = False
    reasons_without_opening_tag: bool = False
    sent_with_call: dict[str, Message] = field(default_factory=dict)  # by the tool call's id

    def adapt(self, body: Json) -> Json:
        """A copy of a request, as this server wants it."""
        body = copy.deepcopy(body)
        for name in self.left_out:
            body.pop(name, None)
        older_limit = body.pop("max_tokens", None)
        token_limit = body.pop("max_completion_tokens", older_limit)
        if token_limit is not None:
            body[self.token_limit_name] = token_limit
        if self.tools_need_no_reasoning and body.get("tools"):
            body["reasoning_effort"] = "none"
        for message in body["messages"]:
            self._send_back(message)
        if self.schema_goes_in_prompt and wants_json(body):
            body["messages"].append({"role": "user", "content": _json_instruction(body)})
        return body

    def learn(self, sent: Json, complaint: str) -> bool:
        """Change whatever a server's complaint is about. False if there is nothing left to try."""
        if sent.get("tools") and "reasoning_effort" in complaint:
            was_known = self.tools_need_no_reasoning and sent.get("reasoning_effort") == "none"
            if not was_known:
                self.tools_need_no_reasoning = True
                return True
        if "max_tokens" in sent and "max_completion_tokens" in complaint:
            self.token_limit_name = "max_completion_tokens"
            return True
        if "thought_signature" in complaint and not self.calls_need_signatures:
            self.calls_need_signatures = True
            return True
        for name in DISPENSABLE:
            if name in sent and re.search(rf"\b{name}\b", complaint, re.IGNORECASE):
                self.left_out.add(name)
                return True
        return False

    def keep_for_sending_back(self, message: Message) -> None:
        """Hold on to what came with tool calls. LangChain drops it, and providers want it back."""
        for call in message.get("tool_calls") or ():
            self.sent_with_call[call["id"]] = message

    def _send_back(self, message: Json) -> None:
        calls = message.get("tool_calls") or []
        for call in calls:
            original = self.sent_with_call.get(call["id"])
            if original is None:
                continue
            if "reasoning_content" in original:
                message["reasoning_content"] = original["reasoning_content"]
            if "reasoning_details" in original:
                message["reasoning_details"] = original["reasoning_details"]
            for original_call in original["tool_calls"]:
                if original_call["id"] == call["id"] and "extra_content" in original_call:
                    call["extra_content"] = original_call["extra_content"]
        if calls and self.calls_need_signatures:
            calls[0].setdefault("extra_content", NO_SIGNATURE)


def wants_json(body: Json) -> bool:
    response_format = body.get("response_format") or {}
    return response_format.get("type") in ("json_schema", "json_object")


def _json_instruction(body: Json) -> str:
    instruction = "Give your answer as one JSON object, with no other text."
    schema = body["response_format"].get("json_schema", {}).get("schema")
    if schema:
        instruction += f" It must follow this JSON Schema:\n{json.dumps(schema)}"
    return instruction
