"""What the lessons' prose takes for granted about the recordings.

The tests and `workshop record` check each premise, so new recordings name the text to revisit.
"""

from collections.abc import Callable

from workshop_kit.data.checking import numbers_present, verify
from workshop_kit.data.lookup import indicator_lookup, record_of
from workshop_kit.data.results import observations_from_results
from workshop_kit.errors import WorkshopError
from workshop_kit.evaluation.questions import MAIN_QUESTION, load_questions
from workshop_kit.model import recordings
from workshop_kit.model.recordings import Json
from workshop_kit.verifier import Check

Exchanges = list[Json]


def _text(exchange: Json) -> str:
    return exchange["reply"]["message"].get("content") or ""


def _calls(exchange: Json) -> list[str]:
    calls = exchange["reply"]["message"].get("tool_calls") or ()
    return ["{name} {arguments}".format(**call["function"]) for call in calls]


def _shows_rwanda(exchange: Json, year: int = 2023) -> bool:
    return numbers_present(_text(exchange), [record_of(f"NY.GDP.PCAP.CD:RWA:{year}")])[0] == 1


def _miscopies_uganda(exchange: Json) -> bool:
    return not numbers_present(_text(exchange), [record_of("SP.POP.TOTL:UGA:2024")])[0]


def _checks(exchange: Json) -> list[Check]:
    series = ("IT.NET.USER.ZS", "NY.GDP.PCAP.CD")
    results = [indicator_lookup(key, country) for key in series for country in ("KEN", "RWA")]
    return verify(_text(exchange), observations_from_results(results))


def _flagged(exchange: Json) -> set[str | None]:
    return {check.claim_id for check in _checks(exchange) if check.status == "flagged"}


def _main_answer_is_proven(exchanges: Exchanges) -> bool:
    asked = (e for e in exchanges if MAIN_QUESTION in str(e["request"]) and "<claim" in _text(e))
    checks = _checks([*asked][-1])
    computed = sum(bool(check.formula) for check in checks)
    return computed >= 2 and all(check.status == "verified" for check in checks)


def _application_leads(_: Exchanges) -> bool:
    from workshop_kit.evaluation.scoreboard import evaluate

    right, wrong, marked, tokens = evaluate().measures().values()
    leads = all(
        max(s, key=lambda system: s[system].value) == "application" for s in (right, tokens)
    )
    return leads and wrong["application"].value > 0 and marked["application"].value == 0


# The recording, what the prose says of it, and the test.
PREMISES: list[tuple[str, str, Callable[[Exchanges], object]]] = [
    (
        "01-memory",
        "the city is known only when the history is sent",
        lambda e: "Kigali" not in _text(e[1]) and "Kigali" in _text(e[2]),
    ),
    (
        "01-from-memory",
        "the model gives a figure, and it is wrong",
        lambda e: verify(_text(e[0]), {}) and not _shows_rwanda(e[0]),
    ),
    ("01-with-evidence", "the answer shows the record", lambda e: _shows_rwanda(e[0])),
    ("03-cited-answer", "the answer cites passage 1", lambda e: "[1]" in _text(e[0])),
    (
        "04-one-exchange",
        "a tool call, then the record",
        lambda e: _calls(e[0]) and _shows_rwanda(e[1], 2024),
    ),
    (
        "04-form",
        "the form holds the four figures",
        lambda e: numbers_present(_text(e[0]), load_questions()[0]["expected_numbers"])[0] == 4,
    ),
    ("04-no-data", "the model asks for 2025", lambda e: "2025" in _calls(e[0])[0]),
    ("04-shape-is-not-truth", "the form's value is wrong", lambda e: not _shows_rwanda(e[0])),
    (
        "04-descriptions",
        "only the good description gets the id",
        lambda e: ["IT.NET.USER.ZS" in str(_calls(x)) for x in e] == [False, True],
    ),
    (
        "05-agent",
        "parallel calls, then an answer with numbers",
        lambda e: len(_calls(e[0])) > 1 and _checks(e[-1]),
    ),
    (
        "05-another-path",
        "the agent searches the documents",
        lambda e: "search_documents" in _calls(e[0])[0],
    ),
    (
        "05-follow-up",
        "the follow-up looks up the population",
        lambda e: "SP.POP.TOTL" in _calls(e[2])[0],
    ),
    ("06-real-mistake", "the first draft has a flagged number", lambda e: _flagged(e[0])),
    ("05-follow-up", "Uganda's population is miscopied", lambda e: _miscopies_uganda(e[-1])),
    (
        "06-real-mistake",
        "the first repair breaks another number",
        lambda e: _flagged(e[1]) - _flagged(e[0]),
    ),
    (
        "06-wrong-words",
        "GDP per capita is verified as a percentage",
        lambda e: "2133.5</claim>%" in _text(e[0]),
    ),
    (
        "scoreboard",
        "the main answer is all verified, with computed figures",
        _main_answer_is_proven,
    ),
    (
        "scoreboard",
        "the application leads, costs most, and its wrong numbers have no tick",
        _application_leads,
    ),
]


def failed_premises() -> list[str]:
    """A line for each premise that the recordings no longer bear out."""
    failed = []
    for name, premise, holds in PREMISES:
        recording = recordings.load(recordings.path_of(name))
        try:
            is_true = recording and holds(recording.exchanges)
        except (IndexError, WorkshopError):  # the exchange took another course
            is_true = False
        if not is_true:
            lesson = name[:2] if name[0].isdigit() else "06"
            failed.append(f"notebook {lesson} ({name}) assumes: {premise}")
    return failed
