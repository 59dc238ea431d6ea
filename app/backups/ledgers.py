"""Joining the records of what was forgotten: the vault's, the backup's, and a newer one."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from pathlib import Path

from app import wording
from app.backups.salvaging import Witness, ask_database, ledgers_in
from app.forgetting.ledger_lines import erasures_named
from app.forgetting.receipts import Receipt, issue, receipts
from app.translation import tr
from store.errors import InvalidInputError
from store.files import explained
from store.folder import VaultFolder
from store.keys import Keys
from store.ledger import Ledger
from store.saved_backup import MOST_BYTES, is_saved, ledger_in, read_saved
from store.vault import Clock, Vault

WAY_FORWARD = tr(
    "If you have the file “ledger” from the vault’s folder, or a later saved backup, restore again "
    "and choose that too."
)
_MOST_TOLD = 5
_MAY_BE_BACK = tr("Whatever was forgotten after the backup was made may be back.")


@dataclass(frozen=True, slots=True, repr=False)
class Merged:
    content: bytes
    # It has entries that the vault's own lacked.
    grew: bool
    warnings: list[str]
    remarks: list[str]
    # Erasures that only the replaced database knows of, and the ids of what they took.
    lacking: frozenset[str]
    erased_ids: frozenset[str]
    # Where each receipt came from, by its id.
    origins: dict[str, str]


def merge_ledgers(
    folder: VaultFolder, keys: Keys, backups: bytes, newer: Path | None, clock: Clock
) -> Merged:
    """Every entry that any of them has, once. A damaged line costs only itself."""
    ledger = Ledger(folder.ledger, keys.ledger)
    has_own = folder.ledger.is_file()
    own, lost = ledger.sift(_read(folder.ledger) if has_own else b"")
    if not (own or folder.holds_vault()):
        # In a new vault's folder, it counts only if the owner put this vault's ledger there.
        has_own, lost = False, 0
    its, _ = ledger.sift(backups)
    given, lost_in_given = _given(ledger, newer) if newer else ([], 0)
    witness = ask_database(folder, keys, clock)
    undergone = witness.undergone if witness else frozenset()
    lines, warnings, remarks = _joined(own, its, given), [], []
    if harmed := lost or not has_own or undergone - erasures_named(ledger, own).on_record:
        saved = [
            ledger.sift(one)[0] for one in ledgers_in(witness.saved_backups if witness else ())
        ]
        # Older copies first, since the last line about a receipt is the one that counts.
        lines = _joined(*sorted([*saved, its, given], key=len), own)
    lacking = undergone - erasures_named(ledger, lines).on_record
    if newer and not set(its) <= {*own, *given}:
        warnings.append(
            tr(
                "{newer} is older than the backup. {may_be_back}",
                newer=newer,
                may_be_back=_MAY_BE_BACK,
            )
        )
    elif witness and harmed:
        remarks.append(
            tr(
                "The vault’s record of what was forgotten was missing or damaged, and was put "
                "together again."
            )
        )
    elif not (newer or (has_own and set(its) <= set(own))):
        (remarks if witness else warnings).append(_no_later_record(folder, witness))
    if lacking and witness:
        warnings.append(_about_lacking(len(lacking), witness))
    if damaged := lost_in_given + (0 if lacking else lost):
        warnings.append(
            tr(
                "{entries} in the record of what was forgotten could not be read.",
                entries=wording.counted(damaged, "entry", "entries"),
            )
            + " "
            + (
                tr(
                    "Every erasure that the vault had undergone is still on record, but a receipt "
                    "may be gone or show an earlier state."
                )
                if witness and not lost_in_given
                else tr("What they stood for may be back.") + ("" if newer else f" {WAY_FORWARD}")
            )
        )
    origins = {
        id_: whose
        for whose, copy in (
            (tr("The given ledger’s"), given),
            (tr("The backup’s"), its),
            (tr("Your"), own),
        )
        for id_ in erasures_named(ledger, copy).with_receipt
    }
    erased_ids = witness.erased_ids if witness else None
    return Merged(
        b"".join(lines),
        len(lines) > len(set(own)),
        warnings,
        remarks,
        frozenset() if erased_ids is None else lacking,
        erased_ids or frozenset(),
        origins,
    )


def renumber_receipts(vault: Vault, origins: Mapping[str, str] | None = None) -> list[str]:
    """Two computers each count on from where they parted. The later arrival is signed anew."""
    every = receipts(vault)[::-1]
    free = sorted(set(range(1, len(every) + 1)) - {one.number for one in every}, reverse=True)
    seen, changes = set(), []
    for receipt in every:
        # The next receipt gets the count plus one, so no number may lie beyond the count.
        if receipt.number in seen or receipt.number > len(every):
            number = issue(vault, replace(receipt, number=free.pop())).number
            why = (
                tr("its number was taken")
                if receipt.number in seen
                else tr("an earlier one is lost")
            )
            whose = (origins or {}).get(receipt.id, tr("Your"))
            changes.append(
                tr(
                    "{whose} {described} is now receipt {number}, as {why}.",
                    whose=whose,
                    described=_described(receipt),
                    number=number,
                    why=why,
                )
            )
        seen.add(receipt.number)
    if more := len(changes[_MOST_TOLD:]):
        return [
            *changes[:_MOST_TOLD],
            tr(
                "The same goes for {more_receipts}.",
                more_receipts=wording.counted(more, "more receipt"),
            ),
        ]
    return changes


def _described(receipt: Receipt) -> str:
    return tr(
        "receipt {number} ({what}, {day})",
        number=receipt.number,
        what=receipt.what,
        day=wording.local_day(receipt.erased_at),
    )


def _no_later_record(folder: VaultFolder, witness: Witness | None) -> str:
    if witness:
        return tr(
            "The backup knew of erasures or receipts that this vault did not, and they were taken "
            "over. What was forgotten on another computer after the backup was made is not known "
            "here."
        )
    cause = (
        tr(
            "The vault’s record of what was forgotten is missing or knows less than the backup’s, "
            "and its database cannot say what is lacking."
        )
        if folder.holds_vault()
        else tr("This computer has no later record of what was forgotten than the backup’s own.")
    )
    return f"{cause} {_MAY_BE_BACK} {WAY_FORWARD}"


def _about_lacking(erasures: int, witness: Witness) -> str:
    lost = tr("The record of {erasures} is lost", erasures=wording.counted(erasures, "erasure"))
    if witness.erased_ids is None:
        return tr(
            "{lost}, and what went then may be back. {way_forward}",
            lost=lost,
            way_forward=WAY_FORWARD,
        )
    return tr(
        "{lost}, perhaps with receipts. What the activity log lists as erased stays erased, but "
        "the same words in another record, or from an import or an agent, are not recognised.",
        lost=lost,
    )


def _joined(*copies: Iterable[bytes]) -> list[bytes]:
    return list(dict.fromkeys(line for lines in copies for line in lines))


def _given(ledger: Ledger, path: Path) -> tuple[list[bytes], int]:
    content = ledger_in(read_saved(path)) if is_saved(path) else _read(path)
    lines, lost = ledger.sift(content)
    if content and not lines:
        raise InvalidInputError(
            tr(
                "{path} is neither this vault’s ledger nor a saved backup of it. Nothing was "
                "changed.",
                path=path,
            )
        )
    return lines, lost


def _read(path: Path) -> bytes:
    with explained("read", path):
        if path.stat().st_size > MOST_BYTES["ledger"]:
            raise InvalidInputError(
                tr(
                    "{path} is over the limit of 1 GiB for a ledger. Nothing was changed.",
                    path=path,
                )
            )
        return path.read_bytes()
