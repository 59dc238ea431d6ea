"""Setting Memlens up in agents' programs, and keeping it available to them."""

from dataclasses import asdict
from typing import Any

import click

from app import wording
from app.agents import connecting, disconnecting
from app.agents.availability import restart
from app.agents.clients.settings_file import SettingsError
from app.agents.clients.status import client_statuses, try_client
from app.agents.connecting import ByHandError
from app.vault import require_vault
from app.vocabulary import Client
from ui.cli import connection_steps as steps
from ui.cli import console
from ui.cli.confirming import confirm
from ui.cli.connection_questions import Grant, Offers
from ui.cli.connection_steps import OTHER
from ui.cli.invocation import Group, Invocation
from ui.cli.lines import table
from ui.cli.parameters import yes_option
from ui.cli.progress import progress_bar
from ui.cli.unlocking import unlocked

commands = Group()

_CLIENTS = [client.value for client in Client]
_HOOKS = {None: "", True: ", with hooks", False: ", without hooks"}


@commands.command()
@click.argument("client", type=click.Choice([*_CLIENTS, OTHER]), required=False)
@click.option("--project", "projects", multiple=True, metavar="NAME", help="It may read this.")
@click.option("--all", "everything", is_flag=True, help="Every project, and personal memories.")
@click.option("--personal", is_flag=True, help="Memories that belong to no project.")
@click.option("--sensitive", is_flag=True, help="Also those marked sensitive.")
@click.option("--conversations", is_flag=True, help="It may search conversations.")
@click.option("--read-only", is_flag=True, help="It may not propose anything.")
@click.option("--name", metavar="NAME", help="What to call the agent, if not by its program.")
@click.option("--reference", is_flag=True, help="Offer the reference memory server’s tools.")
@click.option(
    "--no-hooks", is_flag=True, help="Claude Code: read no conversations, print no brief."
)
@click.option("--keep-available/--no-keep-available", default=None, help="As “autostart on”.")
@click.option("--promote/--no-promote", default=None, help="Keep its ordinary proposals unasked.")
@click.option("--by-hand", is_flag=True, help="Print what to paste, and change no settings.")
@click.option("--test", is_flag=True, help="Only test the connection that is there.")
@click.option("--dry-run", is_flag=True, help="Only show the change.")
@click.option("--yes", is_flag=True, help="Ask nothing, and decline what no option accepts.")
def connect(
    call: Invocation,
    client: str | None,
    name: str | None,
    reference: bool,
    no_hooks: bool,
    keep_available: bool | None,
    promote: bool | None,
    by_hand: bool,
    test: bool,
    dry_run: bool,
    yes: bool,
    **granted: Any,
) -> None:
    """Let a program’s agent use this vault. Without a program, list them.

    It shows the change to the program’s settings, keeps a backup, and tests the connection.
    Claude Code also gets hooks, by which conversations in projects’ folders are read.
    """
    grant = Grant(**granted)
    wishes = (grant != Grant(), name, reference, no_hooks, keep_available, promote, by_hand)
    if client is None:
        if any(wishes) or test:
            raise click.UsageError(f"Name the program: {', '.join(_CLIENTS)} or {OTHER}.")
        _list(call)
        return
    known = None if client == OTHER else Client(client)
    if test:
        if known is None or any(wishes) or dry_run:
            raise click.UsageError("--test takes one of the five programs, and no other option.")
        steps.finish(call, {"client": client}, [], try_client(known, call.folder))
        return
    if promote and grant.read_only:
        raise click.UsageError("With --read-only there are no proposals for --promote to keep.")
    if (by_hand or known is None) and dry_run:
        raise click.UsageError("By hand no settings are changed, so --dry-run has none to show.")
    if known is None and not name:
        raise click.UsageError("Give the program’s agent a name with --name.")
    if not dry_run:
        steps.require_consent("Connecting", yes)
    asking = console.can_ask() and not (yes or dry_run)
    offers = Offers(keep_available, promote, asking)
    with unlocked(call) as vault:
        if known is None or by_hand:
            access = grant.settle(None, asking=asking)
            steps.by_hand(call, vault, known, name, access, reference, offers)
            return
        access = grant.settle(connecting.connected_agent(vault, known, name), asking=asking)
        try:
            plan = connecting.plan_connection(
                vault, known, access, name=name, reference=reference, hooks=not no_hooks
            )
        except ByHandError as error:
            hint = f"“memlens connect {known} --by-hand” fills in the token."
            raise SettingsError(f"{error}\n{hint}") from None
        if dry_run:
            call.answer(
                steps.plan_document(plan, dry_run=True),
                [*steps.plan_lines(plan), "Nothing was changed."],
            )
        else:
            steps.carry_out(call, vault, plan, offers)


