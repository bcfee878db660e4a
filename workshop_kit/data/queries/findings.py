"""What a query found: facts in plain words, each figure with the id that proves it."""

import re
from dataclasses import dataclass, field
from decimal import Decimal

from workshop_kit.verifier.derived import compute
from workshop_kit.verifier.numbers import LOCALES, locale_key, round_to
from workshop_kit.verifier.records import SCALE_WORDS, Record

# Thousand, million, billion and trillion, as they are written after a number.
SCALES = {
    "en": SCALE_WORDS,
    "fr": {10**3: "mille", 10**6: "millions", 10**9: "milliards", 10**12: "billions"},
    "es": {10**3: "mil", 10**6: "millones", 10**9: "mil millones", 10**12: "billones"},
}
POINTS = {"en": "percentage points", "fr": "points de pourcentage", "es": "puntos porcentuales"}
CURRENCY_SIGN = re.compile(r"US\$|[€£¥₹₦]|(?<!international )\$|\b(?:[A-Z]{3}|KSh|K|R|Rs)\b")


@dataclass(frozen=True)
class Figure:
    """A number to show, with the record or calculation behind it."""

    claim_id: str
    value: Decimal
    multiplier: Decimal
    unit: str  # the publisher's; or "%", "points" or "" for a computed figure
    kind: str
    status: str = ""

    def _digits(self, language: str) -> tuple[Decimal, str]:
        """The number at a sensible precision, and its scale word."""
        scales = SCALES.get(language, {})
        number, scale = self.value, scales.get(int(self.multiplier), "")
        if not scale:
            number *= self.multiplier
            for size in (10**12, 10**9):
                if abs(number) >= size and size in scales:
                    return round_to(number / size, 2), scales[size]
        if number == round_to(number, 2):  # short enough to show as it was published
            is_whole = number == round_to(number, 0)
            return round_to(number, 0) if is_whole else number.normalize(), scale
        if abs(number) >= 500 and not scale:
            return round_to(number, 0), scale
        if abs(number) >= 10 or (self.kind == "percent" and abs(number) >= 1):
            return round_to(number, 1), scale
        return round_to(number, max(2, min(1 - number.adjusted(), 20))), scale

    def tagged(self, locale: str = "en") -> str:
        """The figure as it stands in a sentence: in its claim tag, with its unit and status."""
        key = locale_key(locale)
        point, groups = LOCALES[key]
        number, scale = self._digits(key[:2])
        digits = f"{number:,f}".translate({ord(","): groups[0], ord("."): point})
        text = f'<claim id="{self.claim_id}">{f"{digits} {scale}".strip()}</claim>'
        sign = CURRENCY_SIGN.search(self.unit.replace("GDP", "").replace("PPP", ""))
        if self.unit == "points":
            text += f" {POINTS.get(key[:2], 'pp')}"
        elif self.kind == "percent":
            text += "% of GDP" if self.unit == "% of GDP" else "%"
        elif self.kind == "currency" and sign:
            text = f"{text} {sign[0]}" if number < 0 or key != "en" else f"{sign[0]}{text}"
        elif key == "en" and (self.kind == "rate" or self.unit == "years"):
            text += f" {self.unit}"
        return f"{text} ({self.status})" if self.status else text


@dataclass
class Fact:
    """A sentence in pieces: words, and the figures between them."""

    pieces: list[str | Figure]
    names: list[str] = field(default_factory=list)  # places or periods that are the answer itself

    @property
    def figures(self) -> list[Figure]:
        return [piece for piece in self.pieces if isinstance(piece, Figure)]

    def tagged(self, locale: str = "en") -> str:
        text = ""
        for piece in self.pieces:
            text += piece.tagged(locale) if isinstance(piece, Figure) else piece
        return text


@dataclass
class Findings:
    """Everything that one query found."""

    facts: list[Fact] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)  # where the data differs from what was asked
    remarks: list[str] = field(default_factory=list)  # what else a reader should know
    records: dict[str, Record] = field(default_factory=dict)  # all that were used, by claim id
    listed: list[Record] = field(default_factory=list)  # too many for prose: show them as a table
    runs: list[list[Record]] = field(default_factory=list)  # worth a chart over time
    ranking: list[Record] = field(default_factory=list)  # worth a chart across places

    def use(self, *records: Record) -> None:
        for record in records:
            self.records[record.claim_id] = record

    def say(self, *pieces: str | Figure, names: tuple[str, ...] = ()) -> None:
        self.facts.append(Fact(list(pieces), list(names)))

    def level(self, record: Record) -> Figure:
        """A record itself, as a figure."""
        self.use(record)
        value, multiplier = Decimal(str(record.value)), Decimal(str(record.multiplier))
        return Figure(record.claim_id, value, multiplier, record.unit, record.kind, record.status)

    def derived(self, operation: str, *inputs: Record, threshold: float | None = None) -> Figure:
        """A figure computed from records, by the same code that will verify it."""
        self.use(*inputs)
        arguments = [record.claim_id for record in inputs]
        if threshold is not None:
            arguments.insert(0, plain_number(threshold).replace(",", ""))
        claim_id = f"{operation}({','.join(arguments)})"
        computed = compute(claim_id, self.records.get)
        unit, kind = "", ""
        if operation in ("percent_change", "growth", "percentage"):
            unit, kind = "%", "percent"
        elif operation == "difference" and inputs[0].kind == "percent":
            unit, kind = "points", "percent"
        elif operation in ("difference", "sum", "mean", "median"):
            unit, kind = inputs[0].unit, inputs[0].kind
        statuses = sorted({record.status for record in inputs if record.status})
        status = f"rests on {' and '.join(statuses)} figures" if statuses else ""
        return Figure(claim_id, computed.value, computed.multiplier, unit, kind, status)


def plain_number(number: float) -> str:
    """A threshold, written out in full: 20,000,000 or 2.1."""
    return f"{Decimal(str(number)).normalize():,f}"


def subject(record: Record) -> str:
    """What a record measures and where, without its unit: "GDP per capita in Kenya"."""
    if record.place_name:
        return f"{short_name(record)} in {record.place_name}"
    return short_name(record)


def short_name(record: Record) -> str:
    """A series' name without the unit, which each figure carries for itself."""
    name = record.name.replace(f"({record.unit})", "").removesuffix(", total")
    return " ".join(name.replace(", total (", " (").replace(", total ", " ").split())
