"""The tools as plain functions. They live in `workshop_kit.tools.actions`."""

from workshop_kit.tools.actions import *  # noqa: F403
