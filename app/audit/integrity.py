"""The two checks that read everything: what is derived, and the log's chain. They hold no text."""

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import datetime

from app import wording
from app.activity.chain import ChainCheck, check_chain
from app.audit.erasures import open_doctor
from app.audit.findings import Finding, Fix, Level, Question, Remedy
from app.doctor.derived import DerivedCheck, check_derived
from app.progress import Progress
from app.translation import marked, tr, translated, trn
from store.errors import DamagedVaultError
from store.vault import Vault

_UNREADABLE = marked("It could not be checked, as a part of the database cannot be read.")


@dataclass(frozen=True, slots=True)
class Integrity:
    checked_at: datetime
    # Each is None when the database is too damaged to check it.
    derived: tuple[DerivedCheck, ...] | None
    chain: ChainCheck | None

    def findings(self) -> Iterator[Finding]:
        if self.derived is None:
            yield _unreadable("derived_unreadable", Question.DERIVED, tr("The indexes"))
        if stray := sum(one.stray for one in self.derived or ()):
            yield _problem(
                "derived_stray",
                Question.DERIVED,
                stray,
                tr("No living record accounts for {entries}", entries=_entries(stray)),
                tr(
                    "Such an entry may hold words that were changed or forgotten. Rebuilding loses "
                    "nothing."
                ),
                _rebuild(),
            )
        if missing := sum(one.missing for one in self.derived or ()):
            yield _problem(
                "derived_missing",
                Question.DERIVED,
                missing,
                trn(
                    "{entries} is missing",
                    "{entries} are missing",
                    missing,
                    entries=_entries(missing),
                ),
                tr("A search can then miss what is stored. Rebuilding loses nothing."),
                _rebuild(),
            )
        if self.chain is None:
            yield _unreadable("log_unreadable", Question.LOG, tr("The activity log"))
        elif not self.chain.ok:
            yield _problem(
                "chain_broken",
                Question.LOG,
                1,
                tr("The activity log was altered"),
                tr(
                    "Something other than Memlens wrote to the database. The log cannot be mended, "
                    "but a backup from before has it as it was."
                ),
                Fix(Remedy.OPEN_ACTIVITY, tr("Open the log"), "memlens activity --check"),
                Fix(Remedy.OPEN_BACKUPS, tr("Open the backups"), "memlens backups"),
            )

    def answers(self) -> dict[Question, str]:
        chain = self.chain.sentence if self.chain else translated(_UNREADABLE)
        return {Question.DERIVED: self._derived_in_words(), Question.LOG: chain}

    def _derived_in_words(self) -> str:
        if self.derived is None:
            return translated(_UNREADABLE)
        if not all(one.ok for one in self.derived):
            return tr("No. Some entries differ from the records that they were made from.")
        if checked := sum(one.checked for one in self.derived):
            entries = wording.counted(checked, "entry", "entries")
            return tr(
                "Yes. {entries} checked: each comes from a living record, and none is missing.",
                entries=entries,
            )
        return tr("There are none yet, and none is missing.")


def check_integrity(vault: Vault, progress: Progress | None = None) -> Integrity:
    try:
        derived = tuple(check_derived(vault, progress))
    except DamagedVaultError:
        derived = None
    try:
        chain = check_chain(vault, progress)
    except DamagedVaultError:
        chain = None
    return Integrity(vault.clock(), derived, chain)


def _entries(count: int) -> str:
    return wording.counted(count, "index or summary entry", "index or summary entries")


def _unreadable(code: str, question: Question, what: str) -> Finding:
    advice = tr("The database is damaged. The doctor says what can be repaired.")
    return _problem(
        code, question, 1, tr("{what} could not be read", what=what), advice, open_doctor()
    )


def _problem(
    code: str, question: Question, count: int, title: str, advice: str, *fixes: Fix
) -> Finding:
    return Finding(
        code=code,
        question=question,
        level=Level.PROBLEM,
        count=count,
        title=title,
        advice=advice,
        fixes=fixes,
    )


def _rebuild() -> Fix:
    return Fix(Remedy.REBUILD, tr("Rebuild"), "memlens doctor")
