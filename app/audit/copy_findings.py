"""What there is to say and do about the copies outside the vault."""

from collections.abc import Iterator, Sequence
from datetime import datetime

from app import wording
from app.audit.copies import PRESENCE_WORDS, SAVED, SORT_WORDS, CopyView, Presence, Sort
from app.audit.findings import Case, Finding, Fix, Level, Question, Remedy, dotted
from app.translation import Words, marked, tr, trn
from app.wording import Noun

_DATED = Words({Sort.SOURCE: marked("imported on"), Sort.INDEX_FILE: marked("written since")})


def copy_findings(copies: Sequence[CopyView], last_erasure: datetime | None) -> Iterator[Finding]:
    """Each copy is in one finding, except a source or INDEX.md that is gone."""
    there = [one for one in copies if one.presence is Presence.ON_DISK]
    files = [one for one in there if one.sort is Sort.INDEX_FILE]
    groups = (
        (
            "plain_copies",
            [one for one in there if one.sort in (Sort.EXPORT, Sort.REPORT)],
            Noun("export or report is on disk", "exports and reports are on disk"),
            tr("Anyone who can open such a file can read it, and forgetting does not reach it."),
        ),
        (
            "source_files",
            [one for one in there if one.sort is Sort.SOURCE],
            Noun("imported file is on disk", "imported files are on disk"),
            tr(
                "These belong to you or to other programs. Forgetting leaves them as they are, and "
                "its receipt says whether they still hold it."
            ),
        ),
        (
            "index_files",
            [one for one in files if not one.stale],
            Noun("INDEX.md is kept up to date", "INDEX.md files are kept up to date"),
            tr("Forgetting rewrites such a file, but not its commits or copies."),
        ),
        (
            "stale_index_files",
            [one for one in files if one.stale],
            Noun("INDEX.md is not being updated", "INDEX.md files are not being updated"),
            tr("What you retire or forget may stay in such a file."),
        ),
        (
            "outside_backups",
            [one for one in there if one.sort is Sort.BACKUP],
            Noun("backup is saved elsewhere", "backups are saved elsewhere"),
            tr(
                "Such a backup is encrypted, but beyond the reach of forgetting. Restored on "
                "another computer, it has all that it had then."
            ),
        ),
        (
            "missing_copies",
            [o for o in copies if o.sort in SAVED and o.presence is not Presence.ON_DISK],
            Noun("saved copy was not found", "saved copies were not found"),
            tr(
                "A file that was moved is still a copy. Take one off the list only if you know "
                "that it was deleted."
            ),
        ),
    )
    for code, found, noun, advice in groups:
        if found:
            yield Finding(
                code=code,
                question=Question.COPIES,
                level=Level.NOTE,
                count=len(found),
                title=wording.counted(len(found), *noun),
                advice=advice,
                cases=tuple(copy_case(copy, last_erasure) for copy in found),
            )


def copies_in_words(copies: Sequence[CopyView]) -> str:
    plain = [one for one in copies if one.sort is not Sort.BACKUP]
    there = sum(one.presence is Presence.ON_DISK for one in plain)
    known = wording.counted(len(plain), "plain-text copy", "plain-text copies")
    found = trn(
        "{known}, of which {count} is on disk",
        "{known}, of which {count} are on disk",
        there,
        known=known,
    )
    return tr(
        "Memlens knows of {found}. It cannot know of copies that were made without it.",
        found=found if plain else tr("no plain-text copy"),
    )


def copy_case(copy: CopyView, last_erasure: datetime | None = None) -> Case:
    outdated = copy.sort in SAVED and last_erasure and copy.written_at < last_erasure
    detail = dotted(
        SORT_WORDS[copy.sort],
        f"{_DATED.get(copy.sort, tr('saved on'))} {wording.local_day(copy.written_at)}",
        PRESENCE_WORDS[copy.presence],
        outdated and tr("may hold what you have forgotten since"),
    )
    return Case(copy.path, detail, (_fix(copy),))


def _fix(copy: CopyView) -> Fix:
    ids = (copy.id,)
    if copy.sort is Sort.SOURCE:
        command = f"memlens list --source {copy.id} --status all"
        return Fix(Remedy.OPEN_SOURCE, tr("What came from it"), command, ids)
    if copy.sort is Sort.INDEX_FILE:
        command = f"memlens index-file stop {copy.id} --remove"
        return Fix(Remedy.STOP_INDEX_FILE, tr("Remove…"), command, ids)
    if copy.presence is Presence.ON_DISK:
        return Fix(Remedy.DELETE_COPY, tr("Delete…"), f"memlens copies delete {copy.id}", ids)
    return Fix(
        Remedy.UNLIST_COPY, tr("Take off the list…"), f"memlens copies unlist {copy.id}", ids
    )
