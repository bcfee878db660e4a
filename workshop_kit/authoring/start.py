"""`workshop start`: the notebooks, open in JupyterLab."""

import os
import shutil
import subprocess
import sys
from collections.abc import Sequence
from pathlib import Path

from nbformat.sign import NotebookNotary

from workshop_kit.authoring import notebooks
from workshop_kit.paths import COURSE, IN_CHECKOUT, NOTEBOOKS


def copy_course(folder: Path) -> None:
    """Copy the notebooks and the docs. A file that is already there is never replaced."""
    files = {path: folder / path.name for path in notebooks.find_notebooks()}
    files |= {path: folder / "docs" / path.name for path in COURSE.glob("docs/*.*")}
    kept = 0
    for source, target in files.items():
        target.parent.mkdir(parents=True, exist_ok=True)
        if os.path.lexists(target):
            kept += 1
        else:
            shutil.copyfile(source, target)
    print(f"The course is in {folder}: {len(files) - kept} files copied, {kept} of yours kept.")


def start(folder: Path | None, copy_only: bool, jupyter_options: Sequence[str]) -> int:
    """Open a clone's own notebooks, or else the learner's copy of them."""
    if folder or not IN_CHECKOUT:
        folder = folder or Path("workshop-notebooks")
        copy_course(folder)
    if copy_only:
        return 0
    notary, lessons = NotebookNotary(), notebooks.find_notebooks()
    for path in lessons:  # JupyterLab hides the styles and pictures of a notebook it does not trust
        notary.sign(notebooks.read(path))
    root = (folder or COURSE).resolve()
    first = (root if folder else NOTEBOOKS) / lessons[0].name
    landing = f"--LabApp.default_url=/lab/tree/{first.relative_to(root).as_posix()}"
    command = [sys.executable, "-m", "jupyterlab", landing, *jupyter_options]
    if hasattr(os, "geteuid") and os.geteuid() == 0:  # as in a container
        command.append("--allow-root")
    with subprocess.Popen(command, cwd=root, env=notebooks.for_kernel(os.environ)) as lab:
        while lab.returncode is None:
            try:
                lab.wait()
            except KeyboardInterrupt:
                continue  # JupyterLab got the same Ctrl+C, and asks whether to stop
    return lab.returncode
