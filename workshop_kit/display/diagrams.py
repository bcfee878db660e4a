"""Boxes and arrows: the application, a LangGraph graph, and one tool exchange."""

import textwrap
from typing import Any

from workshop_kit.agents.trace import describe_call, gist, trace_events
from workshop_kit.display import svg
from workshop_kit.errors import DataError, shorten

# name: (the lesson that adds it, x, y)
PARTS = {
    "Question": (1, 75, 115),
    "Prompt": (1, 235, 115),
    "Model": (1, 395, 115),
    "Answer": (1, 715, 115),
    "Documents": (2, 75, 40),
    "Vector store": (2, 235, 40),
    "Retrieval": (3, 395, 40),
    "Figures": (4, 75, 190),
    "Tools and MCP": (4, 235, 190),
    "Agent, guards": (5, 395, 190),
    "Verifier": (6, 555, 115),
}
FLOWS = [
    (1, "Question", "Prompt"),
    (1, "Prompt", "Model"),
    (2, "Documents", "Vector store"),
    (3, "Question", "Vector store"),
    (3, "Vector store", "Retrieval"),
    (3, "Retrieval", "Prompt"),
    (4, "Figures", "Tools and MCP"),
    (4, "Tools and MCP", "Prompt"),
    (5, "Model", "Agent, guards"),
    (5, "Agent, guards", "Tools and MCP"),
    (6, "Model", "Verifier"),
    (6, "Verifier", "Answer"),
]
Point = tuple[float, float]


def _node(centre: Point, name: str, width: float, strong: bool = False) -> str:
    x, y = centre
    edge = f'stroke="{svg.COLOURS[0]}" stroke-width="3"' if strong else f'stroke="{svg.GREY}"'
    shape = svg.rectangle(
        x - width / 2, y - 18, width, 36, "#dbeafe" if strong else "#f8fafc", edge
    )
    return shape + svg.text(x, y, name, bold=strong)


def _link(a: Point, b: Point, width: float, dashed: bool = False) -> str:
    if a[1] == b[1]:
        side = (width / 2 + 2) * (1 if b[0] > a[0] else -1)
        return svg.arrow([(a[0] + side, a[1]), (b[0] - side, b[1])], dashed)
    down, lean = (20 if b[1] > a[1] else -20), (b[0] - a[0]) / 6
    return svg.arrow([(a[0] + lean, a[1] + down), (b[0] - lean, b[1] - down)], dashed)


def show_application(lesson: int) -> None:
    """Draw the application as it stands after a lesson, with that lesson's parts marked new."""
    if lesson not in range(1, 7):
        raise DataError("The lessons are numbered 1 to 6.")
    at = {name: (x, y) for name, (added, x, y) in PARTS.items() if added <= lesson}
    flows = [(a, b) for added, a, b in FLOWS if added <= lesson]
    if lesson < 6:
        at["Answer"] = PARTS["Verifier"][1:]
        flows.append(("Model", "Answer"))
    if lesson == 4:
        flows.append(("Model", "Tools and MCP"))
    if lesson == 1:
        at = {name: (x, 40) for name, (x, _) in at.items()}
    new = [name for name in at if PARTS[name][0] == lesson]
    shapes = [_link(at[a], at[b], 120) for a, b in flows]
    shapes += [_node(at[name], name, 120, name in new) for name in at]
    shapes += [
        svg.text(at[n][0] - 58, at[n][1] - 28, "new", "start", svg.COLOURS[0], True) for n in new
    ]
    width, height = max(x for x, _ in at.values()) + 75, max(y for _, y in at.values()) + 32
    svg.draw(width, height, f"The application so far. New here: {', '.join(new)}.", shapes)


def show_graph(graph: Any) -> None:
    """Draw a compiled LangGraph graph. A dashed arrow is a choice made while it runs."""
    edges = sorted((e.source, e.target, e.conditional) for e in graph.get_graph().edges)
    order = ["__start__"]
    for name in order:  # grows as it is read: a breadth-first walk
        order += [b for a, b, _ in edges if a == name and b not in order and b != "__end__"]
    order.append("__end__")
    width = 24 + 7 * max(len(name.strip("_")) for name in order)
    long = [(a, b) for a, b, _ in edges if order.index(b) - order.index(a) != 1]
    above = [(a, b) for a, b in long if order.index(b) > order.index(a)]
    below = [edge for edge in long if edge not in above]
    y = 32 + 16 * len(above)
    at = {name: (14 + width / 2 + n * (width + 26), y) for n, name in enumerate(order)}
    shapes = [_node(at[name], name.strip("_"), width, not name.startswith("__")) for name in order]
    for a, b, dashed in edges:
        if (a, b) not in long:
            shapes.append(_link(at[a], at[b], width, dashed))
            continue
        side, lane = (-1, above.index((a, b))) if (a, b) in above else (1, below.index((a, b)))
        near, far, x1, x2 = y + side * 20, y + side * (36 + 16 * lane), at[a][0] + 8, at[b][0] - 8
        shapes.append(svg.arrow([(x1, near), (x1, far), (x2, far), (x2, near)], dashed))
    description = "; ".join(f"{a.strip('_')} to {b.strip('_')}" for a, b, _ in edges)
    svg.draw(at["__end__"][0] + width / 2 + 14, y + 32 + 16 * len(below), description, shapes)


def show_exchange(messages: Any) -> None:
    """Draw who sends what to whom in a conversation with tools."""
    model, application, tool = 70, 480, 760
    steps = []
    for event in trace_events(messages):
        call_id = shorten(event.get("id", ""), 11)
        if event["event"] == "question":
            steps.append((application, model, shorten(event["text"], 56)))
        elif event["event"] == "call":
            steps.append((model, application, f"asks for {event['tool']}, call id {call_id}"))
            steps.append(
                (application, tool, f"runs {shorten(describe_call(event['tool'], '...'), 40)}")
            )
        elif event["event"] in ("result", "refusal"):
            steps.append((tool, application, shorten(gist(event["content"]), 38)))
            steps.append((application, model, f"the result, under call id {call_id}"))
        elif event["text"].strip():
            steps.append(
                (model, application, textwrap.shorten(event["text"], 62, placeholder=" ..."))
            )
    height, shapes = 75 + 36 * len(steps), []
    for x, name in ((model, "Model"), (application, "Your application"), (tool, "Tool")):
        shapes += [svg.line([(x, 48), (x, height - 10)], svg.PALE), _node((x, 30), name, 120, True)]
    for number, (start, end, words) in enumerate(steps, 1):
        y = 52 + 36 * number
        shapes.append(svg.arrow([(start, y), (end, y)]))
        shapes.append(svg.text((start + end) / 2, y - 11, f"{number}. {words}"))
    svg.draw(830, height, "; ".join(words for *_, words in steps), shapes)
