"""Splits a Markdown file into lines, and knows a line again however an editor has saved it."""

import re
import unicodedata
from dataclasses import dataclass

from store.ledger import Ledger

_PHYSICAL_LINE = re.compile(r"[^\r\n]*(?:\r*\n|\r)|[^\r\n]+")
_BULLET = re.compile(r"\s*(?:[-*+•–]|\d{1,3}[.)])(?:\s+|$)")
_ESCAPE = re.compile(r"\\([!-/:-@\[-`{-~])")
_INVISIBLE = re.compile(r"[\u200b\ufeff\x1a]|\x1b\[[\d;]*m")
_PLAIN_QUOTES = str.maketrans("‘’“”", "''\"\"")


def split_lines(text: str) -> list[str]:
    """With their line ends. A list item that was wrapped counts as one line."""
    groups: list[list[str]] = []
    for line in _PHYSICAL_LINE.findall(text):
        goes_on = line[0] in " \t" and line.strip() and not _BULLET.match(line)
        if goes_on and groups and _BULLET.match(groups[-1][0]):
            groups[-1].append(line)
        else:
            groups.append([line])
    return ["".join(group) for group in groups]


def line_end_of(text: str) -> str:
    """The commonest."""
    both = text.count("\r\n")
    counts = {"\n": text.count("\n") - both, "\r\n": both, "\r": text.count("\r") - both}
    return max(counts, key=counts.__getitem__)


def is_list_item(line: str) -> bool:
    return bool(_BULLET.match(line))


def said_in_line(line: str) -> str:
    """Without its bullet, its escapes and its spacing."""
    line = _INVISIBLE.sub("", line)
    bullet = _BULLET.match(line)
    said = _ESCAPE.sub(r"\1", line[bullet.end() :] if bullet else line)
    return unicodedata.normalize("NFC", " ".join(said.split()))


@dataclass(frozen=True, slots=True)
class Hasher:
    ledger: Ledger

    def of_line(self, line: str) -> bytes:
        return self.of_label(said_in_line(line).translate(_PLAIN_QUOTES))

    def of_label(self, label: str) -> bytes:
        return bytes.fromhex(self.ledger.fingerprint(f"brief file\n{label}"))
