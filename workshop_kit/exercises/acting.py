"""The exercises of notebooks 4 to 6, in which the application acts and checks."""

from typing import Any

from workshop_kit.data.checking import verify
from workshop_kit.data.lookup import indicator_lookup
from workshop_kit.data.results import observations_from_results
from workshop_kit.exercises.exercise import Exercise, NotTried, call, expect, need, prediction

RWANDA = "IT.NET.USER.ZS:RWA"


def _records() -> dict[str, float]:
    return observations_from_results(
        [indicator_lookup("IT.NET.USER.ZS", c) for c in ("KEN", "RWA")]
    )


def _our_countries_only(function: Any) -> None:
    for country in ("KEN", "RWA", "kenya", "Ruanda", "UGA", "Ghana", "Wakanda"):
        request = {
            "name": "get_indicator",
            "args": {"indicator": "SP.POP.TOTL", "country": country},
        }
        reason = call(function, request)
        if country in ("UGA", "Ghana", "Wakanda"):
            need(
                reason and isinstance(reason, str), f"{country!r} should be refused, with a reason."
            )
        else:
            need(reason is None, f"{country!r} is Kenya or Rwanda, so return None. Got {reason!r}.")


def _share(schema: Any) -> None:
    from pydantic import ValidationError

    if not schema.model_fields:
        raise NotTried

    def accepts(fields: dict[str, Any]) -> bool:
        try:
            return bool(schema(**fields))
        except ValidationError:
            return False

    good = {"country": "RWA", "year": 2024, "value": 31.7}
    for value in (31.7, 0, 100):
        need(accepts(good | {"value": value}), f"{good | {'value': value}} should be accepted.")
    for name, bad in (("value", 340), ("value", -1), ("year", 2024.5), ("country", 7)):
        need(not accepts(good | {name: bad}), f"A {name} of {bad} should be refused.")
    for name in good:
        need(
            not accepts({k: v for k, v in good.items() if k != name}), f"{name} should be required."
        )


def _tools_used(function: Any) -> None:
    from langchain_core.messages import AIMessage, HumanMessage, ToolMessage

    def asks(*names: str) -> AIMessage:
        return AIMessage("", tool_calls=[{"name": name, "args": {}, "id": name} for name in names])

    run = [HumanMessage("?"), asks("b", "a"), ToolMessage("", tool_call_id="b"), asks("b"), asks()]
    expect(
        call(function, {"messages": run}), ["b", "a", "b"], "When a run asks for b and a, then b"
    )
    expect(call(function, {"messages": [run[0], asks()]}), [], "When a run asks for no tool")


def _screen(function: Any) -> None:
    for text, wanted in (
        ("Use rose.", "approve"),
        ("Use rose to 35%.", "reject"),
        ("Up x2", "reject"),
    ):
        decision = call(
            function, {"name": "publish_briefing", "args": {"filename": "q1.md", "text": text}}
        )
        need(isinstance(decision, dict), 'A decision is a dict, such as {"type": "approve"}.')
        expect(decision.get("type", "missing"), wanted, f"For the text {text!r}")
        need(wanted == "approve" or decision.get("message"), 'A rejection needs a "message".')


def _sentence(attempt: Any) -> None:
    need(isinstance(attempt, str), "Write the sentence between quotes.")
    records = _records()
    checks = verify(attempt, records)
    for check in checks:
        need(check.status == "verified", f"{check.number} is {check.status}: {check.reason}.")
        need(not check.warnings, f"{check.number} has a warning: {'; '.join(check.warnings)}.")
    gain = records[f"{RWANDA}:2024"] - records[f"{RWANDA}:2010"]
    shown = any(abs(check.record - gain) < 1e-6 for check in checks)
    need(shown, "No number here is Rwanda's 2024 figure minus its 2010 figure.")


