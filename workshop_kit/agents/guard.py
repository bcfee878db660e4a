"""What stands between a model's request and an action, as LangChain middleware."""

import json
from collections.abc import Awaitable, Callable
from typing import Any

from langchain.agents.middleware import AgentMiddleware, ToolCallRequest, hook_config
from langchain_core.messages import AIMessage, AnyMessage, ToolCall, ToolMessage
from langchain_core.tools import BaseTool
from langgraph.errors import GraphBubbleUp
from pydantic import BaseModel, ValidationError

from workshop_kit.errors import WorkshopError, shorten
from workshop_kit.tools.schemas import explain

Permission = Callable[[ToolCall], str | None]  # gives the reason to refuse, or None


def problem_with(call: ToolCall, tool: BaseTool | None) -> str | None:
    """Why this request must not run, or None if its name and arguments are valid."""
    if tool is None:
        return f"There is no tool named {shorten(call['name'])!r}. Use one that you were given."
    if unknown := sorted(set(call["args"]) - set(tool.args)):
        return f"Unknown argument {shorten(unknown[0])!r}. Use: {', '.join(tool.args)}."
    if isinstance(schema := tool.args_schema, dict):  # an MCP tool brings a JSON schema
        return _problem_with_json(call["args"], schema)
    try:
        assert schema and issubclass(schema, BaseModel)
        schema.model_validate(call["args"])
    except ValidationError as error:
        return f"Invalid arguments: {explain(error)}."
    return None


def _problem_with_json(arguments: dict[str, Any], schema: dict[str, Any]) -> str | None:
    from jsonschema import Draft202012Validator

    for error in Draft202012Validator(schema).iter_errors(arguments):
        field = ".".join(map(str, error.path)) or "a required argument"
        return f"Invalid arguments: {shorten(field)} is missing or has the wrong form."
    return None


def refusal(call: Any, reason: str) -> ToolMessage:
    """The reply to a request that did not run, under the request's own call id."""
    content = json.dumps({"error": reason}, ensure_ascii=False)
    return ToolMessage(content, tool_call_id=call["id"] or "", name=call["name"], status="error")


def notice(text: str) -> AIMessage:
    """A closing message that the application writes, not the model."""
    return AIMessage(text, response_metadata={"origin": "application"})


class Guard(AgentMiddleware):
    """Runs a tool only if it is registered, its arguments are valid and it is permitted.

    Every refusal and failure goes back to the model. A run never ends without a message, and
    the model is called at most `max_steps` times for one question.
    """

    def __init__(self, permission: Permission | None = None, max_steps: int = 6) -> None:
        super().__init__()
        self.permission, self.max_steps = permission, max_steps

    def _refuse(self, request: ToolCallRequest) -> ToolMessage | None:
        reason = problem_with(request.tool_call, request.tool)
        if not reason and self.permission:
            reason = self.permission(_as_it_would_run(request))
        return refusal(request.tool_call, reason) if reason else None

    def wrap_tool_call(self, request: ToolCallRequest, handler: Callable[..., Any]) -> Any:
        try:
            return self._refuse(request) or handler(request)
        except Exception as error:
            return _failure(request, error)

    async def awrap_tool_call(
        self, request: ToolCallRequest, handler: Callable[..., Awaitable[Any]]
    ) -> Any:
        try:
            return self._refuse(request) or await handler(request)
        except Exception as error:
            return _failure(request, error)

    @hook_config(can_jump_to=["end"])
    def before_model(self, state: Any, runtime: Any) -> dict[str, Any] | None:
        if _steps_taken(state["messages"]) < self.max_steps:
            return None
        text = (
            f"Stopped at the limit of {self.max_steps} steps, with no answer. "
            "Ask a narrower question, or raise max_steps."
        )
        return {"messages": [notice(text)], "jump_to": "end"}

    @hook_config(can_jump_to=["model"])
    def after_model(self, state: Any, runtime: Any) -> dict[str, Any] | None:
        reply = next(m for m in reversed(state["messages"]) if isinstance(m, AIMessage))
        if reply.invalid_tool_calls:
            reason = "The arguments are not valid JSON. Send the request again."
            refusals = [refusal(call, reason) for call in reply.invalid_tool_calls]
            return {"messages": refusals} | ({} if reply.tool_calls else {"jump_to": "model"})
        if not (reply.tool_calls or reply.text.strip()):
            why = reply.additional_kwargs.get("refusal") or "Its reply was empty."
            return {"messages": [notice(f"The model gave no answer. {why} Try other words.")]}
        return None


def _as_it_would_run(request: ToolCallRequest) -> ToolCall:
    """The call with its arguments converted, so that a permission sees 2024 and not "2024"."""
    call, schema = request.tool_call, request.tool and request.tool.args_schema
    if isinstance(schema, type) and issubclass(schema, BaseModel):
        return {**call, "args": schema.model_validate(call["args"]).model_dump()}
    return call


def _steps_taken(messages: list[AnyMessage]) -> int:
    asked = max((i for i, message in enumerate(messages) if message.type == "human"), default=0)
    return sum(message.type == "ai" for message in messages[asked:])


def _failure(request: ToolCallRequest, error: Exception) -> ToolMessage:
    if isinstance(error, GraphBubbleUp):  # a pause for a person is not a failure
        raise error
    # Another library's message could hold a path or a secret, so only its kind is passed on.
    said = str(error) if isinstance(error, WorkshopError) else f"{type(error).__name__}."
    return refusal(request.tool_call, f"The tool failed: {said}")
