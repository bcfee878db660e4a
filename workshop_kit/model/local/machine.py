"""Whether this machine can run the built-in model."""

import os
import platform
from importlib.util import find_spec
from pathlib import Path

import psutil

from workshop_kit.errors import WorkshopError
from workshop_kit.model.settings import OTHER_MODELS

GIGABYTE = 1_000_000_000
MEMORY_PER_BYTE = 2.2  # the weights, llama.cpp's rearranged copy of them, and the context
CONTAINER_LIMIT = Path("/sys/fs/cgroup/memory.max")


def cannot_run(reason: str) -> WorkshopError:
    """An error that gives the reason, and what else there is."""
    return WorkshopError(
        f"The built-in model cannot run here: {reason}. The recorded lessons still work. "
        f"For live answers, {OTHER_MODELS}."
    )


def check_machine(model_size: int) -> None:
    """Raise an error if this machine cannot run a model file of this many bytes."""
    if find_spec("xllamacpp") is None:
        raise cannot_run(
            "the xllamacpp package is not installed. It exists for Windows and Linux on x86-64, "
            "and for macOS 13 or later"
        )
    if lacks_avx2():
        raise cannot_run("this processor has no AVX2 instructions")
    needed = model_size * MEMORY_PER_BYTE
    if total_memory() < needed:
        raise cannot_run(
            f"it needs {needed / GIGABYTE:.1f} GB of memory, and this machine has "
            f"{total_memory() / GIGABYTE:.1f} GB"
        )


def lacks_avx2() -> bool:
    if platform.machine().lower() not in ("x86_64", "amd64"):
        return False
    # numpy has already asked the processor, in the way that each system needs.
    from numpy._core._multiarray_umath import __cpu_features__

    return not __cpu_features__["AVX2"]


def total_memory() -> int:
    """The machine's memory in bytes, or its container's share of that."""
    total = int(psutil.virtual_memory().total)
    if CONTAINER_LIMIT.is_file():
        limit = CONTAINER_LIMIT.read_text().strip()
        if limit.isdecimal():
            return min(total, int(limit))
    return total


def thread_count() -> int:
    """One thread a core. They all wait for the slowest, so one core stays free if it can."""
    cores = psutil.cpu_count(logical=False) or 1
    if hasattr(os, "sched_getaffinity"):
        cores = min(cores, len(os.sched_getaffinity(0)))
    if cores >= 4:
        return cores - 1
    return max(cores, min(2, os.cpu_count() or 1))
