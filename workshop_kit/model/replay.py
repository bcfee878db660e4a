"""A real `ChatOpenAI` whose HTTP transport replays, records or goes live."""

import asyncio
import json
import re
from collections.abc import AsyncIterator, Iterator
from importlib import import_module
from typing import Any

import openai
from langchain_openai import ChatOpenAI
from pydantic import SecretStr

from workshop_kit.model import live as server
from workshop_kit.model import origin, recordings
from workshop_kit.model.journal import active_journal
from workshop_kit.model.recordings import Json, RecordingError
from workshop_kit.model.settings import HOW_TO_GO_LIVE, Live, live_settings

http: Any = import_module("httpx" if openai.__version__.startswith("2.") else "httpx2")


class NoRecordedReply(RecordingError, server.ModelError):
    """Replay cannot answer this request."""


def _envelope(reply: Json, kind: str) -> Json:
    usage = reply.get("usage", {"prompt_tokens": 0, "completion_tokens": 0})
    return {
        "id": "",  # so that LangChain gives each message an id of its own
        "created": 0,
        "model": reply.get("model", kind),
        "system_fingerprint": kind,
        "usage": usage | {"total_tokens": sum(usage.values())},
    }


def _as_pieces(reply: Json, kind: str) -> Iterator[Json]:
    """A finished reply as the stream that a server would send."""
    message, envelope = reply["message"], _envelope(reply, kind)
    deltas: list[Json] = [{"role": "assistant", "content": ""}]
    deltas += [
        {"content": word} for word in re.findall(r"\s*\S+|\s+", message.get("content") or "")
    ]
    deltas += [{"refusal": message["refusal"]}] if message.get("refusal") else []
    for index, call in enumerate(message.get("tool_calls") or ()):
        deltas.append({"tool_calls": [call | {"index": index}]})
    piece = envelope | {"object": "chat.completion.chunk", "usage": None}
    for delta in deltas:
        yield piece | {"choices": [{"index": 0, "delta": delta, "finish_reason": None}]}
    yield piece | {"choices": [{"index": 0, "delta": {}, "finish_reason": reply["finish_reason"]}]}
    yield piece | {"choices": [], "usage": envelope["usage"]}


class Events(http.SyncByteStream, http.AsyncByteStream):
    """Pieces of a reply as server-sent events, for both kinds of client."""

    def __init__(self, pieces: Iterator[Json]) -> None:
        self.events = (f"data: {json.dumps(piece)}\n\n".encode() for piece in pieces)

    def __iter__(self) -> Iterator[bytes]:
        return self.events

    async def __aiter__(self) -> AsyncIterator[bytes]:
        while event := await asyncio.to_thread(next, self.events, b""):
            yield event

    def close(self) -> None:
        self.events.close()


class Transport(http.BaseTransport, http.AsyncBaseTransport):
    """Answers each request from a recording or from the live server."""

    def __init__(self, live: Live | None, recording: str | None, replay_kept: bool) -> None:
        self.live, self.recording, self.replay_kept = live, recording, replay_kept

    def _stored(self, body: Json) -> tuple[Json, str] | None:
        """The stored reply and its kind, or None if the live server should answer."""
        name, request = self.recording or origin.selected(), recordings.essentials(body)
        journal = active_journal()
        try:
            recording = recordings.load(recordings.path_of(name))
        except RecordingError:
            if self.live and not journal:
                return None
            raise
        scripted = recording is not None and recording.kind == "scripted"
        if journal and scripted:
            journal.note({"name": name, "source": "scripted"})
        elif journal and self.live:
            return journal.exchange(name, body, self.live, recording)["reply"], "recorded"
        replays = scripted or not self.live or (recording and recording.keep and self.replay_kept)
        if recording and replays and (found := recording.find(request)):
            return found["reply"], recording.kind
        if self.live and not scripted:
            return None
        if recording:
            raise recording.explain_miss(name, request)
        problem = f"There is no recording named {name!r}" if name else "No recording is selected"
        raise RecordingError(
            f"{problem}. Check the name in w.use(...), or restore the recordings folder. "
            f"{HOW_TO_GO_LIVE}."
        )

    def handle_request(self, request: Any) -> Any:
        body = json.loads(request.content)
        try:
            stored = self._stored(body)
        except RecordingError as error:
            raise NoRecordedReply(str(error)) from None
        if stored is None:
            assert self.live
            if body.get("stream"):
                return self._streamed(server.stream(self.live, body))
            stored = server.complete(self.live, body)[0], "live"
        reply, kind = stored
        if "error" in reply:  # a scripted server fault
            raise server.explain_status(reply["status"], reply["error"])
        server.refuse_cut_form(body, reply["finish_reason"])
        origin.remember(reply["message"].get("content"), origin.label(kind, reply.get("model", "")))
        if body.get("stream"):
            return self._streamed(_as_pieces(reply, kind))
        choice = {"index": 0, "message": reply["message"], "finish_reason": reply["finish_reason"]}
        whole = _envelope(reply, kind) | {"object": "chat.completion", "choices": [choice]}
        return http.Response(200, json=whole)

    async def handle_async_request(self, request: Any) -> Any:
        return await asyncio.to_thread(self.handle_request, request)

    @staticmethod
    def _streamed(pieces: Iterator[Json]) -> Any:
        headers = {"content-type": "text/event-stream"}
        return http.Response(200, headers=headers, stream=Events(pieces))


def make_model(
    *, recording: str | None = None, replay_kept: bool = True, **options: Any
) -> ChatOpenAI:
    """A LangChain chat model: live if the WORKSHOP_* settings name one, otherwise recorded.

    `recording` fixes the recording's name, in place of `use`. With `replay_kept=False`, a live
    model answers even where a recording is marked keep. Other options go to `ChatOpenAI`.
    """
    live = live_settings()
    transport = Transport(live, recording, replay_kept)
    defaults: dict[str, Any] = {"temperature": 0, "model": live.model if live else "recorded"}
    return ChatOpenAI(
        api_key=SecretStr("unused"),  # only the transport sees the real key and address
        base_url="http://transport.invalid/v1",
        openai_proxy=None,
        http_client=http.Client(transport=transport),
        http_async_client=http.AsyncClient(transport=transport),
        use_responses_api=False,
        stream_usage=True,
        max_retries=0,
        metadata={"mode": recordings.describe_mode(), "live": bool(live)},
        **(defaults | options),
    )
