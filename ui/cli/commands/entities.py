"""People, projects, organisations and things."""

from functools import partial
from os.path import isdir
from pathlib import Path

import click

from app import wording
from app.agents.folders import set_folders
from app.beliefs import entities, stages
from app.beliefs.change import Done
from app.beliefs.directory import (
    EntityView,
    directory,
    entity_page,
    find_entity,
    find_merged_entity,
)
from app.beliefs.stages import MilestoneView
from app.beliefs.views import EntityLabel
from app.codec import to_plain
from app.errors import NotFoundError
from app.review.consent import CONSENT_WORDS, set_consent, set_consent_by_name
from app.vault import Vault
from app.vocabulary import Consent, EntityKind
from ui.cli import console
from ui.cli.commands import misnamed
from ui.cli.entity_layout import listed_name, page_json, page_lines, title
from ui.cli.invocation import Group, Invocation, path_value
from ui.cli.lines import table
from ui.cli.listing import tell_untouched
from ui.cli.parameters import OneOf, kind_option
from ui.cli.progress import cancellable
from ui.cli.stages import dry_run_option, end_stage, keep_option, print_reopened
from ui.cli.unlocking import unlocked

commands = Group()

_name_argument = click.argument("name")
_alias_option = click.option("--alias", multiple=True, metavar="NAME", help="Add another name.")


@commands.group(cls=Group)
def entity() -> None:
    """People, projects, organisations and things. An alias or an id can stand for a name."""


@entity.command("list")
@click.option("--kind", type=OneOf(EntityKind), help="Only those of this kind.")
@click.option("--not-names", is_flag=True, help="Only those that you took off the list.")
def list_entities(call: Invocation, kind: EntityKind | None, not_names: bool) -> None:
    """List them, with how many memories each has."""
    with unlocked(call) as vault:
        everyone = directory(vault)
        listed = everyone.dismissed if not_names else everyone.entities
        found = [one for one in listed if kind in (None, one.kind)]
        milestones = {one.id: _milestones_in(vault, one) for one in found}
    if not found:
        console.tell("There are none yet.")
    rows = (
        (one.id, one.kind, one.current, one.stored, listed_name(one, milestones[one.id]))
        for one in found
    )
    documents = [{**to_plain(one), "milestones": to_plain(milestones[one.id])} for one in found]
    call.answer({"entities": documents}, table(("Id", "Kind", "Current", "Stored", "Name"), rows))


@entity.command()
@_name_argument
@kind_option
def show(call: Invocation, name: str, kind: EntityKind | None) -> None:
    """Show one, with its summary and relations."""
    with unlocked(call) as vault:
        _print_page(call, vault, find_entity(vault, name, kind).id)


@entity.command()
@_name_argument
@click.option(
    "--kind",
    type=OneOf(EntityKind),
    default=EntityKind.PERSON.value,
    show_default=True,
    help="What it is.",
)
@_alias_option
def add(call: Invocation, name: str, kind: EntityKind, alias: tuple[str, ...]) -> None:
    """Add one that has no memories yet."""
    with unlocked(call) as vault:
        [entity_id] = entities.add_entity(vault, name, kind, alias).entity_ids
        _print_page(call, vault, entity_id, "Added.")


@entity.command()
@_name_argument
@click.argument("new_name")
@kind_option
@_alias_option
@click.option("--clear-aliases", is_flag=True, help="Drop the other names that it has now.")
@click.option("--new-kind", type=OneOf(EntityKind), help="Correct what it is.")
def rename(
    call: Invocation,
    name: str,
    new_name: str,
    kind: EntityKind | None,
    alias: tuple[str, ...],
    clear_aliases: bool,
    new_kind: EntityKind | None,
) -> None:
    """Change its name, aliases or kind. The old name stays as an alias."""
    with unlocked(call) as vault:
        entity_id = find_entity(vault, name, kind).id
        kept = () if clear_aliases else entity_page(vault, entity_id).entity.aliases
        done = entities.rename_entity(vault, entity_id, new_name, kept + alias, new_kind)
        _print_page(call, vault, entity_id, "Saved." if done.entity_ids else "Nothing changed.")


entity.add_command(misnamed.change_kind)
entity.add_command(misnamed.not_a_name)


@entity.command()
@_name_argument
@click.argument("into")
@kind_option
def merge(call: Invocation, name: str, into: str, kind: EntityKind | None) -> None:
    """Treat NAME as the same as INTO. “unmerge” reverses it."""
    with unlocked(call) as vault:
        merged, target = (find_entity(vault, one, kind) for one in (name, into))
        entities.merge_entities(vault, merged.id, target.id)
        _print_page(call, vault, target.id, f"Merged {merged.name} into {target.name}.")


@entity.command()
@_name_argument
def unmerge(call: Invocation, name: str) -> None:
    """Split off one that was merged. NAME is the name that it had."""
    with unlocked(call) as vault:
        merged = find_merged_entity(vault, name)
        entities.unmerge_entity(vault, merged.id)
        _print_page(call, vault, merged.id, f"{merged.name} is separate again.")


