"""The files outside the vault that it knows of, for someone to go through by hand."""

from dataclasses import dataclass
from datetime import datetime

from app.audit.copies import PRESENCE_WORDS, SORT_WORDS, CopyView, Presence, Sort, list_copies
from app.translation import tr
from store.vault import Vault

_ADVICE = {
    Sort.EXPORT: tr("Plain text: search it, or delete it."),
    Sort.REPORT: tr("Plain text: search it, or delete it."),
    Sort.SOURCE: tr("Search it, and the program that wrote it."),
    Sort.INDEX_FILE: tr("Memlens searched the file itself. Search its commits and copies."),
    Sort.BACKUP: tr("Forgetting does not reach it. Replace it if it is older than the erasure."),
}
_STALE = tr("Memlens no longer keeps it up to date. Search it, its commits and its copies.")


@dataclass(frozen=True, slots=True)
class Outside:
    kind: Sort
    what: str
    path: str
    # When it was saved, imported or first written.
    at: datetime
    presence: Presence
    advice: str


def outside_files(vault: Vault) -> tuple[Outside, ...]:
    return tuple(
        Outside(
            one.sort, SORT_WORDS[one.sort], one.path, one.written_at, one.presence, _advice(one)
        )
        for one in list_copies(vault)
    )


def _advice(copy: CopyView) -> str:
    advice = _STALE if copy.stale else _ADVICE[copy.sort]
    if copy.presence is Presence.GONE:
        advice = tr("Make sure that it was deleted, and not moved.")
    return f"{PRESENCE_WORDS[copy.presence].capitalize()}. {advice}"
