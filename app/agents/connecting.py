"""Connecting a program: an agent in the vault, and its token in that program's settings."""

from collections.abc import Iterator
from contextlib import ExitStack
from dataclasses import dataclass, field
from pathlib import Path

from app.agents import registry
from app.agents.clients.catalogue import Program, find_program
from app.agents.clients.entry import PASSPHRASE_VARIABLE, Entry, passphrase_warning
from app.agents.clients.hooks import HooksPlan, plan_hooks
from app.agents.clients.settings import Settings, SettingsChange
from app.agents.clients.settings_file import SettingsError
from app.agents.registry import Access, AgentState, AgentView
from app.review.limits import tidy_name
from app.translation import tr
from store.errors import InvalidInputError
from store.vault import Vault
from store.vocabulary import Client
from store.words import identity

USUAL_ACCESS = Access(all_projects=True, personal=True)


@dataclass(frozen=True, slots=True, kw_only=True)
class ConnectionPlan:
    """What to show before connecting. Making one changes nothing."""

    program: Program
    name: str
    access: Access
    change: SettingsChange
    warnings: tuple[str, ...]
    # The agent that gets a new token, and the one that loses its place in the settings.
    renews: AgentView | None
    replaces: AgentView | None
    token: str = field(repr=False)
    # None for a program that Memlens has no hooks for.
    hooks: HooksPlan | None = None


@dataclass(frozen=True, slots=True)
class Connection:
    agent_id: str
    name: str
    backup: Path | None
    next_step: str
    hooks_backup: Path | None = None


@dataclass(frozen=True, slots=True)
class ManualConnection:
    agent_id: str
    name: str
    next_step: str
    entry: Entry
    # It holds the token, which cannot be shown again.
    snippet: str = field(repr=False)


class ByHandError(SettingsError):
    """The settings must be edited by hand; `connect_by_hand` gives the snippet with a token."""

    def __init__(self, reason: str, snippet: str) -> None:
        super().__init__(
            tr(
                "{reason} Nothing was changed.\nPut that right and try again, or add this by "
                "hand:\n\n{snippet}",
                reason=reason,
                snippet=snippet,
            )
        )
        self.reason = reason
        self.snippet = snippet


def access_in_words(access: Access) -> str:
    reading = tr("It may read {what}.", what=access.in_words())
    if access.conversations:
        reading = tr("It may read {what}, and search conversations.", what=access.in_words())
    proposing = (
        tr("It may propose memories.") if access.may_propose else tr("It may not propose anything.")
    )
    return f"{reading} {proposing}"


def connected_agent(vault: Vault, client: Client, name: str | None = None) -> AgentView | None:
    """The agent that connecting would renew, so that its grant can be offered again."""
    program = find_program(client)
    try:
        holder = token_holder(vault, Settings.read(program).entry)
    except SettingsError:
        holder = None
    if holder and not name:
        return holder
    named = live_agent_called(vault, name or program.label)
    return named if named and (named.client is client or named == holder) else None


def plan_connection(
    vault: Vault,
    client: Client,
    access: Access | None = None,
    *,
    name: str | None = None,
    reference: bool = False,
    hooks: bool = True,
) -> ConnectionPlan:
    """Without `access`, an agent that is renewed keeps its own, and a new one gets the usual."""
    program = find_program(client)
    renews = connected_agent(vault, client, name)
    name = renews.name if renews else tidy_name(name or program.label)
    if not renews and (taken := live_agent_called(vault, name)):
        raise InvalidInputError(
            tr(
                "There is already an agent called “{name}”, which is not this program’s. Choose "
                "another name, or revoke that one first.",
                name=taken.name,
            )
        )
    access = access or (renews.access if renews else USUAL_ACCESS)
    for project in access.projects:
        tidy_name(project)
    entry = Entry.for_vault(vault.folder.path, registry.new_token(), reference=reference)
    try:
        settings = Settings.read(program)
        change = settings.with_entry(entry)
    except SettingsError as error:
        raise ByHandError(str(error), entry.masked().snippet(program)) from None
    holder = token_holder(vault, settings.entry)
    replaces = holder if holder and not (renews and renews.id == holder.id) else None
    hooking = plan_hooks(program, wanted=hooks, may_propose=access.may_propose)
    return ConnectionPlan(
        program=program,
        name=name,
        access=access,
        change=change,
        warnings=(
            *_about_settings(vault, settings),
            *_about_agents(renews, replaces),
            *(hooking.warnings if hooking else ()),
        ),
        renews=renews,
        replaces=replaces,
        token=entry.token,
        hooks=hooking,
    )


