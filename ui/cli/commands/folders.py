"""Folders in which agents worked, and which belong to no project."""

from pathlib import Path

import click

from app.agents.capture import unclaimed
from app.codec import to_plain
from ui.cli import console
from ui.cli.invocation import Group, Invocation, path_value
from ui.cli.lines import local_time, table
from ui.cli.lookup import find_project_id
from ui.cli.progress import cancellable
from ui.cli.unlocking import unlocked

commands = Group()

_folder_argument = click.argument("path", type=path_value, metavar="DIR")


@commands.group(cls=Group)
def folder() -> None:
    """Folders in which an agent worked, and which belong to no project.

    Their conversations are not read until you add them.
    """


@folder.command("list")
def list_(call: Invocation) -> None:
    """List them, the latest first, and those that you ignore."""
    with unlocked(call) as vault:
        found, ignored = unclaimed.unclaimed_folders(vault), unclaimed.ignored_folders(vault)
    rows = [
        (one.sessions, local_time(one.last_at), one.namesake or one.name, one.path) for one in found
    ]
    lines = table(("Sessions", "Last", "Would be", "Folder"), rows) if rows else []
    call.answer(
        {"folders": [to_plain(one) for one in found], "ignored": ignored},
        [*(lines or ["No folder waits to be added."]), *(f"Ignored: {one}" for one in ignored)],
    )
    if found:
        console.tell(
            "Nothing said there has been read. “memlens folder add DIR” reads a folder’s sessions, "
            "and lets their agent read that project.",
            *(f"{one.path}: {unclaimed.HOLDS_EVERYTHING}" for one in found if one.holds_everything),
        )


@folder.command()
@_folder_argument
@click.option("--project", metavar="NAME", help="Add it to this project, which exists.")
@click.option("--name", metavar="NAME", help="Make a new project of this name.")
def add(call: Invocation, path: Path, project: str | None, name: str | None) -> None:
    """Make it a project, grant that to the agents that worked there, and read their sessions."""
    if project and name:
        raise click.UsageError("Give either --project or --name.")
    with unlocked(call) as vault:
        project_id = find_project_id(vault, project or None)
        if not (project or name) and (listed := unclaimed.find_unclaimed(vault, path)):
            project_id = listed.namesake_id
        with cancellable() as progress:
            claimed = unclaimed.claim_folder(vault, path, project_id, progress, name=name)
    harvest = claimed.harvest
    document = {
        "path": claimed.path,
        "id": claimed.project_id,
        "project": claimed.project,
        "created": claimed.created,
        "granted": claimed.granted,
        "sessions": harvest.sessions,
        "pending": harvest.proposals,
        "missed": harvest.missed,
    }
    call.answer(document, [claimed.in_words(), f"Folder: {claimed.path}"])


@folder.command()
@_folder_argument
@click.option("--undo", is_flag=True, help="List it again after its next session.")
def ignore(call: Invocation, path: Path, undo: bool) -> None:
    """Stop listing it, and note none of its sessions."""
    with unlocked(call) as vault:
        noted = (unclaimed.stop_ignoring if undo else unclaimed.ignore_folder)(vault, path)
    said = f"No longer ignoring {noted}." if undo else f"Ignoring {noted}."
    call.answer({"path": noted, "ignored": not undo}, [said])
