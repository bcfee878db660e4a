"""The finished application: retrieve, look up, calculate, write, verify and repair."""

from pathlib import Path
from typing import Any, TypedDict

from langchain.agents import create_agent
from langchain.agents.middleware import before_model
from langchain_core.documents import Document
from langchain_core.language_models import BaseChatModel
from langchain_core.messages import AnyMessage, HumanMessage
from langchain_core.vectorstores import VectorStore
from langgraph.graph import END, START, StateGraph

from workshop_kit.agents.guard import Guard
from workshop_kit.application import prompts
from workshop_kit.application.answer import Answer
from workshop_kit.application.evidence import offer_figures
from workshop_kit.application.feedback import feedback
from workshop_kit.data.catalog import default_catalog
from workshop_kit.data.checking import verify
from workshop_kit.data.places import fold
from workshop_kit.data.results import Result, observations_from_results, tool_results
from workshop_kit.errors import DataError
from workshop_kit.model.origin import origin_of
from workshop_kit.model.recordings import RecordingError
from workshop_kit.model.replay import make_model
from workshop_kit.model.settings import HOW_TO_GO_LIVE, live_settings
from workshop_kit.paths import data_rows
from workshop_kit.retrieval.documents import (
    load_documents,
    numbered,
    sentences,
    split_sections,
)
from workshop_kit.retrieval.store import build_store, course_store
from workshop_kit.tools.for_langchain import get_indicator, search_indicators
from workshop_kit.verifier import Check
from workshop_kit.verifier.numbers import find_figures, locale_key

MAX_QUESTION = 2_000  # characters
PASSAGES = 3
SCOREBOARD = "scoreboard"  # the recording that holds the course's questions


class State(TypedDict, total=False):
    question: str
    passages: list[Document]
    lookup: list[AnyMessage]  # the exchange that fetched the figures
    results: list[Result]
    messages: list[AnyMessage]  # the exchange that writes and repairs the answer
    checks: list[Check]
    to_repair: list[Check]


@before_model(can_jump_to=["end"])
def stop_when_found(state: Any, runtime: Any) -> dict[str, Any] | None:
    """End the look-up once every request of the last step has fetched a series."""
    steps = [index for index, message in enumerate(state["messages"]) if message.type == "ai"]
    replies = list(tool_results(state["messages"][steps[-1] :])) if steps else []
    return {"jump_to": "end"} if replies and all("observations" in r for r in replies) else None


def _without_figures(passage: Document, locale: str) -> Document:
    kept = (s for s in sentences(passage.page_content) if not find_figures(s, locale))
    return Document("".join(kept).strip())


