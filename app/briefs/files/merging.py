"""Brings Memlens's own lines up to date, and leaves every other line where it stands."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace

from app.briefs.files.draft import DraftLine
from app.briefs.files.lines import is_list_item, line_end_of
from app.briefs.files.noticing import OURS, FileLine, Page
from store.tables.brief_files import Role, SeenLine

# Enough to know the lines of an older commit of the file.
_MOST_FORMER = 1_000


def merge(page: Page, draft: Sequence[DraftLine]) -> Page:
    """Each line by hand follows the nearest line of ours above it that is still there."""
    line_end = line_end_of(page.text)
    page = _with_headings_back(page, draft)
    deleted = {one.slot for one in page.absent if one.role is Role.DELETED}
    moved = {line.seen.slot for line in page.lines if line.seen.role is Role.MOVED}
    in_place, following = _anchored(page, draft, deleted | moved, line_end)
    lines = following[None]
    if lines and not in_place and not lines[-1].blank and draft[0].slot not in deleted | moved:
        lines.append(FileLine(line_end, SeenLine(Role.BY_HAND, draft[1].digest)))
    elsewhere = []
    for fresh in (one for one in draft if one.slot not in deleted and one.slot not in moved):
        old = in_place.get(fresh.slot)
        if not old and fresh.memory_ids and fresh.section in moved:
            elsewhere.append(fresh)
        elif old or fresh.text or not (lines and lines[-1].blank):
            lines += [_as_drafted(old, fresh, Role.WRITTEN, line_end), *following[fresh.slot]]
    for fresh in reversed(elsewhere):
        heading = [line.seen.slot for line in lines].index(fresh.section)
        lines.insert(heading + 1, _as_drafted(None, fresh, Role.MOVED, line_end))
    for line in lines[:-1]:
        line.text += "" if line.text.endswith(("\n", "\r")) else line_end
    return Page(lines, _absent(page, lines))


def _with_headings_back(page: Page, draft: Sequence[DraftLine]) -> Page:
    """A section that was deleted whole gets its heading again when it has something new."""
    present = {line.seen.slot for line in page.lines if line.seen.role in OURS}
    deleted = {one.slot for one in page.absent if one.role is Role.DELETED}
    wanted = [one for one in draft if one.memory_ids and one.slot not in deleted]
    standing = {one.section for one in wanted if one.slot in present}
    renewed = {one.section for one in wanted} - standing
    back = {one.slot for one in draft if one.section in renewed and not one.memory_ids}
    return Page(page.lines, [one for one in page.absent if one.slot not in back])


def _anchored(
    page: Page, draft: Sequence[DraftLine], held_back: set[bytes | None], line_end: str
) -> tuple[dict[bytes | None, FileLine], dict[bytes | None, list[FileLine]]]:
    """By slot: our lines that stay in their place, and the other lines that follow each."""
    drafted: dict[bytes | None, DraftLine] = {line.slot: line for line in draft}
    in_place: dict[bytes | None, FileLine] = {}
    following: dict[bytes | None, list[FileLine]] = defaultdict(list)
    placed, anchor = set(), None
    for number, line in enumerate(page.lines):
        role, slot = line.seen.role, line.seen.slot
        if role is Role.BY_HAND or slot not in drafted:
            if role is Role.BY_HAND or _heads_lines_by_hand(page.lines, number):
                following[anchor].append(line)
        elif role is Role.MOVED and slot not in placed:
            placed.add(slot)
            following[anchor].append(_as_drafted(line, drafted[slot], role, line_end))
        elif slot not in held_back and slot not in in_place:
            in_place[slot], anchor = line, slot
    return in_place, following


def _as_drafted(old: FileLine | None, fresh: DraftLine, role: Role, line_end: str) -> FileLine:
    """A line that still says the same keeps the bullet and spacing that an editor gave it."""
    text = old.text if old and old.seen.digest == fresh.digest else fresh.text + line_end
    return FileLine(text, SeenLine(role, fresh.digest, fresh.slot, fresh.memory_id))


def _heads_lines_by_hand(lines: Sequence[FileLine], number: int) -> bool:
    """A heading of ours, or the gap before it, stays while a hand's line stands under it."""
    heading = number + lines[number].blank
    if heading == len(lines) or lines[heading].seen.role not in OURS:
        return False
    if not lines[heading].text.startswith("#"):
        return False
    for line in lines[heading + 1 :]:
        by_hand = line.seen.role is Role.BY_HAND
        # The line of a conflict has no memory, nor has that of one that was just forgotten.
        in_section = by_hand or line.blank or line.seen.memory_id or is_list_item(line.text)
        if line.text.startswith("#") or not in_section:
            return False
        if by_hand and not line.blank:
            return True
    return False


def _absent(page: Page, lines: Sequence[FileLine]) -> list[SeenLine]:
    deleted = [line for line in page.absent if line.role is Role.DELETED]
    taken_out = (line.seen for line in page.lines if line.seen.role in OURS and not line.blank)
    former = {one.digest: one for one in (*page.absent, *taken_out) if one.role is not Role.DELETED}
    for line in lines:
        former.pop(line.seen.digest, None)
    kept = list(former.values())[-_MOST_FORMER:]
    return [*deleted, *(replace(line, role=Role.FORMER) for line in kept)]
