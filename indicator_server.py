"""The course's tools as an MCP server. Run this file, or `workshop serve`."""

from typing import Any

from fastmcp import FastMCP

from workshop_kit import actions, schemas

mcp = FastMCP("indicators")
READ_ONLY: Any = {"readOnlyHint": True, "openWorldHint": False}
TOOLS: list[tuple[Any, Any]] = [  # each function, and the schema of its result
    (actions.get_indicator, schemas.IndicatorResult),
    (actions.search_indicators, schemas.SearchResult),
    (actions.calculate, schemas.Calculation),
    (actions.verify_claims, schemas.Verdict),
]
for function, result in TOOLS:
    mcp.tool(function, annotations=READ_ONLY, output_schema=schemas.or_error(result))
mcp.tool(actions.list_indicators, annotations=READ_ONLY)


@mcp.resource("schema://indicator-result", mime_type="application/json")
def result_schema() -> dict[str, Any]:
    """The JSON Schema of what get_indicator returns."""
    return schemas.or_error(schemas.IndicatorResult)


if __name__ == "__main__":
    import sys

    from workshop_kit.commands.cli import main

    sys.exit(main(["serve", *sys.argv[1:]]))
