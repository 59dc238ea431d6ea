"""An audit as plain values, for scripts."""

from typing import Any

from app.audit.auditing import Audit
from app.audit.findings import Finding, Fix, Question
from app.codec import to_plain


def audit_json(audit: Audit) -> dict[str, Any]:
    """It has names and paths, and no memory's or message's text."""
    survey, integrity = audit.survey, audit.integrity
    return {
        "ok": audit.ok,
        "findings": [_finding_json(one) for one in audit.findings],
        "checked_at": integrity and to_plain(integrity.checked_at),
        "answers": {question.value: audit.answer(question) for question in Question},
        "stored": {one.kind: one.count for one in survey.stock},
        "memories": {status.value: count for status, count in survey.memories.items()},
        "subjects": to_plain(list(survey.subjects)),
        "agents": to_plain(survey.agents),
        "copies": to_plain(survey.copies),
        "derived": integrity and to_plain(integrity.derived),
        "chain": integrity and to_plain(integrity.chain),
    }


def _finding_json(finding: Finding) -> dict[str, Any]:
    return {
        "code": finding.code,
        "level": finding.level.value,
        "question": finding.question.value,
        "count": finding.count,
        "title": finding.title,
        "advice": finding.advice,
        "fix": finding.first_fix.command,
        "fixes": _fixes_json(finding.fixes),
        "cases": [
            {"name": case.name, "detail": case.detail, "fixes": _fixes_json(case.fixes)}
            for case in finding.cases
        ],
    }


def _fixes_json(fixes: tuple[Fix, ...]) -> list[dict[str, str]]:
    return [{"remedy": fix.remedy.value, "command": fix.command} for fix in fixes]
