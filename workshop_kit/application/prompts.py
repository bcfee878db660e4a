"""What the finished application says to its model."""

from langchain_core.messages import AIMessage, AnyMessage, HumanMessage, SystemMessage

LOOK_UP = """\
You look up the figures that a question needs, with one get_indicator call for each indicator \
and country. Internet access means IT.NET.USER.ZS. Economic development means NY.GDP.PCAP.CD.
The data ends in {year}: "since 2015" means start 2015 and end {year}."""

# With a learner's data, no course id is named: a small model would pick it whatever the question.
LOOK_UP_OWN = """\
You look up the figures that a question needs, with one get_indicator call for each indicator \
and place. Copy the indicator id exactly from the list. If none fits, call search_indicators.
The data ends in {year}: "since 2015" means start 2015 and end {year}."""
GET_ANY_INDICATOR = (
    "Get the yearly figures of one indicator, by its id, for one country or other place. "
    "start and end are the first and last year."
)

WRITE = """\
You write short answers for a statistics office, from the notes and figures given.
Copy each figure with its whole <claim> tag, exactly as given. Write no other numbers but years.
If neither the notes nor the figures answer the question, say that the data does not have it."""

_2015 = '<claim id="SP.POP.TOTL:SEN:2015">14,593,331</claim>'
_2020 = '<claim id="SP.POP.TOTL:SEN:2020">16,789,219</claim>'
_CHANGE = '<claim id="percent_change(SP.POP.TOTL:SEN:2020,SP.POP.TOTL:SEN:2015)">15.0</claim>'
_GROWTH = '<claim id="NY.GDP.MKTP.KD.ZG:SEN:2019">4.6</claim>'

# Worked examples: a question, its figures, its notes and a good answer. The figures are real.
EXAMPLES = [
    (
        "What does an empty cell mean?",
        "None.",
        "[1] Missing data: Gaps\nAn empty cell means that no value was published.",
        "It means that no value was published [1].",
    ),
    (
        "What was Ghana's population in 2030?",
        "Population, total, Ghana: No data for the years asked. Years with data: 2010 to 2024.",
        "[1] Population: Source",
        "The data does not have Ghana's population for 2030.",
    ),
    (
        "How fast did Senegal's GDP grow in 2019?",
        f"GDP growth (annual %), Senegal: {_GROWTH}% in 2019",
        "[1] GDP growth: Definition",
        f"Senegal's GDP grew by {_GROWTH}% in 2019.",
    ),
    (
        "How did Senegal's population change from 2015 to 2020?",
        f"Population, total, Senegal: {_2015} in 2015, {_2020} in 2020, {_CHANGE} percent change",
        "[1] Population: Limits",
        f"Senegal's population went from {_2015} in 2015 to {_2020} in 2020, "
        f"a change of {_CHANGE} percent.",
    ),
]


def look_up(question: str, year: int, likely: list[dict[str, str]] | None) -> list[AnyMessage]:
    """The messages that ask for tool calls. With a learner's data, `likely` are series to try."""
    if likely is None:
        return [SystemMessage(LOOK_UP.format(year=year)), HumanMessage(question)]
    series = "\n".join(f"{found['id']} ({found['name']})" for found in likely)
    request = (
        f"Indicator ids that may fit, best first:\n{series or 'None.'}\n\nQuestion: {question}"
    )
    return [SystemMessage(LOOK_UP_OWN.format(year=year)), HumanMessage(request)]


def _request(question: str, figures: str, notes: str) -> HumanMessage:
    return HumanMessage(
        f"Notes:\n{notes or 'None.'}\n\nFigures:\n{figures}\n\nQuestion: {question}"
    )


def write(question: str, figures: str, notes: str = "") -> list[AnyMessage]:
    """The messages that ask for a tagged answer: the rule, worked examples, then the question."""
    messages: list[AnyMessage] = [SystemMessage(WRITE)]
    for *example, answer in EXAMPLES:
        messages += [_request(*example), AIMessage(answer)]
    return [*messages, _request(question, figures, notes)]


def from_memory(question: str) -> list[AnyMessage]:
    """The first baseline of the scoreboard: the model alone."""
    rule = "Answer in one or two sentences, with figures. If you do not know, say so."
    return [SystemMessage(rule), HumanMessage(question)]


def from_passages(question: str, passages: str) -> list[AnyMessage]:
    """The second baseline: the model with retrieved passages, and no tools."""
    rule = (
        "Answer in one or two sentences, with figures, using only the passages. "
        "If they do not hold the answer, say so."
    )
    return [SystemMessage(rule), HumanMessage(f"{passages}\n\nQuestion: {question}")]
