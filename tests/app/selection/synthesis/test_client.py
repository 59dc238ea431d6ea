# ruff: noqa: F811
import logging
import socket

import pytest

from app.selection.synthesis.address import KEY_VARIABLE, read_address
from app.selection.synthesis.client import Client
from app.selection.synthesis.errors import ModelError
from app.selection.synthesis.prompt import messages_for
from app.selection.synthesis.setting import models_at
from tests.support.model_server import completion, server, serving, silence  # noqa: F401


def ask(server, answer, seconds=30):
    server.answers = [answer]
    client = Client(read_address(server.address), lambda: None)
    return client.complete("wren", messages_for(["We use tabs."]), seconds)


def dripping(opening):
    def drip(request):
        request.wfile.write(opening)
        while not request.server.ending.wait(0.02):
            request.wfile.write(b"x")

    return drip


def flood(request):
    request.wfile.write(b"HTTP/1.0 200 OK\r\n\r\n")
    while not request.server.ending.is_set():
        request.wfile.write(b"x" * 65536)


def test_it_lists_models_and_asks_one(server):
    assert models_at(server.address) == ["finch:1b", "wren"]
    assert ask(server, "Hello") == "Hello"
    listing, asking = server.requests
    assert (listing.path, asking.path) == ("/v1/models", "/v1/chat/completions")
    assert asking.body["model"] == "wren"
    assert "Authorization" not in asking.headers
    server.listing = {"object": "list", "data": None}
    assert models_at(server.address) == []


def test_a_reply_in_parts_is_joined_and_a_cut_line_is_dropped(server):
    assert ask(server, completion([{"type": "text", "text": "a"}, {"text": "b"}])) == "ab"
    assert ask(server, completion(None)) == ""
    assert ask(server, completion("Whole.\nWe use tabs, exc", "length")) == "Whole."


def test_an_absent_server_is_named():
    with socket.socket() as unused:
        unused.bind(("127.0.0.1", 0))
        with pytest.raises(ModelError, match=r"Nothing answers at http://127\.0\.0\.1"):
            models_at(f"127.0.0.1:{unused.getsockname()[1]}")


@pytest.mark.parametrize(
    "answer", [silence, dripping(b"HTTP/1.0 200 OK\r\nX: "), dripping(b"HTTP/1.0 200 OK\r\n\r\n")]
)
def test_one_time_limit_covers_silence_and_dripping(server, answer):
    with pytest.raises(ModelError, match=r"within 0\.3 seconds"):
        ask(server, answer, seconds=0.3)


@pytest.mark.parametrize(
    ("answer", "cause"),
    [
        (flood, "more than 1,000,000 bytes"),
        (b"<html>Welcome</html>", "does not answer like"),
        (b"[" * 200_000, "does not answer like"),
        ({"choices": []}, "does not answer like"),
        ({"error": "out of memory"}, "It said: out of memory"),
        (lambda request: None, "broke off"),
        (lambda request: request.send(b"{", **{"Content-Length": 50}), "broke off"),
        (
            lambda request: request.send({"error": {"message": "No wren"}}, 404),
            "no such model.*wren",
        ),
        (lambda request: request.send(b"", 503), "error 503"),
        (lambda request: request.send(b"", 401), f"wants a key.*{KEY_VARIABLE}"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_wrong_answer_is_named(server, answer, cause):
    with pytest.raises(ModelError, match=cause):
        ask(server, answer)


def test_no_redirect_is_followed_and_no_proxy_is_used(server, monkeypatch):
    with serving() as other:
        for name in ("http_proxy", "HTTP_PROXY", "all_proxy"):
            monkeypatch.setenv(name, f"http://{other.address}")
        for name in ("no_proxy", "NO_PROXY"):
            monkeypatch.delenv(name, raising=False)
        elsewhere = f"http://{other.address}/v1/chat/completions"
        with pytest.raises(ModelError, match="does not follow"):
            ask(server, lambda request: request.send(b"", 307, Location=elsewhere))
    assert (len(server.requests), other.requests) == (1, [])


def test_the_key_is_sent_but_never_shown_or_logged(server, monkeypatch, caplog):
    caplog.set_level(logging.DEBUG)
    monkeypatch.setenv(KEY_VARIABLE, "hush-hush")
    with pytest.raises(ModelError, match="Too poor") as refusal:
        ask(server, lambda request: request.send({"error": "Too poor: hush-hush"}, 402))
    assert server.requests[0].headers["Authorization"] == "Bearer hush-hush"
    assert "hush" not in f"{refusal.value} {caplog.text}"
    assert "tabs" not in caplog.text
    monkeypatch.setenv(KEY_VARIABLE, "hush\nhush")
    with pytest.raises(ModelError, match="no key has"):
        models_at(server.address)