@entity.command()
@_name_argument
@kind_option
def retire(call: Invocation, name: str, kind: EntityKind | None) -> None:
    """Retire one, with its current memories. They stay stored."""
    with unlocked(call) as vault:
        found = find_entity(vault, name, kind)
        with cancellable() as progress:
            done = entities.retire_entity(vault, found.id, progress)
        news = _with_memories("Retired", found, done)
        _print_page(call, vault, found.id, news, **tell_untouched(done))


@entity.command()
@_name_argument
@kind_option
def reinstate(call: Invocation, name: str, kind: EntityKind | None) -> None:
    """Bring one back, with the memories that were retired with it."""
    with unlocked(call) as vault:
        found = find_entity(vault, name, kind)
        with cancellable() as progress:
            done = entities.reinstate_entity(vault, found.id, progress)
        _print_page(call, vault, found.id, _with_memories("Reinstated", found, done))


@entity.command()
@_name_argument
@keep_option
@dry_run_option
def close(call: Invocation, name: str, keep: tuple[str, ...], dry_run: bool) -> None:
    """Close a project. Its memories expire, except decisions, episodes, links and pinned ones."""
    with unlocked(call) as vault:
        project = find_entity(vault, name, EntityKind.PROJECT)
        end_stage(
            call,
            vault,
            stages.preview_closing(vault, project.id),
            partial(stages.close_project, vault, project.id),
            news=f"{project.name} is closed.",
            keep=keep,
            dry_run=dry_run,
            project=project.name,
        )


@entity.command()
@_name_argument
def reopen(call: Invocation, name: str) -> None:
    """Open a closed project again, and bring back what ended with it."""
    with unlocked(call) as vault:
        project = find_entity(vault, name, EntityKind.PROJECT)
        with cancellable() as progress:
            done = stages.reopen_project(vault, project.id, progress)
        print_reopened(call, vault, project.name, done, project=project.name)


@entity.command()
@_name_argument
@click.option("--add", "added", type=path_value, multiple=True, metavar="DIR", help="Add a folder.")
@click.option(
    "--remove", "removed", type=path_value, multiple=True, metavar="DIR", help="Take one away."
)
def folders(
    call: Invocation, name: str, added: tuple[Path, ...], removed: tuple[Path, ...]
) -> None:
    """Show or change a project’s folders. An agent that works in one defaults to that project."""
    with unlocked(call) as vault:
        project = entity_page(vault, find_entity(vault, name, EntityKind.PROJECT).id).entity
        present = [Path(one) for one in project.folders]
        gone = [one if one in present else one.resolve() for one in removed]
        if unknown := [one for one in gone if one not in present]:
            raise NotFoundError(f"{unknown[0]} is not a folder of {project.name}.")
        if added or removed:
            set_folders(vault, project.id, [*(one for one in present if one not in gone), *added])
        page = entity_page(vault, project.id)
        document = page_json(page, _milestones_in(vault, page.entity))
    console.tell(*(f"Note: there is no folder {one} yet." for one in added if not isdir(one)))  # noqa: PTH112
    call.answer(document, page.entity.folders or [f"{project.name} has no folders."])


@commands.command()
@click.argument("person")
@click.argument("answer", type=OneOf(Consent), metavar="agreed|not-asked|never-store")
def consent(call: Invocation, person: str, answer: Consent) -> None:
    """Record whether a person may be remembered.

    never-store refuses whatever names them from now on, even if they are not in the vault yet.
    It erases nothing: “memlens forget --person” does that.
    """
    with unlocked(call) as vault:
        try:
            person_id = find_entity(vault, person, EntityKind.PERSON).id
        except NotFoundError:
            if answer is not Consent.NEVER_STORE:
                raise
            set_consent_by_name(vault, person, answer)
            person_id = find_entity(vault, person, EntityKind.PERSON).id
            console.tell("They were not in the vault. Their name is now kept, to recognise it.")
        else:
            console.tell(set_consent(vault, person_id, answer).notice)
        _print_page(call, vault, person_id, f"{CONSENT_WORDS[answer]}:")


def _with_memories(verb: str, found: EntityLabel, done: Done) -> str:
    return f"{verb} {found.name} and {wording.memories(len(done.memory_ids))}."


def _print_page(
    call: Invocation, vault: Vault, entity_id: str, news: str | None = None, **extra: object
) -> None:
    page = entity_page(vault, entity_id)
    milestones = _milestones_in(vault, page.entity)
    lines = [news, title(page)] if news else page_lines(page, milestones)
    call.answer(page_json(page, milestones) | extra, lines)


def _milestones_in(vault: Vault, one: EntityView) -> list[MilestoneView]:
    return stages.milestones_of(vault, one.id) if one.kind is EntityKind.PROJECT else []
