"""`w.ask`: the application's `ask`, showing its steps in a notebook while a live model works."""

from workshop_kit.application import asking
from workshop_kit.display.steps import with_steps

ask = with_steps(asking.ask)