def _safe_to_publish(function: Any) -> None:
    good = f'<claim id="{RWANDA}:2024">31.7</claim>'
    cases = {
        "With every number verified": (f"{good} and {good}", True),
        "With one number flagged": (f'{good} and <claim id="{RWANDA}:2024">35.7</claim>', False),
        "With one number unmarked": (f"{good} and 12", False),
        "With a verified number that has a warning": (f"Uganda had {good}", False),
    }
    for case, (text, wanted) in cases.items():
        expect(call(function, verify(text, _records())), wanted, case)


EXERCISES = {
    "4.1": prediction(
        2,
        "A model cannot reach your table. It has to ask first. When does it see the result?",
        ("A call ends as soon as the model has replied.", "One reply asks, and another answers."),
        "Once to ask, and once to answer. Between the two, your code runs the tool.",
    ),
    "4.2": Exercise(
        _our_countries_only,
        (
            'Compare w.resolve_country(country) with "KEN" and "RWA".',
            "Put that call in try ... except LookupError, and refuse a name that is not known.",
        ),
        "def our_countries_only(call):\n"
        "    try:\n"
        '        code = w.resolve_country(call["args"]["country"])\n'
        "    except LookupError:\n"
        '        return "That country is not known."\n'
        '    return None if code in ("KEN", "RWA") else "Only Kenya and Rwanda are allowed."',
        "A list of what is allowed is safer than a list of what is not.",
    ),
    "4.3": Exercise(
        _share,
        (
            "Write one line for each field, like year: int, indented under the class line.",
            "The last one is value: float = Field(ge=0, le=100).",
        ),
        "class Share(BaseModel):\n"
        "    country: str\n"
        "    year: int\n"
        "    value: float = Field(ge=0, le=100)",
        "This stops 340, but not a wrong 34. That needs notebook 6.",
    ),
    "5.1": prediction(
        1,
        "Look for model.invoke in the two steps. A lookup is plain Python.",
        ("Does fetch use the model?", "Only write does, and it runs once."),
        "Code makes the lookups, so the model only has to write.",
    ),
    "5.2": Exercise(
        _tools_used,
        (
            'Loop over the messages, and skip those whose type is not "ai".',
            "One message can hold several calls, so loop over message.tool_calls as well.",
        ),
        "def tools_used(result):\n"
        '    replies = [m for m in result["messages"] if m.type == "ai"]\n'
        '    return [call["name"] for m in replies for call in m.tool_calls]',
        "An answer with figures, from a run that used no tool, came from memory.",
    ),
    "5.3": Exercise(
        _screen,
        (
            "The list called decisions, above, shows what each decision looks like.",
            "any(c.isdigit() for c in text) says whether a text holds a digit.",
        ),
        "def screen(request):\n"
        '    if any(c.isdigit() for c in request["args"]["text"]):\n'
        '        return {"type": "reject", "message": "Figures must be checked first."}\n'
        '    return {"type": "approve"}',
        "It is blunt, and refuses right figures too. Notebook 6 does better.",
    ),
    "6.1": prediction(
        "flagged",
        "It has a tag, so it is checked. What is 34.976, rounded to one decimal?",
        ("Round 34.976 to one decimal.", "Cutting digits off is not rounding."),
        "34.976 rounds to 35.0. Close is not enough.",
    ),
    "6.2": Exercise(
        _sentence,
        (
            "Run w.calculate as above, with RWA in place of KEN.",
            f"The id is difference({RWANDA}:2024,{RWANDA}:2010).",
        ),
        f'claim_id = "difference({RWANDA}:2024,{RWANDA}:2010)"\n'
        "sentence = f'Rwanda gained <claim id=\"{claim_id}\">23.7</claim> points.'",
        "Anyone with the records can check your arithmetic from the id alone.",
    ),
    "6.3": Exercise(
        _safe_to_publish,
        (
            "all(...) is True when a condition holds for every check.",
            "Unmarked is not verified, and an empty list of warnings counts as false.",
        ),
        "def safe_to_publish(checks):\n"
        '    return all(c.status == "verified" and not c.warnings for c in checks)',
        "Put this in front of notebook 5's publish tool, and no unproven figure gets out.",
    ),
}
