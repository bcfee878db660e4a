"""The World Bank's Indicators API: asking it, and reading its replies."""

import json
import os
from typing import Any

import httpx
from tenacity import Retrying, retry_if_exception_type, stop_after_attempt, wait_exponential
from tqdm import tqdm

from workshop_kit.errors import DataError, shorten

API = "https://api.worldbank.org/v2"
PER_PAGE = 5_000
MAX_PAGES = 200
ATTEMPTS = 4
TIMEOUT = 60.0
NOT_A_REPLY = (
    "This is not complete JSON in the World Bank API's form. Download it again, or use CSV."
)
WRONG_SHAPE = (ValueError, LookupError, TypeError, AttributeError, RecursionError)
Json = dict[str, Any]  # the API's rows differ by request, and are stored as they came


def _reply(content: bytes) -> tuple[Json, list[Json]]:
    """A reply's header and rows. The API reports errors in the body, with HTTP 200."""
    try:
        body = json.loads(content)
        header = body[0]
        if "message" not in header:
            header["pages"] = int(header["pages"])
            return header, list(body[1] or [])
        said = "; ".join(f"{part.get('key')}: {part.get('value')}" for part in header["message"])
    except WRONG_SHAPE:
        raise DataError(NOT_A_REPLY) from None
    raise DataError(
        f"This is an error reply from the World Bank API ({shorten(said, 200)}). "
        "Check the indicator id, its --source and the country codes, and download again."
    )


def _require_figures(rows: list[Json]) -> None:
    try:
        for row in rows:
            flat(row)
    except WRONG_SHAPE:
        raise DataError(NOT_A_REPLY) from None


def parse_page(content: bytes) -> tuple[Json, list[Json]]:
    """The header and rows of a reply that holds figures."""
    header, rows = _reply(content)
    _require_figures(rows)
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
        "OBS_STATUS": row.get("obs_status") or "",  # F marks a forecast
    }


def _get(client: httpx.Client, url: str, query: dict[str, str], page: int) -> bytes:
    paging = {"format": "json", "per_page": str(PER_PAGE), "page": str(page)}
    response = client.get(url, params=query | paging)
    if response.status_code == 429 or response.is_server_error:
        response.raise_for_status()  # worth another try
    if not response.is_success:
        raise DataError(
            f"The World Bank API answered HTTP {response.status_code}. Check the indicator id."
        )
    return response.content


def download(path: str, query: dict[str, str]) -> tuple[Json, list[Json]]:
    """The header and the rows of every page of one request, such as "country"."""
    api = os.environ.get("WORKSHOP_WORLDBANK_URL", API).rstrip("/")
    url = f"{api}/{path}"
    retrying = Retrying(
        retry=retry_if_exception_type(httpx.HTTPError),
        stop=stop_after_attempt(ATTEMPTS),
        wait=wait_exponential(0.5),
        reraise=True,
    )
    try:
        with httpx.Client(timeout=TIMEOUT, follow_redirects=True) as client:
            header, rows = _reply(retrying(_get, client, url, query, 1))
            pages = header["pages"]
            if pages > MAX_PAGES:
                raise DataError(
                    f"It has over {MAX_PAGES} pages. Choose some places with --country."
                )
            name = path.rpartition("/")[2]
            for page in tqdm(range(2, pages + 1), name, pages, initial=1, disable=pages < 2):
                _, more = _reply(retrying(_get, client, url, query, page))
                rows += more
    except httpx.HTTPError as error:
        raise DataError(
            f"The World Bank API did not answer in {ATTEMPTS} tries ({type(error).__name__}). "
            "Check the connection, and try again."
        ) from None
    return header, rows


def download_figures(
    indicator: str, codes: list[str], query: dict[str, str]
) -> tuple[Json, list[Json]]:
    """All of one indicator's rows for these places, or for every place if there are none."""
    places = ";".join(codes) or "all"
    header, rows = download(f"country/{places}/indicator/{indicator}", query)
    _require_figures(rows)
    distinct = {(row["country"]["id"], row["country"]["value"], row["date"]) for row in rows}
    promised = header.get("total", len(rows))
    if str(len(distinct)) != str(promised):
        raise DataError(f"The API promised {promised} rows and sent {len(distinct)}. Try again.")
    if all(row["value"] is None for row in rows):
        raise DataError("The API has no figures for these countries and periods. Try others.")
    return header, rows
