"""The course's tools as an MCP server. Run this file, or `workshop serve`."""

from typing import Any

from fastmcp import FastMCP

from workshop_kit.tools import actions, schemas

mcp = FastMCP("indicators")
READ_ONLY: Any = {"readOnlyHint": True, "openWorldHint": False}


def offer(function: Any, result: Any) -> None:
    """Offer a function as a tool, and say what shape its result has."""
    mcp.tool(function, annotations=READ_ONLY, output_schema=schemas.or_error(result))


offer(actions.get_indicator, schemas.IndicatorResult)
offer(actions.search_indicators, schemas.SearchResult)
offer(actions.calculate, schemas.Calculation)
offer(actions.verify_claims, schemas.Verdict)
mcp.tool(actions.list_indicators, annotations=READ_ONLY)


@mcp.resource("schema://indicator-result", mime_type="application/json")
def result_schema() -> dict[str, Any]:
    """The JSON Schema of what get_indicator returns."""
    return schemas.or_error(schemas.IndicatorResult)


if __name__ == "__main__":
    from workshop_kit.commands import serve

    raise SystemExit(serve.main(mcp))
