"""A tool's request and its result, each in a line that a person can read."""

import json
from typing import cast

from workshop_kit.data.results import Found, Result


def describe_call(name: str | None, arguments: object) -> str:
    """A tool request, written like a Python call."""
    if isinstance(arguments, dict):
        arguments = ", ".join(f"{key}={value!r}" for key, value in arguments.items())
    return f"{name}({arguments})"


def _rounded(value: object) -> object:
    """A result with its figures rounded to two decimals, or to three digits if they are small."""
    if isinstance(value, dict):
        return {key: _rounded(part) for key, part in value.items()}
    if isinstance(value, list):
        return [_rounded(part) for part in value]
    if not isinstance(value, float):
        return value
    if abs(value) < 1:
        return float(f"{value:.3g}")
    return round(value, 2)


def _figure(found: Found) -> str:
    period = found.get("period") or found["year"]
    words = f"{period}: {found['value']}"
    if found.get("multiplier", 1) != 1:
        words += f" x {found['multiplier']:,.15g}"
    if found.get("status"):
        words += f" ({found['status']})"
    return words


def _series(result: Result) -> str:
    figures = [_figure(found) for found in result["observations"]]
    if len(figures) > 2:
        return f"{result['country']} {figures[0]} ... {figures[-1]}"
    return f"{result['country']} {', '.join(figures)}"


def gist(content: object) -> str:
    """A tool's result in a few words."""
    content = _rounded(content)
    if not isinstance(content, dict):
        return str(content)
    try:
        if "error" in content:
            words = f"error: {content['error']}"
            if content.get("available"):
                words += " Available: " + "; ".join(str(choice) for choice in content["available"])
            return words
        if content.get("observations"):
            return _series(cast(Result, content))
        if "passages" in content:
            return ", ".join(passage["source"] for passage in content["passages"])
    except (LookupError, TypeError, AttributeError, ValueError):
        pass  # a learner's own tool may use these keys for something else
    return str(content.get("note") or json.dumps(content, ensure_ascii=False))
