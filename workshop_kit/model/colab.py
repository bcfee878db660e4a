"""Settings that a learner keeps in Colab's Secrets panel."""

import os
from importlib import import_module

SECRETS = ("WORKSHOP_API_KEY", "WORKSHOP_BASE_URL", "WORKSHOP_MODEL")


def read_secrets() -> None:
    """Copy Colab's WORKSHOP_* secrets into the environment. Anywhere else, do nothing."""
    try:
        userdata = import_module("google.colab.userdata")
    except ImportError:
        return
    for name in SECRETS:
        try:
            os.environ[name] = userdata.get(name).strip()
        except Exception:  # Colab raises for a missing or ungranted secret; the others may be set
            continue
