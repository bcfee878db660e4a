"""The files through which every notebook and command of one user finds the same server.

running.lock   held by the server for as long as it lives; the system frees it if it is killed
starting.lock  held by whoever is starting or stopping it, so that two never do so at once
server.json    its address and key; touched at each use; deleting it tells the server to exit
server.log     what llama.cpp printed
"""

import json
import platform
from dataclasses import asdict, dataclass, field
from pathlib import Path

from filelock import FileLock, Timeout

from workshop_kit.model.local.files import model_folder
from workshop_kit.paths import write_whole


@dataclass(frozen=True)
class State:
    """A running server."""

    pid: int
    file: str
    url: str
    key: str = field(repr=False)


class StateFolder:
    """The folder that holds those files. Only its owner can open it."""

    def __init__(self) -> None:
        self.path = model_folder() / f"server-{platform.node()}"  # machines may share a home
        self.path.mkdir(mode=0o700, parents=True, exist_ok=True)
        self.path.chmod(0o700)
        self.running = FileLock(self.path / "running.lock")
        self.starting = FileLock(self.path / "starting.lock")
        self.state_file: Path = self.path / "server.json"
        self.log: Path = self.path / "server.log"

    def has_server(self) -> bool:
        """Whether a server process is alive, even one that is still loading its model."""
        try:
            with self.running.acquire(timeout=0):
                return False
        except Timeout:
            return True

    def read(self) -> State | None:
        """The server that is ready. A file left by one that was killed counts for nothing."""
        if not self.has_server():
            return None
        try:
            return State(**json.loads(self.state_file.read_bytes()))
        except (OSError, ValueError, TypeError):
            return None

    def write(self, state: State) -> None:
        write_whole(self.state_file, json.dumps(asdict(state)))
        self.state_file.chmod(0o600)
