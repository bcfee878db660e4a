"""`workshop ask` and `workshop eval`."""

import argparse
from pathlib import Path

from workshop_kit.commands.options import Commands, add_command, add_data_options, load_data


def add_commands(commands: Commands) -> None:
    asking = add_command(commands, "ask", ask, "answer a question, with every number checked")
    asking.add_argument("question")
    asking.add_argument("--html", type=Path, metavar="FILE", help="also write it as a web page")
    asking.add_argument("--locale", default="en", help="number format: en, fr, es, pt or de")
    asking.epilog = "Exit status: 0 if no number is flagged, 1 if one is, 2 after an error."
    scoring = add_command(commands, "eval", score, "score a set of questions")
    scoring.add_argument("questions", nargs="?", type=Path, metavar="QUESTIONS.csv")
    for parser in (asking, scoring):
        parser.add_argument("--docs", type=Path, metavar="PATH", help="your document or folder")
        parser.add_argument("--json", action="store_true", help="print JSON")
        add_data_options(parser)


def ask(options: argparse.Namespace) -> int:
    from workshop_kit.commands import answers

    load_data(options)
    return answers.ask(options.question, options.docs, options.json, options.html, options.locale)


def score(options: argparse.Namespace) -> int:
    from workshop_kit.commands import answers

    load_data(options)
    answers.score(options.questions, options.docs, options.json)
    return 0
