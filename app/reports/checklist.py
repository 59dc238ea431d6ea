"""The files outside the vault that it knows of, for someone to go through by hand."""

from dataclasses import dataclass
from datetime import datetime

from app.audit.copies import PRESENCE_WORDS, SORT_WORDS, CopyView, Presence, Sort, list_copies
from app.translation import Words, marked, tr, translated
from store.vault import Vault

_ADVICE = Words(
    {
        Sort.EXPORT: marked("Plain text: search it, or delete it."),
        Sort.REPORT: marked("Plain text: search it, or delete it."),
        Sort.SOURCE: marked("Search it, and the program that wrote it."),
        Sort.INDEX_FILE: marked("Memlens searched the file itself. Search its commits and copies."),
        Sort.BACKUP: marked(
            "Forgetting does not reach it. Replace it if it is older than the erasure."
        ),
    }
)
_STALE = marked("Memlens no longer keeps it up to date. Search it, its commits and its copies.")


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
    advice = translated(_STALE) if copy.stale else _ADVICE[copy.sort]
    if copy.presence is Presence.GONE:
        advice = tr("Make sure that it was deleted, and not moved.")
    return f"{PRESENCE_WORDS[copy.presence].capitalize()}. {advice}"
