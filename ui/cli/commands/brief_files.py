"""The plain files that projects' briefs are written to."""

from collections.abc import Iterator
from os.path import realpath
from pathlib import Path
from typing import Any

import click

from app import wording
from app.briefs.files import stop_writing
from app.briefs.files.editing import text_to_edit
from app.briefs.files.managing import FileView, check_files, list_files, put_back_lines
from app.briefs.files.telling import FILE_NAME
from app.codec import to_plain
from app.errors import InvalidInputError, NotFoundError
from app.vault import Vault
from ui.cli import console
from ui.cli.invocation import Group, Invocation, path_value
from ui.cli.lookup import find_project_id
from ui.cli.parameters import only_project_option
from ui.cli.unlocking import unlocked

commands = Group()

_NONE = "No brief is written to a file. “memlens brief --project NAME --write PATH” starts one."
_file_argument = click.argument("name", metavar="FILE")


@commands.group("index-file", cls=Group)
def index_file() -> None:
    """The files that “memlens brief --write” keeps. FILE is a path, an id or a project’s name."""


@index_file.command("list")
@only_project_option
def list_them(call: Invocation, project: str | None) -> None:
    """List them, with any trouble and the edits that wait."""
    with unlocked(call) as vault:
        _print_files(call, list_files(vault, find_project_id(vault, project)))


@index_file.command()
@only_project_option
def check(call: Invocation, project: str | None) -> None:
    """Send hand edits to the inbox. The status is 1 if a file is not up to date."""
    with unlocked(call) as vault:
        files = check_files(vault, find_project_id(vault, project))
    _print_files(call, files)
    if any(file.trouble for file in files):
        raise click.exceptions.Exit(1)


@index_file.command()
@_file_argument
def show(call: Invocation, name: str) -> None:
    """Print one."""
    with unlocked(call) as vault:
        file = _find(vault, name)
        text = text_to_edit(vault, file.id)
    if file.trouble:
        console.tell(f"Not up to date. {file.trouble.sentence}")
    call.answer({**_document(file), "text": text}, text.splitlines())


@index_file.command("put-back")
@_file_argument
def put_back(call: Invocation, name: str) -> None:
    """Write again the lines that were deleted or reworded by hand."""
    with unlocked(call) as vault:
        file = _find(vault, name)
        put_back_lines(vault, file.id)
    call.answer(
        {"id": file.id, "path": str(file.path), "put_back": file.left_out},
        [f"Put {wording.counted(file.left_out, 'line')} back in {file.path}."],
    )


@index_file.command()
@_file_argument
@click.option("--remove", is_flag=True, help="Take out what Memlens wrote. Lines by hand stay.")
def stop(call: Invocation, name: str, remove: bool) -> None:
    """Stop writing one."""
    with unlocked(call) as vault:
        file = _find(vault, name)
        stop_writing(vault, file.id, remove=remove)
    effect = (
        "What it wrote is no longer there."
        if remove
        else "What you retire or forget from now on stays in it; --remove takes Memlens’s part out."
    )
    call.answer(
        {"id": file.id, "path": str(file.path), "removed": remove},
        [f"Memlens no longer writes {file.path}. {effect}"],
    )


def _find(vault: Vault, name: str) -> FileView:
    files, typed = list_files(vault), path_value(name)
    # The file itself may have become a link.
    paths = (Path(realpath(typed.parent)) / typed.name, Path(realpath(typed)) / FILE_NAME)
    found = [file for file in files if file.id == name or file.path in paths]
    found = found or [file for file in files if file.project.casefold() == name.casefold()]
    found = [file for file in found if not file.stopped_at] or found
    if not found:
        raise NotFoundError(f"No brief is written to “{name}”. “memlens index-file list” has all.")
    if len(found) > 1:
        raise InvalidInputError(f"{found[0].project} has {len(found)} files. Name one by its path.")
    return found[0]


def _print_files(call: Invocation, files: list[FileView]) -> None:
    if not files:
        console.tell(_NONE)
    lines = (line for file in files for line in _lines(file))
    call.answer({"files": [_document(file) for file in files]}, lines)


def _document(file: FileView) -> dict[str, Any]:
    return {
        **to_plain(file),
        "path": str(file.path),
        "trouble": file.trouble and file.trouble.name.lower(),
        "problem": file.trouble and file.trouble.sentence,
    }


def _lines(file: FileView) -> Iterator[str]:
    yield f"{file.id}  {file.project}: {file.path}"
    if file.stopped_at:
        yield f"  Not updated since {wording.local_day(file.stopped_at)}, and still on disk."
    elif file.trouble:
        again = " “memlens brief --write” writes it again." * file.trouble.needs_new_start
        yield f"  Not up to date. {file.trouble.sentence}{again}"
    else:
        yield f"  Up to date, in up to {file.budget:,} tokens."
    if file.waiting:
        yield f"  {wording.counted(file.waiting, 'edit waits', 'edits wait')} in the inbox."
    if file.refusal:
        yield f"  {file.refusal}"
    if file.left_out:
        yield f"  {wording.counted(file.left_out, 'line was', 'lines were')} taken out by hand."
