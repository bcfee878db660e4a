"""A scripted stand-in for the application's model."""

import json

from langchain_core.language_models import BaseChatModel
from langchain_core.messages import AIMessage
from langchain_core.outputs import ChatGeneration, ChatResult


class Scripted(BaseChatModel):
    """Fills in `form`, then gives `drafts` in turn. With none, it repeats the facts."""

    form: dict = {}
    drafts: list[str] = []
    seen: list = []

    @property
    def _llm_type(self):
        return "scripted"

    def _generate(self, messages, **options):
        self.seen.append(messages)
        requests = [m.text for m in messages if m.type == "human" and "Question: " in m.text]
        request = requests[-1]
        if request.startswith("Series:"):
            reply = json.dumps({"series": request.split("\n")[1:2], "kind": "value"} | self.form)
        elif self.drafts:
            reply = self.drafts.pop(0) if len(self.drafts) > 1 else self.drafts[0]
        else:
            reply = request.removeprefix("Facts:\n").split("\n\nQuestion")[0].replace("\n", " ")
        return ChatResult(generations=[ChatGeneration(message=AIMessage(reply))])
