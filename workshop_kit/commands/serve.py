"""`workshop serve`, which `indicator_server.py` also runs as a program of its own."""

import argparse
from functools import partial
from typing import TYPE_CHECKING

from workshop_kit.commands.options import add_data_options, load_data, run_command

if TYPE_CHECKING:
    from fastmcp import FastMCP

SUMMARY = "run the MCP server, over stdio by default"


def add_options(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--http", action="store_true", help="serve streamable HTTP at /mcp")
    parser.add_argument("--host", default="127.0.0.1", help="any other needs WORKSHOP_MCP_TOKEN")
    parser.add_argument("--port", type=int, default=8000)
    add_data_options(parser)


def run(server: "FastMCP", options: argparse.Namespace) -> int:
    from workshop_kit.tools.serving import serve

    load_data(options)
    serve(server, options.http, options.host, options.port)
    return 0


def main(server: "FastMCP") -> int:
    """Serve with the options on the command line, and return the exit status."""
    parser = argparse.ArgumentParser(description=SUMMARY)
    add_options(parser)
    return run_command(partial(run, server), parser.parse_args())
