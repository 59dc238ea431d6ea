"""The whole audit as a page."""

import re
from collections import Counter
from dataclasses import dataclass, replace
from pathlib import Path

from app.audit.access import STATE_WORDS
from app.audit.auditing import Audit, audit_vault
from app.audit.copies import PRESENCE_WORDS, SORT_WORDS, Presence
from app.audit.findings import Finding, Question
from app.audit.stock import STATUS_WORDS
from app.beliefs.views import MemoryView, memory_views
from app.exchange.destination import check_destination
from app.progress import Progress
from app.reports.pages import render, save_page
from app.review.consent import CONSENT_WORDS
from app.translation import in_english, tr
from store.errors import MemlensError
from store.ids import is_id
from store.vault import Vault

CONTENTS_WARNING = tr(
    "The file will have every name, path and memory, sensitive ones too, and is not encrypted. "
    "Forgetting cannot reach it. It is listed among the copies until you delete it."
)


@dataclass(frozen=True, slots=True)
class SavedAudit:
    audit: Audit
    path: Path


def save_audit_report(
    vault: Vault, path: Path, progress: Progress | None = None, *, contents: bool = False
) -> SavedAudit:
    """Audits afresh, so that the page is true on its date."""
    path = check_destination(vault, path)
    progress, generation = progress or Progress(), _generation(vault)
    with in_english():
        audit = audit_vault(vault, progress)
        page = _page(vault, audit, _every_memory(vault, progress) if contents else None)
    progress.report(tr("Saving the report"))
    if contents and _generation(vault) != generation:
        raise MemlensError(
            tr(
                "Something was erased while the report was being made, so it was not saved. Try "
                "again."
            )
        )
    return SavedAudit(audit, save_page(vault, path, page, has_contents=contents))


def _page(vault: Vault, audit: Audit, memories: list[MemoryView] | None) -> str:
    """For counts only, the template is given no name, so that it cannot print one."""
    survey, contents = audit.survey, memories is not None
    agents = [
        one
        if contents
        else replace(one, name=f"Agent {number}", access=replace(one.access, projects=()))
        for number, one in enumerate(survey.agents, 1)
    ]
    sorts = Counter((one.sort, one.presence is Presence.ON_DISK) for one in survey.copies)
    return render(
        "audit.html",
        contents=contents,
        made_at=vault.clock(),
        ok=audit.ok,
        verdict=audit.verdict,
        remark=audit.remark,
        answers={question: audit.answer(question) for question in Question},
        findings=[
            (one if contents else replace(one, cases=()), one.first_fix.label, _command(one))
            for one in audit.findings
        ],
        stock=survey.stock,
        kinds=Counter(one.kind.value for one in survey.subjects),
        subjects=survey.subjects if contents else (),
        agents=agents,
        copy_counts=[(say, sorts[one, True], sorts[one, False]) for one, say in SORT_WORDS.items()],
        copies=survey.copies if contents else (),
        integrity=audit.integrity,
        memories=memories or (),
        words=_WORDS,
    )


_WORDS = {
    "consent": CONSENT_WORDS,
    "presence": PRESENCE_WORDS,
    "sort": SORT_WORDS,
    "state": STATE_WORDS,
    "status": STATUS_WORDS,
}


def _command(finding: Finding) -> str:
    """One that stands for every case."""
    words = ("ID" if is_id(word) else word for word in finding.first_fix.command.split())
    return re.sub("ID( ID)+", "ID…", " ".join(words))


def _every_memory(vault: Vault, progress: Progress) -> list[MemoryView]:
    with vault.read() as tx:
        ids = tx.memories.all_ids()
    batches = progress.batches(tr("Reading the memories"), ids)
    return [memory for batch in batches for memory in memory_views(vault, batch)]


def _generation(vault: Vault) -> int:
    with vault.read() as tx:
        return tx.activity.version().generation
