"""Random record ids."""

import re
import secrets

# No vowels or digits, so that an id never spells a word or number that a check looks for.
_ALPHABET = "bcdfghjkmnpqrstvwxz"
_LENGTH = 16
_ID = re.compile(f"[{_ALPHABET}]{{{_LENGTH}}}")


def new_id() -> str:
    number = secrets.randbelow(len(_ALPHABET) ** _LENGTH)
    letters = []
    for _ in range(_LENGTH):
        number, digit = divmod(number, len(_ALPHABET))
        letters.append(_ALPHABET[digit])
    return "".join(letters)


def is_id(text: str) -> bool:
    return _ID.fullmatch(text) is not None
