"""The scoreboard: memory, retrieval and the finished application on one set of questions."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from langchain_core.language_models import BaseChatModel
from langchain_core.vectorstores import VectorStore

from workshop_kit.agents.trace import usage
from workshop_kit.application import prompts
from workshop_kit.application.graph import (
    SCOREBOARD,
    build_application,
    require_model,
    run_application,
    store_for,
)
from workshop_kit.data.catalog import default_catalog
from workshop_kit.evaluation.questions import Question, load_questions
from workshop_kit.evaluation.scoring import Score, average, score_answer, share
from workshop_kit.model.origin import origin_of
from workshop_kit.model.replay import make_model
from workshop_kit.retrieval.documents import numbered

SYSTEMS = ("memory", "retrieval", "application")


@dataclass
class Scoreboard:
    """A row for each question and system."""

    rows: list[dict[str, Any]]

    @property
    def title(self) -> str:
        origins = " and ".join(sorted({row["origin"] for row in self.rows}))
        return f"{len(self.rows) // len(SYSTEMS)} questions ({origins})"

    def measures(self) -> dict[str, dict[str, Score]]:
        """Each measure's score for each system."""

        def by_system(column: str, summary: Callable[[list[int]], Score]) -> dict[str, Score]:
            return {
                s: summary([row[column] for row in self.rows if row["system"] == s])
                for s in SYSTEMS
            }

        def any_of(counts: list[int]) -> Score:
            return share([count > 0 for count in counts])

        return {
            "Right answers": by_system("right", any_of),
            "Answers showing a wrong number": by_system("wrong_numbers", any_of),
            "Answers with a wrong number marked verified": by_system("wrong_verified", any_of),
            "Tokens per question": by_system("tokens", average),
        }

    def __str__(self) -> str:
        lines = [self.title]
        for measure, scores in self.measures().items():
            lines += [measure, *(f"  {system:12} {score}" for system, score in scores.items())]
        lines.append("Wrong numbers in all (marked verified)")
        for system in SYSTEMS:
            shown, marked = (
                sum(row[column] for row in self.rows if row["system"] == system)
                for column in ("wrong_numbers", "wrong_verified")
            )
            lines.append(f"  {system:12} {shown} ({marked})")
        return "\n".join(lines)


def evaluate(
    questions: str | Path | None = None,
    *,
    docs: str | Path | VectorStore | None = None,
    model: BaseChatModel | None = None,
    progress: Callable[[list[Question]], Iterable[Question]] = iter,
) -> Scoreboard:
    """Score a CSV of questions. With no arguments, this replays the course's own scoreboard."""
    asked = load_questions(questions)
    if model is None:
        require_model([question["question"] for question in asked], docs)
        is_course = questions is None and docs is None and not default_catalog.own_tables
        model = make_model(recording=SCOREBOARD, replay_kept=is_course)
    store, rows = store_for(docs), []
    application = build_application(model, store)
    for question in progress(asked):
        text = question["question"]
        answer = run_application(application, text)
        passages = numbered(answer.passages)
        runs: tuple[tuple[list[Any], list[Any]], ...] = (
            ([model.invoke(prompts.from_memory(text))], []),
            ([model.invoke(prompts.from_passages(text, passages))], []),
            (answer.messages, answer.checks),
        )
        for system, (messages, checks) in zip(SYSTEMS, runs, strict=True):
            spent, said = usage(messages), str(messages[-1].text).strip()
            row = {"id": question["id"], "question": text, "system": system, "answer": said}
            row |= {"origin": origin_of(messages[-1]), **score_answer(question, said, checks)}
            rows.append(row | {"tokens": spent["input_tokens"] + spent["output_tokens"]})
    return Scoreboard(rows)
