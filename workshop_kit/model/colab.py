"""What is particular to Colab: its Secrets panel, and its preinstalled packages."""

import os
import sys
from importlib import import_module, metadata

SECRETS = ("WORKSHOP_API_KEY", "WORKSHOP_BASE_URL", "WORKSHOP_MODEL")


def read_secrets() -> None:
    """Copy Colab's WORKSHOP_* secrets into the environment. Anywhere else, do nothing.

    Example:
        w.read_secrets()
        print(w.mode())
    """
    try:
        userdata = import_module("google.colab.userdata")
    except ImportError:
        return
    for name in SECRETS:
        try:
            os.environ[name] = userdata.get(name).strip()
        except Exception as error:  # a missing secret raises too; the others may still be set
            kind = type(error).__name__
            if kind == "NotebookAccessError":
                print(f"The secret {name} is not used. Switch on its notebook access to use it.")
            if kind == "TimeoutException":
                print(
                    f"Reading the secret {name} timed out: Colab gives secrets only to an open "
                    "browser tab. If you have set any, run this cell again from there."
                )
                return  # each of the others would wait as long


def report_replaced(pins: str) -> None:
    """After installing the course, say which packages were replaced and whether to restart.

    Args:
        pins: What was installed before, as lines of name==version.
    """
    replaced = _replaced_packages(pins)
    if not replaced:
        return
    print(f"The course needed other versions of: {', '.join(sorted(replaced))}.")
    for module, packages in metadata.packages_distributions().items():
        if module in sys.modules and replaced.intersection(packages):
            raise SystemExit(
                f"The old {module} is still loaded. Choose Runtime > Restart session, then run "
                "this cell again."
            )
    print("No restart is needed.")


def _replaced_packages(pins: str) -> set[str]:
    replaced = set()
    for pin in pins.split():
        name, _, old_version = pin.partition("==")
        try:
            package = metadata.distribution(name)
        except metadata.PackageNotFoundError:
            continue
        if package.version != old_version:
            replaced.add(package.name)
    return replaced
