"""Asks an OpenAI-compatible server. This is the only code in Memlens that uses the network."""

import asyncio
import json
import os
import re
import socket
import ssl
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing
from typing import Any

import httpx2

from app.selection.synthesis.address import KEY_VARIABLE, Address
from app.selection.synthesis.errors import ModelError
from app.translation import tr

CONNECT_SECONDS = 10
LIST_SECONDS = 20
LARGEST_REPLY = 1_000_000
# Some models think aloud before they answer.
MOST_TOKENS = 2000

_LOOK_UP_SECONDS = 0.1
_QUOTED_CHARACTERS = 200


class Client:
    """`check` is called while waiting, and ends the wait by raising."""

    def __init__(self, address: Address, check: Callable[[], object]) -> None:
        self._address = address
        self._check = check
        self._key = os.environ.get(KEY_VARIABLE, "").strip()
        if not re.fullmatch(r"[!-~]*", self._key):
            raise ModelError(
                tr(
                    "{key_variable} holds a space or a character that no key has.",
                    key_variable=KEY_VARIABLE,
                )
            )

    def models(self) -> list[str]:
        match self._ask("models", None, LIST_SECONDS):
            # Ollama, before any model has been pulled.
            case {"data": None}:
                return []
            case {"data": list(listed)}:
                names = (one.get("id") for one in listed if isinstance(one, dict))
                return sorted({one for one in names if isinstance(one, str) and one.isprintable()})
        raise self._foreign()

    def complete(self, model: str, messages: Sequence[dict[str, str]], seconds: float) -> str:
        body = {"model": model, "messages": messages, "temperature": 0, "max_tokens": MOST_TOKENS}
        match self._ask("chat/completions", {**body, "stream": False}, seconds):
            case {"choices": [{"message": dict(message)} as choice, *_]}:
                text = _text_in(message.get("content"))
                # The line that was cut off may have been about to take itself back.
                return text.rpartition("\n")[0] if choice.get("finish_reason") == "length" else text
            case {"error": error}:
                raise ModelError(
                    tr(
                        "{url} reported an error.{quoted}",
                        url=self._address.url,
                        quoted=self._quoted(error),
                    )
                )
        raise self._foreign()

    def _ask(self, route: str, body: object, seconds: float) -> Any:
        # Not asyncio.run, which would wait for a name look-up that hangs.
        with closing(asyncio.new_event_loop()) as loop:
            try:
                status, content = loop.run_until_complete(self._watched(route, body, seconds))
            except (httpx2.HTTPError, httpx2.InvalidURL, OSError, UnicodeError) as error:
                raise ModelError(self._cause_of(error)) from None
            finally:
                loop.run_until_complete(loop.shutdown_asyncgens())
        try:
            document = json.loads(content.decode(errors="replace"))
        except (ValueError, RecursionError):
            document = None
        if status != httpx2.codes.OK:
            raise ModelError(self._refusal(status, document))
        return document

    async def _watched(self, route: str, body: object, seconds: float) -> tuple[int, bytes]:
        """One limit for the whole exchange: a limit per read never ends a server that drips."""
        self._check()
        clock = asyncio.get_running_loop().time
        deadline = clock() + seconds
        exchange = asyncio.create_task(self._exchange(route, body))
        try:
            while not (await asyncio.wait([exchange], timeout=_LOOK_UP_SECONDS))[0]:
                self._check()
                if clock() >= deadline:
                    raise ModelError(
                        tr(
                            "{url} did not finish its answer within {seconds:g} seconds. A smaller "
                            "model may be quick enough.",
                            url=self._address.url,
                            seconds=seconds,
                        )
                    )
            return exchange.result()
        finally:
            # Hanging up also tells the server to stop working on it.
            while not exchange.done():
                exchange.cancel()
                await asyncio.wait([exchange], timeout=_LOOK_UP_SECONDS)
            await asyncio.gather(exchange, return_exceptions=True)

    async def _exchange(self, route: str, body: object) -> tuple[int, bytes]:
        # Uncompressed, so that the limit on its size holds.
        headers = {"Accept-Encoding": "identity", "User-Agent": "Memlens"}
        if self._key:
            headers["Authorization"] = f"Bearer {self._key}"
        method, url = "POST" if body else "GET", f"{self._address.url}/{route}"
        content = bytearray()
        async with (
            self._http() as http,
            http.stream(method, url, json=body, headers=headers) as got,
        ):
            async for chunk in got.aiter_raw():
                content += chunk
                if len(content) > LARGEST_REPLY:
                    raise ModelError(
                        tr(
                            "{url} sent more than {largest_reply:,} bytes in one answer.",
                            url=self._address.url,
                            largest_reply=LARGEST_REPLY,
                        )
                    )
            return got.status_code, bytes(content)

    def _http(self) -> httpx2.AsyncClient:
        try:
            return httpx2.AsyncClient(
                follow_redirects=False,
                trust_env=not self._address.on_this_computer,
                timeout=httpx2.Timeout(None, connect=CONNECT_SECONDS),
            )
        except (ValueError, ImportError):
            raise ModelError(tr("The proxy that the environment names cannot be used.")) from None

    def _cause_of(self, error: BaseException) -> str:
        url, causes = self._address.url, list(_causes(error))
        if isinstance(error, httpx2.ConnectTimeout):
            return tr(
                "{url} did not accept the connection within {connect_seconds} seconds.",
                url=url,
                connect_seconds=CONNECT_SECONDS,
            )
        if any(isinstance(one, ssl.SSLCertVerificationError) for one in causes):
            return tr("The certificate of {url} is not one that this computer trusts.", url=url)
        if any(isinstance(one, ssl.SSLError) for one in causes):
            return tr(
                "No encrypted connection could be made to {url}. Is it http:// instead?", url=url
            )
        if any(
            isinstance(one, socket.gaierror | UnicodeError | httpx2.InvalidURL) for one in causes
        ):
            return tr("No computer called {host} was found.", host=self._address.host)
        if isinstance(error, httpx2.ProxyError):
            return tr("The proxy would not pass the request on to {url}.", url=url)
        if isinstance(error, httpx2.ConnectError):
            return tr("Nothing answers at {url}. Is the model’s server running?", url=url)
        return tr("{url} broke off its answer, or does not speak HTTP.", url=url)

    def _refusal(self, status: int, document: object) -> str:
        url = self._address.url
        if 300 <= status < 400:
            return tr("{url} points to another address, which Memlens does not follow.", url=url)
        if status in (httpx2.codes.UNAUTHORIZED, httpx2.codes.FORBIDDEN):
            if self._key:
                return tr(
                    "{url} did not accept the key in the environment variable {key_variable}.",
                    url=url,
                    key_variable=KEY_VARIABLE,
                )
            return tr(
                "{url} wants a key. Put it in the environment variable {key_variable}.",
                url=url,
                key_variable=KEY_VARIABLE,
            )
        said = self._quoted(document.get("error") if isinstance(document, dict) else None)
        if status == httpx2.codes.NOT_FOUND:
            return tr(
                "{url} has no such model, or no OpenAI-compatible API there (404).{said}",
                url=url,
                said=said,
            )
        return tr("{url} answered with error {status}.{said}", url=url, status=status, said=said)

    def _quoted(self, error: object) -> str:
        said = error.get("message") if isinstance(error, dict) else error
        if not isinstance(said, str):
            return ""
        said = said.replace(self._key, "…") if self._key else said
        shown = "".join(filter(str.isprintable, " ".join(said.split())))
        return " " + tr("It said: {words}", words=shown[:_QUOTED_CHARACTERS])

    def _foreign(self) -> ModelError:
        return ModelError(
            tr("{url} does not answer like an OpenAI-compatible server.", url=self._address.url)
        )


def _text_in(content: object) -> str:
    if isinstance(content, list):
        return "".join(_text_in(part.get("text")) for part in content if isinstance(part, dict))
    return content if isinstance(content, str) else ""


def _causes(error: BaseException | None) -> Iterator[BaseException]:
    while error:
        yield error
        error = error.__cause__ or error.__context__
