"""Cuts a statement into words, numbers and signs, before its language is known."""

import unicodedata
from typing import NamedTuple

import regex

from store.words import fold, locate_words

_PIECE = regex.compile(
    r"""
    # Most pieces are ordinary words, which this spares the costly tries below.
    (?P<word>[a-zA-Z]++)(?=[,.]?(?:\x20|\Z))
    | `(?![\p{L}\d\x20]{1,200}`)(?P<code>[^`\n]{1,200})`(?![\p{L}\d])
    # Addresses, paths, flags and identifiers, in which every sign counts.
    | (?<![^\s("'“‘])(?P<code>
        (?:--?[a-zA-Z]|\.[a-zA-Z]|[~.]{0,2}/[a-zA-Z.]|[!-~]{0,80}?[a-zA-Z0-9](?:[@_\\]|://)[!-~])
        (?:[!-~]*[a-zA-Z0-9/_])?
      )
    | (?P<number>(?:(?<![\p{L}\d])[-−.])?\d+(?:[-.,:/]\d+)*)
    | (?P<word>[\p{L}\p{M}\p{Cf}]+(?:'\p{L}+)?)
    | (?P<sign>!=|(?<=\b\p{Lu}{1,2})-(?!\w)|(?!`)[\p{S}\p{No}\p{Nl}\#%‰&*/@?:,;])
    """,
    regex.VERBOSE,
)
_DOTTED_LETTERS = regex.compile(r"(?<![\w.])(\p{L})\.(\p{L})\.(?!\w)")
_EMPHASIS = regex.compile(r"\*\*(?=\p{L})([^*\n]{1,200})\*\*|^\s*[-*•]\s+(?=\p{L})")
_HEADING_DASH = regex.compile(r"^(\p{L}+) [-—] (?=\p{L})")
_SPACED_RANGE = regex.compile(r"(?<=\d) - (?=\d)")
_WIDE = regex.compile(r"[\uFF01-\uFF5E]+")
_APOSTROPHES = str.maketrans("’ʼ–‐‑", "''---")


class Piece(NamedTuple):
    folded: str
    written: str
    kind: str  # code, number, word or sign
    attached: bool  # No space comes before it.


def cut(text: str) -> list[Piece]:
    text = _tidied(text)
    pieces: list[Piece] = []
    end = 0
    for match in _PIECE.finditer(text):
        attached = bool(pieces) and not any(map(str.isspace, text[end : match.start()]))
        kind, end = str(match.lastgroup), match.end()
        written = match[kind]
        if kind != "word":
            pieces.append(Piece(written.replace("−", "-"), written, kind, attached))
        elif written.isascii():
            pieces.append(Piece(written.lower(), written, kind, attached))
        elif "'" in written:
            pieces.append(Piece("'".join(map(fold, written.split("'"))), written, kind, attached))
        else:
            pieces += (
                Piece(word.folded, written[word.start : word.end], kind, attached or word.start > 0)
                for word in locate_words(written)
            )
    return pieces


def _tidied(text: str) -> str:
    if not text.isascii():
        text = _WIDE.sub(lambda wide: unicodedata.normalize("NFKC", wide[0]), text)
        text = unicodedata.normalize("NFC", text).translate(_APOSTROPHES)
    text = _HEADING_DASH.sub(r"\1: ", _SPACED_RANGE.sub("-", text))
    return _DOTTED_LETTERS.sub(r"\1\2", _EMPHASIS.sub(r"\1", text))


def phrase(text: str) -> tuple[str, ...]:
    return tuple(piece.folded for piece in cut(text))
