"""The command line. Each command's module loads only when that command runs."""

import argparse
import io
import os
import sys
from collections.abc import Sequence
from importlib import import_module
from pathlib import Path
from typing import Any

from workshop_kit.errors import WorkshopError

COLUMN_OPTIONS = {
    "indicator_column": "the column that names the indicator",
    "country_column": "the column that names the country or other place",
    "year_column": "the column that holds the year",
    "value_column": "the column that holds the figure",
    "indicator": "what the file measures, if no column says",
    "place": "the place that the file is about, if no column says",
    "decimal": "the decimal mark, '.' or ',', if the numbers leave it in doubt",
    "sheet": "the one sheet of a workbook to read",
}


def _command(commands: Any, name: str, function: str, summary: str) -> argparse.ArgumentParser:
    parser: argparse.ArgumentParser = commands.add_parser(name, help=summary, description=summary)
    parser.set_defaults(function=function)
    return parser


def _reading_options(parser: argparse.ArgumentParser, data: bool = True) -> None:
    if data:
        parser.add_argument(
            "--data",
            type=Path,
            action="append",
            default=[],
            metavar="PATH",
            help="your data file or folder (repeatable)",
        )
    group = parser.add_argument_group("when a data file's layout is not detected")
    for name, meaning in COLUMN_OPTIONS.items():
        group.add_argument(f"--{name.replace('_', '-')}", metavar="TEXT", help=meaning)


def _course_commands(commands: Any) -> None:
    start = _command(commands, "start", "start.start", "open the notebooks in JupyterLab")
    start.add_argument(
        "folder", nargs="?", type=Path, help="where to put your copy of the notebooks"
    )
    start.add_argument("--copy-only", action="store_true", help="do not open JupyterLab")
    start.epilog = "Other options, such as --no-browser or --port=8890, go to JupyterLab."
    doctor = _command(commands, "doctor", "doctor.doctor", "check that everything works")
    doctor.add_argument("--download", action="store_true", help="fetch the embedding model now")
    record = _command(commands, "record", "record.record", "record the answers from a live model")
    record.add_argument("names", nargs="*", metavar="NOTEBOOK", help="such as 04 (default: all)")
    record.add_argument(
        "--stale",
        dest="stale_only",
        action="store_true",
        help="ask only what has no recorded reply",
    )
    record.add_argument(
        "--include-kept", action="store_true", help="also redo recordings marked keep"
    )
    export = _command(commands, "export", "export.export", "write the course as a static site")
    export.add_argument("folder", type=Path)
    publish = _command(commands, "publish", "publish.publish", "pin a source and add Colab badges")
    publish.add_argument(
        "--repo", required=True, metavar="URL", help="the repository's https address"
    )
    publish.add_argument("--ref", required=True, metavar="TAG", help="the tag to install")


def _application_commands(commands: Any) -> None:
    ask = _command(commands, "ask", "ask.ask", "answer a question, with every number checked")
    ask.add_argument("question")
    ask.add_argument(
        "--html", type=Path, metavar="FILE", help="also write the answer as a web page"
    )
    ask.add_argument("--locale", default="en", help="number format: en, fr, es, pt or de")
    ask.epilog = "Exit status: 0 if no number is flagged, 1 if one is, 2 after an error."
    score = _command(commands, "eval", "ask.score", "score a set of questions")
    score.add_argument("questions", nargs="?", type=Path, metavar="QUESTIONS.csv")
    for parser in (ask, score):
        parser.add_argument("--docs", type=Path, metavar="PATH", help="your document or folder")
        parser.add_argument("--json", dest="as_json", action="store_true", help="print JSON")
    serve = _command(commands, "serve", "serve.serve", "run the MCP server, over stdio by default")
    serve.add_argument("--http", action="store_true", help="serve streamable HTTP at /mcp")
    serve.add_argument("--host", default="127.0.0.1", help="any other needs WORKSHOP_MCP_TOKEN")
    serve.add_argument("--port", type=int, default=8000)
    for parser in (ask, score, serve):
        _reading_options(parser)


def _data_commands(commands: Any) -> None:
    data = commands.add_parser("data", help="read or fetch figures").add_subparsers(required=True)
    read = _command(data, "read", "data.read", "print what was understood of a file, as CSV")
    read.add_argument("file", type=Path)
    _reading_options(read, data=False)
    fetch = _command(data, "fetch", "data.fetch", "download series from the World Bank API")
    fetch.add_argument("indicators", nargs="+", metavar="INDICATOR")
    fetch.add_argument(
        "--country",
        dest="countries",
        nargs="+",
        action="extend",
        default=[],
        help="names or codes (default: all)",
    )
    fetch.add_argument(
        "--to",
        dest="folder",
        type=Path,
        default=Path("worldbank-data"),
        help="default: worldbank-data",
    )


def build_parser() -> argparse.ArgumentParser:
    """Every command and option."""
    parser = argparse.ArgumentParser(
        "workshop", description="AI applications with numbers you can trust."
    )
    commands = parser.add_subparsers(required=True, metavar="COMMAND")
    for add in (_course_commands, _application_commands, _data_commands):
        add(commands)
    return parser


def _run(argv: Sequence[str] | None) -> int:
    parser = build_parser()
    known, others = parser.parse_known_args(argv)
    options = vars(known)
    module, function = options.pop("function").split(".")
    if module == "start":
        options["jupyter_options"] = others
    elif others:
        parser.error(f"unrecognized arguments: {' '.join(others)}")
    hints = {name: options.pop(name) for name in COLUMN_OPTIONS if name in options}
    for path in options.pop("data", ()):
        import_module("workshop_kit.data.catalog").add_data(path, **hints)
    if function == "read":
        options["hints"] = hints
    return int(getattr(import_module(f"workshop_kit.commands.{module}"), function)(**options) or 0)


def main(argv: Sequence[str] | None = None) -> int:
    """Run one command and return its exit status."""
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="replace")
    try:
        return _run(argv)
    except BrokenPipeError:  # as after `| head`
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 0
    except (WorkshopError, OSError) as error:
        print(f"Error: {error}", file=sys.stderr)
        return 2
    except KeyboardInterrupt:
        print("Interrupted. Nothing was lost.", file=sys.stderr)
        return 130
