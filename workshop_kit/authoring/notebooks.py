"""Finding, running and saving the course's notebooks."""

import os
import re
import sys
import tempfile
from collections.abc import Mapping, Sequence
from pathlib import Path

import nbformat
from jupyter_client.manager import AsyncKernelManager
from nbclient import NotebookClient
from nbclient.exceptions import CellExecutionError, DeadKernelError
from nbformat import NotebookNode

from workshop_kit.errors import WorkshopError
from workshop_kit.paths import CODE, NOTEBOOKS, write_whole


def find_notebooks(names: Sequence[str] = ()) -> list[Path]:
    """The notebooks that these names, numbers or paths mean. With no names, all of them."""
    every, chosen = sorted(NOTEBOOKS.glob("[0-9]*.ipynb")), set()
    for name in names:
        found = [path for path in every if path.name.startswith(Path(name).name.zfill(2))]
        if len(found) != 1:
            raise WorkshopError(f"{name!r} is not one of: {', '.join(p.stem for p in every)}.")
        chosen.update(found)
    return sorted(chosen) or every


def read(path: Path) -> NotebookNode:
    """A notebook file."""
    try:
        return NotebookNode(nbformat.reads(path.read_text(encoding="utf-8"), as_version=4))
    except ValueError:
        raise WorkshopError(f"{path.name} is damaged. Restore it from a fresh copy.") from None


def save(notebook: NotebookNode, path: Path) -> None:
    """Write a notebook, whole or not at all."""
    write_whole(path, nbformat.writes(notebook) + "\n")


def without_settings() -> dict[str, str]:
    """This process's environment without its models and data settings, so that it can only replay."""
    environment = {"WORKSHOP_LOCAL_MODEL": "off"}
    for name, value in os.environ.items():
        if name == "WORKSHOP_CACHE" or not name.startswith("WORKSHOP_"):
            environment[name] = value
    return environment


def for_kernel(environment: Mapping[str, str]) -> dict[str, str]:
    """An environment in which a kernel can import the course from any folder."""
    search_path = os.pathsep.join(filter(None, [str(CODE), environment.get("PYTHONPATH")]))
    return {**environment, "PYTHONPATH": search_path}


def run(notebook: NotebookNode, name: str, environment: Mapping[str, str]) -> NotebookNode:
    """Run every cell in a new kernel of this Python, in an empty folder."""
    manager = AsyncKernelManager(kernel_name="python3")
    assert manager.kernel_spec
    manager.kernel_spec.argv = [
        sys.executable,
        "-m",
        "ipykernel_launcher",
        "--log-level=ERROR",
        "-f",
        "{connection_file}",
    ]
    client = NotebookClient(notebook, km=manager, record_timing=False)
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        try:
            client.execute(cleanup_kc=True, cwd=folder, env=for_kernel(environment))
        except CellExecutionError as error:
            cell = max(c.execution_count or 0 for c in notebook.cells if _failed(c))
            said = re.sub(r"\x1b\[[\d;]*m", "", error.evalue)
            raise WorkshopError(
                f"{name} stopped at code cell {cell}. {error.ename}: {said}"
            ) from None
        except DeadKernelError:
            raise WorkshopError(f"The kernel died while running {name}. Try again.") from None
    for cell in notebook.cells:
        if cell.cell_type == "code":
            cell.outputs = _join_prints(cell.outputs)
    notebook.metadata.language_info = {"name": "python"}  # the rest differs between machines
    notebook.metadata.pop("widgets", None)
    return notebook


def _join_prints(outputs: list[NotebookNode]) -> list[NotebookNode]:
    """A kernel sends printed text in pieces that depend on timing. Join neighbouring ones."""
    joined: list[NotebookNode] = []
    for output in outputs:
        if joined and "name" in output and joined[-1].get("name") == output.name:
            joined[-1].text += output.text
        else:
            joined.append(output)
    return joined


def _failed(cell: NotebookNode) -> bool:
    return any(output.output_type == "error" for output in cell.get("outputs", ()))
