"""What the application says to its model. The same prompts serve any data.

Each begins with a fixed part, which a server can reuse, and ends with what varies. The worked
examples are about an invented farm survey, and hold no figures.
"""

from langchain_core.messages import AIMessage, AnyMessage, HumanMessage, SystemMessage

PLAN = """\
Fill in a JSON form for a question on statistics.
series: the listed series that the question asks for, or ["none"] if it asks for something else.
kind: value (any plain figure, share or total), change (between periods), compare (places), \
each_period, when (a peak or a crossing), ranking (or a count of places), or average."""
PLAN_EXAMPLES = [
    (
        "Series:\nGoats kept\nGoats sold\n\nQuestion: Which district had most goats?",
        '{"series":["Goats kept"],"kind":"ranking"}',
    ),
    (
        "Series:\nFarms with a well (%)\n\nQuestion: What share of farms had wells in 2003?",
        '{"series":["Farms with a well (%)"],"kind":"value"}',
    ),
]

WRITE = """\
You edit facts into a short answer for a statistics office, in the language of the question.
Each {A} stands for a figure. Keep every one, with its unit, place and period.
Add no number, cause or opinion."""
WRITE_EXAMPLES = [
    (
        "Facts:\nGoats kept in Northland rose from {A} in 2001 to {B} in 2005, a rise of {C}%.\n\n"
        "Question: How did Northland's herd change?",
        "The number of goats kept in Northland rose by {C}%, from {A} in 2001 to {B} in 2005.",
    ),
    (
        "Facts:\nFarms with a well in Eastland was {A}% of farms in 2003.\n\n"
        "Question: How common were wells in Eastland?",
        "In 2003, {A}% of farms in Eastland had a well.",
    ),
]

NOT_FOUND = "The documents do not say"
QUOTE = f"""\
Answer in one or two sentences from the passages only, and cite the passage like [1].
Copy any number exactly. If the passages do not hold the answer, say: {NOT_FOUND}."""
QUOTE_EXAMPLES = [
    (
        "[1] Sheep are not counted.\n\n[2] Goats are counted in June.\n\n"
        "Question: When are goats counted?",
        "Goats are counted in June [2].",
    )
]


def _messages(rule: str, examples: list[tuple[str, str]], request: str) -> list[AnyMessage]:
    messages: list[AnyMessage] = [SystemMessage(rule)]
    for asked, answered in examples:
        messages += [HumanMessage(asked), AIMessage(answered)]
    return [*messages, HumanMessage(request)]


def plan(question: str, names: list[str]) -> list[AnyMessage]:
    """The request to fill in the form, with the names of the nearest series."""
    series = "\n".join(names)
    return _messages(PLAN, PLAN_EXAMPLES, f"Series:\n{series}\n\nQuestion: {question}")


def write(question: str, facts: str) -> list[AnyMessage]:
    """The request to word some facts, in which handles stand for the figures."""
    return _messages(WRITE, WRITE_EXAMPLES, f"Facts:\n{facts}\n\nQuestion: {question}")


def quote(question: str, passages: str) -> list[AnyMessage]:
    """The request to answer from numbered passages."""
    return _messages(QUOTE, QUOTE_EXAMPLES, f"{passages}\n\nQuestion: {question}")


def repair(faults: list[str]) -> HumanMessage:
    """The request to write again."""
    lines = [f"- {fault}" for fault in dict.fromkeys(faults)]
    return HumanMessage("\n".join(["Write your answer again, with these corrections:", *lines[:8]]))
