"""`workshop doctor`."""

import argparse

from workshop_kit.commands.options import Commands, add_command


def add_commands(commands: Commands) -> None:
    parser = add_command(commands, "doctor", doctor, "check that everything works")
    parser.add_argument("--download", action="store_true", help="fetch the embedding model now")


def doctor(options: argparse.Namespace) -> int:
    from workshop_kit.authoring.doctor import doctor

    return doctor(options.download)
