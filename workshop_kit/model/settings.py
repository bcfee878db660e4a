"""Reads the WORKSHOP_* variables that choose between recorded and live answers."""

import ipaddress
import os
from dataclasses import dataclass, field
from pathlib import Path
from urllib.parse import urlsplit

from workshop_kit.errors import WorkshopError
from workshop_kit.model.local import files

OPENAI_URL = "https://api.openai.com/v1"
HOSTED_TIMEOUT = 600
BUILT_IN_TIMEOUT = 1800  # on a small machine, a request may wait behind several long ones
OTHER_MODELS = (
    "set WORKSHOP_MODEL and either WORKSHOP_API_KEY (a hosted model) or WORKSHOP_BASE_URL "
    "(your own server, such as http://localhost:11434/v1 for Ollama)"
)
HOW_TO_GO_LIVE = (
    "For a live answer with no key, run w.download_model() or `workshop model download` once "
    f"({files.SIZE_IN_WORDS}). Or {OTHER_MODELS}"
)


@dataclass(frozen=True)
class Live:
    """A server that speaks OpenAI's chat API."""

    model: str
    url: str = field(default="", repr=False)
    key: str = field(default="", repr=False)
    timeout: float = HOSTED_TIMEOUT
    file: Path | None = None  # the built-in model's; it gets its url and key when it starts

    @property
    def address(self) -> str:
        """The server's host and port, without any password that its URL holds."""
        return urlsplit(self.url).netloc.rpartition("@")[2]

    @property
    def is_on_this_machine(self) -> bool:
        host = (urlsplit(self.url).hostname or "").rstrip(".")
        if self.file or host == "localhost" or host.endswith(".localhost"):
            return True
        try:
            address = ipaddress.ip_address(host)
        except ValueError:
            return False
        return address.is_loopback or address.is_unspecified


def live_settings() -> Live | None:
    """The model that the environment names for every request, or None to replay recordings."""
    key = _setting("WORKSHOP_API_KEY")
    url = _setting("WORKSHOP_BASE_URL")
    model = _setting("WORKSHOP_MODEL")
    if key or url:
        _check(model, url, key)
        timeout = seconds_setting("WORKSHOP_TIMEOUT", HOSTED_TIMEOUT)
        return Live(model, url or OPENAI_URL, key, timeout)
    if model.lower() != "local":
        return None
    if files.is_switched_off():
        raise WorkshopError("WORKSHOP_MODEL is local, but WORKSHOP_LOCAL_MODEL is off. Unset one.")
    built_in = built_in_model()
    if built_in is None:
        raise WorkshopError(f"The built-in model is not downloaded. {HOW_TO_GO_LIVE}.")
    return built_in


def built_in_model() -> Live | None:
    """The built-in model, or None if it is switched off or has not been downloaded."""
    file = files.model_file()
    if file is None:
        return None
    timeout = seconds_setting("WORKSHOP_TIMEOUT", BUILT_IN_TIMEOUT)
    return Live(files.name_of(file), timeout=timeout, file=file)


def model_for_new_requests() -> Live | None:
    """The model that would answer a request that has no recording, or None if none can."""
    return live_settings() or built_in_model()


def seconds_setting(name: str, default: int) -> int:
    """A setting that holds a length of time."""
    text = _setting(name)
    if not text:
        return default
    if not text.isdecimal() or int(text) == 0:
        raise WorkshopError(f"{name} must be a whole number of seconds, such as {default}.")
    return int(text)


def _setting(name: str) -> str:
    return os.environ.get(name, "").strip()


def _check(model: str, url: str, key: str) -> None:
    if not model:
        raise WorkshopError("A key or server is set, but no model. Set WORKSHOP_MODEL to its name.")
    if url and not _is_web_address(url):
        raise WorkshopError(
            "WORKSHOP_BASE_URL must start with http:// or https://, as in "
            "http://localhost:11434/v1."
        )
    if not key.isascii() or not key.isprintable():
        raise WorkshopError("WORKSHOP_API_KEY holds a character that no key has. Paste it again.")


def _is_web_address(url: str) -> bool:
    try:
        parts = urlsplit(url)
        return parts.scheme in ("http", "https") and bool(parts.hostname) and parts.port != 0
    except ValueError:  # a port that is not a number, or a stray bracket
        return False
