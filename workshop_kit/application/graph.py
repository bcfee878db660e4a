"""The finished application, as a graph: read, plan, query, retrieve, write, verify and repair."""

from langchain_core.language_models import BaseChatModel
from langchain_core.vectorstores import VectorStore
from langgraph.graph import END, START, StateGraph
from langgraph.graph.state import CompiledStateGraph

from workshop_kit.application.steps import State, Steps
from workshop_kit.data.catalog import Catalog, default_catalog

Application = CompiledStateGraph[State, None, State, State]


def build_application(
    model: BaseChatModel,
    store: VectorStore | None,
    *,
    locale: str = "en",
    max_repairs: int = 2,
    catalog: Catalog = default_catalog,
) -> Application:
    """The application as a LangGraph graph.

    Args:
        model: Fills in the form and words the answer.
        store: The documents, or None for none.
        locale: How numbers are written: en, fr, es, pt or de.
        max_repairs: How many times a faulty draft goes back to the model.
        catalog: The data to answer from.

    Example:
        application = w.build_application(w.make_model(), store)
        application.invoke({"question": w.MAIN_QUESTION})["text"]
    """
    steps = Steps(model, store, catalog, locale)

    def after_retrieve(state: State) -> str:
        task = state["task"]
        return "write" if task and task.prompt() else "finish"

    def after_verify(state: State) -> str:
        draft, repairs = state["draft"], state.get("repairs", 0)
        drafts = [message.text for message in state["conversation"] if message.type == "ai"]
        is_stuck = repairs > 0 and drafts[-1] == drafts[-2]
        if draft and draft.faults and repairs < max_repairs and not is_stuck:
            return "repair"
        return "finish"

    graph = StateGraph(State)
    graph.add_sequence([steps.read, steps.plan, steps.query, steps.retrieve])
    graph.add_sequence([steps.write, steps.verify])
    graph.add_node(steps.repair)
    graph.add_node(steps.finish)
    graph.add_edge(START, "read")
    graph.add_conditional_edges("retrieve", after_retrieve, ["write", "finish"])
    graph.add_conditional_edges("verify", after_verify, ["repair", "finish"])
    graph.add_edge("repair", "write")
    graph.add_edge("finish", END)
    return graph.compile()
