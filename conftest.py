"""Every test, and every notebook kernel, starts with no key and no embedding model."""

import os
import tempfile
from pathlib import Path

import pytest

HOME = Path(os.environ.get("HF_HOME") or Path.home() / ".cache" / "huggingface")
os.environ.setdefault("TEST_MODEL_CACHE", os.environ.get("HF_HUB_CACHE") or str(HOME / "hub"))
EMPTY_CACHE = tempfile.TemporaryDirectory()
os.environ.update(HF_HUB_OFFLINE="1", HF_HUB_CACHE=EMPTY_CACHE.name)
for name in [name for name in os.environ if name.startswith("WORKSHOP_")]:
    del os.environ[name]


def pytest_addoption(parser: pytest.Parser) -> None:
    parser.addoption("--install", action="store_true", help="also test installing the course")
