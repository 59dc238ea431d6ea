"""Finding keys that open the vault, also when keys.json does not."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from typing import NamedTuple

from app.doctor.findings import Finding, Remedy, State
from app.doctor.visit import Visit
from app.translation import tr
from store.errors import DamagedVaultError, WrongPassphraseError
from store.files import explained
from store.keys import KeyFile, Keys
from store.reencryption import opens_with
from store.saved_backup import read_saved

Unlock = Callable[[KeyFile], Keys]


class _Copy(NamedTuple):
    keys: Keys
    content: bytes
    name: str
    remark: str = ""


def with_secret(secret: str) -> Unlock:
    """The passphrase, or the recovery key."""

    def unlock(key_file: KeyFile) -> Keys:
        with suppress(WrongPassphraseError):
            return key_file.unlock_with_recovery_key(secret)
        return key_file.unlock(secret)

    return unlock


def find_keys(visit: Visit, unlock: Unlock, known: Keys | None) -> Keys | None:
    """`known` are those of a vault that is open, and stays so without its key file."""
    folder, own = visit.folder, None
    try:
        own = unlock(KeyFile(folder.keys))
        if known or _fit(visit, own):
            return own
        how = tr("does not open the database")
    except DamagedVaultError:
        how = tr("is damaged") if folder.keys.exists() else tr("is missing")
    code = "keys_damaged" if folder.keys.exists() else "keys_missing"
    sentence = tr("The key file, {name}, {how}.", name=folder.keys.name, how=how)
    try:
        copies = list(_copies(visit, unlock))
    except WrongPassphraseError:
        if not own:
            raise
        copies = []
    # With the database ruined too, the spare is still what opens the backups.
    spare = None if own else next((copy for copy in copies if not copy.remark), None)
    if copy := next((copy for copy in copies if _fit(visit, copy.keys)), spare):
        visit.mend(
            Finding(
                code,
                State.PROBLEM,
                sentence,
                tr("Repairing puts it back from {name}.", name=copy.name),
            ),
            lambda: KeyFile(folder.keys).install(copy.content),
            tr("It was put back from {name}.{remark}", name=copy.name, remark=copy.remark),
        )
        return copy.keys
    if not own:
        visit.note(_without_keys(visit, code, sentence, is_open=bool(known)))
    return own or known


def check_spare(visit: Visit) -> None:
    """Only once keys.json has opened the database: else the spare may be the good copy."""
    folder = visit.folder
    if any(one.code.startswith("keys_") for one in visit.findings):
        return
    with explained("read", folder.spare_keys):
        spare = folder.spare_keys.read_bytes() if folder.spare_keys.exists() else None
        if spare == folder.keys.read_bytes():
            return
    sentence = (
        tr("The spare copy of the key file is missing.")
        if spare is None
        else tr("The spare copy of the key file is damaged.")
    )
    visit.mend(
        Finding("spare_keys", State.WARNING, sentence, tr("Repairing makes a new one.")),
        KeyFile(folder.keys).refresh_spare,
        tr("A new one was made."),
    )


def _fit(visit: Visit, keys: Keys) -> bool:
    either = filter(None, (keys.database, keys.next_database))
    return any(opens_with(visit.folder.database, key) for key in either)


def _copies(visit: Visit, unlock: Unlock) -> Iterator[_Copy]:
    spare = visit.folder.spare_keys
    with suppress(DamagedVaultError), explained("read", spare):
        yield _Copy(unlock(KeyFile(spare)), spare.read_bytes(), tr("the spare copy"))
        return
    if visit.saved_backup:
        saved = read_saved(visit.saved_backup)
        remark = " " + tr(
            "The passphrase and the recovery key are now those of the day it was saved."
        )
        yield _Copy(unlock(saved.keys), saved.key_file, tr("the saved backup"), remark)


def _without_keys(visit: Visit, code: str, sentence: str, *, is_open: bool) -> Finding:
    if visit.saved_backup:
        return Finding(
            code,
            State.PROBLEM,
            tr(
                "{sentence} The keys in that backup do not open the database as it is now.",
                sentence=sentence,
            ),
            tr("Restore that backup whole, or try a later one."),
            Remedy.RESTORE,
            visit.command("restore", str(visit.saved_backup), "--yes"),
            visit.saved_backup,
        )
    urgent = tr("Export your memories now, before the vault locks.") + " " if is_open else ""
    return Finding(
        code,
        State.PROBLEM,
        tr(
            "{sentence} Its spare copy cannot be used either, and nothing unlocks without one.",
            sentence=sentence,
        ),
        tr(
            "{urgent}Take the keys from a backup that you saved elsewhere, which keeps all your "
            "memories. Or put a copy of {name} back in {path}.",
            urgent=urgent,
            name=visit.folder.keys.name,
            path=visit.folder.path,
        ),
        Remedy.FIND_SAVED_BACKUP,
        visit.command("doctor", "--backup", "FILE"),
    )
