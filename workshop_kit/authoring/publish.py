"""`workshop publish`: point the notebooks and the README at the course's public address."""

import re
from urllib.parse import urlsplit

from workshop_kit.authoring import notebooks
from workshop_kit.errors import WorkshopError
from workshop_kit.paths import COURSE, write_whole

COLAB = "https://colab.research.google.com"
BADGE = re.compile(r"\n*\[!\[Open in Colab\]\([^)]*\)\]\([^)]*\)")
SOURCE = re.compile(r'(os\.environ\.get\("WORKSHOP_SOURCE", )"[^"]*"')
BLOCK = re.compile(r"(<!-- colab -->).*?(<!-- /colab -->)", re.DOTALL)


def publish(repo: str, ref: str) -> None:
    """Pin each setup cell to the tag, and add or update the badges."""
    repo = repo.rstrip("/").removesuffix(".git")
    if not re.fullmatch(r"https://[A-Za-z0-9.-]+(:\d+)?(/[\w.-]+){2,}", repo):
        raise WorkshopError(
            "--repo must look like https://HOST/OWNER/NAME, with no password in it."
        )
    if not re.fullmatch(r"\w[\w./+-]*", ref) or ".." in ref:
        raise WorkshopError("--ref must be a tag or commit, such as v1.0.")
    readme, address = COURSE / "README.md", urlsplit(repo)
    if not readme.is_file() or not BLOCK.search(text := readme.read_text(encoding="utf-8")):
        raise WorkshopError(
            "Run this in a clone whose README has <!-- colab --><!-- /colab --> markers."
        )
    on_github, lines = address.hostname == "github.com", []
    opened = {path: notebooks.read(path) for path in notebooks.find_notebooks()}
    for path, notebook in opened.items():
        for cell in notebook.cells:
            cell.source = SOURCE.sub(rf'\1"git+{repo}.git@{ref}"', BADGE.sub("", cell.source))
        if on_github:
            link = f"{COLAB}/github{address.path}/blob/{ref}/notebooks/{path.name}"
            badge = f"[![Open in Colab]({COLAB}/assets/colab-badge.svg)]({link})"
            title, _, rest = notebook.cells[0].source.partition("\n")
            notebook.cells[0].source = f"{title}\n\n{badge}\n{rest}"
            lines.append(f"- {badge} {title.lstrip('# ')}")
        notebooks.save(notebook, path)
    lines.append(f"\nIn Colab, the setup cell installs `git+{repo}.git@{ref}`.")
    write_whole(readme, BLOCK.sub(lambda m: "\n".join([m[1], *lines, m[2]]), text))
    badges = "" if on_github else " Colab opens notebooks only from GitHub, so there are no badges."
    print(f"Pinned {len(opened)} notebooks to {ref}.{badges} Commit, then tag that commit.")
