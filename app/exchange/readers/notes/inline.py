"""Takes the marks out of a line of Markdown.

A CommonMark renderer would also eat the stars of src/**/*.ts, the underscores of __init__.py and
the backslash of C:\\Users\\.claude, which notes seldom put in code spans.
"""

import re

from app.exchange.readers.notes.sentences import TO_DO

CODE_SPAN = re.compile(r"(?<!`)(?:`[^`]++`|``(?:[^`]++|`(?!`))++``)(?!`)")
WIKI_LINK = re.compile(r"\[\[([^\[\]|\n]++)(?:\|([^\[\]\n]++))?\]\]")
_KEPT = re.compile(rf"{CODE_SPAN.pattern}|(?<=\s)\\[*_#]|\\[\[\]<>|`]|(?<=[a-z])\\_(?=[a-z])")
_PLACE = re.compile(r"\x00(\d+)\x00")
_COMMENT = re.compile(r"<!--(?:[^<>]++|(?<!--)>)*+(?<=--)>")
_LINK = re.compile(r"""!?\[([^\[\]]*+)\]\(((?:[^\s()]++|\([^\s()]*+\))++)(?: "[^"]*+")?\)""")
_AUTOLINK = re.compile(r"<((?:https?://|mailto:)[^\s<>]++)>")
_BREAK = re.compile(r"<br ?/?>", re.IGNORECASE)
_EMPHASIS = (
    re.compile(r"(?<![A-Za-z\d*/\\])(\*{2,3})(?![\s/])([^*]++)(?<![\s/])\1(?!\*)"),
    re.compile(r"(?<![\w/\\.])(\*)(?![\s/.])([^*]++)(?<![\s/.]\s)(?<![\s/])\*(?![\w/])"),
    re.compile(r"(?<![\w/\\.])(_|__(?=[^_\s]++\s))(?!\s)([^_]++)(?<!\s)\1(?![\w/]|\.\w)"),
)
_BOXES = {"[ ] ": TO_DO, "[x] ": "Done: ", "[X] ": "Done: "}
_INVISIBLE = re.compile("[\x00\u200b\ufeff]")


def plain(written: str) -> str:
    """On one line. Code spans and the addresses of links stay."""
    kept: list[str] = []

    def keep(found: re.Match[str]) -> str:
        kept.append(found[0].removeprefix("\\"))
        return f"\x00{len(kept) - 1}\x00"

    text = _KEPT.sub(keep, " ".join(_INVISIBLE.sub("", written).split()))
    text = _BREAK.sub(" ", _COMMENT.sub("", text))
    text = _AUTOLINK.sub(r"\1", _LINK.sub(_link, WIKI_LINK.sub(_wiki_words, text)))
    # Twice, for emphasis within emphasis.
    for pattern in _EMPHASIS * 2 if "*" in text or "_" in text else ():
        text = pattern.sub(r"\2", text)
    text = _PLACE.sub(lambda found: kept[int(found[1])], " ".join(text.split()))
    return _BOXES[text[:4]] + text[4:] if text[:4] in _BOXES else text


def _link(found: re.Match[str]) -> str:
    words, address = found[1], found[2]
    return address if words in ("", address) else f"{words} ({address})"


def _wiki_words(found: re.Match[str]) -> str:
    return (found[2] or found[1].replace("_", " ")).strip()
