"""The database file, its log, and what is stored in it."""

from contextlib import AbstractContextManager
from functools import partial

from app.activity.chain import check_chain
from app.doctor.derived import DerivedCheck, check_derived, rebuild_derived, rebuild_in
from app.doctor.findings import Finding, Remedy, State
from app.doctor.lost_writes import acknowledge_lost_writes
from app.doctor.vectors import mend_vectors
from app.doctor.visit import Visit
from app.exclusive import alone
from app.translation import tr, trn
from app.wording import counted, listed
from store.folder import VaultFolder
from store.inspection.soundness import Soundness, broken_links, is_derived, survey
from store.keys import Keys
from store.locks import file_lock
from store.migrations import LATEST_REVISION
from store.rekeying import settled_keys
from store.salvage import renew_database
from store.transaction import Transaction
from store.vault import Vault
from store.vocabulary import Action, Actor

_EXPORT_FIRST = tr("Exporting first may save what can still be read.")
_PLAIN_NAMES = {
    "memories": "memories",
    "memory_revisions": tr("the history of memories"),
    "entities": tr("people and projects"),
    "entity_revisions": tr("the history of people and projects"),
    "entity_names": tr("the index of names"),
    "evidence": tr("where memories came from"),
    "messages": "messages",
    "conversations": "conversations",
    "activity": tr("the activity log"),
    "summary_lines": "summaries",
    **dict.fromkeys(
        ("vectors", "message_vectors", "due_memories", "due_messages", "vector_counters"),
        tr("the index for search by meaning"),
    ),
    "meaning_models": tr("the setting of search by meaning"),
}


def staying_put(folder: VaultFolder) -> AbstractContextManager[None]:
    """No restore or change of key replaces the files meanwhile."""
    busy = tr(
        "Another Memlens is restoring this vault or changing its key. Try again when it is done."
    )
    return file_lock(folder.open_lock, shared=True, wait_seconds=30, busy=busy)


def check_pages(visit: Visit, keys: Keys) -> Soundness | None:
    """None unless the database can now be used."""
    database = visit.folder.database
    if not database.is_file():
        sentence = tr("The database, {name}, is missing.", name=database.name)
        visit.note(Finding("database_missing", State.PROBLEM, sentence, "", Remedy.RESTORE))
        return None
    with staying_put(visit.folder):
        found = survey(
            database, keys.database, partial(visit.progress.report, tr("Checking pages"))
        )
    if found is None:
        sentence = tr(
            "The database cannot be read at all: it is cut short or damaged at its beginning, or "
            "is another vault’s."
        )
        visit.note(Finding("database_unreadable", State.PROBLEM, sentence, "", Remedy.RESTORE))
        return None
    # A newer Memlens's vault is refused on opening, untouched.
    is_newer = found.revision > LATEST_REVISION
    return found if found.ok or is_newer or _mend_pages(visit, keys, found) else None


def check_log(visit: Visit) -> None:
    """Nothing brings those changes back, so this is said until a run that may repair."""
    if not visit.folder.lost_writes.exists():
        return
    visit.note(
        Finding(
            "log_cut_off",
            State.PROBLEM,
            tr(
                "After a crash, the file of recent changes was found cut off or damaged. The last "
                "changes before that crash are lost, though they had been reported as saved."
            ),
            tr(
                "See in Activity where the record ends, and make those changes again. What you "
                "forgot stays forgotten."
            ),
            None if visit.repair else Remedy.ACKNOWLEDGE,
            visit.command("activity"),
        )
    )
    if visit.repair:
        acknowledge_lost_writes(visit.folder.path)


def check_links(visit: Visit, vault: Vault) -> None:
    with vault.read() as tx:
        broken = broken_links(tx.connection)
    if tables := tuple(broken):
        sentence = tr(
            "Records that {rows} still refer to are gone. This affects {places}.",
            rows=counted(broken.total(), "row"),
            places=_places(tables),
        )
        visit.note(
            Finding(
                "broken_links",
                State.PROBLEM,
                sentence,
                _EXPORT_FIRST,
                Remedy.RESTORE,
                tables=tables,
            )
        )


def check_what_is_derived(visit: Visit, vault: Vault) -> None:
    if wrong := [check for check in check_derived(vault, visit.progress) if not check.ok]:
        sentence = tr(
            "Indexes or summaries do not match the records. {names}",
            names=" ".join(map(_tally, wrong)),
        )
        visit.mend(
            Finding(
                "derived", State.PROBLEM, sentence, tr("Repairing rebuilds them and loses nothing.")
            ),
            partial(rebuild_derived, vault, visit.progress),
            tr("They were rebuilt from the records. Nothing was lost."),
        )


def check_activity(visit: Visit, vault: Vault) -> None:
    chain = check_chain(vault, visit.progress)
    if not chain.ok:
        sentence = tr(
            "The activity log was altered by something other than Memlens. {sentence}",
            sentence=chain.sentence,
        )
        keep = tr(
            "Or carry on: the memories work as before, but the log proves nothing from there on."
        )
        visit.note(Finding("activity_chain", State.PROBLEM, sentence, keep, Remedy.RESTORE))


def _mend_pages(visit: Visit, keys: Keys, found: Soundness) -> bool:
    what = tr("The database’s pages do not fit together.")
    if found.bad_pages:
        what = trn(
            "{count} of the database’s {pages:,} pages is damaged.",
            "{count} of the database’s {pages:,} pages are damaged.",
            found.bad_pages,
            pages=found.pages,
        )
    if found.lost:
        sentence = tr(
            "{what} That affects {places}, which cannot be rebuilt.",
            what=what,
            places=_places(found.lost),
        )
        visit.note(
            Finding(
                "database_damaged",
                State.PROBLEM,
                sentence,
                _EXPORT_FIRST,
                Remedy.RESTORE,
                tables=found.lost,
            )
        )
        return False
    places = [_place(one) if is_derived(one) else tr("an index") for one in found.rebuildable]
    return visit.mend(
        Finding(
            "pages_damaged",
            State.PROBLEM,
            tr(
                "{what} That affects only {names}.",
                what=what,
                names=listed([*dict.fromkeys(places)]) or tr("unused space"),
            ),
            tr(
                "Repairing copies every record into a new database, and loses nothing. The vault "
                "locks meanwhile."
            ),
            Remedy.REPAIR_CLOSED,
            tables=found.rebuildable,
        ),
        partial(_renew, visit, keys),
        tr("Every record was copied into a new database, and the rest rebuilt. Nothing was lost."),
    )


def _renew(visit: Visit, keys: Keys) -> None:
    def rebuild(tx: Transaction) -> None:
        rebuild_in(tx, visit.progress)
        mend_vectors(tx)
        tx.activity.log(visit.clock(), Actor.OWNER, Action.REPAIR)

    with alone(visit.folder, visit.progress):
        key = settled_keys(visit.folder, keys).database
        renew_database(
            visit.folder, key, rebuild, partial(visit.progress.report, tr("Copying records"))
        )


def _tally(check: DerivedCheck) -> str:
    counts = {"wrong": check.stray, "missing": check.missing}
    return f"{check.label}: {', '.join(f'{n:,} {how}' for how, n in counts.items() if n)}."


def _place(table: str) -> str:
    unnamed = (
        tr("the search index") if is_derived(table) else tr("the table “{table}”", table=table)
    )
    return _PLAIN_NAMES.get(table, unnamed)


def _places(tables: tuple[str, ...]) -> str:
    return listed(list(map(_place, tables)))
