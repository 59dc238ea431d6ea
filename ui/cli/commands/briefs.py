"""The brief that a new session starts from."""

from pathlib import Path

import click
from click.core import ParameterSource

from app.beliefs.directory import find_entity
from app.briefs.compiling import DEFAULT_BUDGET, BriefRequest, file_brief, owners_brief
from app.briefs.files import PLAIN_TEXT_WARNING, start_writing
from app.briefs.pasting import PASTING_BUDGET, PASTING_WARNING, brief_to_paste
from app.briefs.recovery import recovery_cost
from app.briefs.tokens import count_tokens
from app.codec import to_plain
from app.vocabulary import EntityKind
from app.wording import counted
from ui.cli import console
from ui.cli.invocation import Group, Invocation, path_value
from ui.cli.unlocking import unlocked

commands = Group()


@commands.command()
@click.option("--project", metavar="NAME", help="Without it, the personal brief.")
@click.option(
    "--budget",
    type=click.IntRange(min=1),
    default=DEFAULT_BUDGET,
    show_default=True,
    metavar="TOKENS",
    help="The most that it may take.",
)
@click.option("--topic", help="What the session is about to work on.")
@click.option("--file", "files", multiple=True, metavar="PATH", help="A file that it will work on.")
@click.option(
    "--write",
    "path",
    type=path_value,
    metavar="PATH",
    help="Keep the project’s brief in this plain file, or in INDEX.md in this folder.",
)
@click.option(
    "--to-paste", is_flag=True, help="Word it for pasting into an assistant that cannot connect."
)
@click.option("--sensitive", is_flag=True, help="With --to-paste: include sensitive memories.")
def brief(
    call: Invocation,
    project: str | None,
    budget: int,
    topic: str | None,
    files: tuple[str, ...],
    path: Path | None,
    to_paste: bool,
    sensitive: bool,
) -> None:
    """Show what a new session is told, as for an agent that may read everything."""
    if sensitive and not to_paste:
        raise click.UsageError("--sensitive goes with --to-paste.")
    if to_paste and (path or topic or files):
        raise click.UsageError("--to-paste takes no --write, --topic or --file.")
    if to_paste:
        unsaid = (
            click.get_current_context().get_parameter_source("budget") is ParameterSource.DEFAULT
        )
        _print_to_paste(call, project, PASTING_BUDGET if unsaid else budget, sensitive=sensitive)
        return
    if path and not project:
        raise click.UsageError("--write needs --project: personal memories go into no file.")
    if path and (topic or files):
        raise click.UsageError("A file serves every topic, so --write takes no --topic or --file.")
    request = BriefRequest(budget, topic, files)
    with unlocked(call) as vault:
        found = find_entity(vault, project, EntityKind.PROJECT) if project else None
        project_id = found.id if found else None
        if path and project_id:
            path = start_writing(vault, project_id, path, budget)
            console.tell(f"Wrote {path}. Memlens keeps it up to date.", PLAIN_TEXT_WARNING)
            made = file_brief(vault, project_id, budget)
        else:
            made = owners_brief(vault, project_id, request)
        cost = recovery_cost(vault, project_id, made)
    document = {
        "text": made.text,
        "tokens": made.tokens,
        "project": found.name if found else None,
        "memory_ids": list(made.memory_ids),
        "left_out": made.left_out.total,
        "waiting": made.waiting,
        "recovery": to_plain(cost),
        "path": str(path) if path else None,
    }
    call.answer(document, [*made.text.split("\n"), "", cost.in_words()])


def _print_to_paste(call: Invocation, project: str | None, budget: int, *, sensitive: bool) -> None:
    """Only the message goes to standard output, so that it can be piped to the clipboard."""
    with unlocked(call) as vault:
        found = find_entity(vault, project, EntityKind.PROJECT) if project else None
        project_id = found.id if found else None
        made = brief_to_paste(vault, project_id, with_sensitive=sensitive, budget=budget)
    document = {
        "text": made.text,
        "tokens": count_tokens(made.text),
        "project": found.name if found else None,
        "memory_ids": list(made.memory_ids),
        "left_out": made.left_out,
    }
    call.answer(document, made.text.split("\n") if made.text else [])
    if made.sensitive and not sensitive:
        what = counted(made.sensitive, "sensitive memory", "sensitive memories")
        console.tell(f"Left out {what} (see --sensitive).")
    console.tell(PASTING_WARNING if made.text else "There is nothing in this brief.")
