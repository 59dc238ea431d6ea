"""A stand-in for the model hub on this computer, which serves the real files."""

import threading
from contextlib import suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest

from app.meaning import standard
from tests.support.meaning import model_folder


class Hub(ThreadingHTTPServer):
    """Set `status`, `alter` (of the bytes) or `cut` to have it misbehave."""

    def __init__(self):
        self.folder = model_folder()
        super().__init__(("127.0.0.1", 0), _Handler)
        self.address = "{}:{}".format(*self.server_address)
        self.requests, self.status, self.alter, self.cut = [], 200, bytes, False


class _Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        hub = self.server
        hub.requests.append((self.path, dict(self.headers)))
        name = self.path.removeprefix(f"/{standard.REPOSITORY}/resolve/{standard.REVISION}/")
        known = name in [file.name for file in standard.FILES]
        content = hub.alter((hub.folder / name).read_bytes()) if known else b""
        self.send_response(hub.status if known else 404)
        self.send_header("Content-Length", str(len(content)))
        self.end_headers()
        with suppress(ConnectionError):
            self.wfile.write(content[: len(content) // 2] if hub.cut else content)

    def log_message(self, *_):
        pass


@pytest.fixture
def hub(monkeypatch, tmp_path):
    """Downloads come from it, and go to a data folder of the test's own."""
    with Hub() as server:
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        monkeypatch.setenv("HF_ENDPOINT", f"http://{server.address}")
        monkeypatch.setenv("no_proxy", "127.0.0.1")
        monkeypatch.setattr("app.meaning.files.default_folder", lambda: tmp_path / "data/vault")
        yield server
        server.shutdown()
