"""Vectors that need no computing: those that ship with the course, and those cached on disk."""

import base64
import hashlib
import json
from contextlib import suppress
from functools import cache
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from workshop_kit.errors import WorkshopError
from workshop_kit.paths import DATA, SHIPPED, write_whole

FORMAT = 1
CHECKSUM_BYTES = 32
Vector = NDArray[np.float32]


def text_key(text: str) -> str:
    """The name under which a text's vector is stored."""
    return hashlib.sha256(text.encode("utf-8", "replace")).hexdigest()[:20]


def _vectors_in(path: Path) -> dict[str, str]:
    """The vectors of one file, as base64 by text key. A missing file has none."""
    try:
        return dict(json.loads(path.read_bytes())["vectors"])
    except FileNotFoundError:
        return {}
    except (ValueError, KeyError, TypeError):
        raise WorkshopError(
            f"{path} is damaged. Restore it, or delete it to compute the vectors again."
        ) from None


@cache
def stored_vectors() -> dict[str, str]:
    """The default model's vectors for the course's texts, as base64 by text key."""
    vectors = {}
    for folder in dict.fromkeys([SHIPPED / "data", DATA]):  # an instructor's own come last, and win
        vectors.update(_vectors_in(folder / "vectors.json"))
    return vectors


def stored_vector(key: str) -> Vector | None:
    """The course's vector for a text key, if it has one."""
    if key not in stored_vectors():
        return None
    return np.frombuffer(base64.b64decode(stored_vectors()[key]), dtype="<f4")


def read_cached(path: Path) -> Vector | None:
    """A cached vector, or None if its file is missing or damaged."""
    try:
        content = path.read_bytes()
    except OSError:
        return None
    checksum, numbers = content[:CHECKSUM_BYTES], content[CHECKSUM_BYTES:]
    if hashlib.sha256(numbers).digest() != checksum:
        return None
    return np.frombuffer(numbers, dtype="<f4")


def write_cached(path: Path, vector: Vector) -> None:
    """Cache a vector. Each has a file of its own, so two processes need no lock."""
    numbers = vector.tobytes()
    with suppress(OSError):  # a full or read-only disk only costs time
        write_whole(path, hashlib.sha256(numbers).digest() + numbers)
