"""How a notebook reaches the course's MCP server."""

import asyncio
import os
import sys
import tempfile
from functools import cache
from pathlib import Path

from fastmcp.client.transports import ClientTransport, FastMCPTransport, StdioTransport

from workshop_kit.paths import CODE, COURSE

DATA360_MCP_URL = "https://maimcpext.worldbank.org/ext/data360/mcp"


def _can_start_a_process() -> bool:
    """On Windows, the event loop that Jupyter uses cannot."""
    try:
        loop = asyncio.get_running_loop()
    except RuntimeError:
        return True
    return not (sys.platform == "win32" and isinstance(loop, asyncio.SelectorEventLoop))


@cache
def mcp_server_transport() -> ClientTransport:
    """One shared connection to `indicator_server.py`, for `fastmcp.Client`."""
    if not _can_start_a_process():
        from indicator_server import mcp

        return FastMCPTransport(mcp)
    settings = {"WORKSHOP_COURSE": str(COURSE), "PYTHONUTF8": "1"}  # the server gets no key
    settings |= {name: os.environ[name] for name in ["PYTHONPATH"] if name in os.environ}
    log = Path(tempfile.mkdtemp(prefix="workshop-")) / "server.log"  # a notebook has no real stderr
    return StdioTransport(
        sys.executable, [str(CODE / "indicator_server.py")], settings, log_file=log
    )
