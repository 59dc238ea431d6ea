"""An audit, and the copies outside the vault, as lines for a terminal."""

from collections.abc import Iterator, Sequence

from app import wording
from app.activity.chain import in_groups
from app.audit.auditing import Audit
from app.audit.copies import PRESENCE_WORDS, SORT_WORDS, CopyView
from app.audit.findings import Case, Finding, Fix, Level, Question
from app.review.consent import CONSENT_WORDS
from ui.cli.lines import section, table

FEW = 5


def audit_lines(audit: Audit, *, every: bool) -> Iterator[str]:
    """The verdict comes last, where a terminal leaves it in view."""
    most = None if every else FEW
    yield "Privacy audit"
    for question in Question:
        lines = [audit.answer(question), *_inventory(audit, question, most)]
        for finding in audit.findings_on(question):
            lines += ["", *_finding_lines(finding, most)]
        yield from section(question.heading, lines)
    yield ""
    yield f"{audit.verdict}. {audit.remark}"
    yield from (f"  {one.title}: {one.first_fix.command}" for one in audit.problems)


def copy_lines(copies: Sequence[CopyView]) -> list[str]:
    rows = (
        (
            one.id,
            SORT_WORDS[one.sort],
            wording.local_day(one.written_at),
            PRESENCE_WORDS[one.presence],
            one.path,
        )
        for one in copies
    )
    return table(("Id", "Copy", "Since", "Now", "Path"), rows) or ["No copy is on the list."]


def _inventory(audit: Audit, question: Question, most: int | None) -> Iterator[str]:
    survey, integrity = audit.survey, audit.integrity
    if question is Question.STORED:
        records = [(one.label, one.count, one.note) for one in survey.stock if one.count]
        yield from _spaced(table(("Record", "Stored", ""), records))
        people = [
            (
                one.memories,
                CONSENT_WORDS[one.consent] if one.consent else one.kind.capitalize(),
                one.name,
            )
            for one in survey.subjects[:most]
        ]
        yield from _spaced(table(("Memories", "Consent or kind", "About"), people))
        yield from _more(len(survey.subjects), most)
    elif question is Question.ACCESS:
        for case in (one.as_case() for one in survey.agents):
            yield from ("", case.name, *(f"  {line}" for line in case.detail.split("\n")))
    elif question is Question.DERIVED and integrity and integrity.derived:
        checks = [(one.label, one.checked, one.stray, one.missing) for one in integrity.derived]
        yield from _spaced(table(("", "Checked", "Stray", "Missing"), checks))
    elif question is Question.LOG and integrity and integrity.chain and integrity.chain.head:
        yield f"Head: {in_groups(integrity.chain.head)}"


def _finding_lines(finding: Finding, most: int | None) -> Iterator[str]:
    yield f"{'PROBLEM' if finding.level is Level.PROBLEM else 'Note'}: {finding.title}"
    lines = [finding.advice, *map(_fix_line, finding.fixes)]
    lines += [line for case in finding.cases[:most] for line in _case_lines(case)]
    yield from (f"  {line}" for line in (*lines, *_more(len(finding.cases), most)))


def _case_lines(case: Case) -> Iterator[str]:
    yield f"{case.name}  [{case.detail}]"
    yield from (f"  {_fix_line(fix)}" for fix in case.fixes)


def _fix_line(fix: Fix) -> str:
    return f"{fix.label.rstrip('…')}: {fix.command}"


def _spaced(lines: list[str]) -> list[str]:
    return ["", *lines] if lines else []


def _more(count: int, most: int | None) -> list[str]:
    return [f"And {count - most:,} more: --all lists them."] if most and count > most else []
