"""What the tools do, as plain functions. LangChain and the MCP server both offer these."""

import re
from typing import Any, Literal

from workshop_kit.data import catalog
from workshop_kit.data.checking import tally, verify
from workshop_kit.data.lookup import indicator_lookup, record_of
from workshop_kit.data.results import Result
from workshop_kit.tools.schemas import validated
from workshop_kit.verifier import MAX_CHARACTERS, strip_claims
from workshop_kit.verifier.derived import Unproven, compute

Operation = Literal["difference", "ratio", "percent_change", "share_of", "sum", "mean"]


def get_indicator(
    indicator: str, country: str, start: int | None = None, end: int | None = None
) -> Result:
    """Get the official yearly figures of one indicator for one country (ISO3 code or name).

    Indicator ids: IT.NET.USER.ZS (internet users), NY.GDP.PCAP.CD (GDP per capita),
    NY.GDP.MKTP.KD.ZG (GDP growth), SP.POP.TOTL (population), IT.CEL.SETS.P2 (mobile
    subscriptions). start and end are the first and last year.
    """
    return validated(lambda: indicator_lookup(indicator, country, start, end))


def list_indicators() -> list[dict[str, Any]]:
    """List every indicator's id, name and source. With many, search_indicators is shorter."""
    return catalog.list_indicators()


def search_indicators(query: str) -> dict[str, Any]:
    """Find the ids of other indicators from words in their names."""
    if found := catalog.default_catalog.find_indicators(query):
        return {"indicators": found}
    return {"indicators": [], "note": "No name has these words. Try others."}


def calculate(operation: Operation, claim_ids: list[str]) -> dict[str, Any]:
    """Do arithmetic on figures, named by their claim ids. Returns a value and a new claim id.

    difference is A-B, ratio is A/B, percent_change is from B to A, share_of is A% of B.
    """
    claim_id = f"{operation}({','.join(key.strip() for key in claim_ids)})"
    try:
        computed = compute(claim_id, record_of)
    except Unproven as why:
        return {
            "error": f"Cannot calculate: {why}. Use claim ids from get_indicator.",
            "available": [],
        }
    return {
        "claim_id": claim_id,
        "value": float(computed.value),
        "formula": computed.formula,
        "inputs": [{"claim_id": key, "value": value} for key, value in computed.inputs.items()],
    }


def verify_claims(text: str, locale: str = "en") -> dict[str, Any]:
    """Check every number in a text against this server's own records.

    Tag each figure with its claim id first: <claim id="SP.POP.TOTL:KEN:2024">56,432,944</claim>.
    locale is the number format: en, fr, es, pt or de.
    """
    if len(text) > MAX_CHARACTERS:
        return {
            "error": f"The text is over {MAX_CHARACTERS:,} characters. Split it.",
            "available": [],
        }
    words = set(re.findall(r"""[^\s"'(),<>]+""", text))  # the claim ids are among them
    records = {word: value for word in words if (value := record_of(word)) is not None}
    try:
        checks = verify(text, records, locale=locale)
    except ValueError as error:
        return {"error": str(error), "available": []}
    return {
        "text": strip_claims(text),
        "summary": tally(checks),
        "checks": [vars(c) for c in checks],
    }
