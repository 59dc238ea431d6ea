"""Where a language model is served, and whether that is on this computer."""

import re
from dataclasses import dataclass
from ipaddress import IPv6Address, ip_address
from urllib.parse import urlsplit

from app.translation import tr
from store.errors import InvalidInputError

KEY_VARIABLE = "MEMLENS_MODEL_KEY"
LONGEST_ADDRESS = 500

_EXAMPLE = tr("Ollama’s is usually http://localhost:11434, and llama.cpp’s http://localhost:8080.")
_PLACE = re.compile(r"(?:[\w.-]+|\[[0-9a-f:.]+\])(?::\d+)?", re.ASCII | re.IGNORECASE)
# What is often pasted along: one of the API's routes, or of Ollama's own.
_ROUTE = re.compile(
    r"(?:/chat/completions|/completions|/models|^/api(?:/(?:chat|generate|tags))?)$"
)


@dataclass(frozen=True, slots=True)
class Address:
    # The API's root, without a slash at the end.
    url: str
    host: str

    @property
    def on_this_computer(self) -> bool:
        """By the address alone: any other name may lead elsewhere tomorrow."""
        try:
            number = ip_address(self.host)
        except ValueError:
            return self.host == "localhost"
        mapped = number.ipv4_mapped if isinstance(number, IPv6Address) else None
        return (mapped or number).is_loopback

    @property
    def encrypted(self) -> bool:
        return self.url.startswith("https:")

    @property
    def warning(self) -> str | None:
        if self.on_this_computer:
            return None
        way = (
            tr("They are encrypted on the way.")
            if self.encrypted
            else tr(
                "They travel unencrypted, as does any key, so others on the network can read them."
            )
        )
        return tr(
            "Passages from your conversations will leave this computer for {host}. {way} Whoever "
            "runs that server can keep them, and forgetting cannot reach them there.",
            host=self.host,
            way=way,
        )


def read_address(text: str) -> Address:
    text = text.strip()
    if not text:
        raise InvalidInputError(
            tr("Give the address of the model’s server. {example}", example=_EXAMPLE)
        )
    if len(text) > LONGEST_ADDRESS:
        raise InvalidInputError(
            tr(
                "An address can have at most {longest_address} characters.",
                longest_address=LONGEST_ADDRESS,
            )
        )
    # It is never quoted back, as it may hold a key.
    unreadable = InvalidInputError(
        tr("That is not the address of a server. {example}", example=_EXAMPLE)
    )
    if not re.fullmatch(r"[!-~]+", text):
        raise unreadable
    try:
        parts = urlsplit(text if "://" in text else f"http://{text}")
        port = parts.port
    except ValueError:
        raise unreadable from None
    if parts.scheme not in ("http", "https"):
        raise InvalidInputError(tr("The address must begin with http:// or https://."))
    if "@" in parts.netloc or parts.query or parts.fragment:
        raise InvalidInputError(
            tr(
                "The address is stored, so it cannot hold a password or a part after “?” or “#”. "
                "Put a key in the environment variable {key_variable}.",
                key_variable=KEY_VARIABLE,
            )
        )
    if not (parts.hostname and _PLACE.fullmatch(parts.netloc)) or port == 0:
        raise unreadable
    path = _ROUTE.sub("", re.sub("/+", "/", parts.path).rstrip("/"))
    if not re.search(r"/v\d", path):
        path += "/v1"
    return Address(f"{parts.scheme}://{parts.netloc.lower()}{path}", parts.hostname)
