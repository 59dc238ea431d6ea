"""Takes what is forgotten out of the files. Receipts name no file, as a path may give it away."""

from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import groupby
from pathlib import Path

from app import wording
from app.briefs.files import disk
from app.briefs.files.disk import FileTroubleError, Trouble
from app.briefs.files.draft import draft_for
from app.briefs.files.following import note_in_step, note_trouble, trouble_of, update
from app.briefs.files.lines import Hasher, said_in_line, split_lines
from app.briefs.files.noticing import OURS, FileLine, notice
from app.forgetting.passages import BLANK
from app.forgetting.plan import Plan, copy_spans
from app.forgetting.sought import everyday_names
from app.search.meaningful import meaningful_words
from store.inspection.brief_files import Allowance
from store.needles import Matcher, Needles
from store.tables.brief_files import BriefFile, Role, SeenLine
from store.transaction import Transaction
from store.vault import Vault
from store.words import merged, normal_form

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
    cutter, seen = _cutter(tx, plan.needles), tx.brief_files.lines(file.id)
    try:
        lines = _lines_of(vault, tx, file, disk.read(Path(file.path)).text)
        holds = bool(copy_spans(cutter, "".join(line.text for line in lines)))
    except Exception:
        # Whatever is wrong is reported when the file is rewritten.
        lines, holds = [FileLine("", one) for one in seen], _is_about(tx, plan, file)

    def goes(line: FileLine) -> bool:
        if line.seen.role is not Role.BY_HAND:
            return last
        # Where the words themselves stand, only they are cut.
        rewords = line.seen.reworded_id in doomed and not copy_spans(cutter, line.text)
        return line.seen.memory_id in doomed or rewords

    blank = Hasher(vault.ledger).of_line("")
    digests = frozenset(one.seen.digest.hex() for one in lines if goes(one)) - {blank.hex()}
    shows = any(line.seen.memory_id in doomed for line in lines)
    concerned = holds or shows or bool(digests)
    return FileCut(file.path, digests, last, concerned, disk.exists(Path(file.path)))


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
        if copy_spans(_cutter(tx, plan.needles), disk.read(Path(file.path)).text):
            return True
    return _is_about(tx, plan, file)


def clean_files(
    vault: Vault, tx: Transaction, cuts: Sequence[FileCut], needles: Needles
) -> Cleaned:
    """Follows the erasure of the rows, and can be repeated. It takes no hand edit in."""
    rows = {file.path: file for file in tx.brief_files.all()}
    planned = {cut.path: cut for cut in cuts}
    cleaned, ours, by_hand = Cleaned(), set[str](), []
    for path in dict.fromkeys((*planned, *rows)):
        file, cut = rows.get(path), planned.get(path, FileCut(path))
        if file and file.stopped_at:
            day = wording.local_day(file.stopped_at)
            cleaned.beyond_reach += [_left_on_disk(day)] * cut.concerned
        elif file or cut.last:
            cleaned.beyond_reach += [_COPIES] * cut.concerned
            try:
                by_hand += _cut(vault, tx, file, cut, _cutter(tx, needles))
                ours |= _rewrite(vault, tx, file) if file else set()
            except Exception as error:
                # Even a fault of ours must not keep the vault itself from being erased.
                _report(cleaned, tx, file, cut, trouble_of(error))
    words = _words_that_stay(needles, by_hand)
    cleaned.beyond_reach += [_SINGLE_WORDS] * bool(meaningful_words(words))
    lasts = frozenset(cut.path for cut in cuts if cut.last and cut.path not in rows)
    cleaned.allowance = Allowance(lasts, frozenset(ours), words)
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


def _cutter(tx: Transaction, needles: Needles) -> Matcher:
    """To speak of Ann Lee, who stays, is not to mention Ann. No other text shields a copy."""
    entities = tx.entities.all() if needles.kept else []
    names = {normal_form(name) for one in entities for name in (one.name, *one.aliases)}
    return Matcher(Needles(needles.phrases, kept=needles.kept & names))


def _lines_of(vault: Vault, tx: Transaction, file: BriefFile | None, text: str) -> list[FileLine]:
    hasher = Hasher(vault.ledger)
    if file is None:
        return [FileLine(o, SeenLine(Role.BY_HAND, hasher.of_line(o))) for o in split_lines(text)]
    return notice(tx, hasher, text, tx.brief_files.lines(file.id), draft_for(vault, tx, file)).lines


def _cut(
    vault: Vault, tx: Transaction, file: BriefFile | None, cut: FileCut, cutter: Matcher
) -> list[str]:
    """Returns what is left of the text that is not compiled."""
    path = Path(cut.path)
    disk.remove_half_written(path)
    content = disk.read(path)
    lines = _lines_of(vault, tx, file, content.text)
    lines = [line for line in lines if line.seen.digest.hex() not in cut.lines]
    kept: list[str] = []
    others = [line.text for line in lines if line.text.startswith("#") and line.seen.role in OURS]
    for is_ours, group in groupby(lines, lambda line: line.seen.role in OURS):
        texts = [line.text for line in group]
        if not is_ours:
            texts = _without_copies(texts, cutter)
            others += texts
        kept += texts
    if file:
        disk.write(path, content, "".join(kept))
    else:
        disk.write_remainder(path, content, kept)
    return others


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


def _rewrite(vault: Vault, tx: Transaction, file: BriefFile) -> set[str]:
    """Returns those of the file's lines that the vault compiles now."""
    update(vault, tx, file, tell=False)
    compiled = compiled_lines(vault, tx, file)
    return {part.strip() for line in compiled for part in line.splitlines()} - {""}


def compiled_lines(vault: Vault, tx: Transaction, file: BriefFile) -> list[str]:
    hasher, digests = Hasher(vault.ledger), {one.digest for one in draft_for(vault, tx, file)}
    lines = split_lines(disk.read(Path(file.path)).text)
    return [line for line in lines if hasher.of_line(line) in digests]


def _words_that_stay(needles: Needles, by_hand: Iterable[str]) -> frozenset[str]:
    """With names that are also everyday words, as the "will" of "we will"."""
    if not (text := "".join(by_hand)):
        return frozenset()
    words = needles.words | (needles.phrases & everyday_names())
    return frozenset(Matcher(Needles(words=words)).found(text))
