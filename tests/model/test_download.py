"""Downloading the built-in model, from a loopback stand-in for Hugging Face."""

import hashlib
import io
import shutil
import sys
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from types import SimpleNamespace

import pytest
from filelock import FileLock
from huggingface_hub import constants

import workshop as w
from workshop_kit.commands.cli import main
from workshop_kit.model.local import download, files, machine

MODEL = b"GGUF" + bytes(range(256)) * 2000
CONTENT = {
    files.FILE_NAME: MODEL,
    files.TEMPLATE_NAME: b"a template",
    "model.onnx": b"a network",
    "tokenizer.json": b"{}",
}


@pytest.fixture
def hub(tmp_path, monkeypatch):
    """Like the real hub, it answers for a large file with its checksum and a redirect."""
    hub = SimpleNamespace(sent=[], cut=False, damage=False, ignores_range=False)

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            name = self.path.rpartition("/")[2]
            content = CONTENT[name]
            checksum = hashlib.sha256(content).hexdigest()
            if name == files.FILE_NAME and not self.path.startswith("/storage"):
                elsewhere = {"Location": f"{url}/storage/{name}", "Content-Length": 0}
                return self.begin(302, elsewhere | {"X-Linked-Etag": checksum, "X-Linked-Size": len(content)})  # fmt: skip
            start = int(self.headers.get("Range", "0").removeprefix("bytes=").rstrip("-"))
            start = 0 if hub.ignores_range else start
            content = content[start:]
            self.begin(206 if start else 200, {"ETag": checksum, "Content-Length": len(content)})
            if self.command == "HEAD":
                return
            if name == files.FILE_NAME:
                content = content[:200_000] if hub.cut else content
                content = content[::-1] if hub.damage else content
            hub.sent.append((name, len(content)))
            self.wfile.write(content)

        do_HEAD = do_GET

        def begin(self, status, headers):
            self.send_response(status)
            for name, value in (headers | {"X-Repo-Commit": "a" * 40}).items():
                self.send_header(name, str(value))
            self.end_headers()

        def log_message(self, *arguments):
            pass

    server = ThreadingHTTPServer(("127.0.0.1", 0), Handler)
    url = f"http://127.0.0.1:{server.server_port}"
    threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
    template = url + "/{repo_id}/resolve/{revision}/{filename}"
    monkeypatch.setattr(constants, "ENDPOINT", url)
    monkeypatch.setattr(constants, "HUGGINGFACE_CO_URL_TEMPLATE", template)
    monkeypatch.setattr(constants, "HF_HUB_OFFLINE", False)
    monkeypatch.setattr(constants, "HF_HUB_DISABLE_TELEMETRY", True)
    monkeypatch.setattr(constants, "HF_HUB_CACHE", str(tmp_path / "hub"))
    monkeypatch.setattr(download, "check_machine", lambda size: None)
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    monkeypatch.setenv("WORKSHOP_CACHE", str(tmp_path))
    monkeypatch.delenv("WORKSHOP_LOCAL_MODEL")
    yield hub
    server.shutdown()
    server.server_close()


def test_nothing_is_fetched_until_asked_and_then_both_models_are(hub, capsys):
    with pytest.raises(w.WorkshopError, match="workshop model download"):
        w.make_model().invoke("An edited prompt")
    assert (download.offer_download(), hub.sent) == (False, [])  # there is no terminal

    assert main(["model", "download"]) == 0
    assert "SmolLM3-3B (1.9 GB, licence Apache 2.0)" in capsys.readouterr().err
    assert files.model_file().read_bytes() == MODEL
    assert {name for name, _ in hub.sent} == set(CONTENT)
    assert "answered live, by SmolLM3-3B" in w.mode()


@pytest.mark.parametrize(("ignores_range", "rest"), [(False, len(MODEL) - 200_000), (True, len(MODEL))])  # fmt: skip
def test_an_interrupted_download_resumes(hub, ignores_range, rest):
    hub.cut = True
    with pytest.raises(w.WorkshopError, match="carries on from where it stopped"):
        w.download_model()
    assert files.model_file() is None
    hub.cut, hub.ignores_range = False, ignores_range
    w.download_model()
    assert (files.FILE_NAME, rest) in hub.sent
    assert files.model_file().read_bytes() == MODEL


def test_a_damaged_download_is_not_kept(hub):
    hub.damage = True
    with pytest.raises(w.WorkshopError, match="arrived damaged"):
        w.download_model()
    assert not list(files.model_folder().glob("*.gguf*"))


def test_too_little_disk_or_memory_is_refused_before_the_download(hub, monkeypatch):
    monkeypatch.setattr(shutil, "disk_usage", lambda path: SimpleNamespace(free=1000))
    with pytest.raises(w.WorkshopError, match="Make room"):
        w.download_model()
    monkeypatch.setattr(download, "check_machine", machine.check_machine)
    monkeypatch.setattr(machine, "total_memory", lambda: 3_000_000_000)
    with pytest.raises(w.WorkshopError, match="cannot run here"):
        w.download_model()
    assert hub.sent == []


def test_two_downloads_do_not_write_one_file(hub):
    files.model_folder().mkdir()
    lock = FileLock(files.model_folder() / "download.lock")
    with lock, pytest.raises(w.WorkshopError, match="Another notebook"):
        w.download_model()


def test_a_file_that_was_copied_in_is_not_fetched_again(hub):
    files.model_folder().mkdir()
    (files.model_folder() / files.FILE_NAME).write_bytes(MODEL)
    w.download_model()
    assert files.FILE_NAME not in dict(hub.sent)


@pytest.mark.parametrize(("typed", "agreed"), [("Y\n", True), ("\n", False), ("", False)])
def test_at_a_terminal_the_download_is_offered(hub, monkeypatch, typed, agreed):
    class Terminal(io.StringIO):
        def isatty(self):
            return True

    monkeypatch.setattr(sys, "stdin", Terminal(typed))
    monkeypatch.setattr(sys, "stderr", Terminal())
    assert (download.offer_download(), bool(hub.sent)) == (agreed, agreed)
    assert "1.9 GB" in sys.stderr.getvalue()
