"""Cuts Markdown into statements that stand alone, and knows the lines of each."""

import re
from dataclasses import dataclass, field, replace
from textwrap import dedent

from app.exchange.readers.notes.blocks import (
    CODE,
    LISTS,
    Block,
    blocks_of,
    joined,
    rows_of,
    whole_text,
)
from app.exchange.readers.notes.inline import plain
from app.exchange.readers.notes.lines import REASON, as_typed, prepared, statement_starts
from app.exchange.readers.notes.sentences import ends_sentence, reads_as_sentence
from app.progress import Progress
from app.translation import tr
from store.errors import InvalidInputError

MAX_NOTE_CHARACTERS = 8_000_000
# Up to this length, steps stay with their lead-in and details with their item.
_LONGEST_WHOLE = 1_500
_LONGEST_LEAD = 300
_LONGEST_HEADING = 200
_LABEL_WORDS = 4
_BOLD_LEVEL = 7
# Without such a heading, the items under it would say the opposite.
_NEGATIVE = re.compile(
    r"\W*(?:\w+ ){0,2}(?:never|do not|don['’]?ts?|not to(?: \w+)?|avoid|dislikes|forbidden)"
    r"(?: do| use)?\W*",
    re.IGNORECASE,
)


@dataclass(frozen=True, slots=True)
class Passage:
    text: str
    # From 1. No other passage has any of these lines.
    line: int
    last_line: int
    # Outermost first.
    headings: tuple[str, ...] = ()
    # The start of `text` when that is a lead-in shared with others, and the lines that hold it.
    lead: str = ""
    lead_lines: tuple[int, ...] = ()
    # Its first paragraph with the marks still in.
    written: str = ""

    @property
    def own_text(self) -> str:
        return self.text[len(self.lead) :]


@dataclass(slots=True)
class Outline:
    passages: list[Passage] = field(default_factory=list)
    headings: int = 0
    list_items: int = 0


@dataclass(frozen=True, slots=True)
class _Lead:
    text: str = ""
    lines: tuple[int, ...] = ()

    def then(self, text: str, block: Block) -> "_Lead":
        lines = range(block.line, block.last_line + 1)
        return _Lead(f"{self.text}{text.rstrip(':')}: ", (*self.lines, *lines))


def passages_of(text: str) -> list[Passage]:
    """`text` has \\n line ends. Raises InvalidInputError when it is too long or too deep."""
    return outline_of(text, Progress()).passages


def outline_of(text: str, progress: Progress, *, by_line: bool = False) -> Outline:
    """`by_line` is for a list whose lines are statements even without a bullet or a full stop."""
    if len(text) > MAX_NOTE_CHARACTERS:
        raise InvalidInputError(
            tr(
                "It has more than {max_note_characters:,} characters. Split it into smaller files.",
                max_note_characters=MAX_NOTE_CHARACTERS,
            )
        )
    lines, bold = prepared(dedent(as_typed(text)))
    blocks = blocks_of(lines, progress)
    cutter = _Cutter(lines, bold, progress, by_line)
    cutter.cut(blocks, _Lead())
    return Outline(cutter.finished(), _count(blocks, "heading"), _count(blocks, "list_item"))


def _count(blocks: list[Block], type_: str) -> int:
    return sum((block.type == type_) + _count(block.children, type_) for block in blocks)


def _is_label(text: str) -> bool:
    return len(text.split()) <= _LABEL_WORDS and not ends_sentence(text)


