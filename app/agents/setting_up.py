"""Connecting step by step: what is offered first, what will change, and the way by hand."""

from dataclasses import dataclass, replace

from app.agents import connecting, registry
from app.agents.availability.restart import keep_available
from app.agents.clients.catalogue import find_program
from app.agents.clients.entry import Entry, passphrase_warning
from app.agents.clients.settings import Settings
from app.agents.clients.settings_file import SettingsError
from app.agents.clients.status import try_client
from app.agents.clients.trial import Outcome, Trial, try_entry
from app.agents.connecting import ByHandError, ConnectionPlan, ManualConnection
from app.agents.registry import Access, AgentView
from app.progress import Progress
from app.review.limits import tidy_name
from app.review.promotion import add_promotion_rule, is_promoted
from app.translation import tr
from store.errors import InvalidInputError, MemlensError
from store.vault import Vault
from store.vocabulary import Client


@dataclass(frozen=True, slots=True)
class Wish:
    # None for a program whose settings Memlens does not know.
    client: Client | None
    name: str
    access: Access
    reference: bool = False
    hooks: bool = True


@dataclass(frozen=True, slots=True, kw_only=True)
class Outlook:
    """What connecting would do. Without a plan, the settings must be edited by hand."""

    plan: ConnectionPlan | None = None
    # Why a known program's settings cannot be changed.
    problem: str | None = None
    # With a placeholder for the token.
    snippet: str = ""
    warnings: tuple[str, ...] = ()
    # The agent is there already, and one of its promotion rules is on.
    promoted: bool = False


@dataclass(frozen=True, slots=True)
class Accepted:
    keychain: bool = False
    login: bool = False
    promote: bool = False


def usual_wish(vault: Vault, client: Client | None, name: str = "") -> Wish:
    """A program that is connected already is offered what it has."""
    if client is None:
        return Wish(None, name, connecting.USUAL_ACCESS)
    entry = _entry_of(client)
    reference = bool(entry and "--reference" in entry.args)
    if known := connecting.connected_agent(vault, client, name or None):
        return Wish(client, known.name, known.access, reference)
    return Wish(client, name or find_program(client).label, connecting.USUAL_ACCESS, reference)


def look_ahead(vault: Vault, wish: Wish) -> Outlook:
    """Changes nothing. Refuses a name that cannot be used."""
    client, name = wish.client, tidy_name(wish.name)
    if client is None:
        _require_free(vault, name)
        return by_hand_outlook(vault, wish, None)
    try:
        plan = connecting.plan_connection(
            vault, client, wish.access, name=name, reference=wish.reference, hooks=wish.hooks
        )
    except ByHandError as error:
        return by_hand_outlook(vault, wish, error.reason)
    return Outlook(plan=plan, warnings=plan.warnings, promoted=_is_promoted(vault, plan.renews))


def by_hand_outlook(vault: Vault, wish: Wish, problem: str | None) -> Outlook:
    entry = Entry.for_vault(vault.folder.path, "", reference=wish.reference).masked()
    renews = _renewed_by(vault, wish)
    renewal = (
        tr("{name} gets a new token, and its old one stops working.", name=renews.name)
        if renews
        else None
    )
    return Outlook(
        problem=problem,
        snippet=entry.snippet(find_program(wish.client) if wish.client else None),
        warnings=tuple(filter(None, (renewal, passphrase_warning()))),
        promoted=_is_promoted(vault, renews),
    )


def set_up_by_hand(vault: Vault, wish: Wish) -> ManualConnection:
    """Unlike `connect_by_hand`, it also serves a program that was connected before."""
    renews = _renewed_by(vault, wish)
    if renews is None:
        return connecting.connect_by_hand(
            vault, wish.name, wish.access, wish.client, reference=wish.reference
        )
    if wish.access != renews.access:
        registry.set_access(vault, renews.id, wish.access)
    return renew_by_hand(vault, renews, reference=wish.reference)


def renew_by_hand(vault: Vault, agent: AgentView, *, reference: bool = False) -> ManualConnection:
    program = find_program(agent.client) if agent.client else None
    entry = Entry.for_vault(vault.folder.path, registry.new_token(), reference=reference)
    registry.renew_token(vault, agent.id, entry.token)
    where = program.file if program else tr("the program’s MCP settings")
    next_step = tr(
        "Put this in {where} in place of the earlier entry, then restart the program. The token is "
        "not shown again.",
        where=where,
    )
    return ManualConnection(agent.id, agent.name, next_step, entry, entry.snippet(program))


def keep_offers(vault: Vault, agent_id: str, accepted: Accepted, progress: Progress) -> list[str]:
    """Returns what could not be done. The connection stands regardless."""
    problems = []
    if accepted.promote:
        try:
            add_promotion_rule(vault, agent_id)
        except MemlensError as error:
            problems.append(
                tr(
                    "Its proposals will wait for you, as the rule was not made. {error}",
                    error=error,
                )
            )
    if accepted.keychain or accepted.login:
        try:
            keep_available(vault, progress, keychain=accepted.keychain, login=accepted.login)
        except MemlensError as error:
            problems.append(
                tr("Memory will not stay available after a restart. {error}", error=error)
            )
    return problems


def is_in_settings(vault: Vault, agent: AgentView) -> bool:
    """Whether its program's settings hold this agent's token, even a revoked one."""
    entry = _entry_of(agent.client) if agent.client else None
    if entry is None or not entry.leads_to(vault.folder.path):
        return False
    with vault.read() as tx:
        account = tx.accounts.with_token(registry.token_hash(entry.token))
    return account is not None and account.id == agent.id


def try_agent(vault: Vault, agent_id: str, client: Client) -> Trial:
    """As `try_client`, but another agent's working token does not count."""
    holder = connecting.token_holder(vault, _entry_of(client))
    if holder and holder.id != agent_id:
        return Trial(
            Outcome.FAILED,
            tr(
                "{file} holds the token of {name}, not of this agent.",
                file=find_program(client).file,
                name=holder.name,
            ),
        )
    return try_client(client, vault.folder.path)


def try_snippet(made: ManualConnection) -> Trial:
    """It cannot tell whether the lines have been pasted, and must not seem to."""
    trial = try_entry(made.entry)
    works = tr("These lines reach the vault. The program will too, once you have pasted them.")
    return replace(trial, message=works) if trial.outcome is Outcome.WORKING else trial


def _entry_of(client: Client) -> Entry | None:
    try:
        return Settings.read(find_program(client)).entry
    except SettingsError:
        return None


def _renewed_by(vault: Vault, wish: Wish) -> AgentView | None:
    return connecting.connected_agent(vault, wish.client, wish.name) if wish.client else None


def _require_free(vault: Vault, name: str) -> None:
    if agent := connecting.live_agent_called(vault, name):
        raise InvalidInputError(
            tr(
                "There is already an agent called “{name}”. Choose another name.",
                name=agent.name,
            )
        )


def _is_promoted(vault: Vault, agent: AgentView | None) -> bool:
    return agent is not None and is_promoted(vault, agent.id)
