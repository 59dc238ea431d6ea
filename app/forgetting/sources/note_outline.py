"""The headings of a note, and the lines that its reader would take for statements."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from textwrap import dedent

from app.exchange.readers.notes.blocks import blocks_of
from app.exchange.readers.notes.lines import as_typed, prepared
from app.exchange.readers.notes.passages import passages_of
from app.forgetting.sources.text_file import without_end
from app.progress import Progress

_BOLD_LEVEL = 7


@dataclass(frozen=True, slots=True)
class Heading:
    text: str
    level: int
    lines: range
    # What stands under it, down to the next heading of its level or above.
    section: range


def text_of(lines: Sequence[str]) -> str:
    return "".join(without_end(line) + "\n" for line in lines)


def headings_of(lines: Sequence[str]) -> list[Heading]:
    """From the last to the first."""
    ready, bold = prepared(dedent(as_typed(text_of(lines))))
    ends = dict.fromkeys(range(1, _BOLD_LEVEL + 1), len(lines) + 1)
    headings = []
    for block in reversed(blocks_of(ready, Progress())):
        if block.type == "heading":
            level = {"=": 1, "-": 2}.get(block.mark, len(block.mark))
            level = _BOLD_LEVEL if block.line - 1 in bold else level
            own = range(block.line, block.last_line + 1)
            headings.append(Heading(block.written, level, own, range(own.stop, ends[level])))
            ends.update(dict.fromkeys(range(level, _BOLD_LEVEL + 1), block.line))
    return headings


def statement_lines(lines: Sequence[str]) -> Iterator[list[int]]:
    """For each statement. A line that is "" is removed, and keeps its number."""
    numbers = [number for number, line in enumerate(lines, 1) if line]
    for passage in passages_of(text_of([line for line in lines if line])):
        yield numbers[passage.line - 1 : passage.last_line]
