"""What an erasure's sources hold, and the change that would remove it there."""

from collections.abc import Iterator, Sequence
from typing import Any

from app.codec import to_plain
from app.forgetting.receipts import SOURCE_DETAILS, SOURCE_REMOVAL
from app.forgetting.sources.changes import FileChange
from app.forgetting.sources.removal import Removal
from app.forgetting.sources.report import SourceReport, most_pressing_first, reports_json
from ui.cli.lines import section

_SOURCES_SHOWN = 20


def source_lines(reports: Sequence[SourceReport], receipt_number: int | None = None) -> list[str]:
    if receipt_number:
        reports = [report.later() for report in reports]
    shown = most_pressing_first(reports)[:_SOURCES_SHOWN]
    lines = [line for report in shown for line in _report_lines(report)]
    if more := len(reports) - len(shown):
        lines.append(f"… and {more:,} more, which --json lists")
    if receipt_number and any(report.removable for report in reports):
        lines.append(
            f"To remove it there too: memlens receipt {receipt_number} --remove-from-source"
        )
    if receipt_number and any(report.lost for report in reports):
        lines.append(f"To say where it is: memlens verify {receipt_number} --source-at PATH")
    return section("Where it came from:", lines)


def removal_lines(removal: Removal) -> list[str]:
    nothing = ["", "There is nothing that Memlens can remove in the source.", *removal.why_nothing]
    return [
        *([] if removal.changes else nothing),
        *(line for change in removal.changes for line in _change_lines(change)),
        *section("Will still hold it", removal.stays),
        *section("Good to know", removal.cautions),
    ]


def foreseen_json(removal: Removal) -> dict[str, Any]:
    files = [
        {**file_json(change), "changes": to_plain(tuple(change.lines()))}
        for change in removal.changes
    ]
    foreseen = {"files": files, "stays": removal.stays, "cautions": removal.cautions}
    return {SOURCE_DETAILS: reports_json(removal.reports), SOURCE_REMOVAL: foreseen}


def file_json(change: FileChange) -> dict[str, Any]:
    path = str(change.file.real)
    return {"path": path, "deleted": change.deletes_file, "lines": sorted(change.edits)}


def _report_lines(report: SourceReport) -> Iterator[str]:
    yield f"{report.verdict}: {report.kind}" + (f", {report.path}" if report.path else "")
    yield from (f"  {line}" for line in (*report.findings, *report.advice, *report.cautions))


def _change_lines(change: FileChange) -> list[str]:
    lines = []
    for one in change.lines():
        lines.append(f"{one.line:5} - {one.old}")
        if one.new is not None:
            lines.append(f"{'':5} + {one.new}")
    return section(f"{'Delete' if change.deletes_file else 'Change'} {change.file.real}", lines)
