"""A reply dressed as the HTTP response that `ChatOpenAI` expects, whole or as a stream."""

import asyncio
import json
import re
from collections.abc import AsyncIterator, Generator, Iterator
from contextlib import closing

from workshop_kit.model.connection import http
from workshop_kit.model.shapes import Json, Reply

Parts = Generator[str | Reply, None, None]  # the text bit by bit, and last the finished reply


def whole_response(reply: Reply, kind: str) -> http.Response:
    """The response to a request that is not streamed."""
    choice = {"index": 0, "message": reply["message"], "finish_reason": reply["finish_reason"]}
    answer = _envelope("chat.completion", reply.get("model", kind), kind)
    answer["choices"] = [choice]
    answer["usage"] = _usage(reply)
    return http.Response(200, json=answer)


def streamed_response(parts: Parts, kind: str) -> http.Response:
    """The response to a request that is streamed."""
    headers = {"content-type": "text/event-stream"}
    return http.Response(200, headers=headers, stream=Events(_chunks(parts, kind)))


def word_by_word(reply: Reply) -> Parts:
    """A finished reply, as if it were arriving."""
    yield from re.findall(r"\s*\S+|\s+", reply["message"].get("content") or "")
    yield reply


def _chunks(parts: Parts, kind: str) -> Generator[Json, None, None]:
    with closing(parts):  # closing hangs up on a live server, which then stops writing
        yield _chunk({"role": "assistant", "content": ""}, kind, kind)
        for part in parts:
            if isinstance(part, str):
                yield _chunk({"content": part}, kind, kind)
            else:
                yield from _last_chunks(part, kind)


def _last_chunks(reply: Reply, kind: str) -> Iterator[Json]:
    """All that follows the text. The usage is sent once, because LangChain adds up what it gets."""
    message = reply["message"]
    model = reply.get("model", kind)
    if message.get("refusal"):
        yield _chunk({"refusal": message["refusal"]}, model, kind)
    for index, call in enumerate(message.get("tool_calls") or ()):
        yield _chunk({"tool_calls": [{**call, "index": index}]}, model, kind)
    yield _chunk({}, model, kind, reply["finish_reason"])
    yield _chunk({}, model, kind) | {"choices": [], "usage": _usage(reply)}


def _chunk(delta: Json, model: str, kind: str, finish_reason: str | None = None) -> Json:
    chunk = _envelope("chat.completion.chunk", model, kind)
    chunk["choices"] = [{"index": 0, "delta": delta, "finish_reason": finish_reason}]
    return chunk


def _envelope(shape: str, model: str, kind: str) -> Json:
    return {
        "id": "",  # so that LangChain gives each message an id of its own
        "object": shape,
        "created": 0,
        "model": model,
        "system_fingerprint": kind,  # LangChain copies this to the message, where origin reads it
    }


def _usage(reply: Reply) -> Json:
    usage = reply.get("usage") or {"prompt_tokens": 0, "completion_tokens": 0}
    return {**usage, "total_tokens": usage["prompt_tokens"] + usage["completion_tokens"]}


class Events(http.SyncByteStream, http.AsyncByteStream):
    """Chunks as server-sent events, for both the ordinary and the asynchronous client."""

    def __init__(self, chunks: Generator[Json, None, None]) -> None:
        self.chunks = chunks

    def __iter__(self) -> Iterator[bytes]:
        while event := self._next_event():
            yield event

    async def __aiter__(self) -> AsyncIterator[bytes]:
        while event := await asyncio.to_thread(self._next_event):
            yield event

    def _next_event(self) -> bytes:
        chunk = next(self.chunks, None)
        if chunk is None:
            return b""
        return f"data: {json.dumps(chunk)}\n\n".encode()

    def close(self) -> None:
        self.chunks.close()

    async def aclose(self) -> None:
        # Another thread may be waiting inside the generator. Letting go of it closes it as soon
        # as that thread is done.
        self.chunks = (chunk for chunk in list[Json]())
