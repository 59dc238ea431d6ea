"""Takes what is forgotten out of the files. Receipts name no file, as a path may give it away."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path

from app import wording
from app.briefs.files import disk
from app.briefs.files.allowing import Staying, headings_among
from app.briefs.files.cutting import (
    cut_copies,
    cutter_for,
    goes_whole,
    is_concerned,
    lines_of,
    split_off_part,
)
from app.briefs.files.disk import FileTroubleError, Trouble
from app.briefs.files.draft import draft_for
from app.briefs.files.following import note_in_step, note_trouble, trouble_of, update
from app.briefs.files.lines import Hasher, split_lines
from app.briefs.files.noticing import FileLine
from app.forgetting.plan import Plan, copy_spans
from app.search.meaningful import meaningful_words
from app.translation import in_english
from store.inspection.brief_files import Allowance
from store.needles import Matcher, Needles
from store.tables.brief_files import BriefFile, Role
from store.transaction import Transaction
from store.vault import Vault

_COPIES = "Commits and other copies of an INDEX.md file were not changed, and may still hold it."
_NOT_THERE = "An INDEX.md file is no longer where Memlens wrote it, and may hold it elsewhere."
_SINGLE_WORDS = "Single words of it also occur in lines of INDEX.md written by hand, and stay."
_ABSENT = (Trouble.MISSING, Trouble.NO_FOLDER, Trouble.NOT_A_FILE)


@dataclass(frozen=True, slots=True, repr=False)
class FileCut:
    """Kept with the erasure's job, as the rows that it was made from may be erased."""

    path: str
    # The hashes of lines that go whole.
    lines: frozenset[str] = frozenset()
    # Its project is forgotten, so this is the last time that it is written.
    last: bool = False
    # The file holds some of the text or, if it cannot be read, may do so.
    concerned: bool = False
    was_there: bool = True
    # How many lines that a hand wrote go with Memlens's part.
    by_hand_in_part: int = 0

    @property
    def described(self) -> str:
        """For the preview."""
        if not self.last:
            return f"The file {self.path}"
        lines = wording.counted(self.by_hand_in_part, "line")
        too = f", with {lines} written there by hand" if self.by_hand_in_part else ""
        return f"The file {self.path}, which loses all of Memlens’s part{too}"


@dataclass(slots=True, repr=False)
class Cleaned:
    allowance: Allowance = field(default_factory=Allowance)
    # Why a file could not be rewritten.
    problem: str | None = None
    beyond_reach: list[str] = field(default_factory=list)


def plan_cuts(vault: Vault, tx: Transaction, plan: Plan) -> tuple[FileCut, ...]:
    return tuple(_plan_cut(vault, tx, plan, file) for file in tx.brief_files.active())


def _plan_cut(vault: Vault, tx: Transaction, plan: Plan, file: BriefFile) -> FileCut:
    doomed, last = plan.doomed.memories, file.project_id in plan.doomed.entities
    cutter, seen = cutter_for(tx, plan.needles), tx.brief_files.lines(file.id)
    try:
        lines, may_hold = lines_of(vault, tx, file, disk.read(Path(file.path)).text), False
    except Exception:
        # Whatever is wrong is reported when the file is rewritten.
        lines, may_hold = [FileLine("", one) for one in seen], _is_about(tx, plan, file)
    going = {one.seen.digest.hex() for one in lines if goes_whole(one, doomed, last=last)}
    digests = frozenset(going - {Hasher(vault.ledger).of_line("").hex()})
    concerned = may_hold or is_concerned(lines, doomed, cutter, last=last)
    part = split_off_part(lines)[0] if last else []
    by_hand = sum(line.seen.role is Role.BY_HAND and not line.blank for line in part)
    return FileCut(file.path, digests, last, concerned, disk.exists(Path(file.path)), by_hand)


def out_of_reach(tx: Transaction, plan: Plan) -> list[str]:
    files = tx.brief_files.all()
    written = any(_is_about(tx, plan, file) for file in files if not file.stopped_at)
    left = {
        wording.local_day(file.stopped_at)
        for file in files
        if file.stopped_at and _may_hold(tx, plan, file)
    }
    return [*[_COPIES] * written, *map(_left_on_disk, sorted(left))]


