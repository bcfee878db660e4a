"""Thirty MCP clients at once, against a server that this script starts on loopback."""

import asyncio
import random
import socket
import subprocess
import sys
import time
from collections import Counter

from corruptions import IDS, RECORDS
from fastmcp import Client

CLIENTS, CALLS = 30, 100


async def one_client(url: str, seed: int, outcomes: Counter[str], waits: list[float]) -> None:
    async with Client(url, timeout=60) as client:
        for claim_id in random.Random(seed).choices(IDS, k=CALLS):
            indicator, country, year = claim_id.split(":")
            arguments = {"indicator": indicator, "country": country, "start": year, "end": year}
            start = time.perf_counter()
            try:
                [found] = (await client.call_tool("get_indicator", arguments)).data["observations"]
                is_right = (found["claim_id"], found["value"]) == (claim_id, RECORDS[claim_id])
                outcomes["right" if is_right else "wrong"] += 1
            except Exception:
                outcomes["error"] += 1
            waits.append(time.perf_counter() - start)


async def crowd(port: int) -> None:
    for _ in range(600):
        with socket.socket() as probe:
            if probe.connect_ex(("127.0.0.1", port)) == 0:
                break
        await asyncio.sleep(0.1)
    outcomes: Counter[str] = Counter()
    waits: list[float] = []
    url, start = f"http://127.0.0.1:{port}/mcp", time.perf_counter()
    async with asyncio.timeout(600):
        await asyncio.gather(*(one_client(url, seed, outcomes, waits) for seed in range(CLIENTS)))
    print(f"{outcomes['right']} right, {outcomes['wrong']} wrong, {outcomes['error']} errors")
    print(
        f"{time.perf_counter() - start:.0f} s, median wait {sorted(waits)[len(waits) // 2]:.2f} s"
    )


if __name__ == "__main__":
    with socket.create_server(("127.0.0.1", 0)) as spare:
        free = spare.getsockname()[1]
    server = subprocess.Popen(
        [sys.executable, "-m", "workshop", "serve", "--http", f"--port={free}"]
    )
    try:
        asyncio.run(crowd(free))
    finally:
        server.terminate()
