"""Takes facts out of Markdown notes, and out of the descriptions and index that retell them."""

import re
from collections.abc import Iterator
from itertools import accumulate
from pathlib import Path
from urllib.parse import unquote

from app.exchange.readers.notes.front_matter import front_matter_of
from app.forgetting.plan import copy_spans
from app.forgetting.sources.changes import Edits
from app.forgetting.sources.survey import INDEX_NAME, Survey
from app.forgetting.sources.text_file import TextFile, real_path, without_end
from app.search.meaningful import meaningful_stems
from store.vocabulary import SourceFormat
from store.words import merged

_LINK = re.compile(
    r"\]\(<?([^()<>#\n]{1,500}?\.md)(?:#[^()\n]*+)?>?\)|\[\[([^\[\]|#\n]++)[^\[\]]*+\]\]"
)
_TARGET = re.compile(r"\]\([^()\n]*+\)")
# Plain dots, as every code page has them and YAML takes them for text.
_CUT = "..."


class NoteEditor:
    def __init__(self, survey: Survey) -> None:
        self._survey = survey
        # Both by real path.
        self.edits: dict[Path, Edits] = {real: {} for real in survey.texts}
        self.deleted: set[Path] = set()
        # The lines of memories that were not forgotten, which are never changed.
        self._taken = {
            real: {n for one in survey.items.get(real, ()) if not one.forgotten for n in one.lines}
            for real in survey.texts
        }
        for file in survey.texts.values():
            self._remove_facts(file)
        for real in {spot.file for spot in survey.spots if spot.is_trace} & survey.texts.keys():
            self._cut_copies(survey.texts[real])

    def _remove_facts(self, file: TextFile) -> None:
        items = self._survey.items.get(file.real, [])
        if not (doomed := [one for one in items if one.forgotten]):
            return
        for one in doomed:
            self._remove(file, one.lines)
        if doomed[0].format is not SourceFormat.CLAUDE_CODE_MEMORY or _is_index(file):
            return
        if len(doomed) == len(items) and not file.path.is_symlink():
            self.deleted.add(file.real)
            self._remove(file, range(1, len(file.lines) + 1))
            for index, number, _ in self._index_lines(file):
                self._remove(index, range(number, number + 1))
            return
        staying = meaningful_stems(
            one.item.proposal.statement for one in items if not one.forgotten
        )
        own = meaningful_stems(one.item.proposal.statement for one in doomed) - staying
        head = front_matter_of("".join(without_end(line) + "\n" for line in file.lines))
        if _retells(head.text("description") or "", own):
            first, last = head.span("description")
            self._remove(file, range(first, last + 1))
        for index, number, end in self._index_lines(file):
            line = index.lines[number - 1]
            if _retells(line[end:], own) and number not in self._taken[index.real]:
                self.edits[index.real].setdefault(number, line[:end] + _end_of(line))

    def _remove(self, file: TextFile, numbers: range) -> None:
        if not self._taken[file.real].isdisjoint(numbers) or numbers[-1] > len(file.lines):
            return
        edits = self.edits[file.real]
        edits.update(dict.fromkeys(numbers, ""))
        # Of the empty lines on both sides, one is enough.
        above = next((n for n in range(numbers[0] - 1, 0, -1) if edits.get(n) != ""), None)
        below = numbers[-1] + 1
        is_free = below <= len(file.lines) and below not in self._taken[file.real]
        if above and is_free and not (file.lines[above - 1] + file.lines[below - 1]).strip():
            edits[below] = ""

    def _index_lines(self, note: TextFile) -> Iterator[tuple[TextFile, int, int]]:
        """Each line that links to this note alone, and where in it the link ends."""
        for index in filter(_is_index, self._survey.texts.values()):
            if not note.path.is_relative_to(index.path.parent):
                continue
            for number, line in enumerate(index.lines, 1):
                links = list(_LINK.finditer(line)) if note.path.stem in unquote(line) else []
                targets = [
                    unquote(link[1] or f"{link[2].removesuffix('.md')}.md") for link in links
                ]
                if {real_path(index.path.parent / one) for one in targets} == {note.real}:
                    yield index, number, links[0].end()

    def _cut_copies(self, file: TextFile) -> None:
        """In headings, comments and front matter. The address of a link stays."""
        edits, taken = self.edits[file.real], self._taken[file.real]
        lines = [edits.get(number, line) for number, line in enumerate(file.lines, 1)]
        free = ["" if number in taken else line for number, line in enumerate(lines, 1)]
        text = _TARGET.sub(lambda link: " " * len(link[0]), "".join(free))
        spans = merged(copy_spans(self._survey.matcher, text))
        for number, (line, end) in enumerate(zip(free, accumulate(map(len, free)), strict=True), 1):
            start, new = end - len(line), without_end(line)
            length = len(new)
            for first, last in reversed(spans):
                if first < start + length and last > start:
                    new = new[: max(first - start, 0)] + _CUT + new[min(last - start, length) :]
            if new != without_end(line):
                says_more = any(map(str.isalnum, new)) or "<!--" in new or "-->" in new
                stays = says_more or new.lstrip().startswith("#")
                edits[number] = new + _end_of(line) if stays else ""


def _is_index(file: TextFile) -> bool:
    return file.path.name.lower() == INDEX_NAME.lower()


def _end_of(line: str) -> str:
    return line[len(without_end(line)) :]


def _retells(summary: str, own: set[str]) -> bool:
    """`own` has the stems that only the removed facts gave the note."""
    stems = meaningful_stems([summary])
    shared = stems & own
    return len(shared) > 1 or (len(shared) == 1 and len(stems) <= 4)
