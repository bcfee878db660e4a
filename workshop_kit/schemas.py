"""The shapes of results and answers. They live in `workshop_kit.tools.schemas`."""

from workshop_kit.tools.schemas import *  # noqa: F403
