"""Checks a draft that has no claim tags, by linking its words to records."""

from dataclasses import asdict, dataclass

from workshop_kit.verifier import Check
from workshop_kit.verifier.records import Records


@dataclass
class Review:
    """A draft, and a check for each figure. A check's `start` and `end` point into `text`."""

    text: str
    checks: list[Check]
    records: Records  # those behind the checks

    def as_dict(self) -> dict[str, object]:
        """The review as plain data, ready for JSON."""
        checks = [asdict(check) | {"mark": check.mark} for check in self.checks]
        records = {key: asdict(record) for key, record in self.records.about.items()}
        return {"text": self.text, "checks": checks, "records": records}
