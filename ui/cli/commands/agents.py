"""Adding agents, saying what each may read, and seeing what they did."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

import click

from app import wording
from app.agents import registry
from app.agents.checkpoints import erase_checkpoints, list_checkpoints
from app.agents.log import KEPT_CALLS, agent_log
from app.agents.recalling import see_as
from app.agents.registry import Access, AgentView, find_agent
from app.beliefs.directory import find_entity
from app.codec import to_plain
from app.errors import InvalidInputError
from app.meaning.indexing import Shelf
from app.recall import Question
from app.vault import Vault
from app.vocabulary import EntityKind
from ui.cli import console
from ui.cli.agent_layout import agent_lines, agent_table, call_json, call_lines, checkpoint_lines
from ui.cli.asking import insight_json, insight_lines, question_parameters
from ui.cli.invocation import Group, Invocation
from ui.cli.unlocking import unlocked

commands = Group()

_name = click.argument("name")
_projects = click.option(
    "--project", "projects", multiple=True, metavar="NAME", help="It may read this project."
)
_EVERYTHING = "Every project, and personal memories."
_PERSONAL = "Memories that belong to no project."
_CONVERSATIONS = "It may search conversations."
_SENSITIVE = "Also those marked sensitive."
_READ_ONLY = "It may not propose anything."


@commands.group(cls=Group)
def agent() -> None:
    """Your agents. “memlens connect” adds one and sets its program up in one step."""


@agent.command()
@_name
@_projects
@click.option("--all", "everything", is_flag=True, help=_EVERYTHING)
@click.option("--personal", is_flag=True, help=_PERSONAL)
@click.option("--conversations", is_flag=True, help=_CONVERSATIONS)
@click.option("--sensitive", is_flag=True, help=_SENSITIVE)
@click.option("--read-only", is_flag=True, help=_READ_ONLY)
def add(
    call: Invocation,
    name: str,
    projects: tuple[str, ...],
    everything: bool,
    personal: bool,
    conversations: bool,
    sensitive: bool,
    read_only: bool,
) -> None:
    """Add an agent and print its token, once. It reads only what you name here."""
    access = Access(
        projects=() if everything else projects,
        all_projects=everything,
        personal=everything or personal,
        sensitive=sensitive,
        conversations=conversations,
        may_propose=not read_only,
    )
    with unlocked(call) as vault:
        added = registry.add_agent(vault, name, access)
        view = find_agent(vault, added.id)
    _print_token(call, view, added.token, f"Added {view.name}. It reads {view.access.in_words()}.")
    _warn_if_empty(view)


@agent.command("list")
def list_agents(call: Invocation) -> None:
    """List them, with what each may read."""
    with unlocked(call) as vault:
        found = registry.list_agents(vault)
    if not found:
        console.tell("There are none yet. “memlens connect” sets one up.")
    call.answer({"agents": to_plain(found)}, agent_table(found))


@agent.command()
@_name
def show(call: Invocation, name: str) -> None:
    """Show one, with what it may read."""
    with unlocked(call) as vault:
        view = find_agent(vault, name)
    call.answer(to_plain(view), agent_lines(view))


@agent.command()
@_name
@_projects
@click.option("--no-project", "dropped", multiple=True, metavar="NAME", help="Take this one away.")
@click.option("--all/--no-all", "everything", default=None, help=_EVERYTHING)
@click.option("--personal/--no-personal", default=None, help=_PERSONAL)
@click.option("--conversations/--no-conversations", default=None, help=_CONVERSATIONS)
@click.option("--sensitive/--no-sensitive", default=None, help=_SENSITIVE)
@click.option("--may-propose/--read-only", default=None, help="Whether it may propose.")
def grant(
    call: Invocation,
    name: str,
    projects: tuple[str, ...],
    dropped: tuple[str, ...],
    everything: bool | None,
    **switches: bool | None,
) -> None:
    """Change what it may read, from its next call on. What you do not name stays as it is."""
    given = {field: wanted for field, wanted in switches.items() if wanted is not None}
    if everything is not None:
        given = {"all_projects": everything, "personal": everything, **given}
    if not (given or projects or dropped):
        raise click.UsageError("Say what to change, such as --project NAME or --no-sensitive.")
    with unlocked(call) as vault:
        view = find_agent(vault, name)
        gone = {find_entity(vault, one, EntityKind.PROJECT).name for one in dropped}
        kept = (one for one in view.access.projects if one not in gone)
        access = replace(view.access, projects=(*kept, *projects), **given)
        if access.all_projects and (projects or dropped):
            raise InvalidInputError(
                f"{view.name} would still read every project. Add --no-all, and name those "
                "that it may read. Nothing was changed."
            )
        registry.set_access(
            vault, view.id, replace(access, projects=()) if access.all_projects else access
        )
        view = find_agent(vault, view.id)
    call.answer(to_plain(view), agent_lines(view))
    _warn_if_empty(view)


@agent.command()
@_name
@click.argument("new_name")
def rename(call: Invocation, name: str, new_name: str) -> None:
    """Give it another name. Its token, its access and its log stay as they are."""
    _govern(
        call,
        name,
        lambda vault, agent_id: registry.rename_agent(vault, agent_id, new_name),
        "is its name now. Its token and its access are as before.",
    )


@agent.command()
@_name
def pause(call: Invocation, name: str) -> None:
    """Turn its calls away until you resume it."""
    _govern(call, name, registry.pause_agent, "is paused: its calls are turned away.")


@agent.command()
@_name
def resume(call: Invocation, name: str) -> None:
    """Answer a paused agent again."""
    _govern(call, name, registry.resume_agent, "is no longer paused.")


@agent.command()
@_name
def revoke(call: Invocation, name: str) -> None:
    """End its token for good. Its log and what it proposed stay."""
    _govern(call, name, registry.revoke_agent, "is revoked: its token will never work again.")


@agent.command()
@_name
def token(call: Invocation, name: str) -> None:
    """Give it a new token. The old one stops working."""
    with unlocked(call) as vault:
        agent_id = find_agent(vault, name).id
        renewed = registry.renew_token(vault, agent_id)
        view = find_agent(vault, agent_id)
    _print_token(call, view, renewed, f"The old token of {view.name} no longer works.")
    if view.client:
        console.tell(f"“memlens connect {view.client}” puts a working one in its settings.")


@agent.command()
@_name
@click.option(
    "--limit",
    type=click.IntRange(1, KEPT_CALLS),
    default=50,
    show_default=True,
    metavar="N",
    help="At most this many calls.",
)
def log(call: Invocation, name: str, limit: int) -> None:
    """Show what it asked and what it was given, the latest first."""
    with unlocked(call) as vault:
        entries = agent_log(vault, find_agent(vault, name).id, limit)
    if not entries:
        console.tell("It has made no calls.")
    call.answer({"calls": [call_json(entry) for entry in entries]}, call_lines(entries))


@agent.command()
@_name
@question_parameters
def ask(call: Invocation, name: str, **question: Any) -> None:
    """See what it would get for a question, and why it would not get the rest."""
    with unlocked(call, by_meaning=Shelf.MEMORIES) as vault:
        insight = see_as(vault, find_agent(vault, name).id, Question(**question))
    call.answer(insight_json(insight), insight_lines(insight))


@agent.command()
@click.argument("name", required=False)
def checkpoints(call: Invocation, name: str | None) -> None:
    """Show the progress that agents have saved, the latest first."""
    with unlocked(call) as vault:
        found = list_checkpoints(vault, None if name is None else find_agent(vault, name).id)
    if not found:
        console.tell("There are no checkpoints.")
    call.answer({"checkpoints": to_plain(found)}, checkpoint_lines(found))


@agent.command("erase-checkpoints")
@click.argument("ids", metavar="[ID]...", nargs=-1)
@click.option("--from-agent", metavar="NAME", help="All of this agent’s.")
def erase(call: Invocation, ids: tuple[str, ...], from_agent: str | None) -> None:
    """Erase checkpoints. This cannot be undone."""
    if bool(ids) == (from_agent is not None):
        raise click.UsageError("Give either ids or --from-agent.")
    with unlocked(call) as vault:
        agent_id = None if from_agent is None else find_agent(vault, from_agent).id
        stored = [one.id for one in list_checkpoints(vault, agent_id)]
        if unknown := [id_ for id_ in ids if id_ not in stored]:
            raise InvalidInputError(f"No checkpoint has the id “{unknown[0]}”. Nothing was erased.")
        chosen = list(dict.fromkeys(ids)) or stored
        wiped = erase_checkpoints(vault, chosen) if chosen else True
    if not wiped:
        console.tell(
            "Another program is reading the vault, so old pages stay until the next erasure."
        )
    call.answer(
        {"erased": chosen, "wiped": wiped},
        [f"Erased {wording.counted(len(chosen), 'checkpoint')}."],
    )


def _govern(call: Invocation, name: str, act: Callable[[Vault, str], None], news: str) -> None:
    with unlocked(call) as vault:
        agent_id = find_agent(vault, name).id
        act(vault, agent_id)
        view = find_agent(vault, agent_id)
    call.answer(to_plain(view), [f"{view.name} {news}"])


def _print_token(call: Invocation, view: AgentView, token: str, news: str) -> None:
    call.answer(
        {"token": token, **to_plain(view)},
        [
            news,
            "",
            "Have its program start the MCP server “memlens mcp” with this environment:",
            f"  MEMLENS_TOKEN={token}",
            f"  MEMLENS_VAULT={call.folder}",
            "",
            "The token is shown only now. The agent is answered while the window is unlocked,",
            "or “memlens serve” runs.",
        ],
    )


def _warn_if_empty(view: AgentView) -> None:
    if view.access.reads_nothing:
        console.tell(
            f"Warning: {view.name} can read nothing. Give it something with “memlens agent grant” "
            "and --project NAME, --personal or --all."
        )
