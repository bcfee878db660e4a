"""What stands between a model's request and an action, as LangChain middleware."""

import json
from collections.abc import Awaitable, Callable
from typing import Any

from jsonschema import Draft202012Validator
from langchain.agents.middleware import AgentMiddleware, AgentState, ToolCallRequest, hook_config
from langchain_core.messages import AIMessage, AnyMessage, InvalidToolCall, ToolCall, ToolMessage
from langchain_core.tools import BaseTool
from langgraph.errors import GraphBubbleUp
from langgraph.runtime import Runtime
from langgraph.types import Command
from pydantic import BaseModel, ValidationError

from workshop_kit.errors import WorkshopError, shorten
from workshop_kit.tools.schemas import explain

Permission = Callable[[ToolCall], str | None]  # gives the reason to refuse, or None
Reply = ToolMessage | Command[Any]  # what running a tool gives
State = AgentState[object]
Update = dict[str, object]  # messages to add to the state, and where to go next


class Guard(AgentMiddleware):
    """Runs a tool only if it is registered, its arguments are valid and it is permitted.

    Every refusal and failure goes back to the model, and a run never ends without a message.

    Args:
        permission: Given a tool call, returns the reason to refuse it, or None to allow it.
        max_steps: The most model calls for one question.

    Example:
        agent = create_agent(model, [w.get_indicator], middleware=[w.Guard(max_steps=4)])
    """

    def __init__(self, permission: Permission | None = None, max_steps: int = 6) -> None:
        super().__init__()
        self.permission = permission
        self.max_steps = max_steps

    @hook_config(can_jump_to=["end"])
    def before_model(self, state: State, runtime: Runtime) -> Update | None:
        """Stop a run that has used all its steps."""
        if steps_taken(state["messages"]) < self.max_steps:
            return None
        text = (
            f"Stopped at the limit of {self.max_steps} steps, with no answer. "
            "Ask a narrower question, or raise max_steps."
        )
        return {"messages": [notice(text)], "jump_to": "end"}

    @hook_config(can_jump_to=["model"])
    def after_model(self, state: State, runtime: Runtime) -> Update | None:
        """Catch the two replies that would end a run in silence: broken JSON, and nothing."""
        reply = last_reply(state["messages"])
        if reply.invalid_tool_calls:
            reason = "The arguments are not valid JSON. Send the request again."
            refusals = [refusal(call, reason) for call in reply.invalid_tool_calls]
            if reply.tool_calls:  # the valid requests still run
                return {"messages": refusals}
            return {"messages": refusals, "jump_to": "model"}
        if not reply.tool_calls and not reply.text.strip():
            why = reply.additional_kwargs.get("refusal") or "Its reply was empty."
            return {"messages": [notice(f"The model gave no answer. {why} Try other words.")]}
        return None

    def reason_to_refuse(self, request: ToolCallRequest) -> str | None:
        """Check the name and the arguments first, then ask for permission."""
        reason = problem_with(request.tool_call, request.tool)
        if reason is None and self.permission:
            reason = self.permission(as_it_would_run(request))
        return reason

    def wrap_tool_call(
        self, request: ToolCallRequest, handler: Callable[[ToolCallRequest], Reply]
    ) -> Reply:
        """Refuse the request, or let `handler` run the tool."""
        try:
            reason = self.reason_to_refuse(request)
            if reason:
                return refusal(request.tool_call, reason)
            return handler(request)
        except Exception as error:
            return failure(request, error)

    async def awrap_tool_call(
        self, request: ToolCallRequest, handler: Callable[[ToolCallRequest], Awaitable[Reply]]
    ) -> Reply:
        """The same for `ainvoke`, which MCP tools need."""
        try:
            reason = self.reason_to_refuse(request)
            if reason:
                return refusal(request.tool_call, reason)
            return await handler(request)
        except Exception as error:
            return failure(request, error)


def problem_with(call: ToolCall, tool: BaseTool | None) -> str | None:
    """Why this request must not run, or None if its name and arguments are valid."""
    if tool is None:
        return f"There is no tool named {shorten(call['name'])!r}. Use one that you were given."
    for name in sorted(call["args"]):
        if name not in tool.args:
            return f"Unknown argument {shorten(name)!r}. Use: {', '.join(tool.args)}."

    schema = tool.args_schema
    if isinstance(schema, dict):  # an MCP tool brings a JSON Schema
        for fault in Draft202012Validator(schema).iter_errors(call["args"]):
            field = ".".join(str(part) for part in fault.path) or "a required argument"
            return f"Invalid arguments: {shorten(field)} is missing or has the wrong form."
        return None
    try:
        assert schema and issubclass(schema, BaseModel)
        schema.model_validate(call["args"])
    except ValidationError as error:
        return f"Invalid arguments: {explain(error)}."
    return None


def as_it_would_run(request: ToolCallRequest) -> ToolCall:
    """The call with its arguments converted, so that a permission sees 2024 and not "2024"."""
    call = request.tool_call.copy()
    schema = request.tool.args_schema if request.tool else None
    if isinstance(schema, type) and issubclass(schema, BaseModel):
        call["args"] = schema.model_validate(call["args"]).model_dump()
    return call


def refusal(call: ToolCall | InvalidToolCall, reason: str) -> ToolMessage:
    """The reply to a request that did not run, under the request's own call id."""
    content = json.dumps({"error": reason}, ensure_ascii=False)
    return ToolMessage(content, tool_call_id=call["id"] or "", name=call["name"], status="error")


def failure(request: ToolCallRequest, error: Exception) -> ToolMessage:
    """The reply to a request whose tool raised an error."""
    if isinstance(error, GraphBubbleUp):  # a pause for a person is not a failure
        raise error
    if isinstance(error, WorkshopError):
        return refusal(request.tool_call, f"The tool failed: {error}")
    # Another library's message could hold a path or a secret, so only its kind is passed on.
    return refusal(request.tool_call, f"The tool failed: {type(error).__name__}.")


def notice(text: str) -> AIMessage:
    """A closing message that the application writes, not the model."""
    return AIMessage(text, response_metadata={"origin": "application"})


def last_reply(messages: list[AnyMessage]) -> AIMessage:
    """The model's newest message."""
    replies = [message for message in messages if isinstance(message, AIMessage)]
    return replies[-1]


def steps_taken(messages: list[AnyMessage]) -> int:
    """How many times the model has replied since the latest question."""
    steps = 0
    for message in messages:
        if message.type == "human":
            steps = 0
        elif message.type == "ai":
            steps += 1
    return steps
