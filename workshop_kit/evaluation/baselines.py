"""The two simpler systems that the scoreboard sets beside the application."""

from langchain_core.messages import AnyMessage, HumanMessage, SystemMessage


def from_memory(question: str) -> list[AnyMessage]:
    """The model alone."""
    rule = "Answer in one sentence, with figures. If you do not know, say so."
    return [SystemMessage(rule), HumanMessage(question)]


def from_passages(question: str, passages: str) -> list[AnyMessage]:
    """The model with retrieved passages, and no tools."""
    rule = (
        "Answer in one sentence, with figures, using only the passages. "
        "If they do not hold the answer, say so."
    )
    return [SystemMessage(rule), HumanMessage(f"{passages}\n\nQuestion: {question}")]
