"""People, projects, organisations and things."""

from collections.abc import Iterable

import click

from app import wording
from app.beliefs import entities
from app.beliefs.change import Done
from app.beliefs.directory import (
    EntityPage,
    directory,
    entity_page,
    find_entity,
    find_merged_entity,
)
from app.beliefs.views import EntityLabel
from app.codec import to_plain
from app.vault import Vault
from app.vocabulary import EntityKind
from ui.cli import console
from ui.cli.documents import memories_json
from ui.cli.invocation import Group, Invocation
from ui.cli.layout import memory_lines, section, table
from ui.cli.parameters import OneOf
from ui.cli.progress import cancellable
from ui.cli.unlocking import unlocked

commands = Group()

_name_argument = click.argument("name")
_kind_option = click.option(
    "--kind", type=OneOf(EntityKind), help="Which one is meant, when several have this name."
)
_alias_option = click.option("--alias", multiple=True, metavar="NAME", help="Add another name.")


@commands.group(cls=Group)
def entity() -> None:
    """People, projects, organisations and things. An alias or an id can stand for a name."""


@entity.command("list")
@click.option("--kind", type=OneOf(EntityKind))
def list_entities(call: Invocation, kind: EntityKind | None) -> None:
    """List them, with how many memories each has."""
    with unlocked(call) as vault:
        found = [one for one in directory(vault).entities if kind in (None, one.kind)]
    if not found:
        console.tell("There are none yet.")
    rows = (
        (one.id, one.kind, one.current, one.stored, one.name + " (retired)" * one.retired)
        for one in found
    )
    call.answer(
        {"entities": to_plain(found)}, table(("Id", "Kind", "Current", "Stored", "Name"), rows)
    )


@entity.command()
@_name_argument
@_kind_option
def show(call: Invocation, name: str, kind: EntityKind | None) -> None:
    """Show one, with its summary and relations."""
    with unlocked(call) as vault:
        _print_page(call, vault, find_entity(vault, name, kind).id)


@entity.command()
@_name_argument
@click.option("--kind", type=OneOf(EntityKind), default=EntityKind.PERSON.value, show_default=True)
@_alias_option
def add(call: Invocation, name: str, kind: EntityKind, alias: tuple[str, ...]) -> None:
    """Add one that has no memories yet."""
    with unlocked(call) as vault:
        [entity_id] = entities.add_entity(vault, name, kind, alias).entity_ids
        _print_page(call, vault, entity_id, "Added.")


@entity.command()
@_name_argument
@click.argument("new_name")
@_kind_option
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


@entity.command()
@_name_argument
@click.argument("into")
@_kind_option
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
@_kind_option
def retire(call: Invocation, name: str, kind: EntityKind | None) -> None:
    """Retire one, with its current memories. They stay stored."""
    with unlocked(call) as vault:
        found = find_entity(vault, name, kind)
        with cancellable() as progress:
            done = entities.retire_entity(vault, found.id, progress)
        _print_page(call, vault, found.id, _with_memories("Retired", found, done))


@entity.command()
@_name_argument
@_kind_option
def reinstate(call: Invocation, name: str, kind: EntityKind | None) -> None:
    """Bring one back, with the memories that were retired with it."""
    with unlocked(call) as vault:
        found = find_entity(vault, name, kind)
        with cancellable() as progress:
            done = entities.reinstate_entity(vault, found.id, progress)
        _print_page(call, vault, found.id, _with_memories("Reinstated", found, done))


def _with_memories(verb: str, found: EntityLabel, done: Done) -> str:
    return f"{verb} {found.name} and {wording.memories(len(done.memory_ids))}."


def _print_page(call: Invocation, vault: Vault, entity_id: str, news: str | None = None) -> None:
    page = entity_page(vault, entity_id)
    document = {
        **to_plain(page.entity),
        "summary": page.summary,
        "relations": memories_json(page.relations),
        "related": to_plain(page.related),
        "merged": to_plain(page.merged),
    }
    call.answer(document, [news, _title(page)] if news else _page_lines(page))


def _title(page: EntityPage) -> str:
    one = page.entity
    remarks = [one.kind, *["retired"] * one.retired, f"{one.current:,} current of {one.stored:,}"]
    return f"{one.id}  {one.name}  [{' · '.join(remarks)}]"


def _page_lines(page: EntityPage) -> list[str]:
    return [
        _title(page),
        *filter(None, [page.entity.note]),
        *section("Also called", page.entity.aliases),
        *section("Merged into it", _labels(page.merged)),
        *section("Summary", filter(None, [page.summary])),
        *section("Relations", memory_lines(page.relations)),
        *section("Shares memories with", _labels(page.related)),
    ]


def _labels(labels: Iterable[EntityLabel]) -> list[str]:
    return [f"{one.name} ({one.kind})" for one in labels]
