"""Finding damage, and repairing what can be."""

import os
import shlex
import subprocess
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import click

from app import wording
from app.doctor.examining import examine, with_secret
from app.doctor.findings import Finding, Report, State
from ui.cli.invocation import Group, Invocation, path_value
from ui.cli.progress import cancellable
from ui.cli.unlocking import passphrase_for

commands = Group()

_LABELS = {State.PROBLEM: "Problem", State.WARNING: "Warning", State.REPAIRED: "Repaired"}


@commands.command()
@click.option("--dry-run", is_flag=True, help="Only look; repair nothing.")
@click.option(
    "--backup",
    type=path_value,
    metavar="FILE",
    help="A saved backup to take lost keys or records of erasures from.",
)
def doctor(call: Invocation, dry_run: bool, backup: Path | None) -> None:
    """Find damage, and repair what can be.

    It also works on a vault that will not unlock, and takes the recovery key in place of the
    passphrase. It exits with 1 while something is wrong.
    """
    unlock = with_secret(passphrase_for(call))
    with cancellable() as progress:
        report = examine(call.folder, unlock, progress, repair=not dry_run, saved_backup=backup)
    findings = list(map(_json, report.findings))
    call.answer({"ok": report.ok, "findings": findings, "checked": report.checked}, _lines(report))
    if not report.ok:
        raise click.exceptions.Exit(1)


def _json(finding: Finding) -> dict[str, Any]:
    command = _command(finding)
    return {
        "code": finding.code,
        "state": finding.state,
        "sentence": finding.sentence,
        "fix": f"{finding.fix} Run: {command}" if command else finding.fix,
        "command": command or None,
        "backup": finding.backup and str(finding.backup),
        "tables": finding.tables,
    }


def _lines(report: Report) -> Iterator[str]:
    yield f"{report.headline}."
    for finding in report.findings:
        yield from ("", f"{_LABELS[finding.state]}: {finding.sentence}", f"  {finding.fix}")
        if finding.command:
            yield f"  Run: {_command(finding)}"
    yield from ("", f"Checked: {wording.listed(list(report.checked))}.")


def _command(finding: Finding) -> str:
    return (subprocess.list2cmdline if os.name == "nt" else shlex.join)(finding.command)