def connect(vault: Vault, plan: ConnectionPlan) -> Connection:
    # The files come first, as they can be put back exactly. A token that was replaced cannot.
    with ExitStack() as on_failure:
        backup, hooks_backup = plan.change.apply(), None
        on_failure.callback(plan.change.file.restore)
        if plan.hooks and plan.hooks.change:
            hooks_backup = plan.hooks.change.apply()
            on_failure.callback(plan.hooks.change.file.restore)
        agent_id = _register(vault, plan)
        on_failure.pop_all()
    if plan.replaces:
        registry.revoke_agent(vault, plan.replaces.id)
    return Connection(agent_id, plan.name, backup, plan.program.restart, hooks_backup)


def connect_by_hand(
    vault: Vault,
    name: str,
    access: Access,
    client: Client | None = None,
    *,
    reference: bool = False,
) -> ManualConnection:
    """For any other program, or settings that Memlens cannot change. It writes no file."""
    program = find_program(client) if client else None
    entry = Entry.for_vault(vault.folder.path, registry.new_token(), reference=reference)
    agent = registry.add_agent(vault, name, access, client, entry.token)
    where = program.file if program else tr("the program’s MCP settings")
    next_step = tr(
        "Add this to {where}, then restart the program. The token is not shown again.", where=where
    )
    return ManualConnection(agent.id, agent.name, next_step, entry, entry.snippet(program))


def _register(vault: Vault, plan: ConnectionPlan) -> str:
    if plan.renews is None:
        return registry.add_agent(vault, plan.name, plan.access, plan.program.client, plan.token).id
    if plan.access != plan.renews.access:
        registry.set_access(vault, plan.renews.id, plan.access)
    registry.renew_token(vault, plan.renews.id, plan.token)
    return plan.renews.id


def live_agents(vault: Vault) -> list[AgentView]:
    return [agent for agent in registry.list_agents(vault) if agent.state.can_call]


def live_agent_called(vault: Vault, name: str) -> AgentView | None:
    return next((one for one in live_agents(vault) if identity(one.name) == identity(name)), None)


def token_holder(vault: Vault, entry: Entry | None) -> AgentView | None:
    """The agent whose token the entry holds."""
    with vault.read() as tx:
        account = tx.accounts.with_token(registry.token_hash(entry.token)) if entry else None
    return next((one for one in live_agents(vault) if account and one.id == account.id), None)


def _about_settings(vault: Vault, settings: Settings) -> Iterator[str]:
    program, old = settings.program, settings.entry
    if not program.seems_installed():
        yield tr(
            "{label} does not seem to be installed. This takes effect once it is.",
            label=program.label,
        )
    if old and not old.leads_to(vault.folder.path):
        yield tr(
            "{label} now uses the vault in {vault_path}, and will stop using it.",
            label=program.label,
            vault_path=old.vault_path,
        )
    if old and PASSPHRASE_VARIABLE in old.env:
        yield (
            tr(
                "These settings hold your passphrase, which no agent needs. It is taken out, but "
                "the backup will hold it: delete that, and consider changing the passphrase."
            )
        )
    if program.file.is_symlink():
        yield (
            tr(
                "{file} is a link to {target}. If you share that file or keep it in a repository, "
                "the token goes with it.",
                file=program.file,
                target=settings.file.target,
            )
        )
    if warning := passphrase_warning():
        yield warning


def _about_agents(renews: AgentView | None, replaces: AgentView | None) -> Iterator[str]:
    if renews:
        yield tr("{name} gets a new token, and its old one stops working.", name=renews.name)
    if renews and renews.state is AgentState.PAUSED:
        yield tr("{name} is paused, and stays so until you resume it.", name=renews.name)
    if replaces:
        yield tr("{name}, whose token these settings hold now, is revoked.", name=replaces.name)
