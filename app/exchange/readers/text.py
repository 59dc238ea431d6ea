"""Turns bytes into text with \\n line ends, whichever program saved them."""

import codecs
import re

from app.translation import marked, tr, translated
from store.errors import InvalidInputError

_SAMPLE_BYTES = 200_000
# UTF-32 comes first because its mark begins like that of UTF-16.
_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32-le"),
    (codecs.BOM_UTF32_BE, "utf-32-be"),
    (codecs.BOM_UTF16_LE, "utf-16-le"),
    (codecs.BOM_UTF16_BE, "utf-16-be"),
)
_LATIN_PAGES = ("cp1252", "cp1250", "mac_roman", "cp850")
_OTHER_PAGES = ["cp1251", "cp1253", "cp1255", "cp1256", "cp874", "cp932", "gbk", "cp949", "cp950"]
_UNDECODED = re.compile("[\udc80-\udcff]")
_DECODED = re.compile("[^\x00-\x7f\udc80-\udcff]")
_OPENING_FENCE = re.compile(r"(\s*+)```\w*(?=\n)")
_HIGH_BYTES = re.compile(rb"[\x80-\xff]+")
_GUESSED = marked(
    "The file is not UTF-8, so it was read as {encoding}. If any letters look wrong, save it as "
    "UTF-8 and import that instead."
)


def decode(data: bytes, guessed: str = _GUESSED) -> tuple[str, list[str]]:
    """The text, and a note if its encoding was a guess.

    Damaged characters become lone surrogates, so that only their own lines are left out.
    """
    notes = []
    if wide := wide_encoding(data):
        text = _decode_wide(data, wide)
    else:
        text = data.decode("utf-8", "surrogateescape")
        if _UNDECODED.search(text) and _count(_UNDECODED, text) > 2 * _count(_DECODED, text):
            page = guess_code_page(data)
            text = data.decode(page, "surrogateescape")
            notes.append(translated(guessed).format(encoding=page))
    for line_end in ("\r\r\n", "\r\n", "\r"):
        text = text.replace(line_end, "\n")
    # Old Windows tools end a file with Ctrl+Z.
    return _without_fence(text.lstrip("\ufeff").removesuffix("\x1a")), notes


def _without_fence(text: str) -> str:
    """Text pasted from a chat keeps its code fence. Line numbers stay as they were."""
    if opening := _OPENING_FENCE.match(text):
        return opening[1] + text[opening.end() :].rstrip().removesuffix("```")
    return text


def wide_encoding(data: bytes) -> str | None:
    """UTF-16 or UTF-32, told by its mark or by a zero in every other byte."""
    for mark, encoding in _MARKS:
        if data.startswith(mark):
            return encoding
    even, odd = data[0:400:2], data[1:400:2]
    for zeros, others, encoding in ((odd, even, "utf-16-le"), (even, odd, "utf-16-be")):
        if zeros.count(0) > len(zeros) / 3 and others.count(0) < len(others) / 10:
            return encoding
    return None


def _decode_wide(data: bytes, encoding: str) -> str:
    decoder = codecs.getincrementaldecoder(encoding)("surrogatepass")
    try:
        text = decoder.decode(data)
    except UnicodeDecodeError:
        raise InvalidInputError(tr("Its text is damaged. Save it again as UTF-8.")) from None
    cut_off = decoder.getstate()[0].strip(b"\r\n")
    return text + "\udcff" if cut_off else text


def _count(pattern: re.Pattern[str], text: str) -> int:
    return sum(1 for _ in pattern.finditer(text))


def guess_code_page(data: bytes) -> str:
    first = _HIGH_BYTES.search(data)
    start = max(0, first.start() - 100) if first else 0
    sample = data[start : start + _SAMPLE_BYTES]
    runs = [len(run) for run in _HIGH_BYTES.findall(sample)]
    # Latin scripts have an accent here and there; other scripts have whole words of high bytes.
    if sum(length for length in runs if length >= 4) > sum(runs) / 2:
        from charset_normalizer import from_bytes

        lines = [line for line in sample.splitlines() if not line.isascii()]
        if best := from_bytes(b"\n".join(lines[:500]), cp_isolation=_OTHER_PAGES).best():
            return best.encoding
    # On a few accents charset-normalizer is no better than chance, so these are judged here.
    return min(_LATIN_PAGES, key=lambda page: _oddities(sample.decode(page, "replace")))


def _oddities(text: str) -> int:
    """Counts what a wrong code page leaves behind: symbols and capitals inside words."""
    count = 0
    padded = f" {text} "
    for match in _DECODED.finditer(padded):
        before, character, after = padded[match.start() - 1], match[0], padded[match.end()]
        if character.isalpha() and character not in "ƒˆˇªº":
            count += character.isupper() and before.islower()
        elif character in "’´–—…\xa0":
            continue
        elif character in "‘“”«»°¿¡€®™²":
            count += before.isalpha() and after.isalpha()
        else:
            count += character == "\ufffd" or before.isalpha() or after.isalpha()
    return count
