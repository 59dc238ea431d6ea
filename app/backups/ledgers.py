"""Joining the records of what was forgotten: the vault's, the backup's, and a newer one."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from pathlib import Path

from app import wording
from app.forgetting.receipts import issue, receipts
from store.errors import InvalidInputError
from store.files import explained
from store.folder import VaultFolder
from store.keys import Keys
from store.ledger import Ledger
from store.saved_backup import MOST_BYTES, is_saved, ledger_in, read_saved
from store.vault import Vault

_WAY_FORWARD = (
    "If you have the file “ledger” from the vault’s folder, or a later saved backup, restore "
    "again and choose that too (--ledger on the command line)."
)


@dataclass(frozen=True, slots=True, repr=False)
class Merged:
    content: bytes
    # It has entries that the vault's own lacked.
    grew: bool
    warnings: list[str]


def merge_ledgers(folder: VaultFolder, keys: Keys, backups: bytes, newer: Path | None) -> Merged:
    """Every entry that any of them has, once. A damaged line costs only itself."""
    ledger, warnings = Ledger(folder.ledger, keys.ledger), []
    has_own = folder.ledger.is_file()
    own, lost = ledger.sift(_read(folder.ledger) if has_own else b"")
    if not (own or folder.holds_vault()):
        # In a new vault's folder, it counts only if the owner put this vault's ledger there.
        has_own, lost = False, 0
    its, _ = ledger.sift(backups)
    given, lost_in_given = _given(ledger, newer) if newer else ([], 0)
    if not (newer or (has_own and set(its) <= set(own))):
        warnings.append(
            "This computer has no later record of what was forgotten than the backup’s own. "
            f"Whatever was forgotten after the backup was made may be back. {_WAY_FORWARD}"
        )
    elif newer and not set(its) <= {*own, *given}:
        warnings.append(
            f"{newer} is older than the backup. Whatever was forgotten after the backup was made "
            "may be back."
        )
    if damaged := lost + lost_in_given:
        warnings.append(
            f"{wording.counted(damaged, 'entry', 'entries')} in the record of what was forgotten "
            "could not be read. What they stood for may be back."
            + ("" if newer else f" {_WAY_FORWARD}")
        )
    lines = _joined(own, its, given)
    return Merged(b"".join(lines), len(lines) > len(set(own)), warnings)


def renumber_receipts(vault: Vault) -> list[str]:
    """Two computers each count on from where they parted. The later arrival is signed anew."""
    every = receipts(vault)[::-1]
    free = sorted(set(range(1, len(every) + 1)) - {one.number for one in every}, reverse=True)
    seen, changes = set(), []
    for receipt in every:
        # The next receipt gets the count plus one, so no number may lie beyond the count.
        if receipt.number in seen or receipt.number > len(every):
            number = issue(vault, replace(receipt, number=free.pop())).number
            changes.append(f"{receipt.number} is now {number}")
        seen.add(receipt.number)
    if not changes:
        return []
    return [f"Some receipts were renumbered: {wording.listed_in_part(changes, 5)}."]


def _joined(own: list[bytes], *others: Iterable[bytes]) -> list[bytes]:
    return list(dict.fromkeys(line for lines in (own, *others) for line in lines))


def _given(ledger: Ledger, path: Path) -> tuple[list[bytes], int]:
    content = ledger_in(read_saved(path)) if is_saved(path) else _read(path)
    lines, lost = ledger.sift(content)
    if content and not lines:
        raise InvalidInputError(
            f"{path} is neither this vault’s ledger nor a saved backup of it. Nothing was changed."
        )
    return lines, lost


def _read(path: Path) -> bytes:
    with explained("read", path):
        if path.stat().st_size > MOST_BYTES["ledger"]:
            raise InvalidInputError(
                f"{path} is over the limit of 1 GiB for a ledger. Nothing was changed."
            )
        return path.read_bytes()
