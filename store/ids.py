"""Random record ids."""

import re
import secrets

# No vowels or digits, so that an id never spells a word or number that a check looks for.
_ALPHABET = "bcdfghjkmnpqrstvwxz"
_LENGTH = 16
_ID = re.compile(f"[{_ALPHABET}]{{{_LENGTH}}}")
_AS_LETTERS = bytes(ord(_ALPHABET[byte % len(_ALPHABET)]) for byte in range(256))
# These would make the first letters likelier than the others.
_UNFAIR_BYTES = bytes(range(256 - 256 % len(_ALPHABET), 256))


def new_id() -> str:
    while True:
        letters = secrets.token_bytes(_LENGTH + 4).translate(_AS_LETTERS, _UNFAIR_BYTES)
        if len(letters) >= _LENGTH:
            return letters[:_LENGTH].decode()


def is_id(text: str) -> bool:
    return _ID.fullmatch(text) is not None
