"""Takes text, ids and times out of records of any shape, in a form that can be stored."""

import re
from collections.abc import Iterator
from contextlib import suppress
from datetime import UTC, datetime

from app.dates import FIRST_YEAR, LAST_YEAR, parse_moment
from app.exchange.readers.conversations.findings import Findings, Remark
from app.exchange.readers.conversations.json_stream import Fields
from app.exchange.readers.conversations.limits import MAX_LABEL_CHARACTERS, MAX_MESSAGE_CHARACTERS
from app.exchange.readers.records import field_key
from store.errors import InvalidInputError
from store.records import Moment
from store.words import SURROGATE, UNSTORABLE

_TEXT_BLOCKS = ("text", "Text", "input_text", "output_text")
# Joiners and direction marks stay, as do the tags of a flag: scripts and emoji need them.
_UNSEEN = (
    "\x00-\x08\x0e-\x1f\x7f\xad\u200b\u202a-\u202e\u2060-\u2064\u2066-\u2069\ufeff"
    "\ue200-\ue206\U000e0000-\U000e007f"
)
_INVISIBLE = re.compile(f"(\U0001f3f4[\U000e0061-\U000e007a]{{4,6}}\U000e007f)|[{_UNSEEN}]")
# One quick look spares most messages the slower patterns.
_SUSPECT = re.compile(f"[{_UNSEEN}†\ud800-\udfff]")
_COLOUR_CODE = re.compile(r"\x1b\[[\d;]{0,30}m")
# ChatGPT shows the name in such a marker as part of the sentence.
_NAMED_MARKER = re.compile(
    '\ue200entity\ue202\\["[^"\ue200]*",\\s*"([^"\ue200]*)"[^\ue200\ue201]*\ue201'
)
_CITATION = re.compile(" ?(?:【[^【】†]{0,40}†[^【】]{0,200}】|\ue200[^\ue200\ue201]*\ue201)")
_EPOCH = re.compile(r"\d{9,13}(?:\.\d+)?|\d\.\d+[eE]\+?\d\d?", re.ASCII)
_EPOCH_IN_MILLISECONDS = 1e11


def fields_of(value: object) -> Fields:
    return value if isinstance(value, dict) else {}


def items_of(value: object) -> list[object]:
    return value if isinstance(value, list) else []


def text_blocks(content: object) -> Iterator[str]:
    """The content if it is text, or else its blocks of text."""
    if isinstance(content, str):
        yield content
    for block in map(fields_of, items_of(content)):
        if block.get("type") in _TEXT_BLOCKS and isinstance(block.get("text"), str):
            yield block["text"]


def joined(blocks: Iterator[str] | list[str]) -> str:
    return "\n\n".join(text for block in blocks if (text := block.strip()))


def visible(text: str) -> str:
    text = text.replace("\r\n", "\n")
    if not _SUSPECT.search(text):
        return text.strip()
    text = _CITATION.sub("", _NAMED_MARKER.sub(r"\1", _COLOUR_CODE.sub("", text)))
    return SURROGATE.sub("\ufffd", _INVISIBLE.sub(r"\1", text)).strip()


def message_text(text: str, findings: Findings) -> str:
    written, text = text, visible(text)
    if "\ufffd" in text and SURROGATE.search(written):
        findings.remark(Remark.DAMAGED)
    if len(text) > MAX_MESSAGE_CHARACTERS:
        findings.remark(Remark.CUT)
    return text[:MAX_MESSAGE_CHARACTERS]


def label_of(value: object) -> str | None:
    """A title or a name, on one line."""
    if not isinstance(value, str):
        return None
    return " ".join(visible(value).split())[:MAX_LABEL_CHARACTERS] or None


def role_of(value: object) -> str:
    return field_key(value) if isinstance(value, str) else ""


def exact(value: object) -> str | None:
    """An id or a path as it was written."""
    if not isinstance(value, str):
        return None
    return str(UNSTORABLE.sub("\ufffd", value)) or None


def moment_of(value: object, findings: Findings) -> Moment | None:
    if value is None or (isinstance(value, str) and value.strip() in ("", "0", "0.0")):
        return None
    if isinstance(value, str):
        with suppress(InvalidInputError, ValueError, OverflowError, OSError):
            return _from_epoch(float(value)) if _EPOCH.fullmatch(value) else parse_moment(value)
    findings.remark(Remark.UNCLEAR_DATE)
    return None


def _from_epoch(count: float) -> datetime:
    instant = datetime.fromtimestamp(count / 1000 if count > _EPOCH_IN_MILLISECONDS else count, UTC)
    if not FIRST_YEAR <= instant.year <= LAST_YEAR:
        raise ValueError("out of range")
    return instant


def without_elements(text: str, names: tuple[str, ...]) -> str:
    """Removes each <name>…</name>. A tag that is never closed stays, since people mention tags."""
    for name in names:
        opening, closing = f"<{name}>", f"</{name}>"
        kept, at = [], 0
        while (start := text.find(opening, at)) >= 0 and (end := text.find(closing, start)) >= 0:
            kept.append(text[at:start])
            at = end + len(closing)
        text = "".join([*kept, text[at:]])
    return text.strip()
