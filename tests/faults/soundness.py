"""What must hold of every vault after every fault."""

import re
from collections import Counter

from cryptography.hazmat.primitives.ciphers import Cipher, algorithms, modes

from app.activity.chain import check_chain
from app.backups.checking import check_backup
from app.doctor.derived import check_derived
from app.forgetting.receipts import receipts
from app.forgetting.tombstones import erased_ids_by_erasure
from store.backups import managed_backups
from store.vault import Vault
from tests.support.vaults import sql

_LASTING = re.compile(
    r"vault\.db(-wal|-shm)?|keys(\.spare)?\.json|ledger|\w+\.lock|backups|drop|erasures"
    r"|backups/\d{8}T\d{6}Z-[a-z-]+\.(db|damaged(-wal)?)"
)


def stored(vault):
    """How often each statement is there with each status."""
    return Counter(sql(vault, "SELECT statement, status FROM memories"))


def assert_sound(vault):
    folder = vault.folder
    assert sql(vault, "PRAGMA integrity_check") == [("ok",)]
    assert sql(vault, "PRAGMA foreign_key_check") == []
    assert sql(vault, "PRAGMA journal_mode") == [("wal",)]
    assert [check for check in check_derived(vault) if not check.ok] == []
    assert check_chain(vault).ok
    unverified = [one.reason for one in receipts(vault) if not one.verified]
    assert not unverified, unverified
    assert vault.keys.next_database is None
    assert folder.spare_keys.read_bytes() == folder.keys.read_bytes()
    names = [path.relative_to(folder.path).as_posix() for path in folder.path.rglob("*")]
    junk = [name for name in names if not _LASTING.fullmatch(name)]
    assert not junk, f"left behind: {junk}"
    for backup in managed_backups(folder):
        checked = check_backup(vault, backup.path)
        assert checked.ok, checked.problem


def assert_receipts_are_true(folder, keys, markers, but=None):
    """Connects to nothing, so that the files are as the fault left them.

    `markers` has, by id, a word that only that record holds. `but` is a subfolder to skip.
    """
    unopened = Vault(folder, keys)
    erased = erased_ids_by_erasure(unopened)
    claimed = [id_ for one in receipts(unopened) if one.verified for id_ in erased.get(one.id, ())]
    plain = decrypted(folder, keys, but)
    assert any(word.encode() in plain for word in markers.values()), "the search sees nothing"
    found = [word for id_, word in markers.items() if id_ in claimed and word.encode() in plain]
    assert not found, f"a verified receipt is wrong about {found}"


def decrypted(folder, keys, but=None):
    """Every file in the folder, read as pages and as a log's frames. No vault is open."""
    pieces = []
    for path in folder.path.rglob("*"):
        if not path.is_file() or path.parent == but:
            continue
        data = path.read_bytes()
        first, stride = (56, 4120) if path.name.endswith("-wal") else (0, 4096)
        for key in filter(None, (keys.database, keys.next_database)):
            for at in range(first, len(data) - 4095, stride):
                cipher = Cipher(algorithms.AES(key), modes.CBC(data[at + 4016 : at + 4032]))
                pieces.append(cipher.decryptor().update(data[at : at + 4016]))
    return b"".join(pieces).lower()
