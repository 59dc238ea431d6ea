"""Judges single lines of Markdown: which hold nothing, and which begin a new statement."""

import re
from collections.abc import Iterator, Sequence

from app.exchange.readers.notes.front_matter import front_matter_of
from app.exchange.readers.notes.sentences import dangles, ends_sentence, leans_back

FENCE = re.compile(r"[ \t]*+(`{3,}+(?!.*`)|~{3,}+)(.*)")
# What follows a statement and belongs to it.
REASON = re.compile(r"[*_]{0,2}(?:why|how to apply|reason|rationale)[*_]{0,2}:", re.IGNORECASE)
_BOLD_ONLY = re.compile(r" ?(\*\*|__)([^*_]{1,100})(?<![:.!\s])\1[ \t]*")
_TAG_ONLY = re.compile(r"\s*+</?[A-Za-z][\w-]*+(?: [^<>=]++=[^<>]*+)? ?/?>\s*+")
_OTHER_BULLET = re.compile(r"^([ \t]*+)[•◦▪‣●·–][ \t]++")
_KEY_AND_VALUE = re.compile(r"[*_]{0,2}[^\W\d][\w'’/()-]*+(?: [\w'’/()&-]++){0,3}[*_]{0,2}:[*_]* ")
_DATED = re.compile(r"\[[^\[\]]{4,40}\](?![(\[])|\d{4}-\d\d-\d\d ?[-–—:]")
_COLOUR = re.compile(r"\x1b\[[\d;]*+m")
_IMPORT_ONLY = re.compile(r"@\S++")
# No editor wraps lines as short as this.
_UNWRAPPED = 55


def as_typed(text: str) -> str:
    """Without the no-break spaces of a web page and the colours of a terminal, which hide marks."""
    return _COLOUR.sub("", text).replace("\xa0", " ").replace("\u202f", " ")


def outside_code(lines: Sequence[str]) -> Iterator[tuple[int, str]]:
    """The lines that are not in a fenced block, with their index."""
    opened = ""
    for at, line in enumerate(lines):
        fence = FENCE.match(line)
        if opened:
            if fence and fence[1].startswith(opened) and not fence[2].strip():
                opened = ""
        elif fence:
            opened = fence[1]
        else:
            yield at, line


def prepared(text: str) -> tuple[list[str], set[int]]:
    """As many lines, blank where they say nothing, and the indexes of the bold headings."""
    lines = text.split("\n")
    head = len(front_matter_of(text).lines)
    lines[:head] = [""] * head
    fences = [at for at, line in enumerate(lines) if FENCE.match(line)]
    # Decoding takes the opening fence off a text that begins with one.
    if len(fences) % 2 and text.startswith("\n") and not lines[fences[0]].strip("` "):
        lines[fences[0]] = ""
    _blank_comments(lines)
    bold = set()
    for at, line in outside_code(lines):
        following = lines[at + 1] if at + 1 < len(lines) else ""
        heading = _BOLD_ONLY.fullmatch(line)
        if heading and not _within_sentence(lines[at - 1] if at else "", following):
            lines[at] = f"###### {heading[2]}"
            bold.add(at)
        elif not line.strip() or _TAG_ONLY.fullmatch(line):
            lines[at] = ""
        else:
            lines[at] = _OTHER_BULLET.sub(r"\1- ", line)
    return lines, bold


def _within_sentence(before: str, following: str) -> bool:
    return dangles(before.strip("- ")) or (runs_on(before) and following[:1].islower())


def runs_on(line: str) -> bool:
    """It looks as if an editor had wrapped it."""
    return dangles(line) or (len(line) >= _UNWRAPPED and not ends_sentence(line))


def _blank_comments(lines: list[str]) -> None:
    last_close = max((at for at, line in enumerate(lines) if "-->" in line), default=-1)
    # A fence inside a comment is blank by the time the scan comes to it.
    for at, line in outside_code(lines):
        if at <= last_close and line.lstrip().startswith("<!--"):
            while "-->" not in lines[at]:
                lines[at] = ""
                at += 1
            lines[at] = lines[at].partition("-->")[2].lstrip()


def starts_anew(before: str, line: str) -> bool:
    """Whether `line` may be a statement of its own rather than the rest of a wrapped one."""
    before, first = before.strip(), line.strip().lstrip('*_"“')
    if dangles(before) or first[:1].islower() or first[:1] in "(`" or leans_back(first):
        return False
    return ends_sentence(before) or len(before) < _UNWRAPPED


def statement_starts(lines: Sequence[str], *, by_line: bool) -> list[int]:
    """Where the statements of one paragraph begin."""
    keyed = [bool(_KEY_AND_VALUE.match(line)) and not REASON.match(line) for line in lines]
    in_keys = sum(keyed) > 1 and (keyed[0] or lines[0].endswith(":"))
    reasons_from = next((at for at, line in enumerate(lines) if REASON.match(line)), len(lines))
    anew = [False, *map(starts_anew, lines, lines[1:])]
    # One wrapped line shows that the others end where they do by chance.
    unwrapped = all(anew[at] or leans_back(lines[at]) for at in range(1, reasons_from))

    def starts(at: int) -> bool:
        before, line = lines[at - 1], lines[at]
        if _IMPORT_ONLY.fullmatch(before) or _IMPORT_ONLY.fullmatch(line):
            return True
        if (in_keys and keyed[at]) or (_DATED.match(line) and not dangles(before)):
            return True
        if by_line:
            return not (dangles(before) or (line[:1].islower() and runs_on(before)))
        if line.endswith(":") and anew[at]:
            return True
        return unwrapped and anew[at] and reasons_from == len(lines)

    return [0, *filter(starts, range(1, len(lines)))]
