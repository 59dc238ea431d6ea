"""Filing many memories at once."""

import click

from app.beliefs.refiling import Filing, Keep, file_under
from app.review.proposal import EntityRef
from app.vocabulary import EntityKind
from app.wording import memories
from ui.cli import console
from ui.cli.invocation import Group, Invocation
from ui.cli.listing import print_affected
from ui.cli.parameters import memory_ids
from ui.cli.progress import cancellable
from ui.cli.unlocking import unlocked

commands = Group()

dry_run_option = click.option("--dry-run", is_flag=True, help="Say what it would do, and stop.")
keep_sensitive_option = click.option(
    "--keep-sensitive",
    is_flag=True,
    help="Go on where your rules would refuse a memory as it is then filed, and mark it sensitive.",
)


@commands.command("file")
@memory_ids
@click.option("--person", metavar="NAME", help="Whom they are about. “me” is you.")
@click.option("--organisation", metavar="NAME", help="The organisation that they are about.")
@click.option("--thing", metavar="NAME", help="The thing that they are about.")
@click.option("--nobody", is_flag=True, help="They are about no one in particular.")
@click.option("--project", metavar="NAME", help="The project that they belong to.")
@click.option("--no-project", is_flag=True, help="Make them personal.")
@keep_sensitive_option
@dry_run_option
def file_memories(
    call: Invocation,
    ids: tuple[str, ...],
    nobody: bool,
    project: str | None,
    no_project: bool,
    keep_sensitive: bool,
    dry_run: bool,
    **about: str | None,
) -> None:
    """File memories under a person, a project or both. What you leave out stays as it is.

    A memory’s project decides which agents may read it. You are told who gains access.
    """
    subjects = [EntityRef(name, EntityKind(kind)) for kind, name in about.items() if name]
    if len(subjects) + nobody > 1:
        raise click.UsageError("Give only one of --person, --organisation, --thing and --nobody.")
    if project and no_project:
        raise click.UsageError("Give either --project or --no-project.")
    if not (subjects or nobody or project or no_project):
        raise click.UsageError("Say where to file them, such as with --person or --project.")
    filing = Filing(
        None if nobody else next(iter(subjects), Keep.AS_IT_IS),
        None if no_project else project or Keep.AS_IT_IS,
    )
    with unlocked(call) as vault:
        with cancellable() as progress:
            done = file_under(
                vault, ids, filing, progress, keep_sensitive=keep_sensitive, dry_run=dry_run
            )
        console.tell(done.notice)
        headline = f"{'Would file' if dry_run else 'Filed'} {memories(len(done.memory_ids))}."
        print_affected(call, vault, headline, done.memory_ids, notice=done.notice, dry_run=dry_run)
