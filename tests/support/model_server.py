"""A stand-in for a language model's server on a loopback port, and conversations to show it."""

import json
import re
import threading
from contextlib import contextmanager, suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from itertools import count

import pytest

from app.beliefs.views import memory_views
from app.conversations.importing import import_conversations
from app.exchange.readers.conversations import open_conversations
from app.exchange.report import ImportOptions
from app.selection.synthesis.address import KEY_VARIABLE
from tests.support.transcripts import plain

# Selection makes no card of it, as it cannot tell what "them" is.
UNCLEAR = "From now on always keep them under 400 lines, I mean the pull requests."
CLEAR = "From now on always keep the pull requests under 400 lines."

_FILES = count()


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        self._serve(None, self.server.listing)

    def do_POST(self):
        body = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        answers = self.server.answers
        self._serve(body, answers.pop(0) if len(answers) > 1 else answers[0])

    def _serve(self, body, answer):
        self.body = body
        self.server.requests.append(self)
        self.server.asked.set()
        with suppress(OSError):
            answer = answer(self) if callable(answer) else answer
            if answer is not None:
                self.send(completion(answer) if isinstance(answer, str) else answer)

    @property
    def passages(self):
        return re.findall(r"^\[\d+\] (.*)", self.body["messages"][-1]["content"], re.MULTILINE)

    def send(self, content, status=200, **headers):
        content = content if isinstance(content, bytes) else json.dumps(content).encode()
        self.send_response(status)
        for name, value in {"Content-Length": len(content), **headers}.items():
            self.send_header(name, str(value))
        self.end_headers()
        self.wfile.write(content)

    def log_message(self, *_):
        pass


class ModelServer(ThreadingHTTPServer):
    """`answers` are used in turn, and the last for good. Each is a reply or makes one."""

    daemon_threads = False

    def __init__(self):
        super().__init__(("127.0.0.1", 0), Handler)
        self.address = f"127.0.0.1:{self.server_port}"
        self.listing = {"object": "list", "data": [{"id": "wren"}, {"id": "finch:1b"}]}
        self.answers = ["NONE"]
        self.requests = []
        self.asked, self.ending = threading.Event(), threading.Event()

    @property
    def shown(self):
        return [text for one in self.requests if one.body for text in one.passages]


def completion(content, finish="stop"):
    message = {"role": "assistant", "content": content}
    return {"choices": [{"index": 0, "message": message, "finish_reason": finish}]}


def silence(request):
    request.server.ending.wait(60)


def echo(request):
    return "\n".join(f"[{number}] {text}" for number, text in enumerate(request.passages, 1))


@contextmanager
def serving():
    with ModelServer() as started:
        thread = threading.Thread(target=started.serve_forever, args=(0.01,))
        thread.start()
        try:
            yield started
        finally:
            started.ending.set()
            started.shutdown()
            thread.join()


@pytest.fixture
def server(monkeypatch):
    monkeypatch.delenv(KEY_VARIABLE, raising=False)
    with serving() as started:
        yield started


def take_in(vault, records, **options):
    path = vault.folder.path.parent / f"talk{next(_FILES)}.json"
    path.write_text(json.dumps(records))
    import_conversations(vault, open_conversations(path), ImportOptions(**options))


def talk(vault, *texts, ref="talk", date="2026-03-04", **options):
    """Imports a conversation, and returns its id."""
    take_in(vault, [plain(ref, *texts, date=date)], **options)
    with vault.read() as tx:
        return tx.conversations.with_refs([ref])[0].id


def cards(vault):
    with vault.read() as tx:
        cited = tx.messages.citing(tx.conversations.ids())
    return memory_views(vault, list(dict.fromkeys(one.memory_id for one in cited)))
