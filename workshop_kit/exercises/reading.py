"""The exercises of notebooks 1 to 3, in which the application reads."""

from typing import Any

from workshop_kit.data.checking import numbers_present
from workshop_kit.data.lookup import indicator_lookup, latest
from workshop_kit.exercises.exercise import Exercise, call, expect, need, prediction


def _evidence_line(function: Any) -> None:
    for result in (
        indicator_lookup("SP.POP.TOTL", "KEN"),
        indicator_lookup("IT.NET.USER.ZS", "RWA", 2010, 2019),
    ):
        line, record = call(function, result), latest(result)
        need(isinstance(line, str), "Return the text, rather than printing it.")
        need(
            str(record["year"]) in line, f"The newest year, {record['year']}, is missing: {line!r}."
        )
        need(
            numbers_present(line, [record])[0], f"The value {record['value']} is missing: {line!r}."
        )
        need(result["source"] in line, f"The source is missing: {line!r}.")


def _keep_recent(function: Any) -> None:
    chat = [("system", "s"), ("user", "a"), ("assistant", "b"), ("user", "c")]
    for n, wanted in ((2, [chat[0], *chat[2:]]), (1, [chat[0], chat[3]]), (9, chat)):
        given = list(chat)
        expect(call(function, given, n), wanted, f"With four messages and n={n}")
        need(given == chat, "Your function changes the list that it is given. Build a new one.")


def _cosine(function: Any) -> None:
    import numpy as np

    for a, b, wanted in (([1, 0], [0, 1], 0.0), ([3, 4], [6, 8], 1.0), ([2, 0], [-3, 4], -0.6)):
        expect(call(function, np.array(a, float), np.array(b, float)), wanted, f"For {a} and {b}")


def _nearest(function: Any) -> None:
    import numpy as np

    rows = [[0, 1], [0.6, 0.8], [-1, 0], [1, 0]]
    for query, k, wanted in (([1, 0], 2, [3, 1]), ([0.6, 0.8], 3, [1, 0, 3])):
        found = call(function, np.array(query, float), np.array(rows), k)
        positions = None if found is None else np.array(list(found)).tolist()
        expect(positions, wanted, f"For query {query}, vectors {rows} and k={k}")


def _only_methods(attempt: Any) -> None:
    from workshop_kit.retrieval.store import course_store

    need(isinstance(attempt, dict), "A filter is a dict, like the one for Rwanda above.")
    store = course_store()
    filters: list[Any] = [attempt, {"kind": "method"}]
    kept, wanted = (set(store.get(where=where)["ids"]) for where in filters)
    need(kept, "No chunk passes this filter. Check the key and the value.")
    need(
        kept == wanted, f"This keeps {len(kept)} chunks, not the {len(wanted)} of the method notes."
    )


def _precision(function: Any) -> None:
    from langchain_core.documents import Document

    for files, wanted in (("acdb", 0.5), ("aac", 2 / 3), ("c", 0.0), ("", 0.0)):
        passages = [Document("", metadata={"source": f"{name}.md"}) for name in files]
        case = f"With right documents a and b, and passages from {list(files)}"
        expect(call(function, {"sources": ["a.md", "b.md"]}, passages), wanted, case)


EXERCISES = {
    "1.1": prediction(
        "no",
        "The new call holds only the new question. Where would the model find the city?",
        ("Look at which messages the next cell sends.", "The introduction is not among them."),
        "The new call does not include the introduction. Run the next cell to see.",
    ),
    "1.2": Exercise(
        _evidence_line,
        (
            "The year and value are in record, and the source is in result.",
            "Use an f-string with record['year'], record['value'] and result['source'].",
        ),
        "def evidence_line(result):\n"
        "    record = w.latest(result)\n"
        "    return f\"{record['year']}: {record['value']} ({result['source']})\"",
        "With the source in the prompt, the model can pass it on to the reader.",
    ),
    "1.3": Exercise(
        _keep_recent,
        (
            "Treat messages[:1] and messages[1:] separately.",
            "A slice [-n:] takes the last n. Apply it to messages[1:], so none comes twice.",
        ),
        "def keep_recent(messages, n):\n    return messages[:1] + messages[1:][-n:]",
        "The instructions survive, and the oldest turns are forgotten.",
    ),
    "2.1": prediction(
        3,
        "Count the headings that have text of their own beneath them.",
        (
            "Look at the note printed above.",
            "The title has no text of its own. Count the ## lines.",
        ),
        "One for each section. The title alone has no text, so it makes none.",
    ),
    "2.2": Exercise(
        _cosine,
        ("Start from a @ b.", "Divide by (np.linalg.norm(a) * np.linalg.norm(b)), in brackets."),
        "def cosine(a, b):\n    return a @ b / (np.linalg.norm(a) * np.linalg.norm(b))",
        "Only the direction counts now, not the length.",
    ),
    "2.3": Exercise(
        _nearest,
        (
            "vectors @ query gives one similarity for each row.",
            "np.argsort puts the smallest first, so give it the negated similarities.",
        ),
        "def nearest(query, vectors, k):\n    return np.argsort(-(vectors @ query))[:k]",
        "A vector store does just this, with an index to make it fast.",
    ),
    "3.1": prediction(
        3,
        "The store ranks chunks by similarity. Does it have any idea of 'too far'?",
        ("Think of nearest() from notebook 2.", "Some chunks are always the k nearest."),
        "A store returns k passages whether or not they help.",
    ),
    "3.2": Exercise(
        _only_methods,
        ('Copy the shape of {"country": "RWA"}.', 'The key is "kind", and the value is singular.'),
        'only_methods = {"kind": "method"}',
        "Pass it as filter=only_methods to search just those notes.",
    ),
    "3.3": Exercise(
        _precision,
        (
            "Count the passages whose source is in question['sources'].",
            "Divide that count by len(passages), unless the list is empty.",
        ),
        "def precision(question, passages):\n"
        '    right = [p for p in passages if p.metadata["source"] in question["sources"]]\n'
        "    return len(right) / len(passages) if passages else 0",
        "As k grows, the hit rate can only rise, while precision tends to fall.",
    ),
}
