"""Every test, and every notebook kernel, starts with no key and no model of any kind."""

import os
import tempfile
from pathlib import Path

import pytest

HOME = Path(os.environ.get("HF_HOME") or Path.home() / ".cache" / "huggingface")
os.environ.setdefault("TEST_MODEL_CACHE", os.environ.get("HF_HUB_CACHE") or str(HOME / "hub"))
EMPTY_CACHE = tempfile.TemporaryDirectory()
os.environ.update(HF_HUB_OFFLINE="1", HF_HUB_CACHE=EMPTY_CACHE.name)
for name in [name for name in os.environ if name.startswith("WORKSHOP_")]:
    del os.environ[name]
os.environ["WORKSHOP_CACHE"] = str(Path(EMPTY_CACHE.name, "workshop"))
os.environ["WORKSHOP_LOCAL_MODEL"] = "off"  # so that a stale recording fails


def pytest_addoption(parser: pytest.Parser) -> None:
    parser.addoption("--install", action="store_true", help="also test installing the course")
    parser.addoption("--slow", action="store_true", help="also run the tests marked slow")


@pytest.hookimpl(tryfirst=True)
def pytest_cmdline_main(config: pytest.Config) -> None:
    """Share a whole run between two processes. Named files, or `-n 0`, run in one."""
    is_whole_run = config.args_source == pytest.Config.ArgsSource.TESTPATHS
    is_worker = "PYTEST_XDIST_WORKER" in os.environ or hasattr(config, "workerinput")
    if not is_whole_run or is_worker or not config.pluginmanager.hasplugin("xdist"):
        return
    if config.option.numprocesses is None and not config.option.usepdb:
        config.option.numprocesses = 2
    if config.option.numprocesses:
        config.option.dist = "loadscope"  # a notebook's cells must share one kernel
        config.option.loadscopereorder = False


def pytest_collection_modifyitems(config: pytest.Config, items: list[pytest.Item]) -> None:
    # The installs take longest, so they start first, and the other process does the rest.
    items.sort(key=lambda item: item.path.name != "test_install.py")
    if not config.getoption("--slow"):
        config.hook.pytest_deselected(items=[item for item in items if "slow" in item.keywords])
        items[:] = [item for item in items if "slow" not in item.keywords]
