"""Compares a file with how it was last seen: what was added, reworded, moved or deleted."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace

from rapidfuzz import fuzz
from rapidfuzz.distance import Indel

from app.briefs.files.draft import DraftLine
from app.briefs.files.lines import Hasher, said_in_line, split_lines
from store.records import Memory
from store.tables.brief_files import Role, SeenLine
from store.transaction import Transaction
from store.vocabulary import Status
from store.words import normal_form

OURS = (Role.WRITTEN, Role.MOVED)

# Out of 100. Less will do for a line that stands exactly where the other stood.
_ALIKE, _ALIKE_IN_PLACE = 75, 55
_MOST_COMPARED = 200


@dataclass(slots=True, repr=False)
class FileLine:
    text: str
    seen: SeenLine

    @property
    def blank(self) -> bool:
        return not self.text.strip()


@dataclass(slots=True, repr=False)
class Page:
    lines: list[FileLine]
    # Those that are no longer in the file.
    absent: list[SeenLine]

    @property
    def text(self) -> str:
        return "".join(line.text for line in self.lines)

    @property
    def seen(self) -> list[SeenLine]:
        return [*(line.seen for line in self.lines), *self.absent]

    @property
    def has_ours(self) -> bool:
        return any(line.seen.role in OURS and not line.blank for line in self.lines)


def notice(
    tx: Transaction,
    hasher: Hasher,
    text: str,
    seen: Sequence[SeenLine],
    draft: Sequence[DraftLine],
    *,
    starting: bool = False,
) -> Page:
    """New edits are marked `untold`. When `starting`, what is there already counts as no edit."""
    before = [line for line in seen if line.role in (*OURS, Role.BY_HAND)]
    absent = [line for line in seen if line.role in (Role.DELETED, Role.FORMER)]
    lines = [
        FileLine(line, SeenLine(Role.BY_HAND, hasher.of_line(line), untold=bool(line.strip())))
        for line in split_lines(text)
    ]
    # Each of these gives a line's number, and the number of the gap between unchanged lines.
    gone, new = _align(before, lines)
    _find_moved(before, lines, gone, new)
    _find_our_own(lines, new, absent, draft, only_inside=starting)
    if starting:
        for line in lines:
            line.seen = replace(line.seen, untold=False)
        return Page(lines, [line for line in absent if line.role is Role.FORMER])
    _find_reworded(tx, before, lines, gone, new, draft)
    for old in (before[number] for number in gone):
        if old.role in OURS:
            absent.append(replace(old, role=Role.DELETED, untold=old.memory_id is not None))
    reworded = {line.seen.reworded_id for line in lines}
    return Page(lines, [replace(o, untold=False) if o.memory_id in reworded else o for o in absent])


def _align(
    before: Sequence[SeenLine], lines: Sequence[FileLine]
) -> tuple[dict[int, int], dict[int, int]]:
    numbers: dict[bytes, int] = {}

    def numbered(seen: Iterable[SeenLine]) -> list[int]:
        return [numbers.setdefault(line.digest, len(numbers)) for line in seen]

    gone: dict[int, int] = {}
    new: dict[int, int] = {}
    gap = 0
    for step in Indel.opcodes(numbered(before), numbered(line.seen for line in lines)):
        old, now = range(step.src_start, step.src_end), range(step.dest_start, step.dest_end)
        if step.tag == "equal":
            gap += 1
            for was, number in zip(old, now, strict=True):
                lines[number].seen = before[was]
        else:
            gone |= dict.fromkeys(old, gap)
            new |= dict.fromkeys(now, gap)
    return gone, new


def _find_moved(
    before: Sequence[SeenLine], lines: Sequence[FileLine], gone: dict[int, int], new: dict[int, int]
) -> None:
    by_digest = defaultdict(list)
    for number in gone:
        by_digest[before[number].digest].append(number)
    for number in list(new):
        line = lines[number]
        if not line.blank and (same := by_digest.get(line.seen.digest)):
            old = before[same[-1]]
            line.seen = replace(old, role=Role.MOVED) if old.role in OURS else old
            del gone[same.pop()], new[number]


def _find_our_own(
    lines: Sequence[FileLine],
    new: dict[int, int],
    absent: list[SeenLine],
    draft: Sequence[DraftLine],
    *,
    only_inside: bool,
) -> None:
    """Lines that an older copy brought back, or that were written just before a crash."""
    known = {
        one.digest: SeenLine(Role.WRITTEN, one.digest, one.slot, one.memory_id) for one in draft
    }
    known = {one.digest: one for one in absent} | known
    digests = [line.seen.digest for line in lines]
    begin, end = (
        digests.index(mark.digest) if mark.digest in digests else len(lines)
        for mark in (draft[0], draft[-1])
    )
    present = {line.seen.digest for line in lines if line.seen.role in OURS}
    for number in list(new):
        line, inside = lines[number], begin <= number <= end
        ours = known.get(line.seen.digest)
        if ours is None or line.blank or ours.digest in present:
            continue
        # Someone's own "## Decisions" is not ours.
        if inside or not (only_inside or line.text.lstrip().startswith("#")):
            line.seen = replace(ours, role=Role.WRITTEN if inside else Role.MOVED, untold=False)
            present.add(ours.digest)
            del new[number]
    absent[:] = [one for one in absent if one.digest not in present]


def _find_reworded(
    tx: Transaction,
    before: Sequence[SeenLine],
    lines: Sequence[FileLine],
    gone: Mapping[int, int],
    new: Mapping[int, int],
    draft: Sequence[DraftLine],
) -> None:
    lost = {n: id_ for n in gone if (id_ := before[n].memory_id or before[n].reworded_id)}
    added = [number for number in new if not lines[number].blank][:_MOST_COMPARED]
    if not (lost and added):
        return
    memories = tx.memories.get(lost.values())
    shown = {one.memory_id: one.text for one in draft}
    said = {number: normal_form(said_in_line(lines[number].text)) for number in added}
    pairs = []
    for old, id_ in lost.items():
        forms = {normal_form(one) for one in (memories[id_].statement, shown.get(id_)) if one}
        for number in added:
            score = max(_likeness(form, said[number]) for form in forms)
            if score >= (_ALIKE_IN_PLACE if gone[old] == new[number] else _ALIKE):
                pairs.append((-score, old, number))
    taken = set()
    for _, old, number in sorted(pairs):
        if old not in taken and not lines[number].seen.reworded_id:
            taken.add(old)
            original = _original(before[old], memories[lost[old]])
            lines[number].seen = replace(lines[number].seen, reworded_id=original)


def _likeness(old: str, new: str) -> float:
    """A line that was only lengthened or shortened is the same line."""
    shorter, longer = sorted((old, new), key=len)
    if " " in shorter and longer.startswith(shorter):
        return max(_ALIKE, fuzz.ratio(old, new))
    return fuzz.ratio(old, new)


def _original(old: SeenLine, memory: Memory) -> str | None:
    """A line that is reworded a second time still takes the place of the first."""
    return memory.id if old.role in OURS or memory.status is Status.CURRENT else old.reworded_id
