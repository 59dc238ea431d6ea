"""Shows a connection, makes it, tests it and reports."""

from dataclasses import asdict
from typing import Any

import click

from app.agents import connecting
from app.agents.clients.catalogue import find_program
from app.agents.clients.entry import passphrase_warning
from app.agents.clients.hooks import HooksPlan
from app.agents.clients.status import try_client
from app.agents.clients.trial import Trial, try_entry
from app.agents.connecting import ConnectionPlan, access_in_words
from app.agents.registry import Access
from app.vault import Vault
from app.vocabulary import Client
from ui.cli import console
from ui.cli.confirming import confirm, require_terminal
from ui.cli.connection_questions import Offers, paragraph
from ui.cli.invocation import Invocation

# Any program that Memlens cannot set up itself.
OTHER = "other"


def carry_out(call: Invocation, vault: Vault, plan: ConnectionPlan, offers: Offers) -> None:
    console.tell(*plan_lines(plan))
    if offers.asking:
        confirm(f"Connect {plan.program.label}?")
    done = connecting.connect(vault, plan)
    backup = done.backup and str(done.backup)
    document = {**plan_document(plan, dry_run=False), "id": done.agent_id, "backup": backup}
    document |= offers.make(vault, done.agent_id, plan.access)
    lines = [f"Added Memlens to {plan.program.file}.", *([f"Backup: {backup}"] if backup else [])]
    document["hooks_backup"] = done.hooks_backup and str(done.hooks_backup)
    if plan.hooks and plan.hooks.change:
        did = "Added its hooks to" if plan.hooks.installed else "Took its hooks out of"
        lines.append(f"{did} {plan.program.hooks_file}.")
        lines += [f"Backup: {done.hooks_backup}"] if done.hooks_backup else []
    console.tell("Testing the connection…")
    trial = try_client(plan.program.client, vault.folder.path)
    finish(call, document, lines, trial, done.next_step)


def by_hand(
    call: Invocation,
    vault: Vault,
    client: Client | None,
    name: str | None,
    access: Access,
    reference: bool,
    offers: Offers,
) -> None:
    name = name or (find_program(client).label if client else "")
    done = connecting.connect_by_hand(vault, name, access, client, reference=reference)
    warnings = list(filter(None, [passphrase_warning()]))
    console.tell(access_in_words(access), *warnings)
    document = {
        "client": client or OTHER,
        "id": done.agent_id,
        "name": done.name,
        "access": asdict(access),
        "warnings": warnings,
        "token": done.entry.token,
        "snippet": done.snippet,
        **offers.make(vault, done.agent_id, access),
    }
    lines = [done.next_step, "", *done.snippet.split("\n")]
    finish(call, document, lines, try_entry(done.entry))


def finish(
    call: Invocation, document: dict[str, Any], lines: list[str], trial: Trial, *then: str
) -> None:
    lines = [*lines, *paragraph(trial.message), *(then if trial.is_set_up else ())]
    call.answer({**document, "test": asdict(trial)}, lines)
    if not trial.is_set_up or document.get("problems"):
        raise click.exceptions.Exit(1)


def plan_document(plan: ConnectionPlan, *, dry_run: bool) -> dict[str, Any]:
    return {
        "client": plan.program.client,
        "name": plan.name,
        "access": asdict(plan.access),
        "path": str(plan.program.file),
        "diff": plan.change.diff,
        "hooks": plan.hooks and plan.hooks.installed,
        "hooks_path": plan.program.hooks_file and str(plan.program.hooks_file),
        "hooks_diff": plan.hooks.change.diff if plan.hooks and plan.hooks.change else (),
        "warnings": plan.warnings,
        "dry_run": dry_run,
    }


def plan_lines(plan: ConnectionPlan) -> list[str]:
    return [
        *plan.change.diff,
        "",
        plan.change.summary,
        *(_hook_lines(plan.hooks) if plan.hooks else ()),
        f"The agent is called {plan.name}. {access_in_words(plan.access)}",
        *(line for warning in plan.warnings for line in paragraph(f"Note: {warning}")),
        "",
    ]


def _hook_lines(hooks: HooksPlan) -> list[str]:
    change = ["", *hooks.change.diff, "", hooks.change.summary] if hooks.change else []
    if hooks.installed:
        return [*change, *paragraph(f"Hooks: {hooks.meaning} --no-hooks leaves them out.")]
    return [*change, f"No hooks. {hooks.meaning}"]


def require_consent(doing: str, yes: bool) -> None:
    if not yes:
        require_terminal(
            f"{doing} changes what an agent may read, so it needs --yes. --dry-run shows the "
            "change. Nothing was changed."
        )
