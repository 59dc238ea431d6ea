"""CLAUDE.md, AGENTS.md and rule files, with the files that they import."""

import re
from collections import deque
from dataclasses import replace
from pathlib import PurePosixPath

from app.exchange.readers.notes.inline import CODE_SPAN
from app.exchange.readers.notes.note import SUFFIXES, Collector, Note, plain_name, printable, worded
from app.exchange.readers.notes.passages import Passage
from app.exchange.readers.notes.sentences import reads_as_rule
from app.exchange.readers.notes.shelf import Shelf
from app.exchange.reading import Reading
from app.review.limits import LONGEST_LIST
from app.review.proposal import EntityRef, Proposal
from store.errors import InvalidInputError
from store.vocabulary import Kind, SourceFormat

MOST_HOPS = 4
_NAMES = ("claude.md", "claude.local.md", "agents.md", "agents.override.md")
_TITLE = re.compile(r"\s*+# (?:CLAUDE(?:\.local)?\.md|AGENTS)\b")
_IMPORT = re.compile(r"(?<!\S)@([\w~./-]\S*+)")
_FILE_NAME = re.compile(r"^[~.]*/|\.[A-Za-z]\w{0,8}$|^[A-Z]{4,}$")
_CHOICE = re.compile(r"\{([^{}]*+)\}")
_BETWEEN_PATTERNS = re.compile(r",(?![^{}]*+\})")
_NAMED = 10


def is_named_so(place: PurePosixPath) -> bool:
    in_rules = (".claude", "rules") in zip(place.parts, place.parts[1:], strict=False)
    return plain_name(place.name) in _NAMES or (in_rules and place.suffix.lower() in SUFFIXES)


def says_so(note: Note) -> bool:
    return "paths" in note.front.fields or bool(_TITLE.match(note.text))


def reads_so(note: Note) -> bool:
    passages = note.outline.passages
    rules = sum(reads_as_rule(passage.text) for passage in passages)
    return any(map(_only_imports, passages)) or (rules > 2 and 2 * rules >= len(passages))


def read(
    note: Note, place: PurePosixPath, shelf: Shelf, likely: tuple[EntityRef, ...], seen: set[object]
) -> Reading:
    """`seen` has the files that were read already, and gains those that are read here."""
    reading = Reading(SourceFormat.INSTRUCTIONS)
    top = Collector(reading, note, likely)
    seen.add(shelf.identity(place))
    waiting = deque([(top, place, 0)])
    pointed_to: list[str] = []
    while waiting:
        into, at, hops = waiting.popleft()
        imports = _collect(into, _triggers(into.note) or _triggers(note))
        passed_over = []
        for line, written in imports:
            pointed_to.append(written)
            target = shelf.inside(at.parent, written) if hops < MOST_HOPS else None
            if target is None or target.suffix.lower() not in SUFFIXES:
                passed_over.append(written)
            elif shelf.identity(target) not in seen:
                seen.add(shelf.identity(target))
                way = str(target.relative_to(place.parent))
                try:
                    imported = shelf.note(
                        target, way, way if shelf.on_disk else str(target)
                    ).parsed()
                    waiting.append((Collector(reading, imported, likely), target, hops + 1))
                except InvalidInputError as error:
                    into.problem(line, f"“{printable(way)}” was left out. {error}")
        if passed_over:
            into.remark(
                f"It points to {_listed(passed_over)}, which Memlens did not read. It follows only "
                f"Markdown files that are there in the same folder or below, {MOST_HOPS} deep."
            )
    if pointed_to and not any(item.file == note.file for item in reading.items):
        only = f"It only points to {_listed(pointed_to)}."
        if reading.items:
            top.remark(only)
        else:
            top.problem(1, f"{only} Import that instead.")
    return reading


def _listed(names: list[str]) -> str:
    distinct = list(dict.fromkeys(names))
    more = f" and {len(distinct) - _NAMED:,} more" if len(distinct) > _NAMED else ""
    return ", ".join(f"“{printable(name)}”" for name in distinct[:_NAMED]) + more


def _collect(into: Collector, triggers: tuple[str, ...]) -> list[tuple[int, str]]:
    imports = []
    for passage in into.note.outline.passages:
        imports += [(passage.line, written) for written in _imports_in(passage)]
        if not _only_imports(passage):
            proposal = worded(Proposal("", triggers=triggers), passage.text)
            if proposal.kind is not Kind.OPEN_LOOP and reads_as_rule(passage.text):
                proposal = replace(proposal, kind=Kind.CONSTRAINT)
            into.add(passage, proposal)
    into.count_outline()
    into.count(imports=len(imports))
    into.ignore_other_fields(("paths", "globs"))
    return imports


def _imports_in(passage: Passage) -> list[str]:
    """Not @ida or @types/node, and nothing in code."""
    prose = passage.own_text.partition("\n")[0] if passage.written else ""
    names = (name.rstrip(".,;:)") for name in _IMPORT.findall(CODE_SPAN.sub("", prose)))
    return [name for name in names if _FILE_NAME.search(name)]


def _only_imports(passage: Passage) -> bool:
    return bool(_imports_in(passage)) and not _IMPORT.sub("", passage.own_text).strip()


def _triggers(note: Note) -> tuple[str, ...]:
    """A trigger's star crosses folders by itself, and it has no {a,b}."""
    written = note.front.fields.get("paths") or note.front.fields.get("globs") or []
    waiting = deque(
        part for one in written[:LONGEST_LIST] for part in _BETWEEN_PATTERNS.split(one[:1_000])
    )
    patterns: list[str] = []
    while waiting and len(patterns) < LONGEST_LIST:
        pattern = waiting.popleft().strip("[]\"' ")
        if choice := _CHOICE.search(pattern):
            head, tail = pattern[: choice.start()], pattern[choice.end() :]
            waiting.extendleft(head + one + tail for one in reversed(choice[1].split(",")))
        else:
            patterns.append(re.sub(r"\*\*+/?\*?", "*", pattern.removeprefix("**/")))
    return tuple(dict.fromkeys(f"file:{one}" for one in patterns if one and one.isprintable()))
