"""The record of what was forgotten: keeping every line that can be read, and saying what went."""

from dataclasses import replace
from functools import partial

from app.backups.ledgers import renumber_receipts
from app.backups.listing import saved_backups
from app.backups.salvaging import lay_again, ledgers_in, logged_as_erased, undergone_by
from app.doctor.findings import Finding, State
from app.doctor.visit import Visit
from app.forgetting.ledger_lines import missed_by_readable_lines
from app.forgetting.tombstones import LEDGER_KIND
from app.translation import tr
from app.wording import counted
from store.files import explained, write_atomically
from store.keys import Keys
from store.ledger import Ledger
from store.locks import file_lock
from store.saved_backup import ledger_in, read_saved
from store.vault import Vault

_BUSY = tr("An erasure is running. Try again when it has ended.")


def check_ledger(visit: Visit, keys: Keys, vault: Vault | None) -> None:
    """Without `vault`, the database cannot say which erasures there were."""
    path = visit.folder.ledger
    ledger = Ledger(path, keys.ledger)
    # Read first: an erasure reaches the ledger before the database.
    undergone = _undergone(vault)
    with explained("read", path):
        unreadable = ledger.sift(path.read_bytes())[1] if path.exists() else None
    if unreadable is None:
        code, how = "ledger_missing", tr("is missing")
    elif unreadable:
        code, how = (
            "ledger_damaged",
            tr("has {damaged_lines}", damaged_lines=counted(unreadable, "damaged line")),
        )
    elif lacking := undergone - _erasures(ledger):
        code, how = (
            "ledger_incomplete",
            tr("lacks {erasures}", erasures=counted(len(lacking), "erasure")),
        )
    else:
        return
    fix = tr(
        "If you have a copy of that file, put it back first. Repairing keeps every line that can "
        "be read, and takes the rest from saved backups and the activity log as far as it can."
    )
    visit.mend(
        Finding(code, State.PROBLEM, tr("The record of what was forgotten {how}.", how=how), fix),
        partial(_salvage, visit, ledger, vault),
        tr("It was put together again."),
    )


def _salvage(visit: Visit, ledger: Ledger, vault: Vault | None) -> None:
    path = visit.folder.ledger
    with file_lock(visit.folder.erasure_lock, shared=False, wait_seconds=120, busy=_BUSY):
        with explained("read", path):
            own = path.read_bytes() if path.exists() else b""
        # Older copies first, since the last line about a receipt is the one that counts.
        copies = [*sorted(_saved_ledgers(visit, vault), key=len), own]
        lines = dict.fromkeys(line for copy in copies for line in ledger.sift(copy)[0])
        readable, unreadable = ledger.sift(own)
        write_atomically(path, b"".join(lines))
        lacking = _undergone(vault) - _erasures(ledger)
        if vault and lacking:
            lay_again(vault, lacking, logged_as_erased(vault))
        renumbered = renumber_receipts(vault) if vault else []
    if vault and (beyond_repair := missed_by_readable_lines(vault) - _erasures(ledger)):
        visit.note(_beyond_repair(visit, len(beyond_repair), renumbered))
    elif lacking or renumbered or len(lines) < len(readable) + unreadable or not (vault or own):
        loss = _losses(visit, len(lacking) if vault else None)
        visit.note(replace(loss, sentence=" ".join([loss.sentence, *renumbered])))


def _undergone(vault: Vault | None) -> frozenset[str]:
    return undergone_by(vault) if vault else frozenset()


def _erasures(ledger: Ledger) -> set[str]:
    return {entry["erasure"] for entry in ledger.entries(LEDGER_KIND)}


def _saved_ledgers(visit: Visit, vault: Vault | None) -> list[bytes]:
    found = [ledger_in(read_saved(visit.saved_backup))] if visit.saved_backup else []
    return found + (ledgers_in(one.path for one in saved_backups(vault)) if vault else [])


def _beyond_repair(visit: Visit, erasures: int, renumbered: list[str]) -> Finding:
    sentence = tr(
        "The record of {erasures} is lost, and the database is from before. What you forgot then "
        "may be back, whatever its receipt says.",
        erasures=counted(erasures, "erasure"),
    )
    return Finding(
        "ledger_loss",
        State.PROBLEM,
        " ".join([sentence, *renumbered]),
        tr(
            "Look for what you had forgotten, and forget it again: agents are served again from "
            "the next unlock."
        ),
        command=visit.command("receipts"),
    )


def _losses(visit: Visit, erasures: int | None) -> Finding:
    if erasures is None:
        sentence = tr(
            "Part of the record of what was forgotten is lost, and the database cannot say which. "
            "Restoring a backup that was saved elsewhere may bring back what you forgot since."
        )
        fix = tr("After restoring, look for what you had forgotten, and forget it again.")
    elif erasures:
        sentence = tr(
            "The record of {erasures} is partly lost. What went stays erased, also after a "
            "restore, but an import or an agent could bring the same words back.",
            erasures=counted(erasures, "erasure"),
        )
        fix = tr("Look for those words after your next import. Receipts that you saved stay valid.")
    else:
        sentence = tr(
            "Every erasure is still on record, but a line is lost: a receipt may be gone or show "
            "an earlier state."
        )
        fix = tr("Look through the receipts. Those that you saved stay valid.")
    return Finding("ledger_loss", State.PROBLEM, sentence, fix, command=visit.command("receipts"))
