"""`workshop ask` and `workshop eval`."""

import json
import re
from dataclasses import asdict
from pathlib import Path

from tqdm import tqdm

from workshop_kit.application import graph as application
from workshop_kit.data.checking import tally
from workshop_kit.errors import DataError
from workshop_kit.evaluation import scoreboard as evaluation
from workshop_kit.model.replay import make_model
from workshop_kit.model.settings import live_settings
from workshop_kit.paths import write_whole


def _report(answer: application.Answer) -> str:
    about = answer.as_dict()
    lines = [answer.plain, "", f"{tally(answer.checks)} ({about['origin']})"]
    for check in answer.checks:
        record = f" {check.claim_id} = {check.record}:" if check.record is not None else ""
        lines.append(f"  {check.status:9} {check.number:>12} {record} {check.reason}")
        lines += [f"  {'WARNING':9} {'':12}  {warning}" for warning in check.warnings]
    sources = dict.fromkeys(f"{r['name']}, {r['source']}" for r in answer.results if "source" in r)
    lines += [f"Figures: {source}" for source in sources]
    lines += [f"Note [{n}]: {passage['source']}" for n, passage in enumerate(about["passages"], 1)]
    lines += ["The reply was cut off at the token limit. Ask for less."] if answer.cut_off else []
    return re.sub(r"[\x00-\x08\x0b-\x1f\x7f-\x9f]", "", "\n".join(lines))  # no terminal commands


def ask(question: str, docs: Path | None, as_json: bool, html: Path | None, locale: str) -> int:
    """Print a checked answer. The exit status is 1 if a number is flagged."""
    if html and html.is_dir():
        raise DataError(f"{html} is a folder. Give --html a file name.")
    answer = application.ask(question, docs=docs, locale=locale)
    print(
        json.dumps(answer.as_dict(), indent=1, ensure_ascii=False) if as_json else _report(answer)
    )
    if html:
        from workshop_kit.display.marks import answer_page

        write_whole(html, answer_page(answer))
    return int(answer.flagged)


def score(questions: Path | None, docs: Path | None, as_json: bool) -> None:
    """Print the scoreboard. With a live model, even the course's questions are asked afresh."""
    model = (
        make_model(recording=application.SCOREBOARD, replay_kept=False) if live_settings() else None
    )
    board = evaluation.evaluate(
        questions, docs=docs, model=model, progress=lambda q: tqdm(q, "Scoring", unit="question")
    )
    measures = {
        name: {k: asdict(v) for k, v in scores.items()} for name, scores in board.measures().items()
    }
    print(json.dumps({"measures": measures, "rows": board.rows}, indent=1) if as_json else board)
