"""Finds the sentences that a person typed, among the code, logs and mail that they pasted."""

import re
from collections.abc import Iterator

from app.review.detectors.noise import is_noise
from app.review.detectors.phrases import Phrases
from app.review.detectors.text import Sentence, sentences
from store.words import Span

# Of a longer message, this much is read at each end: the middle is taken for pasted.
READ_AT_EACH_END = 6000
# A last paragraph up to this long is the person's own remark on what they pasted.
_REMARK = 300
# A message with headings is a document from this length on.
_DOCUMENT = 1500

_LINE = re.compile(r"[^\n]+")
_FENCE = re.compile(r"^[ \t]*+(?:```|~~~)(?![^\n]*```)", re.MULTILINE)
_QUOTED = re.compile(r"[ \t]*+(?:>|\||\$ |//|/\*|#+ |#!|<[/!?]?[a-zA-Z][^>]{0,200}>)")
_CODE = re.compile(
    r"(?: {4}|\t)(?![ \t]*+(?:[-*•]|\d+[.)]) )"
    r"|[ \t]*+(?:(?:def|class|function|fn|func) \w+ ?[(:<]|import [\w.]+$|from \S+ import "
    r"|(?:const|let|var) \w+ ?[=:]|[\w.\[\]]+ [-+:]?= |\"[^\"]{1,80}\": |[-+] {2})"
)
_CODE_ENDS = ("{", "}", ");", "};", "],", "},")
_HEADING = re.compile(r"^#{1,4} \S", re.MULTILINE)
_PIECE = re.compile(r"(?:(?!\[…\]).)+", re.DOTALL)
_BULLET = re.compile(r"(?:[-*•]|\d{1,2}[.)])(?:\s+|\Z)")
_FRAMES = Phrases("cues", "lead_in", "mail_start", "mail_header", "mail_end")
_LONGEST_FRAME = 200


def own_sentences(text: str) -> list[Span]:
    """In order. None of them holds a passage that the gate has blanked."""
    found = []
    for run in _runs(text, _typed_lines(text)):
        for piece in _PIECE.finditer(text, *run):
            for start, end in sentences(piece[0]):
                bullet = _BULLET.match(piece[0], start, end)
                first = bullet.end() if bullet else start
                if any(map(str.isalnum, piece[0][first:end])):
                    found.append((piece.start() + first, piece.start() + end))
    return found


def _lines(text: str) -> Iterator[Span]:
    if len(text) <= 2 * READ_AT_EACH_END:
        return (line.span() for line in _LINE.finditer(text))
    head = list(_LINE.finditer(text, 0, READ_AT_EACH_END))
    tail = list(_LINE.finditer(text, len(text) - READ_AT_EACH_END))
    # The two lines that were cut are left out, unless there is nothing else.
    return (line.span() for line in (head[:-1] or head) + (tail[1:] or tail))


def _typed_lines(text: str) -> list[Span]:
    fences = [fence.start() for fence in _FENCE.finditer(text)]
    passed = 0
    lines = []
    for start, end in _lines(text):
        while passed < len(fences) and fences[passed] < start:
            passed += 1
        is_fence = passed < len(fences) and fences[passed] == start
        if not (passed % 2 or is_fence or _is_printed(text[start:end])):
            lines.append((start, end))
    return _without_documents(text, lines) if "\n" in text else lines


def _is_printed(line: str) -> bool:
    line = line.rstrip()
    return bool(
        _QUOTED.match(line) or _CODE.match(line) or line.endswith(_CODE_ENDS) or is_noise(line)
    )


def _without_documents(text: str, lines: list[Span]) -> list[Span]:
    """Drops a pasted mail up to its signature, and a document up to the closing remark."""
    remark = _closing_remark(text)
    heading = _HEADING.search(text) if len(text) > _DOCUMENT else None
    kept = []
    pasted_until = 0
    signature = False
    for index, (start, end) in enumerate(lines):
        line = text[start:end].strip()
        frames = _FRAMES.kinds_in(Sentence(line)) if len(line) <= _LONGEST_FRAME else set()
        if heading and start > heading.start():
            pasted_until, heading = remark, None
        if _opens_mail(line, frames):
            pasted_until = max(remark, end)
        if start < pasted_until:
            if "mail_end" in frames:
                pasted_until, signature = end, True
        elif signature and len(line.split()) <= 3:
            signature = False
        else:
            signature = False
            kept.append((start, end))
            if "lead_in" in frames and line.endswith(":") and _is_followed(text, lines, index):
                # What it leads in is never the remark.
                pasted_until = remark if remark > lines[index + 1][0] else len(text)
    return kept


def _opens_mail(line: str, frames: set[str]) -> bool:
    return "mail_start" in frames or ("mail_header" in frames and ":" in line[:12])


def _is_followed(text: str, lines: list[Span], index: int) -> bool:
    """Whether prose comes next. If code or a quotation does, that was what the line led in."""
    return index + 1 < len(lines) and text[lines[index][1] : lines[index + 1][0]].isspace()


def _closing_remark(text: str) -> int:
    """Where it starts, or the end of the text if there is none."""
    body = text.rstrip()
    gap = max(body.rfind("\n\n"), body.rfind("\n\r\n"))
    return gap if gap >= 0 and len(body) - gap <= _REMARK else len(text)


def _runs(text: str, lines: list[Span]) -> list[Span]:
    """Joins the lines of a sentence that was wrapped, and leaves other lines apart."""
    runs: list[Span] = []
    for start, end in lines:
        if runs and start - runs[-1][1] == 1 and _is_wrapped(text, runs[-1]):
            runs[-1] = (runs[-1][0], end)
        else:
            runs.append((start, end))
    return runs


def _is_wrapped(text: str, run: Span) -> bool:
    return run[1] - max(run[0], text.rfind("\n", *run)) >= 60
