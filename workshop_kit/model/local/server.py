"""The server process: `python -m workshop_kit.model.local.server MODEL.gguf IDLE_SECONDS`."""

import os
import secrets
import sys
import time
from pathlib import Path

import httpx
import xllamacpp

from workshop_kit.model.local.machine import thread_count
from workshop_kit.model.local.state import State, StateFolder
from workshop_kit.model.local.template import chat_template

CONTEXT_TOKENS = 8192
REPLY_TOKENS = 700  # where the request sets no limit; a small model can go on for ever
PROMPT_CACHE_MIB = 1024  # about 14,000 tokens, so that prompts that alternate are not read again


def parameters(file: Path, key: str) -> "xllamacpp.CommonParams":
    """How llama.cpp is to serve a model file."""
    params = xllamacpp.CommonParams()
    params.model.path = str(file)
    params.use_jinja = True
    params.chat_template = chat_template(file)
    params.enable_reasoning = 0
    params.sampling.temp = 0

    params.n_ctx = CONTEXT_TOKENS
    params.n_predict = REPLY_TOKENS
    params.n_parallel = 1
    params.cache_ram_mib = PROMPT_CACHE_MIB
    params.cpuparams.n_threads = thread_count()
    params.cpuparams_batch.n_threads = thread_count()

    # Only this machine can connect, only this user can read the key, and no web page is let in.
    params.hostnames = ["127.0.0.1"]
    params.port = 0  # any free one
    params.api_keys = [key]
    params.cors_origins = "http://no-page.invalid"
    params.cors_credentials = False
    params.ui = False
    return params


def serve(file: Path, idle_seconds: int) -> None:
    """Serve until told to stop, or until nobody has asked anything for a while."""
    folder = StateFolder()
    folder.running.acquire(timeout=5)  # never released: the lock ends with the process
    key = secrets.token_urlsafe(32)
    server = xllamacpp.Server(parameters(file, key))
    state = State(os.getpid(), str(file), server.listening_address, key)
    folder.write(state)
    try:
        _wait_until_idle(folder, state, idle_seconds)
        folder.state_file.unlink()
    except FileNotFoundError:
        pass  # told to stop
    os._exit(0)  # at once, without waiting for a reply that is being written


def _wait_until_idle(folder: StateFolder, state: State, idle_seconds: int) -> None:
    while True:
        time.sleep(0.25)
        last_used = folder.state_file.stat().st_mtime
        if time.time() - last_used < idle_seconds:
            continue
        if not is_writing(state):
            return
        os.utime(folder.state_file)


def is_writing(state: State) -> bool:
    """Whether the server is at work on a request."""
    headers = {"Authorization": f"Bearer {state.key}"}
    try:
        slots = httpx.get(f"{state.url}/slots", headers=headers, trust_env=False).json()
    except httpx.TimeoutException:
        return True  # it answers only between batches of a long prompt
    return any(slot["is_processing"] for slot in slots)


if __name__ == "__main__":
    serve(Path(sys.argv[1]), int(sys.argv[2]))
