"""Reads the WORKSHOP_* variables that choose between recorded and live answers."""

import os
from dataclasses import dataclass, field
from urllib.parse import urlsplit

from workshop_kit.errors import WorkshopError

OPENAI_URL = "https://api.openai.com/v1"
HOW_TO_GO_LIVE = (
    "To use a live model, set WORKSHOP_MODEL and either WORKSHOP_API_KEY (a hosted model) or "
    "WORKSHOP_BASE_URL (a local one, such as http://localhost:11434/v1 for Ollama)"
)


@dataclass(frozen=True)
class Live:
    """A server that speaks OpenAI's chat API."""

    model: str
    url: str = field(repr=False)
    key: str = field(repr=False)
    timeout: float

    @property
    def address(self) -> str:
        """The server's host and port, without any password that its URL holds."""
        return urlsplit(self.url).netloc.rpartition("@")[2]


def live_settings() -> Live | None:
    """The live model that the environment names, or None to replay recordings."""
    key, url, model, timeout = (
        os.environ.get(f"WORKSHOP_{name}", "").strip()
        for name in ("API_KEY", "BASE_URL", "MODEL", "TIMEOUT")
    )
    if not (key or url):
        return None
    if not model:
        raise WorkshopError("A key or server is set, but no model. Set WORKSHOP_MODEL to its name.")
    if url and not url.startswith(("http://", "https://")):
        raise WorkshopError("WORKSHOP_BASE_URL must start with http:// or https://.")
    if not (key.isascii() and key.isprintable()):
        raise WorkshopError("WORKSHOP_API_KEY holds a character that no key has. Paste it again.")
    if timeout and not (timeout.isdecimal() and int(timeout)):
        raise WorkshopError("WORKSHOP_TIMEOUT must be a whole number of seconds, such as 600.")
    return Live(model, (url or OPENAI_URL).rstrip("/"), key, int(timeout or 600))
