"""The options that several commands share, and how any command reports an error."""

import argparse
import io
import os
import sys
from collections.abc import Callable
from pathlib import Path
from typing import TypeAlias

from workshop_kit.errors import WorkshopError

Command = Callable[[argparse.Namespace], int]  # returns the exit status
Commands: TypeAlias = "argparse._SubParsersAction[argparse.ArgumentParser]"

READING_OPTIONS = {
    "indicator_column": "the column that names the indicator",
    "country_column": "the column that names the country or other place",
    "year_column": "the column that holds the year",
    "value_column": "the column that holds the figure",
    "indicator": "what the file measures, if no column says",
    "place": "the place that the file is about, if no column says",
    "period": "the period that the file is about, if nothing in it says",
    "multiplier": "the scale of all its figures, such as 1000 or million",
    "encoding": "the encoding of a text file, such as cp1252, if the guess is wrong",
    "decimal": "the decimal mark, '.' or ',', if the numbers leave it in doubt",
    "sheet": "the one sheet of a workbook to read",
}


def add_command(
    commands: Commands, name: str, command: Command, summary: str
) -> argparse.ArgumentParser:
    """Add a command, and return the parser for its options."""
    parser = commands.add_parser(name, help=summary, description=summary)
    parser.set_defaults(command=command)
    return parser


def add_reading_options(parser: argparse.ArgumentParser) -> None:
    """The options that say what the reader cannot detect."""
    group = parser.add_argument_group("when a data file's layout is not detected")
    for name, meaning in READING_OPTIONS.items():
        group.add_argument(f"--{name.replace('_', '-')}", metavar="TEXT", help=meaning)


def add_data_options(parser: argparse.ArgumentParser) -> None:
    """--data, with the options for reading it."""
    meaning = "your data file or folder (repeatable)"
    parser.add_argument(
        "--data", type=Path, action="append", default=[], metavar="PATH", help=meaning
    )
    add_reading_options(parser)


def reading_hints(options: argparse.Namespace) -> dict[str, str | None]:
    """The reading options, as `add_data` takes them."""
    return {name: getattr(options, name) for name in READING_OPTIONS}


def load_data(options: argparse.Namespace) -> None:
    """Add each --data path to the data in use."""
    from workshop_kit.data.catalog import add_data

    for path in options.data:
        add_data(path, **reading_hints(options))


def run_command(command: Command, options: argparse.Namespace) -> int:
    """Run a command, and turn an error that the user can fix into a message and exit status 2."""
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="replace")
    try:
        return command(options)
    except BrokenPipeError:  # as after `| head`
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 0
    except (WorkshopError, OSError) as error:
        print(f"Error: {error}", file=sys.stderr)
        return 2
    except KeyboardInterrupt:
        print("Interrupted. Nothing was lost.", file=sys.stderr)
        return 130
