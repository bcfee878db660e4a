"""The World Bank's Indicators API: reading its replies, and downloading series."""

import json
import os
import re
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import httpx
from tenacity import Retrying, retry_if_exception_type, stop_after_attempt, wait_exponential
from tqdm import tqdm

from workshop_kit.data.places import find_country, resolve_country
from workshop_kit.data.reading.cells import refuse_period
from workshop_kit.errors import DataError, shorten
from workshop_kit.paths import write_whole

API = "https://api.worldbank.org/v2"
PER_PAGE = 5_000
MAX_PAGES = 200
ATTEMPTS = 4
TIMEOUT = 60.0
Json = dict[str, Any]


def parse_page(content: bytes) -> tuple[Json, list[Json]]:
    """A reply's header and rows. The API reports errors in the body, with HTTP 200."""
    try:
        body = json.loads(content)
        if "message" in body[0]:
            said = "; ".join(f"{m.get('key')}: {m.get('value')}" for m in body[0]["message"])
            raise DataError(
                f"This is an error reply from the World Bank API ({shorten(said, 200)}). "
                "Check the indicator id and country codes, and download again."
            )
        header, rows = body[0] | {"pages": int(body[0]["pages"])}, body[1] or []
        for row in rows:
            flat(row)
    except DataError:
        raise
    except (ValueError, LookupError, TypeError, AttributeError, RecursionError):
        raise DataError(
            "This is not complete JSON in the World Bank API's form. Download it again, or use CSV."
        ) from None
    return header, rows


def flat(row: Json) -> Json:
    """One of the API's rows as a row of a long table."""
    return {
        "Country Name": row["country"]["value"],
        "Country Code": row.get("countryiso3code") or row["country"]["id"],
        "Indicator Name": row["indicator"]["value"],
        "Indicator Code": row["indicator"]["id"],
        "Year": row["date"],
        "Value": row["value"],
    }


def _get(client: httpx.Client, url: str, page: int) -> bytes:
    response = client.get(url, params={"format": "json", "per_page": PER_PAGE, "page": page})
    if response.status_code == 429 or response.is_server_error:
        response.raise_for_status()
    if not response.is_success:
        raise DataError(
            f"The World Bank API answered HTTP {response.status_code}. Check the indicator id."
        )
    return response.content


def _download(
    client: httpx.Client, indicator: str, codes: Sequence[str]
) -> tuple[Json, list[Json]]:
    api = os.environ.get("WORKSHOP_WORLDBANK_URL", API).rstrip("/")
    url = f"{api}/country/{';'.join(codes) or 'all'}/indicator/{indicator}"
    retrying = Retrying(
        retry=retry_if_exception_type(httpx.HTTPError),
        stop=stop_after_attempt(ATTEMPTS),
        wait=wait_exponential(0.5),
        reraise=True,
    )
    try:
        header, rows = parse_page(retrying(_get, client, url, 1))
        if header["pages"] > MAX_PAGES:
            raise DataError(f"It has over {MAX_PAGES} pages. Choose some countries with --country.")
        pages = range(2, header["pages"] + 1)
        for page in tqdm(pages, indicator, header["pages"], initial=1, unit="page"):
            rows += parse_page(retrying(_get, client, url, page))[1]
    except httpx.HTTPError as error:
        raise DataError(
            f"The World Bank API did not answer in {ATTEMPTS} tries ({type(error).__name__}). "
            "Check the connection, and try again."
        ) from None
    for period in {str(row["date"]) for row in rows}:
        refuse_period(period)
    distinct = {(row["country"]["id"], row["country"]["value"], row["date"]) for row in rows}
    if len(distinct) != int(header.get("total", len(rows))):
        raise DataError(
            f"The API promised {header['total']} rows and sent {len(distinct)}. Try again."
        )
    if all(row["value"] is None for row in rows):
        raise DataError("The API has no figures for these countries. Try others.")
    return header, rows


def fetch(indicator: str, countries: Sequence[str], folder: Path) -> Path:
    """Download one indicator to FOLDER/INDICATOR.json. Countries fetched earlier are kept."""
    if not re.fullmatch(r"[A-Za-z0-9][\w.-]{0,99}", indicator):
        raise DataError(f"{shorten(indicator)!r} is not an indicator id. Use one like SP.POP.TOTL.")
    names = [
        part
        for name in countries
        for part in ([name] if find_country(name) else re.split("[,;]", name))
    ]
    codes = sorted({resolve_country(name) for name in names if name.lower() != "all"})
    try:
        with httpx.Client(timeout=TIMEOUT, follow_redirects=True) as client:
            header, rows = _download(client, indicator, codes)
        path, releases = folder / f"{indicator.upper()}.json", {header.get("lastupdated") or ""}
        if path.exists():
            old_header, old = parse_page(path.read_bytes())
            fresh = {flat(row)["Country Code"] for row in rows}
            if kept := [row for row in old if flat(row)["Country Code"] not in fresh]:
                rows, releases = rows + kept, releases | {*old_header["lastupdated"].split(" and ")}
    except DataError as error:
        raise DataError(
            f"Could not fetch {indicator}. {error} Earlier data is unchanged."
        ) from None
    whole = {
        "format": 1,
        "page": 1,
        "pages": 1,
        "total": len(rows),
        "lastupdated": " and ".join(sorted(releases)),
    }
    write_whole(path, json.dumps([whole, rows], ensure_ascii=False))
    return path
