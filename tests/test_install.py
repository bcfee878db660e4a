"""Real installs into new environments. They use the package index, so they need --install."""

import shutil
import sys
from pathlib import Path

import pytest
from helpers import NOTEBOOKS, ROOT, nbval, reference, run

BIN = "Scripts" if sys.platform == "win32" else "bin"
COLAB = {
    "__init__.py": "",
    "files.py": "import os, shutil\n\ndef upload():\n    return {shutil.copy(os.environ['UPLOAD'], '.'): b''}\n",
    "userdata.py": "def get(name):\n    raise RuntimeError('no such secret')\n",
}


@pytest.fixture(scope="module")
def sources(request, tmp_path_factory):
    """This working tree as a git repository and as a wheel."""
    if not request.config.getoption("--install"):
        pytest.skip("installing needs a package index: pass --install")
    repository = tmp_path_factory.mktemp("sources") / "course"
    for name in run("git", "ls-files", "-co", "--exclude-standard", cwd=ROOT).stdout.splitlines():
        (repository / name).parent.mkdir(parents=True, exist_ok=True)
        shutil.copy(ROOT / name, repository / name)
    for command in (
        ["init"],
        ["add", "."],
        ["-c", "user.name=test", "-c", "user.email=", "commit", "-m", "test"],
    ):
        run("git", *command, cwd=repository)
    run("uv", "build", "--wheel", cwd=repository)
    return {
        "git": f"git+{repository.as_uri()}",
        "wheel": next(repository.glob("dist/*.whl")),
        "clone": repository,
    }


def environment(folder, version, *requirements):
    run("uv", "venv", "--seed", "--python", version, folder, cwd=folder.parent)
    python = folder / BIN / "python"
    run(
        "uv",
        "pip",
        "install",
        "--compile-bytecode",
        "--python",
        python,
        "nbval",
        *requirements,
        cwd=folder,
    )
    return python


def installed(python):
    return set(run("uv", "pip", "list", "--format=freeze", "--python", python).stdout.split())


@pytest.mark.parametrize(("source", "version"), [("wheel", "3.13"), ("git", "3.11")])
def test_installed_outside_the_checkout(sources, tmp_path, source, version):
    python = environment(tmp_path / "env é", version, sources[source])
    run(python.with_name("workshop"), "start", "--copy-only", cwd=tmp_path)
    assert len(list(tmp_path.glob("workshop-notebooks/*.ipynb"))) == 6
    if source == "git":  # it builds the same wheel, so one lesson is enough
        for path in NOTEBOOKS[1:]:
            (tmp_path / "workshop-notebooks" / path.name).unlink()
    nbval(tmp_path / "workshop-notebooks", python)
    run(python.with_name("workshop"), "doctor", cwd=tmp_path)


def test_a_plain_clone_with_only_its_requirements(sources, tmp_path):
    python = environment(tmp_path / "env", "3.11", "-r", sources["clone"] / "requirements.txt")
    lessons = [f"notebooks/{path.name}" for path in NOTEBOOKS[2:4]]  # with the store and the server
    run(python, "-m", "pytest", "-q", *lessons, cwd=sources["clone"])


@pytest.mark.parametrize("source", ["git", "wheel", "upload"])
def test_an_imitation_of_colab(sources, tmp_path, source):
    python = environment(tmp_path / "env", "3.13", "-r", reference("cases/colab-pins.txt"))
    packages = Path(
        run(python, "-c", "import sysconfig; print(sysconfig.get_path('purelib'))").stdout.strip()
    )
    (packages / "google" / "colab").mkdir()
    for name, code in COLAB.items():
        (packages / "google" / "colab" / name).write_text(code)
    before, content = installed(python), tmp_path / "content"
    content.mkdir()
    for path in NOTEBOOKS if source == "wheel" else NOTEBOOKS[:1]:
        shutil.copy(path, content)
    if source == "upload":  # its request for the wheel is an extra line of output
        run(
            python,
            "-m",
            "pytest",
            "--nbval-lax",
            "--nbval-current-env",
            cwd=content,
            env={"UPLOAD": str(sources["wheel"])},
        )
    else:
        nbval(content, python, env={"WORKSHOP_SOURCE": str(sources[source])})
    assert before < installed(python)
