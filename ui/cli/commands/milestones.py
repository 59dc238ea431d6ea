"""A project's stages, with which memories end."""

from functools import partial

import click

from app import wording
from app.beliefs import stages
from app.beliefs.directory import directory, find_entity
from app.beliefs.stages import MilestoneView
from app.beliefs.views import EntityLabel
from app.codec import to_plain
from app.errors import InvalidInputError, NotFoundError
from app.vault import Vault
from app.vocabulary import EntityKind
from ui.cli import console
from ui.cli.invocation import Group, Invocation
from ui.cli.parameters import only_project_option
from ui.cli.progress import cancellable
from ui.cli.stages import dry_run_option, end_stage, keep_option, milestone_line, print_reopened
from ui.cli.unlocking import unlocked

commands = Group()

_project_option = click.option(
    "--project", metavar="NAME", help="Its project, when several have a milestone of this name."
)


@commands.group(cls=Group)
def milestone() -> None:
    """A project’s stages. “memlens add --milestone NAME” makes one, and ties a memory to it."""


@milestone.command("list")
@only_project_option
def list_milestones(call: Invocation, project: str | None) -> None:
    """List them, with how many memories end with each."""
    with unlocked(call) as vault:
        found = [
            (owner.name, one)
            for owner in _projects(vault, project)
            for one in stages.milestones_of(vault, owner.id)
        ]
    if not found:
        console.tell("There are no milestones. “memlens add --milestone NAME” makes one.")
    call.answer(
        {"milestones": [{**to_plain(one), "project": name} for name, one in found]},
        (f"{one.id}  {name}: {milestone_line(one)}" for name, one in found),
    )


@milestone.command()
@click.argument("name")
@_project_option
@keep_option
@dry_run_option
def complete(
    call: Invocation, name: str, project: str | None, keep: tuple[str, ...], dry_run: bool
) -> None:
    """Complete one. The memories tied to it expire, and its checkpoints are no longer offered."""
    with unlocked(call) as vault:
        owner, found = _find(vault, name, project)
        end_stage(
            call,
            vault,
            stages.preview_completion(vault, found.id),
            partial(stages.complete_milestone, vault, found.id),
            news=f"“{found.name}” is complete.",
            keep=keep,
            dry_run=dry_run,
            project=owner.name,
            milestone=found.name,
        )


@milestone.command()
@click.argument("name")
@_project_option
def reopen(call: Invocation, name: str, project: str | None) -> None:
    """Open one again, and bring back what ended with it."""
    with unlocked(call) as vault:
        owner, found = _find(vault, name, project)
        with cancellable() as progress:
            done = stages.reopen_milestone(vault, found.id, progress)
        print_reopened(
            call, vault, f"“{found.name}”", done, project=owner.name, milestone=found.name
        )


def _projects(vault: Vault, name: str | None) -> list[EntityLabel]:
    if name is not None:
        return [find_entity(vault, name, EntityKind.PROJECT)]
    projects = (one for one in directory(vault).entities if one.kind is EntityKind.PROJECT)
    return [EntityLabel(one.id, one.name, one.kind) for one in projects]


def _find(vault: Vault, name: str, project: str | None) -> tuple[EntityLabel, MilestoneView]:
    found = []
    for owner in _projects(vault, project):
        try:
            found.append((owner, stages.find_milestone(vault, owner.id, name)))
        except NotFoundError:
            if project is not None:
                raise
    if not found:
        raise NotFoundError(f"No milestone is called “{name}”. “memlens milestone list” has all.")
    if len(found) > 1:
        projects = wording.listed_in_part(sorted(owner.name for owner, _ in found), 5)
        raise InvalidInputError(
            f"{projects} each have a milestone of that name. Choose one with --project."
        )
    return found[0]
