"""The shapes of what is sent to a model and of what comes back, as recordings store them."""

from typing import Any, NotRequired, TypedDict

Json = dict[str, Any]  # an object from outside, or one whose keys are the caller's choice


class Function(TypedDict):
    name: str
    arguments: str  # JSON, as text


class ToolCall(TypedDict):
    id: str
    type: str
    function: Function
    extra_content: NotRequired[Json]  # Gemini's thought signature, which must be sent back


class Message(TypedDict):
    role: str
    content: str | None
    tool_calls: NotRequired[list[ToolCall]]
    refusal: NotRequired[str]
    reasoning_content: NotRequired[str]  # kept only beside tool calls, to be sent back
    reasoning_details: NotRequired[list[Json]]  # the same


class Usage(TypedDict):
    prompt_tokens: int
    completion_tokens: int


class Reply(TypedDict):
    message: Message
    finish_reason: str
    model: NotRequired[str]  # a scripted reply has no model and no usage
    usage: NotRequired[Usage]
    error: NotRequired[str]  # a scripted server fault has only this and its HTTP status
    status: NotRequired[int]


class Exchange(TypedDict):
    request: Json
    reply: Reply