class _Cutter:
    def __init__(self, lines: list[str], bold: set[int], progress: Progress, by_line: bool) -> None:
        self._lines, self._bold, self._progress, self._by_line = lines, bold, progress, by_line
        # Each is a statement and what was added to it.
        self._groups: list[list[Passage]] = []
        self._trail: dict[int, str] = {}
        # Whether the last statement may still be added to.
        self._open = False

    def finished(self) -> list[Passage]:
        return [
            replace(
                group[0],
                text=joined([group[0].text, *(one.own_text for one in group[1:])], ".").strip("\n"),
                last_line=group[-1].last_line,
            )
            for group in self._groups
        ]

    def cut(self, blocks: list[Block], lead: _Lead) -> None:
        blocks = [part for block in blocks for part in self._parts(block)]
        at = 0
        while at < len(blocks):
            block, following = blocks[at], blocks[at + 1] if at + 1 < len(blocks) else None
            at += 1
            if block.type == "heading":
                self._heading(block, following)
            elif block.type == "paragraph" and following and self._leads(block, following, lead):
                at += 1
            else:
                self._block(block, lead)

    def _parts(self, block: Block) -> list[Block]:
        """A paragraph may hold several statements, and one above a rule is no heading."""
        underlined = block.type == "heading" and block.mark in "-="
        stray_dash = len(self._lines[block.last_line - 1].strip("> \t")) < len("---")
        if underlined and (stray_dash or "\n" in block.written or reads_as_sentence(block.written)):
            rule = Block("hr", block.last_line, block.last_line)
            return [*self._parts(replace(block, type="paragraph")), rule]
        if block.type != "paragraph":
            return [block]
        lines = [line.strip() for line in block.written.split("\n")]
        starts = statement_starts(lines, by_line=self._by_line)
        for at in range(1, len(lines)):
            if REASON.match(lines[at]) and lines[at - 1][-1:].isalnum():
                lines[at - 1] += "."
        return [
            Block("paragraph", block.line + start, block.line + end - 1, " ".join(lines[start:end]))
            for start, end in zip(starts, [*starts[1:], len(lines)], strict=True)
        ]

    def _level(self, heading: Block) -> int:
        if heading.line - 1 in self._bold:
            return _BOLD_LEVEL
        return {"=": 1, "-": 2}.get(heading.mark, len(heading.mark))

    def _heading(self, block: Block, following: Block | None) -> None:
        level, text = self._level(block), plain(block.written)
        self._trail = {above: name for above, name in self._trail.items() if above < level}
        self._open = False
        bare = not following or (following.type == "heading" and self._level(following) <= level)
        if len(text) > _LONGEST_HEADING or (bare and reads_as_sentence(text)):
            self._add(text, block, _Lead())
        elif text:
            self._trail[level] = text

    def _leads(self, block: Block, following: Block, lead: _Lead) -> bool:
        """Takes a lead-in together with what it leads to."""
        text = plain(block.written)
        if not text.endswith(":") or following.type not in (*LISTS, "table", "blockquote"):
            return False
        shared = len(lead.text + text) <= _LONGEST_LEAD and not REASON.match(text)
        steps = following.type == "ordered_list" and not _is_label(text) and not self._by_line
        if steps or not shared or following.type == "blockquote":
            whole = joined([text, whole_text(following, self._lines)], ".")
            if len(whole) <= _LONGEST_WHOLE:
                self._add(whole, replace(block, last_line=following.last_line), lead)
                return True
        if shared:
            before = len(self._groups)
            self._block(following, lead.then(text, block))
            if len(self._groups) == before:
                self._add(text, block, lead)
        return shared

    def _block(self, block: Block, lead: _Lead) -> None:
        self._progress.stop_if_cancelled()
        if block.type == "hr":
            self._open = False
        elif block.type in LISTS:
            for item in block.children:
                self._item(item, lead)
        elif block.type == "table":
            for row, text in rows_of(block, self._lines):
                self._add(text, row, lead)
        elif block.type == "blockquote":
            self.cut(block.children, lead)
        else:
            self._add(whole_text(block, self._lines), block, lead)

    def _item(self, item: Block, lead: _Lead) -> None:
        if not item.children:
            return
        first, *rest = item.children
        if first.type == "paragraph" and [one.type for one in rest] == ["bullet_list"]:
            text, below = plain(first.written), rest[0]
            reasons = any(
                REASON.match(one.written) for sub in below.children for one in sub.children
            )
            if _is_label(text) and not reasons and len(lead.text + text) <= _LONGEST_LEAD:
                self.cut([replace(first, written=f"{first.written.rstrip(':')}:"), below], lead)
                return
        whole = whole_text(item, self._lines)
        if len(whole) > _LONGEST_WHOLE and any(one.type in LISTS for one in rest):
            self.cut(item.children, lead)
        else:
            self._add(whole, replace(item, written=first.written), lead)

    def _add(self, text: str, block: Block, lead: _Lead) -> None:
        if not any(map(str.isalnum, text)):
            return
        headings = tuple(self._trail.values())
        before = self._groups[-1][-1] if self._open else None
        led_to = before and before.text.endswith(":") and block.type == "paragraph"
        belongs = before and (block.type in CODE or REASON.match(text) or led_to)
        start = lead.text or self._needed_heading(text, block)
        written = "" if block.type in CODE else block.written
        passage = Passage(
            start + text, block.line, block.last_line, headings, start, lead.lines, written
        )
        if belongs:
            self._groups[-1].append(passage)
        else:
            self._groups.append([passage])
        self._open = True

    def _needed_heading(self, text: str, block: Block) -> str:
        heading = next(reversed(self._trail.values()), "")
        if not heading or block.type not in ("list_item", *CODE):
            return ""
        fragment = block.type in CODE or (text.isascii() and " " not in text and text[0] != "@")
        needed = fragment or heading.endswith(":") or _NEGATIVE.fullmatch(heading)
        return heading.rstrip(":") + (":" if block.type in CODE else ": ") if needed else ""
