"""Separates an answer into the text a reader sees and the claim tags around parts of it."""

import re
from dataclasses import dataclass, field

# Characters that take no room, or reverse the text: they could make one number look like another.
INVISIBLE = re.compile(
    r"[\x00-\x08\x0e-\x1f\x7f\u00ad\u034f\u061c\u180e\u200b\u200e\u200f\u202a-\u202e"
    r"\u2060-\u206f\ufe00-\ufe0f\ufeff\ud800-\udfff\ue000-\uf8ff\U000e0000-\U000e01ef]"
    r"|(?<![^\W\d])[\u200c\u200d]|[\u200c\u200d](?![^\W\d])"
)
_VALUE = r"""(?:"[^"<>]*+"|'[^'<>]*+')"""
TAG = re.compile(
    r"(?P<close></claim\s*+>)"
    r"|<claim(?P<attributes>\s[^<>]*+|)>"
    rf"|<claim\b(?:\s++\w++\s*+=\s*+{_VALUE})*+",  # never finished with ">"
    re.IGNORECASE,
)
ATTRIBUTE = re.compile(rf"\s*+(\w++)\s*+=\s*+({_VALUE}|[\w.:%+-]++)")


@dataclass
class Tag:
    """A claim over `text[start:end]`. `fault` says what is wrong with the tag itself."""

    start: int
    end: int
    attributes: dict[str, str] = field(default_factory=dict)
    fault: str = ""
    closed: bool = False


def _open(match: re.Match[str], position: int) -> Tag:
    tag = Tag(position, position)
    source, at = match[0][len("<claim") :].removesuffix(">"), 0
    while found := ATTRIBUTE.match(source, at):
        name, at = found[1].lower(), found.end()
        if name in tag.attributes:
            tag.fault = "the tag repeats an attribute"
        tag.attributes[name] = found[2].strip("\"'").strip()
    if match["attributes"] is None or source[at:].strip():
        tag.fault = "the tag is malformed"
    return tag


def split_tags(tagged: str) -> tuple[str, list[Tag]]:
    """The visible text, and the tags in order."""
    tagged = INVISIBLE.sub("", tagged)
    pieces: list[str] = []
    tags: list[Tag] = []
    read = length = 0
    for match in TAG.finditer(tagged):
        pieces.append(tagged[read : match.start()])
        read, length = match.end(), length + len(pieces[-1])
        if not match["close"]:
            tags.append(_open(match, length))
        elif tags and not tags[-1].closed:
            tags[-1].end, tags[-1].closed = length, True
    return "".join(pieces) + tagged[read:], tags


def strip_claims(text: str) -> str:
    """The text without its claim tags."""
    return split_tags(text)[0]
