"""Adding memories and relations, and correcting them."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import click

from app.beliefs.change import Done
from app.beliefs.detail import memory_detail
from app.beliefs.directory import find_entity
from app.beliefs.editing import add_memory, edit_memory
from app.errors import NotFoundError
from app.review.gate import GateRefusedError, SecretRefusedError
from app.review.proposal import EntityRef, Proposal
from app.review.succession import taken_over
from app.vault import Vault
from app.vocabulary import EntityKind
from ui.cli import console, fields
from ui.cli.deciding import tell_aftermath
from ui.cli.documents import memory_json
from ui.cli.invocation import Group, Invocation
from ui.cli.layout import memory_lines
from ui.cli.listing import tell_untouched
from ui.cli.meaning import load_ahead
from ui.cli.parameters import OneOf
from ui.cli.unlocking import unlocked

commands = Group()

_object_kind_option = click.option(
    "--object-kind", type=OneOf(EntityKind), help="Without it, an unknown object becomes a thing."
)


@commands.command()
@click.argument("text")
@fields.subject_options
@fields.content_options
@fields.evidence_options
@fields.arrival_options
def add(call: Invocation, text: str, review: bool, keep_sensitive: bool, **options: Any) -> None:
    """Add a memory. People and projects that are new are created.

    With --replaces, it takes over the subject, project, kind and sensitive mark that you do not
    give, and with --value the attribute. --project "" makes it personal.
    """
    given = fields.given_fields(options)
    with unlocked(call) as vault, _naming_the_override():
        load_ahead(vault)
        if replaces := given.get("replaces"):
            given = taken_over(memory_detail(vault, replaces).memory.as_proposal(), given)
        proposal = Proposal(text, **given)
        done = add_memory(vault, proposal, review=review, keep_sensitive=keep_sensitive)
        _print_memory(call, vault, done)


@commands.command()
@click.argument("subject")
@click.argument("relation")
@click.argument("object_", metavar="OBJECT")
@click.option(
    "--subject-kind",
    type=OneOf(EntityKind),
    help="Without it, an unknown subject becomes a person.",
)
@_object_kind_option
@click.option("--statement", default="", help="Your own wording of the relation.")
@fields.content_options
@fields.evidence_options
@fields.arrival_options
def relate(
    call: Invocation,
    subject: str,
    subject_kind: EntityKind | None,
    object_: str,
    object_kind: EntityKind | None,
    review: bool,
    keep_sensitive: bool,
    **options: Any,
) -> None:
    """Add a relation, such as: memlens relate Mira leads Cedar"""
    with unlocked(call) as vault, _naming_the_override():
        proposal = Proposal(
            subject=_end(vault, subject, subject_kind, EntityKind.PERSON),
            object=_end(vault, object_, object_kind, EntityKind.THING),
            **fields.given_fields(options),
        )
        done = add_memory(vault, proposal, review=review, keep_sensitive=keep_sensitive)
        _print_memory(call, vault, done)


@commands.command()
@click.argument("memory_id", metavar="ID")
@click.option("--statement", help="The new wording.")
@fields.subject_options
@click.option("--relation", metavar="LABEL", help="A relation’s label, such as “leads”.")
@click.option("--object", "object_", metavar="NAME", help="A relation’s other end.")
@_object_kind_option
@fields.content_options
@click.option(
    "--clear",
    type=click.Choice(list(fields.CLEARED)),
    multiple=True,
    help="Empty this field first.",
)
@click.option("--approve", is_flag=True, help="Also approve it, if it is waiting.")
def edit(
    call: Invocation,
    memory_id: str,
    object_: str | None,
    object_kind: EntityKind | None,
    clear: tuple[str, ...],
    approve: bool,
    keep_sensitive: bool,
    **options: Any,
) -> None:
    """Correct a memory or a relation. It keeps its id, and its history keeps the old wording."""
    given = fields.given_fields(options)
    if object_kind and object_ is None:
        raise click.UsageError("--object-kind goes with --object.")
    if not (given or clear) and object_ is None:
        raise click.UsageError("Say what to change, such as --statement TEXT.")
    with unlocked(call) as vault, _naming_the_override():
        load_ahead(vault)
        memory = memory_detail(vault, memory_id).memory
        if object_ is not None:
            given["object"] = _end(vault, object_, object_kind, EntityKind.THING)
        done = edit_memory(
            vault,
            memory.id,
            fields.revised(memory.as_proposal(), clear, given),
            seen_revision=memory.revision,
            approve=approve,
            keep_sensitive=keep_sensitive,
        )
        if done.undo_step is None:
            console.tell("The memory already says this, so nothing was changed.")
        _print_memory(call, vault, done)
        if approve:
            tell_aftermath(vault, done.memory_ids, sharing=False)


@contextmanager
def _naming_the_override() -> Iterator[None]:
    try:
        yield
    except SecretRefusedError:
        # Every command adds the hint to this one.
        raise
    except GateRefusedError as error:
        hint = "--keep-sensitive stores it all the same, marked sensitive."
        raise GateRefusedError(f"{error}\n{hint}") from None


def _end(vault: Vault, name: str, kind: EntityKind | None, if_new: EntityKind) -> EntityRef:
    try:
        return find_entity(vault, name, kind).as_ref()
    except NotFoundError:
        return EntityRef(name, kind or if_new)


def _print_memory(call: Invocation, vault: Vault, done: Done) -> None:
    memory = memory_detail(vault, done.memory_ids[0]).memory
    console.tell(done.notice)
    call.answer(memory_json(memory) | tell_untouched(done), memory_lines([memory]))
