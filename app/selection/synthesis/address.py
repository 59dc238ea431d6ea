"""Where a language model is served, and whether that is on this computer."""

import re
from dataclasses import dataclass
from ipaddress import IPv6Address, ip_address
from urllib.parse import urlsplit

from store.errors import InvalidInputError

KEY_VARIABLE = "MEMLENS_MODEL_KEY"
LONGEST_ADDRESS = 500

_EXAMPLE = "Ollama’s is usually http://localhost:11434, and llama.cpp’s http://localhost:8080."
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
            "They are encrypted on the way."
            if self.encrypted
            else "They travel unencrypted, as does any key, so others on the network can read them."
        )
        return (
            f"Passages from your conversations will leave this computer for {self.host}. {way} "
            "Whoever runs that server can keep them, and forgetting cannot reach them there."
        )


def read_address(text: str) -> Address:
    text = text.strip()
    if not text:
        raise InvalidInputError(f"Give the address of the model’s server. {_EXAMPLE}")
    if len(text) > LONGEST_ADDRESS:
        raise InvalidInputError(f"An address can have at most {LONGEST_ADDRESS} characters.")
    # It is never quoted back, as it may hold a key.
    unreadable = InvalidInputError(f"That is not the address of a server. {_EXAMPLE}")
    if not re.fullmatch(r"[!-~]+", text):
        raise unreadable
    try:
        parts = urlsplit(text if "://" in text else f"http://{text}")
        port = parts.port
    except ValueError:
        raise unreadable from None
    if parts.scheme not in ("http", "https"):
        raise InvalidInputError("The address must begin with http:// or https://.")
    if "@" in parts.netloc or parts.query or parts.fragment:
        raise InvalidInputError(
            "The address is stored, so it cannot hold a password or a part after “?” or “#”. "
            f"Put a key in the environment variable {KEY_VARIABLE}."
        )
    if not (parts.hostname and _PLACE.fullmatch(parts.netloc)) or port == 0:
        raise unreadable
    path = _ROUTE.sub("", re.sub("/+", "/", parts.path).rstrip("/"))
    if not re.search(r"/v\d", path):
        path += "/v1"
    return Address(f"{parts.scheme}://{parts.netloc.lower()}{path}", parts.hostname)
