"""What the files may hold without being counted, alike before and after an erasure."""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from app.briefs.files import disk
from app.briefs.files.cutting import (
    cut_copies,
    cutter_for,
    goes_whole,
    is_concerned,
    lines_of,
    split_off_part,
)
from app.briefs.files.draft import draft_for
from app.briefs.files.noticing import OURS, FileLine
from app.forgetting.sought import everyday_names
from store.inspection.brief_files import Allowance
from store.needles import Matcher, Needles
from store.tables.brief_files import BriefFile
from store.transaction import Transaction
from store.vault import Vault


@dataclass(slots=True, repr=False)
class Staying:
    """What an erasure leaves in the files."""

    # Memlens's own lines.
    ours: list[str] = field(default_factory=list)
    by_hand: list[str] = field(default_factory=list)
    # The paths of files that it does not concern, or whose lines could not be told apart.
    uncut: set[str] = field(default_factory=set)

    def allowance(self, needles: Needles, paths: frozenset[str] = frozenset()) -> Allowance:
        lines = frozenset(part.strip() for line in self.ours for part in line.splitlines()) - {""}
        return Allowance(paths, lines, self._words(needles), frozenset(self.uncut))

    def _words(self, needles: Needles) -> frozenset[str]:
        """With names that are also everyday words, as the "will" of "we will"."""
        if not (text := "".join(self.by_hand)):
            return frozenset()
        words = needles.words | (needles.phrases & everyday_names())
        return frozenset(Matcher(Needles(words=words)).found(text))


def headings_among(lines: Iterable[FileLine]) -> list[str]:
    """Memlens's own. One outlasts its section while a hand's line stands under it."""
    return [line.text for line in lines if line.text.startswith("#") and line.seen.role in OURS]


def allowance_beforehand(
    vault: Vault, tx: Transaction, needles: Needles, erased_ids: Collection[str]
) -> Allowance:
    staying = Staying()
    for file in tx.brief_files.active():
        try:
            lines = lines_of(vault, tx, file, disk.read(Path(file.path)).text)
            staying.ours += _ours_that_stay(vault, tx, file, lines, erased_ids)
        except Exception:
            # Whatever is wrong is reported when the file is rewritten.
            staying.uncut.add(file.path)
            continue
        cutter, last = cutter_for(tx, needles), file.project_id in erased_ids
        if not is_concerned(lines, erased_ids, cutter, last=last):
            staying.uncut.add(file.path)
        lines = split_off_part(lines)[1] if last else lines
        lines = [line for line in lines if not goes_whole(line, erased_ids, last=last)]
        staying.by_hand += cut_copies(lines, cutter)[1]
    return staying.allowance(needles)


def _ours_that_stay(
    vault: Vault,
    tx: Transaction,
    file: BriefFile,
    lines: Sequence[FileLine],
    erased_ids: Collection[str],
) -> list[str]:
    if file.project_id in erased_ids:
        return []
    draft = draft_for(vault, tx, file)
    digests = {one.digest for one in draft if not any(id_ in erased_ids for id_ in one.memory_ids)}
    return [*headings_among(lines), *(one.text for one in lines if one.seen.digest in digests)]
