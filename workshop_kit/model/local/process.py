"""Starting and stopping the one server that a user's notebooks and commands share."""

import os
import signal
import subprocess
import sys
import threading
import time
from contextlib import suppress
from pathlib import Path

import psutil

from workshop_kit.errors import WorkshopError, shorten
from workshop_kit.model.local import files
from workshop_kit.model.local.machine import GIGABYTE, cannot_run, check_machine
from workshop_kit.model.local.state import State, StateFolder
from workshop_kit.model.local.template import chat_template
from workshop_kit.model.settings import seconds_setting
from workshop_kit.paths import CODE, cache_folder

IDLE_SECONDS = 1200
LOADING_SECONDS = 300
STOPPING_SECONDS = 5
ILLEGAL_INSTRUCTION = (-signal.SIGILL, 0xC000001D)  # the exit status on Unix, and on Windows


def start(file: Path) -> State:
    """The server for a model file. It is started only if it is not running already."""
    folder = StateFolder()
    with folder.starting:
        state = folder.read()
        if state and state.file == str(file):
            with suppress(FileNotFoundError):  # it may have exited this very moment
                os.utime(folder.state_file)
                return state
        files.check_file(file)
        check_machine(file.stat().st_size)
        _stop(folder)  # one that serves another file, or whose state was lost
        return _launch(folder, file)


def stop() -> bool:
    """Stop the server and free its memory. False if none was running."""
    folder = StateFolder()
    with folder.starting:
        return _stop(folder)


def status() -> str:
    """A few lines on the built-in model: where its file is, and whether it is running."""
    file = files.model_file()
    if files.is_switched_off():
        lines = ["The built-in model is switched off: WORKSHOP_LOCAL_MODEL is off."]
    elif file is None:
        lines = [
            f"{files.NAME} is not downloaded. Run `workshop model download` "
            f"({files.SIZE_IN_WORDS}), or copy {files.FILE_NAME} into {files.model_folder()}."
        ]
    else:
        files.check_file(file)
        lines = [f"{files.name_of(file)} is in {file}."]

    state = StateFolder().read()
    if state:
        memory = psutil.Process(state.pid).memory_info().rss / GIGABYTE
        lines.append(f"It is running as process {state.pid}, in {memory:.1f} GB of memory.")
    else:
        lines.append("It is not running.")
    return "\n".join(lines)


def _launch(folder: StateFolder, file: Path) -> State:
    chat_template(file)  # a fault in it is best reported from here
    idle_seconds = seconds_setting("WORKSHOP_LOCAL_IDLE", IDLE_SECONDS)
    print(f"Starting {files.name_of(file)} on this machine...", file=sys.stderr)
    module = "workshop_kit.model.local.server"
    environment = os.environ | {
        "OMP_WAIT_POLICY": "PASSIVE",  # threads that spin while waiting collapse beside other work
        "PYTHONPATH": str(CODE),
        "WORKSHOP_CACHE": str(cache_folder().resolve()),
    }
    with folder.log.open("wb") as log:
        child = subprocess.Popen(
            [sys.executable, "-m", module, str(file), str(idle_seconds)],
            env=environment,
            cwd=folder.path,
            stdin=subprocess.DEVNULL,
            stdout=log,
            stderr=log,
            # Apart from us, so that our Ctrl+C or exit leaves it running for the other notebooks.
            start_new_session=True,
            creationflags=getattr(subprocess, "CREATE_NO_WINDOW", 0),
        )
    threading.Thread(target=child.wait, daemon=True).start()  # collects its exit status
    try:
        return _wait_until_ready(folder, child, file)
    except BaseException:  # Ctrl+C too: leave no half-started server behind
        child.kill()
        raise


def _wait_until_ready(folder: StateFolder, child: subprocess.Popen[bytes], file: Path) -> State:
    deadline = time.monotonic() + LOADING_SECONDS
    while child.returncode is None:
        state = folder.read()
        if state:
            return state
        if time.monotonic() > deadline:
            raise cannot_run(f"it had not loaded after {LOADING_SECONDS} seconds")
        time.sleep(0.05)

    log = folder.log.read_text(encoding="utf-8", errors="replace")
    if child.returncode in ILLEGAL_INSTRUCTION:
        raise cannot_run("this processor lacks instructions that llama.cpp needs, such as AVX2")
    if child.returncode == -9 or "failed to allocate" in log:
        raise cannot_run("it ran out of memory while loading. Closing other programs may help")
    if "error loading model" in log or "failed to load model" in log:
        raise WorkshopError(
            f"{file} could not be loaded: it may be incomplete or damaged. Delete it, then copy "
            f"or download it again. The details are in {folder.log}."
        )
    last_line = log.strip().rpartition("\n")[2]
    raise cannot_run(f'it stopped with "{shorten(last_line, 150)}" (see {folder.log})')


def _stop(folder: StateFolder) -> bool:
    was_running = folder.has_server()
    state = folder.read()
    deadline = time.monotonic() + STOPPING_SECONDS
    folder.state_file.unlink(missing_ok=True)
    while folder.has_server():
        if state and time.monotonic() > deadline:
            # It still holds the lock, so this number is still its own and no other program's.
            with suppress(psutil.NoSuchProcess):
                psutil.Process(state.pid).kill()
        if time.monotonic() > deadline + LOADING_SECONDS:
            raise WorkshopError("The built-in model's server does not stop. Restart the machine.")
        time.sleep(0.05)
        folder.state_file.unlink(missing_ok=True)  # one that was still loading writes it later
    return was_running
