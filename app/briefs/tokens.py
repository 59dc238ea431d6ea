"""How many tokens a text costs a model. Tokenizers differ, so this is an estimate."""

from math import ceil

_ASCII_PER_TOKEN = 4
# One Chinese character, or one and a half Cyrillic letters.
_OTHER_BYTES_PER_TOKEN = 3


def count_tokens(text: str) -> int:
    plain = len(text.encode("ascii", errors="ignore"))
    other = len(text.encode(errors="replace")) - plain
    return ceil(plain / _ASCII_PER_TOKEN + other / _OTHER_BYTES_PER_TOKEN)