@commands.command()
@click.argument("client", type=click.Choice(_CLIENTS))
@click.option("--dry-run", is_flag=True, help="Only show the change.")
@yes_option
def disconnect(call: Invocation, client: str, dry_run: bool, yes: bool) -> None:
    """Revoke a program’s agent, and take Memlens out of its settings."""
    if not dry_run:
        steps.require_consent("Disconnecting", yes)
    with unlocked(call) as vault:
        plan = disconnecting.plan_disconnection(vault, Client(client))
        program, names = plan.program, [agent.name for agent in plan.revokes]
        diff = list(plan.change.diff) if plan.change else []
        document = {"client": client, "path": str(program.file), "diff": diff, "revoked": names}
        shown = [*diff, "", plan.change.summary] if plan.change else []
        document["hooks_diff"] = list(plan.hooks.diff) if plan.hooks else []
        if plan.hooks:
            shown += ["", *plan.hooks.diff, "", plan.hooks.summary]
        if names:
            shown.append(f"{wording.listed(names)} will be revoked. What it proposed stays.")
        if dry_run:
            nothing = asdict(disconnecting.Disconnection(removed=False, problem=plan.problem))
            lines = [*shown, *filter(None, [plan.problem]), "Nothing was changed."]
            call.answer({**document, **nothing, "dry_run": True}, lines)
            return
        console.tell(*shown, "")
        if not yes:
            confirm(f"Disconnect {program.label}?")
        done = disconnecting.disconnect(vault, plan)
    backup = done.backup and str(done.backup)
    hooks_backup = done.hooks_backup and str(done.hooks_backup)
    backups = {"backup": backup, "hooks_backup": hooks_backup}
    call.answer(
        {**document, **asdict(done), **backups, "dry_run": False},
        [
            *([f"Revoked {wording.listed(names)}."] if names else []),
            *([f"Took Memlens out of {program.file}. {program.restart}"] if done.removed else []),
            *([f"Took its hooks out of {program.hooks_file}."] if done.hooks_removed else []),
            *(f"Backup: {one}" for one in backups.values() if one),
        ],
    )
    if done.problem:
        console.tell(done.problem)
        raise click.exceptions.Exit(1)


@commands.command()
@click.argument("switch", type=click.Choice(["on", "off"]), required=False)
@click.option("--only", type=click.Choice(["keychain", "login"]), help="Switch just this part.")
def autostart(call: Invocation, switch: str | None, only: str | None) -> None:
    """Start at login and unlock from the keychain, so that agents can recall after a restart.

    Any program under your account that can read the keychain could then open the vault.
    """
    if only and not switch:
        raise click.UsageError("--only needs “on” or “off”.")
    parts = {"keychain": only != "login", "login": only != "keychain"}
    if switch == "on":
        with unlocked(call) as vault, progress_bar() as progress:
            state = restart.keep_available(vault, progress, **parts)
    elif switch == "off":
        with progress_bar() as progress:
            state = restart.stop_keeping_available(call.folder, progress, **parts)
    else:
        require_vault(call.folder)
        state = restart.availability(call.folder)
    risk = [restart.RISK] if state.keychain else []
    place = [f"Login entry: {state.login_entry}"] if state.login else []
    call.answer(asdict(state), [state.description, *risk, *place])


def _list(call: Invocation) -> None:
    statuses = client_statuses(call.folder)
    rows = [(one.client, one.description + _HOOKS[one.hooks], str(one.path)) for one in statuses]
    call.answer(
        {"clients": [{**asdict(one), "path": str(one.path)} for one in statuses]},
        table(("Program", "State", "Settings"), rows),
    )
    console.tell(
        *(one.problem for one in statuses),
        f"“memlens connect PROGRAM” sets one up; for any that is not listed, say “{OTHER}”.",
    )
