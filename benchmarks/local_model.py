"""The built-in model: time to the first token, memory, and speed against the bare server.

Needs `workshop model download`, or a file named in WORKSHOP_LOCAL_MODEL. It stops a running server.
"""

import json
import statistics
import time
from collections.abc import Iterator
from dataclasses import dataclass

import httpx
import psutil

import workshop as w
from workshop_kit.model.local import files, process
from workshop_kit.model.local.state import State

PROMPT = "Explain at length how a national statistics office measures inflation."
TOKENS = 48
ROUNDS = 3


@dataclass
class Timing:
    first_token: float  # seconds
    tokens_a_second: float


def timed(pieces: Iterator[str]) -> Timing:
    start = time.perf_counter()
    arrivals = [time.perf_counter() for piece in pieces if piece]
    return Timing(arrivals[0] - start, (TOKENS - 1) / (arrivals[-1] - arrivals[0]))


def through_the_course(prompt: str, tokens: int = TOKENS) -> Iterator[str]:
    for piece in w.make_model(max_tokens=tokens).stream(prompt):
        yield piece.text


def from_the_bare_server(state: State) -> Iterator[str]:
    messages = [{"role": "user", "content": PROMPT}]
    with httpx.stream(
        "POST",
        f"{state.url}/v1/chat/completions",
        json={"messages": messages, "max_tokens": TOKENS, "temperature": 0, "stream": True},
        headers={"Authorization": f"Bearer {state.key}"},
        timeout=600,
        trust_env=False,
    ) as response:
        for line in response.iter_lines():
            if line.startswith("data: {"):
                chunk = json.loads(line.removeprefix("data: "))
                yield chunk["choices"][0]["delta"].get("content") or ""


def seconds_for_one_token(prompt: str) -> float:
    start = time.perf_counter()
    list(through_the_course(prompt, tokens=1))
    return time.perf_counter() - start


def compare_speed(state: State) -> None:
    ours = []
    bare = []
    for _ in range(ROUNDS):  # in turn, so that a busy moment costs both alike
        ours.append(timed(through_the_course(PROMPT)))
        bare.append(timed(from_the_bare_server(state)))
    speeds = []
    for name, timings in (("Through the course", ours), ("Bare server", bare)):
        speeds.append(statistics.median(timing.tokens_a_second for timing in timings))
        first = statistics.median(timing.first_token for timing in timings)
        print(f"{name}: {speeds[-1]:.2f} tokens a second; repeated prompt starts in {first:.2f} s")
    print(f"Ratio of speeds: {speeds[0] / speeds[1]:.3f}")


def alternate_two_prompts() -> None:
    """As the application does: two fixed beginnings in turn, each with a new end."""
    plan = "Fill in a form that says which figures a question needs. " * 20
    write = "Write one sentence that answers from the evidence alone. " * 20
    for label, end in (("first use", "Kenya?"), ("second use", "Peru?")):
        seconds = seconds_for_one_token(plan + end) + seconds_for_one_token(write + end)
        print(f"Two long prompts in turn, {label}: {seconds:.1f} s")


def main() -> None:
    file = files.model_file()
    if file is None:
        raise SystemExit("Run `workshop model download` first.")
    process.stop()
    w.make_model()  # so that importing LangChain is not timed
    try:
        cold = timed(through_the_course(PROMPT))
        print(f"First token, cold (the server starts): {cold.first_token:.1f} s")
        state = process.start(file)
        compare_speed(state)
        print(f"First token, warm, of a new prompt: {seconds_for_one_token('What is GDP?'):.2f} s")
        alternate_two_prompts()
        print(f"Memory: {psutil.Process(state.pid).memory_info().rss / 1e9:.1f} GB")
    finally:
        process.stop()


if __name__ == "__main__":
    main()
