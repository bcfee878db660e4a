"""The course's three charts. Each labels its values, so none relies on colour."""

from collections.abc import Mapping, Sequence
from typing import Any

from workshop_kit.display import svg
from workshop_kit.errors import shorten

DASHES = ("", "7 4", "2 3", "9 3 2 3")


def show_similarity(labels: Sequence[str], similarity: Any) -> None:
    """Draw a square table of similarities, darker where two texts are more alike."""
    left, cell = 40 + 6.4 * max(len(shorten(label)) for label in labels), 52
    shapes = []
    for row, label in enumerate(labels):
        y = 32 + row * 36
        shapes.append(svg.text(12, y + 17, f"{row + 1}. {shorten(label)}", "start"))
        shapes.append(svg.text(left + row * cell + 25, 18, row + 1, bold=True))
        for column in range(len(labels)):
            value, x = round(float(similarity[row][column]), 2) + 0.0, left + column * cell
            shade = f'fill-opacity="{min(max(value, 0.03), 1):.2f}"'
            shapes.append(svg.rectangle(x, y, cell - 2, 34, svg.COLOURS[0], shade))
            shapes.append(
                svg.text(x + 25, y + 17, f"{value:.2f}", colour="#fff" if value > 0.8 else "#000")
            )
    size = left + cell * len(labels) + 12, 44 + 36 * len(labels)
    svg.draw(*size, f"Similarity between each pair of {len(labels)} texts.", shapes)


def show_lines(x: Sequence[Any], lines: Mapping[str, Sequence[float]], x_label: str = "") -> None:
    """Draw scores between 0 and 1 against `x`, one labelled line for each score."""
    xs = [55 + 440 * index / max(len(x) - 1, 1) for index in range(len(x))]
    shapes = [svg.text(275, 285, x_label)]
    shapes += [svg.text(at, 262, label) for at, label in zip(xs, x, strict=True)]
    for tick in (0, 0.25, 0.5, 0.75, 1):
        y = 245 - 220 * tick
        shapes += [svg.line([(55, y), (495, y)], svg.PALE), svg.text(45, y, f"{tick:.2f}", "end")]
    label_y = 0.0
    for index, (name, values) in enumerate(sorted(lines.items(), key=lambda line: -line[1][-1])):
        colour = svg.COLOURS[index % 4]
        points = [(at, 245 - 220 * value) for at, value in zip(xs, values, strict=True)]
        label_y = max(points[-1][1], label_y + 16)
        shapes.append(svg.line(points, colour, f'stroke-dasharray="{DASHES[index % 4]}"'))
        shapes += [svg.dot(*point, colour) for point in points]
        shapes.append(svg.text(507, label_y, f"{name}: {values[-1]:.2f}", "start", colour, True))
    told = "; ".join(f"{name} from {v[0]:.2f} to {v[-1]:.2f}" for name, v in lines.items())
    svg.draw(720, 305, told, shapes)


def show_scoreboard(board: Any) -> None:
    """Draw each measure of `evaluate` for each system, with its 95% interval."""
    shapes, told, y = [svg.text(12, 20, board.title, "start", bold=True)], [], 26
    for measure, scores in board.measures().items():
        top = (
            1
            if all(score.is_share for score in scores.values())
            else max(s.high for s in scores.values()) or 1
        )
        y += 28
        shapes.append(svg.text(12, y, measure, "start", bold=True))
        for colour, (system, score) in zip(svg.COLOURS, scores.items(), strict=False):
            y += 21
            low, middle, high = (120 + 330 * v / top for v in (score.low, score.value, score.high))
            shapes += [
                svg.text(105, y, system, "end"),
                svg.line([(120, y), (450, y)], svg.PALE),
                svg.rectangle(low, y - 4, high - low, 8, colour, 'fill-opacity="0.3"'),
                svg.dot(middle, y, colour),
                svg.text(465, y, score, "start"),
            ]
            told.append(f"{measure}, {system}: {score}")
    shapes.append(
        svg.text(
            12, y + 28, "Dot: the result. Bar and brackets: its 95% interval.", "start", svg.GREY
        )
    )
    svg.draw(740, y + 46, "\n".join(told), shapes)
