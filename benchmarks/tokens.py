"""The tokens that one learner spends on each notebook when live, from the recordings."""

from workshop_kit.authoring.notebooks import find_notebooks
from workshop_kit.model.recordings import load
from workshop_kit.paths import RECORDINGS

if __name__ == "__main__":
    print("| Recordings | Replies | Tokens in | Tokens out |\n|---|---|---|---|")
    for prefix in [*(path.name[:2] for path in find_notebooks()), "scoreboard"]:
        found = filter(None, map(load, RECORDINGS.glob(f"{prefix}*.json")))
        usage = [e["reply"]["usage"] for r in found if r.kind == "recorded" for e in r.exchanges]
        sent, written = (
            sum(u[key] for u in usage) for key in ("prompt_tokens", "completion_tokens")
        )
        print(f"| {prefix} | {len(usage)} | {sent:,} | {written:,} |")
