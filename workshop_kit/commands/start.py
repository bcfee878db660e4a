"""`workshop start`."""

import argparse
from pathlib import Path

from workshop_kit.commands.options import Commands, add_command


def add_commands(commands: Commands) -> None:
    parser = add_command(commands, "start", start, "open the notebooks in JupyterLab")
    parser.add_argument("folder", nargs="?", type=Path, help="where to put your copy of them")
    parser.add_argument("--copy-only", action="store_true", help="do not open JupyterLab")
    parser.epilog = "Other options, such as --no-browser or --port=8890, go to JupyterLab."
    parser.set_defaults(jupyter_options=[])


def start(options: argparse.Namespace) -> int:
    from workshop_kit.authoring.start import start

    return start(options.folder, options.copy_only, options.jupyter_options)
