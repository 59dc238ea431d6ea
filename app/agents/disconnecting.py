"""Disconnecting a program: its agent is revoked, and our entry leaves its settings."""

from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path

from app.agents import registry
from app.agents.clients.catalogue import Program, find_program
from app.agents.clients.hooks import HookSettings
from app.agents.clients.settings import Settings, SettingsChange
from app.agents.clients.settings_file import SettingsError
from app.agents.connecting import live_agents, token_holder
from app.agents.registry import AgentView
from app.translation import tr
from store.errors import NotFoundError
from store.vault import Vault
from store.vocabulary import Client


@dataclass(frozen=True, slots=True)
class DisconnectionPlan:
    program: Program
    revokes: tuple[AgentView, ...]
    change: SettingsChange | None
    # Why the settings stay as they are. The agents are revoked all the same.
    problem: str | None = None
    hooks: SettingsChange | None = None


@dataclass(frozen=True, slots=True)
class Disconnection:
    removed: bool
    backup: Path | None = None
    problem: str | None = None
    hooks_removed: bool = False
    hooks_backup: Path | None = None


def plan_disconnection(vault: Vault, client: Client) -> DisconnectionPlan:
    program = find_program(client)
    revokes = tuple(agent for agent in live_agents(vault) if agent.client is client)
    try:
        settings = Settings.read(program)
        if settings.entry and settings.entry.leads_to(vault.folder.path):
            # Another profile of the same program keeps its own agent.
            holder = token_holder(vault, settings.entry)
            revokes = (holder,) if holder else ()
            change, hooks = settings.without_entry(), _unhook(program)
            if hooks:
                also = tr("Its hooks are taken out too.")
                change = replace(change, summary=f"{change.summary} {also}")
            return DisconnectionPlan(program, revokes, change, hooks=hooks)
    except SettingsError as error:
        if not revokes:
            raise
        return DisconnectionPlan(program, revokes, None, _remove_by_hand(error))
    # With an entry that leads elsewhere, the hooks are that vault's.
    hooks = None if settings.entry else _unhook(program)
    if not (revokes or hooks):
        raise NotFoundError(
            tr("{label} is not connected to this vault. Nothing was changed.", label=program.label)
        )
    return DisconnectionPlan(program, revokes, None, hooks=hooks)


def disconnect(vault: Vault, plan: DisconnectionPlan) -> Disconnection:
    """Revokes first: access must end even if the file cannot be changed."""
    for agent in plan.revokes:
        registry.revoke_agent(vault, agent.id)
    done = _remove_entry(vault, plan)
    if plan.program.hooks_file is None or not (plan.change or plan.hooks):
        return done
    try:
        hooks = HookSettings.read(plan.program).without_hooks()
        return replace(done, hooks_removed=True, hooks_backup=hooks.apply()) if hooks else done
    except SettingsError as error:
        problem = tr(
            "{error} If it has hooks that run “memlens hook”, remove them by hand.", error=error
        )
        return replace(done, problem=" ".join(filter(None, (done.problem, problem))))


def _unhook(program: Program) -> SettingsChange | None:
    """Trouble with the file is reported once the removal has been tried."""
    with suppress(SettingsError):
        return HookSettings.read(program).without_hooks()
    return None


def _remove_entry(vault: Vault, plan: DisconnectionPlan) -> Disconnection:
    if plan.change is None:
        return Disconnection(removed=False, problem=plan.problem)
    try:
        # Read again, as the program may have written to it, and what goes is the same.
        settings = Settings.read(plan.program)
        if not (settings.entry and settings.entry.leads_to(vault.folder.path)):
            return Disconnection(removed=False)
        return Disconnection(removed=True, backup=settings.without_entry().apply())
    except SettingsError as error:
        return Disconnection(removed=False, problem=_remove_by_hand(error))


def _remove_by_hand(error: SettingsError) -> str:
    return tr("{error} If it has a server called “memlens”, remove that by hand.", error=error)
