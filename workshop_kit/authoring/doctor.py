"""`workshop doctor`: is everything in place for a class?"""

import asyncio
import re
import sys
from collections.abc import Callable
from importlib import metadata

from workshop_kit.errors import WorkshopError, shorten
from workshop_kit.model.settings import live_settings
from workshop_kit.paths import COURSE, RECORDINGS, SHIPPED

RESTORE = "Restore the course's files from version control, or install the course again."
REINSTALL = "Run `uv sync`, or `pip install -r requirements.txt`."


class Optional(WorkshopError):
    """Something that the recorded lessons can do without."""


def python() -> str:
    if sys.version_info < (3, 11):  # noqa: UP036 (a plain clone can be run with any Python)
        raise WorkshopError(f"This is Python {sys.version.split()[0]}.")
    return sys.version.split()[0]


def packages() -> str:
    from packaging.requirements import Requirement

    lines = (SHIPPED / "requirements.txt").read_text(encoding="utf-8").splitlines()
    needed = [Requirement(line) for line in lines if line[:1].isalpha()]
    for package in needed:
        if (version := metadata.version(package.name)) not in package.specifier:
            raise WorkshopError(f"{package.name} is {version}, and the course needs {package}.")
    return f"{len(needed)} installed"


def data() -> str:
    from workshop_kit.data.lookup import record_of
    from workshop_kit.evaluation.questions import load_questions
    from workshop_kit.retrieval.documents import load_documents, split_sections
    from workshop_kit.retrieval.embeddings import stored_vectors, text_key

    for question in load_questions():
        for figure in question["expected_numbers"]:
            if record_of(key := "{indicator}:{country}:{year}".format(**figure)) != figure["value"]:
                raise WorkshopError(f"The figures and the questions disagree on {key}.")
    chunks = split_sections(load_documents())
    if new := [
        chunk.id for chunk in chunks if text_key(chunk.page_content) not in stored_vectors()
    ]:
        raise WorkshopError(
            f"{new[0]} has no stored vector. If you edited it, run `workshop record`."
        )
    return f"figures, questions and {len(chunks)} embedded chunks"


def recordings() -> str:
    from workshop_kit.authoring import notebooks
    from workshop_kit.model.recordings import load, path_of

    code = "".join(
        cell.source for path in notebooks.find_notebooks() for cell in notebooks.read(path).cells
    )
    names = {"scoreboard", *re.findall(r'w\.use\("(.+?)"\)', code)}
    if missing := sorted(name for name in names if not load(path_of(name))):
        raise WorkshopError(f"Missing from {RECORDINGS.relative_to(COURSE)}: {', '.join(missing)}.")
    return f"{len(names)} readable"


def embedding_model(download: bool) -> str:
    from workshop_kit.retrieval.embeddings import chosen_model, embed, model_file

    try:
        for name in ("tokenizer.json", "onnx/model.onnx"):
            model_file(chosen_model(), name, download=download)
    except WorkshopError:
        if download:
            raise
        raise Optional(
            "not downloaded; only new text needs it. Run `workshop doctor --download`."
        ) from None
    return f"{chosen_model()}, {len(embed('A sentence that no lesson embeds.'))} dimensions"


def mcp_server() -> str:
    from fastmcp import Client

    from workshop_kit.tools.mcp_client import mcp_server_transport

    async def call() -> int:
        async with asyncio.timeout(120), Client(mcp_server_transport()) as client:
            await client.call_tool("get_indicator", {"indicator": "SP.POP.TOTL", "country": "KEN"})
            count = len(await client.list_tools())
        await client.close()
        return count

    return f"{asyncio.run(call())} tools"


def model_calls_tools() -> str:
    from workshop_kit.model.replay import make_model
    from workshop_kit.tools.for_langchain import get_indicator

    reply = make_model().bind_tools([get_indicator]).invoke("What was Kenya's population in 2024?")
    if not any(call["name"] == get_indicator.name for call in reply.tool_calls):
        raise WorkshopError("The model answered without asking for the tool.")
    return "yes"


def model_follows_schema() -> str:
    from workshop_kit.model.replay import make_model
    from workshop_kit.tools.schemas import YearValue

    form = (
        make_model()
        .with_structured_output(YearValue)
        .invoke("The year is 2024 and the value is 31.7.")
    )
    if form != YearValue(year=2024, value=31.7):
        raise WorkshopError(f"The model filled in the form wrongly: {shorten(form)}.")
    return "yes"


def model_settings() -> str:
    if live := live_settings():
        return f"{live.model} at {live.address}"
    raise Optional("none is set, so answers are recorded.")


def _run(name: str, check: Callable[[], str], remedy: str) -> str:
    try:
        status, detail = "ok", check()
    except Optional as note:
        status, detail = "note", str(note)
    except Exception as error:  # whatever is broken, the other checks still run
        cause = (
            str(error)
            if isinstance(error, WorkshopError)
            else f"{type(error).__name__}: {shorten(error, 150)}"
        )
        status, detail = "FAIL", f"{cause}\n       Remedy: {remedy}"
    print(f"{status:6} {name}: {detail}", flush=True)
    return status


def doctor(download: bool) -> int:
    """Run every check. The exit status is 1 if any fails."""
    statuses = [
        _run("Python", python, "Use Python 3.11 or later; `uv run` finds one."),
        _run("Packages", packages, REINSTALL),
        _run("Data", data, RESTORE),
        _run("Recordings", recordings, RESTORE),
        _run(
            "Embedding model",
            lambda: embedding_model(download),
            "Check the connection, or copy the model to a folder (see docs/instructors.md).",
        ),
        _run("MCP server", mcp_server, f"Run `workshop serve` to see its error. {REINSTALL}"),
        _run("Live model", model_settings, "Correct the WORKSHOP_* settings, or unset them."),
    ]
    if statuses[-1] == "ok":
        remedy = "Choose a model and server that support {}, or use the recordings."
        statuses.append(_run("Calls tools", model_calls_tools, remedy.format("tool calls")))
        statuses.append(
            _run("Follows a schema", model_follows_schema, remedy.format("json_schema"))
        )
    return int("FAIL" in statuses)
