"""Takes facts out of Markdown notes, and out of the titles, headings and index that retell them."""

import re
from collections.abc import Iterator
from itertools import accumulate
from pathlib import Path
from urllib.parse import unquote

from app.exchange.readers.notes.front_matter import FrontMatter, front_matter_of
from app.forgetting.plan import copy_spans
from app.forgetting.sources.changes import Edits
from app.forgetting.sources.labels import heading_retells, label_retells, retells, staying_stems
from app.forgetting.sources.note_outline import headings_of, statement_lines, text_of
from app.forgetting.sources.survey import INDEX_NAME
from app.forgetting.sources.surveyed import Found, Survey
from app.forgetting.sources.text_file import TextFile, real_path, without_end
from app.search.meaningful import meaningful_stems, meaningful_words
from store.vocabulary import SourceFormat
from store.words import merged, normal_form

_LINK = re.compile(
    r"\]\(<?([^()<>#\n]{1,500}?\.md)(?:#[^()\n]*+)?>?\)|\[\[([^\[\]|#\n]++)[^\[\]]*+\]\]"
)
_TARGET = re.compile(r"\]\([^()\n]*+\)")
# Plain dots, as every code page has them and YAML takes them for text.
_CUT = "..."
_DEEPEST_HEADING = 6
# In these a file is one note, and these fields of its front matter only name or date it.
_NOTE_FIELDS = {
    SourceFormat.CLAUDE_CODE_MEMORY: {
        *("name", "description", "type", "nodetype", "originsessionid", "modified")
    },
    SourceFormat.BASIC_MEMORY: {"title", "type", "permalink", "tags", "created", "modified"},
}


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
        held = [
            (file, doomed)
            for real, file in survey.texts.items()
            if (doomed := [one for one in survey.items.get(real, ()) if one.forgotten])
        ]
        for file, doomed in held:
            self._remove_facts(file, doomed)
        for real in {spot.file for spot in survey.spots if spot.is_trace} & survey.texts.keys():
            self._cut_copies(survey.texts[real])
        for file, doomed in held:
            self._remove_new_statements(file)
            if self._is_spent(file, doomed):
                self._delete(file)

    def _remove_facts(self, file: TextFile, doomed: list[Found]) -> None:
        for one in doomed:
            self._remove(file, one.lines)
        own = meaningful_stems(one.item.proposal.statement for one in doomed)
        own -= staying_stems(self._survey, file.real)
        self._cut_headings(file, doomed, own)
        if doomed[0].format is not SourceFormat.CLAUDE_CODE_MEMORY or _is_index(file):
            return
        head = front_matter_of(text_of(file.lines))
        # In a note that says nothing else, the description is read as its fact.
        description = head.text("description")
        if description and (retells(description, own) or not self._taken[file.real]):
            self._remove_field(file, head, "description")
        if label_retells(self._survey, head.text("name") or "", own):
            self._remove_field(file, head, "name")
        for index, number, link in self._index_lines(file):
            if number not in self._taken[index.real]:
                line = self.edits[index.real].get(number, index.lines[number - 1])
                if line and (new := self._without_retelling(line, link, own)) != line:
                    self.edits[index.real][number] = new

    def _without_retelling(self, line: str, link: re.Match[str], own: set[str]) -> str:
        """A line of the index. The link's address stays, as it is the file's name."""
        before, address, hint = line[: link.start()], link[0], line[link.end() :]
        if link[1]:
            opening, bracket, title = before.rpartition("[")
            if bracket and label_retells(self._survey, title, own):
                before = opening + bracket + _CUT
        elif label_retells(self._survey, address.partition("|")[2], own):
            address = address.partition("|")[0] + "]]"
        return before + address + (_end_of(line) if retells(hint, own) else hint)

    def _remove_field(self, file: TextFile, head: FrontMatter, key: str) -> None:
        first, last = head.span(key)
        # The span of a key that is written in an unusual way is the opening rule.
        if first > 1:
            self._remove(file, range(first, last + 1))

    def _cut_headings(self, file: TextFile, doomed: list[Found], own: set[str]) -> None:
        """One with more under it keeps its place, or that would pass to the heading above."""
        edits, starts = self.edits[file.real], {one.item.line for one in doomed}
        for heading in headings_of(file.lines):
            if (
                starts.isdisjoint(heading.section)
                or not self._taken[file.real].isdisjoint(heading.lines)
                or heading.lines[0] in edits
                or not heading_retells(self._survey, heading.text, own)
            ):
                continue
            if any(edits.get(n, file.lines[n - 1]).strip() for n in heading.section):
                first, marks = heading.lines[0], "#" * min(heading.level, _DEEPEST_HEADING)
                edits.update(dict.fromkeys(heading.lines, ""))
                edits[first] = f"{marks} {_CUT}{_end_of(file.lines[first - 1])}"
            else:
                self._remove(file, heading.lines)

    def _remove_new_statements(self, file: TextFile) -> None:
        """A heading or a lead-in with nothing left under it would be read as a memory."""
        known = {number for lines in statement_lines(file.lines) for number in lines}
        while new := [n for n in statement_lines(self._edited(file)) if known.isdisjoint(n)]:
            for numbers in new:
                known.update(numbers)
                self._remove(file, range(numbers[0], numbers[-1] + 1))

    def _is_spent(self, file: TextFile, doomed: list[Found]) -> bool:
        """Nothing is left in it but what framed the facts."""
        fields = _NOTE_FIELDS.get(doomed[0].format)
        if not fields or self._taken[file.real] or _is_index(file) or file.path.is_symlink():
            return False
        head = front_matter_of(text_of(file.lines))
        is_of_gone_name = normal_form(head.text("title") or "") in self._survey.trail.names
        if not (is_of_gone_name or fields.issuperset(k for k, v in head.fields.items() if v)):
            return False
        frame = {n for heading in headings_of(file.lines) for n in heading.lines}
        frame.update(range(1, len(head.lines) + 1))
        left = (line for n, line in enumerate(self._edited(file), 1) if n not in frame)
        return meaningful_words(left) <= meaningful_words(o.item.proposal.statement for o in doomed)

    def _delete(self, file: TextFile) -> None:
        self.deleted.add(file.real)
        self._remove(file, range(1, len(file.lines) + 1))
        for index, number, _ in self._index_lines(file):
            self._remove(index, range(number, number + 1))

    def _edited(self, file: TextFile) -> list[str]:
        return [self.edits[file.real].get(n, line) for n, line in enumerate(file.lines, 1)]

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

    def _index_lines(self, note: TextFile) -> Iterator[tuple[TextFile, int, re.Match[str]]]:
        """Each line that links to this note alone, and its first link."""
        for index in filter(_is_index, self._survey.texts.values()):
            if not note.path.is_relative_to(index.path.parent):
                continue
            for number, line in enumerate(index.lines, 1):
                links = list(_LINK.finditer(line)) if note.path.stem in unquote(line) else []
                targets = [
                    unquote(link[1] or f"{link[2].removesuffix('.md')}.md") for link in links
                ]
                if {real_path(index.path.parent / one) for one in targets} == {note.real}:
                    yield index, number, links[0]

    def _cut_copies(self, file: TextFile) -> None:
        """In headings, comments and front matter. The address of a link stays."""
        edits, taken = self.edits[file.real], self._taken[file.real]
        free = [
            "" if number in taken else line for number, line in enumerate(self._edited(file), 1)
        ]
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
