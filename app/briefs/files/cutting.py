"""What forgetting takes out of one file's lines."""

from collections.abc import Collection, Sequence
from itertools import groupby

from app.briefs.files.draft import BEGIN, END, draft_for
from app.briefs.files.lines import Hasher, said_in_line, split_lines
from app.briefs.files.noticing import OURS, FileLine, notice
from app.forgetting.passages import BLANK
from app.forgetting.plan import copy_spans
from store.needles import Matcher, Needles
from store.tables.brief_files import BriefFile, Role, SeenLine
from store.transaction import Transaction
from store.vault import Vault
from store.words import merged, normal_form


def cutter_for(tx: Transaction, needles: Needles) -> Matcher:
    """To speak of Ann Lee, who stays, is not to mention Ann. No other text shields a copy."""
    entities = tx.entities.all() if needles.kept else []
    names = {normal_form(name) for one in entities for name in (one.name, *one.aliases)}
    return Matcher(Needles(needles.phrases, kept=needles.kept & names))


def lines_of(vault: Vault, tx: Transaction, file: BriefFile | None, text: str) -> list[FileLine]:
    hasher = Hasher(vault.ledger)
    if file is None:
        return [FileLine(o, SeenLine(Role.BY_HAND, hasher.of_line(o))) for o in split_lines(text)]
    return notice(tx, hasher, text, tx.brief_files.lines(file.id), draft_for(vault, tx, file)).lines


def goes_whole(line: FileLine, erased_ids: Collection[str], *, last: bool) -> bool:
    """Unless it is written for the `last` time, Memlens's own lines go when it is rewritten."""
    if line.seen.role is not Role.BY_HAND:
        return last
    return line.seen.memory_id in erased_ids or line.seen.reworded_id in erased_ids


def is_concerned(
    lines: Sequence[FileLine], erased_ids: Collection[str], cutter: Matcher, *, last: bool
) -> bool:
    if any(goes_whole(o, erased_ids, last=last) or o.seen.memory_id in erased_ids for o in lines):
        return True
    return bool(copy_spans(cutter, "".join(line.text for line in lines)))


def split_off_part(lines: Sequence[FileLine]) -> tuple[list[FileLine], list[FileLine]]:
    """Memlens's two comments with all between them, and the rest. One alone encloses nothing."""
    enclosed, begin = set[int](), None
    for number, line in enumerate(lines):
        said = said_in_line(line.text)
        if said == BEGIN:
            begin = number
        elif said == END and begin is not None:
            enclosed.update(range(begin, number + 1))
            begin = None
    return (
        [line for number, line in enumerate(lines) if number in enclosed],
        [line for number, line in enumerate(lines) if number not in enclosed],
    )


def cut_copies(lines: Sequence[FileLine], cutter: Matcher) -> tuple[list[str], list[str]]:
    """All that is left, and those lines of it that a hand wrote."""
    kept: list[str] = []
    by_hand: list[str] = []
    for is_ours, group in groupby(lines, lambda line: line.seen.role in OURS):
        texts = [line.text for line in group]
        if not is_ours:
            texts = _without_copies(texts, cutter)
            by_hand += texts
        kept += texts
    return kept, by_hand


def _without_copies(lines: list[str], cutter: Matcher) -> list[str]:
    text = "".join(lines)
    if not (spans := copy_spans(cutter, text)):
        return lines
    # Neighbouring blanks are not joined, which would take the line breaks between them along.
    pieces, start = [], 0
    for first, end in merged(spans):
        pieces.append(text[start:first])
        start = end
    cut = split_lines(BLANK.join([*pieces, text[start:]]))
    return [one for one in cut if one in lines or normal_form(said_in_line(one))]