def _left_on_disk(day: str) -> str:
    return f"The INDEX.md that you stopped writing on {day} was not changed, and may still hold it."


def _is_about(tx: Transaction, plan: Plan, file: BriefFile) -> bool:
    family = tx.entities.family_ids(
        one.id for one in tx.entities.resolve([file.project_id]).values()
    )
    return not family.isdisjoint({*plan.doomed.entities, *(m.project_id for m in plan.wordings)})


def _may_hold(tx: Transaction, plan: Plan, file: BriefFile) -> bool:
    with suppress(FileTroubleError):
        if copy_spans(cutter_for(tx, plan.needles), disk.read(Path(file.path)).text):
            return True
    return _is_about(tx, plan, file)


@in_english()
def clean_files(
    vault: Vault, tx: Transaction, cuts: Sequence[FileCut], needles: Needles
) -> Cleaned:
    """Follows the erasure of the rows, and can be repeated. It takes no hand edit in."""
    rows = {file.path: file for file in tx.brief_files.all()}
    planned = {cut.path: cut for cut in cuts}
    cleaned, staying = Cleaned(), Staying()
    for path in dict.fromkeys((*planned, *rows)):
        file, cut = rows.get(path), planned.get(path, FileCut(path))
        if file and file.stopped_at:
            day = wording.local_day(file.stopped_at)
            cleaned.beyond_reach += [_left_on_disk(day)] * cut.concerned
        elif file or cut.last:
            cleaned.beyond_reach += [_COPIES] * cut.concerned
            if not cut.concerned:
                staying.uncut.add(path)
            try:
                _cut(vault, tx, file, cut, cutter_for(tx, needles), staying)
                if file:
                    update(vault, tx, file, tell=False)
                    staying.ours += compiled_lines(vault, tx, file)
            except Exception as error:
                # Even a fault of ours must not keep the vault itself from being erased.
                staying.uncut.add(path)
                _report(cleaned, tx, file, cut, trouble_of(error))
    lasts = frozenset(cut.path for cut in cuts if cut.last and cut.path not in rows)
    cleaned.allowance = staying.allowance(needles, lasts)
    cleaned.beyond_reach += [_SINGLE_WORDS] * bool(meaningful_words(cleaned.allowance.words))
    note_in_step(vault, tx)
    return cleaned


def _report(
    cleaned: Cleaned, tx: Transaction, file: BriefFile | None, cut: FileCut, trouble: Trouble
) -> None:
    if file:
        note_trouble(tx, file, trouble)
    if trouble in _ABSENT:
        # A file that held nothing but a forgotten project's brief is gone by our own doing.
        removed = cut.last and trouble is Trouble.MISSING and cut.was_there
        cleaned.beyond_reach += [_NOT_THERE] * (cut.concerned and not removed)
    elif trouble is not Trouble.EMPTIED:
        cleaned.problem = f"An INDEX.md file could not be rewritten. {trouble.sentence}"


def _cut(
    vault: Vault,
    tx: Transaction,
    file: BriefFile | None,
    cut: FileCut,
    cutter: Matcher,
    staying: Staying,
) -> None:
    """Without a `file`, its project was forgotten."""
    path = Path(cut.path)
    disk.remove_half_written(path)
    content = disk.read(path)
    lines = lines_of(vault, tx, file, content.text)
    lines = lines if file else split_off_part(lines)[1]
    lines = [line for line in lines if line.seen.digest.hex() not in cut.lines]
    kept, by_hand = cut_copies(lines, cutter)
    staying.ours += headings_among(lines)
    staying.by_hand += by_hand
    if file:
        disk.write(path, content, "".join(kept))
    else:
        disk.write_remainder(path, content, kept)


def compiled_lines(vault: Vault, tx: Transaction, file: BriefFile) -> list[str]:
    hasher, digests = Hasher(vault.ledger), {one.digest for one in draft_for(vault, tx, file)}
    lines = split_lines(disk.read(Path(file.path)).text)
    return [line for line in lines if hasher.of_line(line) in digests]
