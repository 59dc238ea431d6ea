"""Puts an audit together. It only reads."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime

from app import wording
from app.audit.access import AgentReach, access_findings, access_in_words, agents_reach
from app.audit.copies import CopyView, list_copies
from app.audit.copy_findings import copies_in_words, copy_findings
from app.audit.erasures import audit_erasures
from app.audit.findings import Finding, Level, Question
from app.audit.integrity import Integrity, check_integrity
from app.audit.overdue import overdue_findings
from app.audit.people import Subject, consent_findings, final_entities, subjects_of
from app.audit.sensitive import sensitive_findings
from app.audit.stock import Stock, by_status, stock_in_words, take_stock
from app.forgetting.receipts import Receipt
from app.forgetting.retention import retention
from app.progress import Progress
from app.translation import tr, trn
from store.backups import Backup, managed_backups
from store.tables.census import Census
from store.vault import Vault
from store.vocabulary import Consent, Status

_COUNTING = tr("Counting what is stored")


@dataclass(frozen=True, slots=True, kw_only=True)
class Survey:
    """The part that is quick enough to make again after each change."""

    stock: tuple[Stock, ...]
    memories: dict[Status, int]
    subjects: tuple[Subject, ...]
    agents: tuple[AgentReach, ...]
    copies: tuple[CopyView, ...]
    findings: tuple[Finding, ...]
    # A sentence or two for each question, with no name in it.
    answers: dict[Question, str]


@dataclass(frozen=True, slots=True)
class Audit:
    survey: Survey
    # None until the slow checks have run.
    integrity: Integrity | None

    @property
    def findings(self) -> list[Finding]:
        """Problems first."""
        found = [*self.survey.findings, *(self.integrity.findings() if self.integrity else ())]
        order = list(Question)
        return sorted(found, key=lambda one: (one.level is Level.NOTE, order.index(one.question)))

    @property
    def problems(self) -> list[Finding]:
        return [one for one in self.findings if one.level is Level.PROBLEM]

    @property
    def ok(self) -> bool:
        return self.integrity is not None and not self.problems

    @property
    def verdict(self) -> str:
        if count := len(self.problems):
            return trn("{count} problem needs a fix", "{count} problems need a fix", count)
        return tr("No problems found") if self.ok else tr("No problems found so far")

    @property
    def remark(self) -> str:
        notes = len(self.findings) - len(self.problems)
        remark = trn(
            "{count} note below is only for your information.",
            "{count} notes below are only for your information.",
            notes,
        )
        return remark if notes else ""

    def answer(self, question: Question) -> str:
        answers = self.survey.answers | (self.integrity.answers() if self.integrity else {})
        return answers.get(question, tr("Not checked yet."))

    def findings_on(self, question: Question) -> list[Finding]:
        return [one for one in self.findings if one.question is question]


def audit_vault(vault: Vault, progress: Progress | None = None) -> Audit:
    integrity = check_integrity(vault, progress)
    return Audit(take_survey(vault, progress), integrity)


def take_survey(vault: Vault, progress: Progress | None = None) -> Survey:
    progress = progress or Progress()
    progress.report(_COUNTING)
    receipts, findings = audit_erasures(vault)
    backups = managed_backups(vault.folder)
    with vault.read() as tx:
        census, entities = Census(tx.connection), tx.entities.all()
        holdings = census.holdings()
        stock = take_stock(vault, census, holdings, receipts=len(receipts), backups=len(backups))
        subjects = subjects_of(entities, census, holdings)
        findings += consent_findings(tx, subjects)
        findings += sensitive_findings(tx, census, final_entities(entities))
        progress.report(_COUNTING)
        agents = agents_reach(tx, census)
    progress.report(_COUNTING)
    findings += overdue_findings(vault, backups)
    findings += access_findings(vault, agents)
    progress.report(tr("Looking for copies"))
    copies = list_copies(vault)
    findings += copy_findings(copies, _last_erasure(receipts))
    sensitive = sum(one.memories for one in holdings if one.sensitive)
    late = any(one.question is Question.OVERDUE for one in findings)
    return Survey(
        stock=stock,
        memories=by_status(holdings),
        subjects=subjects,
        agents=agents,
        copies=tuple(copies),
        findings=tuple(findings),
        answers={
            Question.STORED: stock_in_words(stock, sum(bool(one.consent) for one in subjects)),
            Question.SENSITIVE: _consent_in_words(subjects, sensitive),
            Question.OVERDUE: _timing_in_words(vault, receipts, backups, late=late),
            Question.ACCESS: access_in_words(agents),
            Question.COPIES: copies_in_words(copies),
        },
    )


def _last_erasure(receipts: Sequence[Receipt]) -> datetime | None:
    return max((one.erased_at for one in receipts), default=None)


def _consent_in_words(subjects: Sequence[Subject], sensitive: int) -> str:
    answers = [one.consent for one in subjects if one.consent]
    words = {
        Consent.AGREED: "agreed",
        Consent.NOT_ASKED: tr("not asked"),
        Consent.NEVER_STORE: tr("never to be stored"),
    }
    counts = [f"{answers.count(one):,} {said}" for one, said in words.items() if one in answers]
    people = (
        tr("Consent: {names}.", names=", ".join(counts))
        if counts
        else tr("There is nobody to ask for consent.")
    )
    return people if sensitive else tr("No memory is marked sensitive. {people}", people=people)


def _timing_in_words(
    vault: Vault, receipts: Sequence[Receipt], backups: Sequence[Backup], *, late: bool
) -> str:
    sentences = [] if late else [tr("Nothing is overdue.")]
    if receipts:
        verified = sum(one.verified for one in receipts)
        sentences.append(
            tr(
                "Erasures verified: {verified:,} of {count:,}.",
                verified=verified,
                count=len(receipts),
            )
        )
    if backups:
        sentences.append(tr("Last backup: {day}.", day=wording.local_day(backups[0].taken_at)))
    limited = any(retention(vault).values())
    sentences.append(
        tr("You have set a limit on keeping memories that have ended.")
        if limited
        else tr("Memories that have ended are kept until you forget them.")
    )
    return " ".join(sentences)
