"""`workshop model download`, `status` and `stop`."""

import argparse

from workshop_kit.commands.options import Commands, add_command


def add_commands(commands: Commands) -> None:
    summary = "the built-in model, which needs no key"
    parser = commands.add_parser("model", help=summary, description=summary)
    actions = parser.add_subparsers(required=True, metavar="ACTION")
    add_command(actions, "download", download, "fetch it (1.9 GB), and the embedding model")
    add_command(actions, "status", status, "say where it is and whether it is running")
    add_command(actions, "stop", stop, "stop it and free its memory")


def download(options: argparse.Namespace) -> int:
    from workshop_kit.model.local.download import download_model

    download_model()
    return 0


def status(options: argparse.Namespace) -> int:
    from workshop_kit.model.local.process import status

    print(status())
    return 0


def stop(options: argparse.Namespace) -> int:
    from workshop_kit.model.local.process import stop

    print("Stopped." if stop() else "It was not running.")
    return 0