def build_application(
    model: BaseChatModel, store: VectorStore | None, *, locale: str = "en", max_repairs: int = 2
) -> Any:
    """The application as a LangGraph graph. Build it after `add_data`; give it a "question"."""
    guards: list[Any] = [stop_when_found, Guard(max_steps=3)]
    is_own = bool(default_catalog.own_tables)
    reworded = {"description": prompts.GET_ANY_INDICATOR} if is_own else {}
    finder: Any = create_agent(
        model, [get_indicator.model_copy(update=reworded), search_indicators], middleware=guards
    )

    def retrieve(state: State) -> State:
        if store is None:
            return {"passages": []}
        return {"passages": store.similarity_search(state["question"], PASSAGES)}

    def look_up(state: State) -> State:
        likely = default_catalog.find_indicators(state["question"]) if is_own else None
        run = finder.invoke({"messages": prompts.look_up(state["question"], 2024, likely)})
        return {"lookup": run["messages"], "results": list(tool_results(run))}

    def calculate(state: State) -> State:
        passages = state["passages"]
        if observations_from_results(state["results"]):  # old figures in notes must not compete
            passages = [_without_figures(passage, locale) for passage in passages]
        figures = offer_figures(state["results"], state["question"], locale)
        return {"messages": prompts.write(state["question"], figures, numbered(passages))}

    def write(state: State) -> State:
        return {"messages": [*state["messages"], model.invoke(state["messages"])]}

    def check(state: State) -> State:
        records = observations_from_results(state["results"])
        checks = verify(state["messages"][-1].text.strip(), records, locale=locale)
        notes = "" if records else numbered(state["passages"])
        quoted = {(f.mantissa, f.power) for f in find_figures(notes, locale)}

        def is_quoted(found: Check) -> bool:  # no record could prove it, so it stays unmarked
            shown = find_figures(found.number, locale)
            return found.status == "unmarked" and all(
                (f.mantissa, f.power) in quoted for f in shown
            )

        unproven = [c for c in checks if c.status != "verified" and not is_quoted(c)]
        return {"checks": checks, "to_repair": unproven}

    def repair(state: State) -> State:
        request = feedback(state["to_repair"], locale)
        return {"messages": [*state["messages"], HumanMessage(request)]}

    def next_step(state: State) -> str:
        repairs = len(_written(state)) // 2
        return "repair" if state["to_repair"] and repairs < max_repairs else END

    graph: Any = StateGraph(State)
    graph.add_sequence([retrieve, look_up, calculate, write, ("verify", check)])
    graph.add_node(repair)
    graph.add_edge(START, "retrieve")
    graph.add_conditional_edges("verify", next_step, ["repair", END])
    graph.add_edge("repair", "write")
    return graph.compile()


def _written(state: State) -> list[AnyMessage]:
    """The drafts and the requests to repair them, without the prompt that came before."""
    return state["messages"][len(prompts.write("", "", "")) :]


def run_application(application: Any, question: str, locale: str = "en") -> Answer:
    """Put one question to a built application."""
    state = application.invoke({"question": question}, {"recursion_limit": 100})
    messages = [*state["lookup"], *_written(state)]
    text = str(messages[-1].text).strip() or "The model gave no answer. Try other words."
    evidence = state["checks"], state["results"], state["passages"]
    return Answer(question, text, *evidence, messages, locale, origin=origin_of(messages[-1]))


def store_for(docs: str | Path | VectorStore | None) -> VectorStore | None:
    """A store as it is, or one built from a path. The course's notes go only with its own data."""
    if isinstance(docs, VectorStore):
        return docs
    if docs is None:
        return None if default_catalog.own_tables else course_store()
    return build_store(split_sections(load_documents(docs)))


def course_question(text: str) -> str | None:
    """The course's wording of this question, if it is one of the course's."""
    for row in data_rows("questions.csv"):
        if fold(row["question"]) == fold(text):
            return row["question"]
    return None


def require_model(questions: list[str], docs: object, locale: str = "en") -> None:
    """Explain how to connect a model, unless one is connected or the recordings can answer."""
    recorded = docs is None and not default_catalog.own_tables and locale == "en"
    if not (live_settings() or (recorded and all(course_question(q) == q for q in questions))):
        raise RecordingError(
            "No model is connected, so only the course's own questions, on the course's own "
            f"data and documents, have answers (see w.load_questions()). {HOW_TO_GO_LIVE}."
        )


def ask(
    question: str,
    *,
    docs: str | Path | VectorStore | None = None,
    model: BaseChatModel | None = None,
    locale: str = "en",
    max_repairs: int = 2,
) -> Answer:
    """Answer a question from the data in use and from `docs`, with every number checked."""
    if not 0 < len(question.strip()) <= MAX_QUESTION or not 0 <= max_repairs <= 10:
        raise DataError(f"Ask in 1 to {MAX_QUESTION:,} characters, with max_repairs from 0 to 10.")
    try:
        locale_key(locale)
    except ValueError as error:
        raise DataError(str(error)) from None
    if model is None and not live_settings():
        question = course_question(question) or question
        require_model([question], docs, locale)
    model = model or make_model(recording=SCOREBOARD, replay_kept=False)
    application = build_application(model, store_for(docs), locale=locale, max_repairs=max_repairs)
    return run_application(application, question.strip(), locale)
