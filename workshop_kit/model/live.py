"""Talks to a live model server, and turns each way it can fail into one readable message."""

import json
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import httpx
import openai
from tenacity import Retrying, retry_if_result, stop_after_attempt

from workshop_kit.errors import WorkshopError, shorten
from workshop_kit.model.origin import label, remember
from workshop_kit.model.recordings import Json
from workshop_kit.model.settings import Live

ATTEMPTS = 3


class ModelError(WorkshopError, openai.OpenAIError):
    """The model gave no usable reply. OpenAI's client passes its own errors on unchanged."""


def explain_status(status: int, said: str) -> ModelError:
    """The cause and the remedy for an HTTP error."""
    if status in (401, 403):  # the server's words may quote the key
        return ModelError(f"The server refused the key (HTTP {status}). Check WORKSHOP_API_KEY.")
    if status == 429:
        remedy = "This is a rate limit or a spent quota: wait a minute, or check the account."
    elif status == 404:
        remedy = "Check WORKSHOP_MODEL, and that WORKSHOP_BASE_URL ends like /v1."
    elif "json_schema" in said or "response_format" in said:
        remedy = 'It does not accept this schema: try method="function_calling" or "json_mode".'
    elif status >= 500:
        remedy = "The fault is on the server: try again, or look at its log."
    else:
        remedy = "Check the request and the WORKSHOP_* settings."
    return ModelError(f'The server answered HTTP {status}: "{shorten(said, 200)}" {remedy}')


def _error_text(body: str, live: Live) -> str:
    try:
        error = json.loads(body)["error"]
        body = str(error["message"] if isinstance(error, dict) else error)
    except (ValueError, KeyError, TypeError):
        pass  # not OpenAI's shape: quote the body itself
    return body.replace(live.key, "[key]") if live.key else body


def _pause(state: Any) -> float:
    asked = state.outcome.result().headers.get("retry-after", "")
    return min(float(asked), 20.0) if asked.isdecimal() else float(state.attempt_number)


@contextmanager
def _post(live: Live, body: Json) -> Iterator[httpx.Response]:
    retrying = Retrying(
        retry=retry_if_result(lambda response: response.status_code in (429, 500, 502, 503, 504)),
        stop=stop_after_attempt(ATTEMPTS),
        wait=_pause,
        retry_error_callback=lambda state: state.outcome and state.outcome.result(),
    )
    headers = {"Authorization": f"Bearer {live.key}"} if live.key else {}
    try:
        with httpx.Client(timeout=httpx.Timeout(live.timeout, connect=10)) as client:
            url = f"{live.url}/chat/completions"
            request = client.build_request("POST", url, json=body, headers=headers)
            response = retrying(client.send, request, stream=True)
            if not response.is_success:
                response.read()
                raise explain_status(response.status_code, _error_text(response.text, live))
            yield response
    except (httpx.ConnectError, httpx.ConnectTimeout, httpx.ProxyError, httpx.InvalidURL):
        raise ModelError(
            f"Cannot reach the model server at {live.address}. Check that it is running and that "
            "WORKSHOP_BASE_URL is right, or unset the WORKSHOP_* settings to replay recordings."
        ) from None
    except httpx.TimeoutException:
        raise ModelError(
            f"The model server was silent for {live.timeout:g} seconds. "
            "Try again, or raise WORKSHOP_TIMEOUT."
        ) from None
    except httpx.HTTPError:
        raise ModelError("The reply was cut off: the connection dropped. Try again.") from None
    except (ValueError, LookupError, TypeError, AttributeError):
        raise ModelError(
            f"The server at {live.address} did not send a chat reply. "
            "Check that WORKSHOP_BASE_URL is an OpenAI-compatible API, usually ending in /v1."
        ) from None


def complete(live: Live, body: Json) -> tuple[Json, str]:
    """One finished reply, in the form that recordings store, and the kind of server."""
    whole = {key: value for key, value in body.items() if not key.startswith("stream")}
    with _post(live, whole) as response:
        answer = json.loads(response.read())
        choice, usage = answer["choices"][0], answer.get("usage") or {}
        reply = {
            "model": answer.get("model") or live.model,
            "message": {"role": "assistant", **choice["message"]},
            "finish_reason": choice.get("finish_reason") or "stop",
            "usage": {k: usage.get(k, 0) for k in ("prompt_tokens", "completion_tokens")},
        }
        is_llama = response.headers.get("server") == "llama.cpp"
    return reply, "llama.cpp" if is_llama else "OpenAI-compatible"


def stream(live: Live, body: Json) -> Iterator[Json]:
    """The pieces of a reply, as they arrive."""
    text, model, finished = [], live.model, False
    with _post(live, body) as response:
        for line in response.iter_lines():
            if not line.startswith("data:") or line[5:].strip() == "[DONE]":
                continue
            piece = json.loads(line[5:])
            if "error" in piece:
                raise explain_status(500, _error_text(line[5:], live))
            model = piece["model"] = piece.get("model") or model
            for choice in piece.get("choices") or ():
                text.append((choice.get("delta") or {}).get("content") or "")
                finished = finished or bool(choice.get("finish_reason"))
                refuse_cut_form(body, choice.get("finish_reason"))
            yield piece
    if not finished:
        raise ModelError("The reply was cut off: the server stopped before its end. Try again.")
    remember("".join(text), label("live", model))


def refuse_cut_form(body: Json, finish_reason: str | None) -> None:
    """Half a sentence can still be shown; half a JSON object cannot be used."""
    if finish_reason == "length" and body.get("response_format"):
        raise ModelError(
            "The reply was cut off at the token limit, before its JSON was complete. "
            "Raise max_tokens, or ask for less."
        )
