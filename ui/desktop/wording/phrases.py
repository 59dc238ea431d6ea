"""Joining, cutting and quoting text for one line of the window."""

import re

from app.translation import tr

QUOTATION_MARKS = re.compile('["“”„]')


def dotted(*parts: str | None) -> str:
    return " · ".join(filter(None, parts))


def sentences(*parts: str | None) -> str:
    return " ".join(filter(None, parts))


def shortened(text: str, length: int) -> str:
    line = " ".join(text[: length * 2].split())
    return line if len(line) <= length else line[: length - 1].rstrip() + "…"


def quoted(text: str) -> str:
    """Unless it has quotation marks of its own."""
    return text if QUOTATION_MARKS.search(text) else tr("“{text}”", text=text)


def sentence_case(text: str) -> str:
    return text[:1].upper() + text[1:]
