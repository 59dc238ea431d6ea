"""The files outside the vault that it knows to hold its text, and whether each is still there."""

import stat
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta
from enum import StrEnum, auto
from pathlib import Path

from app.exchange.sources import is_pasted
from app.forgetting.passages import BLANK
from app.translation import Words, marked, tr
from store.errors import InvalidInputError, MemlensError, NotFoundError
from store.files import explained, sync_folder
from store.tables.copies import Copy
from store.transaction import Transaction
from store.vault import Vault
from store.vocabulary import Action, Actor

# An export of a part is recorded with this after its path.
_PART = " (of some memories only)"
# A copy is recorded with the time at which writing it began.
_LONGEST_WRITE = timedelta(minutes=10)


class Sort(StrEnum):
    EXPORT = auto()
    REPORT = auto()
    SOURCE = auto()
    INDEX_FILE = auto()
    # The only one that is encrypted.
    BACKUP = auto()


class Presence(StrEnum):
    ON_DISK = auto()
    GONE = auto()
    # Its folder is missing or closed to us, as on a drive that is not plugged in.
    UNREACHABLE = auto()
    # Forgetting blanked a part of its path.
    UNKNOWN = auto()


SORT_WORDS = Words(
    {
        Sort.EXPORT: marked("Export"),
        Sort.REPORT: marked("Report with contents"),
        Sort.SOURCE: marked("Imported file"),
        Sort.INDEX_FILE: "INDEX.md",
        Sort.BACKUP: marked("Backup saved elsewhere"),
    }
)
PRESENCE_WORDS = Words(
    {
        Presence.ON_DISK: marked("still on disk"),
        Presence.GONE: marked("no longer there"),
        Presence.UNREACHABLE: marked("its folder cannot be reached"),
        Presence.UNKNOWN: marked("part of its path was forgotten"),
    }
)
# Those that Memlens saved at the owner's wish, and may therefore delete.
SAVED = (Sort.EXPORT, Sort.REPORT, Sort.BACKUP)


@dataclass(frozen=True, slots=True, kw_only=True)
class CopyView:
    id: str
    sort: Sort
    path: str
    # When it was saved, imported or first written.
    written_at: datetime
    presence: Presence
    # An INDEX.md that Memlens has stopped writing, or failed to.
    stale: bool = False
    # The file at a saved copy's path is newer, and so may be something else by now.
    changed_since: bool = False


def list_copies(vault: Vault) -> list[CopyView]:
    """By sort, and newest first. A path that was written twice is listed once."""
    with vault.read() as tx:
        saved, sources = _latest(tx), tx.provenance.sources().values()
        files = tx.brief_files.all()
    imported = {one.path: one for one in sources if not is_pasted(one.path)}
    views = [
        *map(_saved_view, saved),
        *(_view(one.id, Sort.SOURCE, one.path, one.imported_at) for one in imported.values()),
        *(
            _view(
                o.id, Sort.INDEX_FILE, o.path, o.created_at, stale=bool(o.stopped_at or o.trouble)
            )
            for o in files
        ),
    ]
    order = list(Sort)
    return sorted(views, key=lambda one: (order.index(one.sort), -one.written_at.timestamp()))


def find_copy(vault: Vault, id_or_path: str) -> CopyView:
    """Among those that Memlens saved."""
    wanted = (id_or_path, str(Path(id_or_path).absolute()))
    found = [one for one in list_copies(vault) if one.id == id_or_path or one.path in wanted]
    if not found:
        raise NotFoundError(
            tr(
                "No copy has the id or path “{id_or_path}”. “memlens copies” lists them.",
                id_or_path=id_or_path,
            )
        )
    if saved := [one for one in found if one.sort in SAVED]:
        return saved[0]
    if found[0].sort is Sort.INDEX_FILE:
        raise InvalidInputError(tr("That is an INDEX.md: “memlens index-file stop” takes it out."))
    raise InvalidInputError(
        tr(
            "That file was imported, and Memlens deletes only what it saved. It stays on the list "
            "for as long as something in the vault came from it."
        )
    )


def delete_copy(vault: Vault, copy_id: str) -> None:
    """Deletes the file for good, and then takes it off the list."""
    copy = find_copy(vault, copy_id)
    path = Path(copy.path)
    if copy.presence is not Presence.ON_DISK:
        raise MemlensError(
            tr(
                "{path} was not deleted: {presence_word}.",
                path=path,
                presence_word=PRESENCE_WORDS[copy.presence],
            )
        )
    with explained("delete", path):
        if not stat.S_ISREG(path.lstat().st_mode):
            raise MemlensError(
                tr("{path} is now a link or a folder, so it was not deleted.", path=path)
            )
        path.unlink()
        sync_folder(path.parent)
    _drop(vault, [copy], Action.DELETE_COPY)


def unlist_copies(vault: Vault, copy_ids: Sequence[str]) -> list[CopyView]:
    """On the owner's word that they were deleted. Later receipts no longer name them."""
    copies = list({one.id: one for one in (find_copy(vault, id_) for id_ in copy_ids)}.values())
    if there := [one for one in copies if one.presence is Presence.ON_DISK]:
        raise MemlensError(
            tr("{path} is still on disk, so nothing was taken off the list.", path=there[0].path)
        )
    if copies:
        _drop(vault, copies, Action.UNLIST_COPY)
    return copies


def presence_of(path: str) -> Presence:
    if BLANK in path:
        return Presence.UNKNOWN
    try:
        Path(path).lstat()
    except FileNotFoundError:
        return Presence.GONE if Path(path).parent.is_dir() else Presence.UNREACHABLE
    except (OSError, ValueError):
        return Presence.UNREACHABLE
    return Presence.ON_DISK


def _latest(tx: Transaction) -> list[Copy]:
    return list({_place(one): one for one in tx.copies.all()}.values())


def _place(copy: Copy) -> str:
    """Two blanked paths may have been different ones."""
    return copy.id if BLANK in copy.path else copy.path.removesuffix(_PART)


def _view(id_: str, sort: Sort, path: str, at: datetime, *, stale: bool = False) -> CopyView:
    presence = presence_of(path)
    return CopyView(id=id_, sort=sort, path=path, written_at=at, presence=presence, stale=stale)


def _saved_view(copy: Copy) -> CopyView:
    path = copy.path.removesuffix(_PART)
    try:
        changed = Path(path).lstat().st_mtime > (copy.exported_at + _LONGEST_WRITE).timestamp()
    except (OSError, ValueError):
        changed = False
    return CopyView(
        id=copy.id,
        sort=Sort(copy.kind),
        path=path,
        written_at=copy.exported_at,
        presence=presence_of(path),
        changed_since=changed,
    )


def _drop(vault: Vault, copies: Sequence[CopyView], action: Action) -> None:
    ids = {one.id for one in copies}
    with vault.write() as tx:
        recorded = tx.copies.all()
        places = {_place(one) for one in recorded if one.id in ids}
        tx.copies.delete(one.id for one in recorded if _place(one) in places)
        tx.activity.log(vault.clock(), Actor.OWNER, action, count=len(copies))
