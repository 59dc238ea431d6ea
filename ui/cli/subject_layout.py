"""A subject report as lines for a person to read."""

from app import wording
from app.reports.subject import SubjectReport
from ui.cli.lines import local_time, section, table


def subject_lines(report: SubjectReport, *, with_names: bool = True) -> list[str]:
    numbered = with_names and report.name_count > 1
    names = (f"{number}. {name}" for number, name in enumerate(report.names, 1) if numbered)
    failures, cautions = (
        [line for one in told for line in (one.sentence, f"  {one.fix}")]
        for told in (report.findings, report.cautions)
    )
    checklist = (
        f"[ ] {one.what}, {wording.local_day(one.at)}: {one.path}"
        for one in (report if with_names else report.without_names()).checklist
    )
    restored = local_time(report.last_restore) if report.last_restore else "none in the log"
    return [
        f"{'Passed' if report.ok else 'Failed'}: {report.headline}",
        f"Checked on {local_time(report.checked_at)}. {report.scope}",
        *section("Looked for:", names),
        *section("What to put right:", failures),
        *section("Worth knowing:", cautions),
        "",
        *table(("Where we looked", "Found"), ((one.label, one.found) for one in report.places)),
        *section("Outside the vault, to check by hand:", checklist),
        "",
        f"Last restore  {restored}",
        f"Vault’s key   {report.fingerprint}",
        f"Log’s head    {report.log.head or 'none: the log is empty'}",
    ]
