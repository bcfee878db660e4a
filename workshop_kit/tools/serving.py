"""Runs an MCP server over stdio or HTTP, with the tools that suit the data in use."""

import os
import secrets
from collections.abc import Sequence

from fastmcp import FastMCP
from fastmcp.server.transforms import GetToolNext, Transform
from fastmcp.tools import Tool
from fastmcp.utilities.versions import VersionSpec

from workshop_kit.errors import WorkshopError
from workshop_kit.tools.actions import has_own_data
from workshop_kit.tools.wider import WIDER

LOOPBACK = ("127.0.0.1", "localhost", "::1")


def _suited(tool: Tool) -> Tool:
    if tool.name not in WIDER or not has_own_data():
        return tool
    wider = WIDER[tool.name]
    return Tool.from_function(wider, annotations=tool.annotations, output_schema=tool.output_schema)


class WidenForOwnData(Transform):
    """Offers the tools of wider.py for as long as a learner's data is in use."""

    async def list_tools(self, tools: Sequence[Tool]) -> Sequence[Tool]:
        return [_suited(tool) for tool in tools]

    async def get_tool(
        self, name: str, call_next: GetToolNext, *, version: VersionSpec | None = None
    ) -> Tool | None:
        tool = await call_next(name, version=version)
        return _suited(tool) if tool else None


def serve(mcp: FastMCP, http: bool, host: str, port: int) -> None:
    """Run the server until it is stopped."""
    token = os.environ.get("WORKSHOP_MCP_TOKEN", "").strip()
    if host not in LOOPBACK and len(token) < 16:
        raise WorkshopError(
            f"Other machines could reach {host}, so the server needs a token. "
            "Set WORKSHOP_MCP_TOKEN to a secret of at least 16 characters."
        )
    if not 0 <= port <= 65535:
        raise WorkshopError("--port must be between 0 and 65535.")
    if not http:
        mcp.run(show_banner=False)  # the banner would ask the network for updates
        return
    if token:
        from fastmcp.server.auth.providers.debug import DebugTokenVerifier

        mcp.auth = DebugTokenVerifier(
            lambda given: secrets.compare_digest(given.encode(), token.encode())
        )
    mcp.run(
        "http",
        show_banner=False,
        host=host,
        port=port,
        log_level="warning",
        host_origin_protection="auto",
    )
