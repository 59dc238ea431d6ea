"""A dated, signed report on whether some names occur anywhere in the vault. It stores none."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from datetime import datetime
from pathlib import Path
from typing import Any, Self

from app import wording
from app.activity.chain import check_chain
from app.codec import to_plain
from app.forgetting.kept import Kept, receipts_naming
from app.forgetting.verify import PLACE_LABELS, Place
from app.progress import Progress
from app.reports.cases import tidy_case
from app.reports.checklist import Outside, outside_files
from app.reports.pages import is_json, json_text, render, save_page
from app.reports.searching import search_everywhere
from app.reports.sightings import sight
from app.reports.signing import (
    KIND_FIELD,
    DocumentKind,
    fingerprint,
    public_key,
    signed_document,
    signed_page,
)
from app.reports.spellings import Spelling, hider, spelling_of
from app.reports.subject_findings import Finding, cautions, failures, receipt_failures
from app.review.limits import tidy_name
from app.translation import in_english, tr, trn
from store.errors import InvalidInputError
from store.needles import Needles
from store.tables.activity_search import Sieve
from store.transaction import Transaction
from store.vault import Vault
from store.vocabulary import Action
from store.words import normal_form

MOST_NAMES = 50
_IN_SUMMARY = (KIND_FIELD, "ok", "checked_at", "case")


@dataclass(frozen=True, slots=True)
class Searched:
    place: Place
    label: str
    found: int


@dataclass(frozen=True, slots=True)
class LogState:
    intact: bool
    entries: int
    head: str
    sentence: str


@dataclass(frozen=True, slots=True, kw_only=True, repr=False)
class SubjectReport:
    checked_at: datetime
    # Empty in a copy that leaves them out.
    names: tuple[str, ...]
    name_count: int
    case: str | None
    # Each of these fails the check.
    findings: tuple[Finding, ...]
    cautions: tuple[Finding, ...]
    places: tuple[Searched, ...]
    checklist: tuple[Outside, ...]
    memories: int
    backups: int
    last_restore: datetime | None
    log: LogState
    fingerprint: str
    # The signed JSON with the names (True) and without, made while the vault was at hand.
    documents: dict[bool, dict[str, Any]] = field(default_factory=dict)

    @property
    def ok(self) -> bool:
        return not self.findings

    @property
    def found(self) -> bool:
        return any(finding.code != "unreadable" for finding in self.findings)

    @property
    def part_remains(self) -> bool:
        return any(caution.code == "part_of_name" for caution in self.cautions)

    @property
    def headline(self) -> str:
        count = max(self.name_count, 1)
        if self.found:
            return trn("The name is still in this vault", "A name is still in this vault", count)
        if not self.ok:
            return tr("Not proved: some of the vault could not be read")
        if self.part_remains:
            return trn(
                "The full name is nowhere in this vault, but a first name or a surname is",
                "The full names are nowhere in this vault, but a first name or a surname is",
                count,
            )
        return trn(
            "This name occurs nowhere in this vault",
            "These names occur nowhere in this vault",
            count,
        )

    @property
    def scope(self) -> str:
        backups = wording.counted(self.backups, "backup") if self.backups else tr("no backups")
        return tr(
            "The vault has {memories} and keeps {backups}.",
            memories=wording.memories(self.memories),
            backups=backups,
        )

    @property
    def sentences(self) -> tuple[str, ...]:
        told = (f"{one.sentence} {one.fix}" for one in (*self.findings, *self.cautions))
        return (f"{self.headline}.", *told)

    def without_names(self) -> Self:
        """Also out of the paths. The case reference stays, as it was typed for this file."""
        hide = hider([spelling_of(name) for name in self.names])
        checklist = tuple(replace(one, path=hide(one.path)) for one in self.checklist)
        return replace(self, names=(), checklist=checklist)


def check_subject(
    vault: Vault, names: Sequence[str], progress: Progress | None = None, *, case: str | None = None
) -> SubjectReport:
    """Other programs' writes wait only while the verifier reads the live files."""
    return _check(vault, _spellings(names), tidy_case(case), progress or Progress())


@in_english()
def _check(
    vault: Vault, spellings: Sequence[Spelling], case: str | None, progress: Progress
) -> SubjectReport:
    """The findings are signed, like the sentences of a receipt."""
    with vault.read() as tx:
        seen, leftovers = sight(tx, spellings, progress)
    wholes = frozenset(whole for spelling in spellings for whole in spelling.wholes)
    searched = search_everywhere(vault, Needles(wholes, leftovers - wholes), progress)
    in_receipts = [_receipts_with(vault, spelling) for spelling in spellings]
    checked_at = vault.clock()
    chain = check_chain(vault, progress)
    doubts = list(cautions(spellings, seen))
    if not chain.ok:
        advice = "The log, and so the date of the last restore, cannot be relied on."
        doubts.append(Finding("broken_chain", chain.sentence, advice))
    with vault.read() as tx:
        report = SubjectReport(
            checked_at=checked_at,
            names=tuple(spelling.typed for spelling in spellings),
            name_count=len(spellings),
            case=case,
            findings=(*failures(seen, searched), *receipt_failures(in_receipts)),
            cautions=tuple(doubts),
            places=tuple(Searched(one, PLACE_LABELS[one], searched.counts[one]) for one in Place),
            checklist=outside_files(vault),
            memories=tx.listing.count(),
            backups=searched.backups.looked_in,
            last_restore=_last_restore(tx),
            log=LogState(chain.ok, chain.entries, chain.head, chain.sentence),
            fingerprint=fingerprint(public_key(vault)),
        )
    copies = {True: report, False: report.without_names()}
    return replace(report, documents={key: _signed(vault, one) for key, one in copies.items()})


def subject_json(report: SubjectReport, *, with_names: bool = True) -> dict[str, Any]:
    """Signed over every field, so nothing may be added."""
    return dict(report.documents[with_names])


def save_subject_report(
    vault: Vault, report: SubjectReport, path: Path, *, with_names: bool = True
) -> Path:
    """JSON for .json, otherwise a page. The path may have a name in it, so it is not recorded."""
    document = subject_json(report, with_names=with_names)
    if is_json(path):
        content = json_text(document)
    else:
        page = render("subject.html", report=report if with_names else report.without_names())
        summary = {name: document[name] for name in _IN_SUMMARY}
        content = signed_page(vault, page, summary, html=True)
    return save_page(vault, path, content, has_contents=False)


def _spellings(names: Sequence[str]) -> list[Spelling]:
    typed = [name for name in names if name.strip()]
    if not typed:
        raise InvalidInputError(tr("Type at least one name to look for."))
    if len(typed) > MOST_NAMES:
        raise InvalidInputError(
            tr(
                "That is {count:,} names; a report takes {most_names}.",
                count=len(typed),
                most_names=MOST_NAMES,
            )
        )
    return [spelling_of(name) for name in dict.fromkeys(map(tidy_name, typed))]


def _receipts_with(vault: Vault, spelling: Spelling) -> list[Kept]:
    return receipts_naming(vault.ledger, lambda agent: spelling.is_whole_in(normal_form(agent)))


def _last_restore(tx: Transaction) -> datetime | None:
    search = tx.activity.search
    latest = search.entries(search.numbers(Sieve(actions=[Action.RESTORE]), 0, None, 1))
    return latest[0].at if latest else None


def _signed(vault: Vault, report: SubjectReport) -> dict[str, Any]:
    plain = to_plain(report)
    del plain["documents"]
    return signed_document(
        vault, {KIND_FIELD: DocumentKind.SUBJECT_REPORT.value, "ok": report.ok, **plain}
    )
