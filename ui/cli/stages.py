"""What completing a milestone and closing a project share: their options and their output."""

from collections.abc import Callable, Iterable, Sequence
from typing import Any

import click

from app import wording
from app.beliefs.change import Done
from app.beliefs.detail import memory_detail
from app.beliefs.stages import Consequences, MilestoneView
from app.errors import InvalidInputError
from app.progress import Progress
from app.vault import Vault
from ui.cli.invocation import Invocation
from ui.cli.listing import print_affected, tell_untouched
from ui.cli.progress import cancellable

keep_option = click.option(
    "--keep", multiple=True, metavar="ID", help="A memory that stays current all the same."
)
dry_run_option = click.option("--dry-run", is_flag=True, help="Only show what would end.")


def end_stage(
    call: Invocation,
    vault: Vault,
    foreseen: Consequences,
    end: Callable[[set[str], Progress], Done],
    *,
    news: str,
    keep: Iterable[str],
    dry_run: bool,
    **extra: Any,
) -> None:
    kept = _kept_ids(vault, keep, foreseen.ending_ids)
    ending: Sequence[str] = [id_ for id_ in foreseen.ending_ids if id_ not in kept]
    if not dry_run:
        with cancellable() as progress:
            done = end(kept, progress)
        ending, extra = done.memory_ids, extra | tell_untouched(done)
    staying = foreseen.staying + len(kept)
    ended = [wording.memories(len(ending))]
    ended += [wording.counted(foreseen.checkpoints, "checkpoint")] if foreseen.checkpoints else []
    headline = (
        f"Nothing was changed. This would end {wording.listed(ended)}, and leave {staying:,}."
        if dry_run
        else f"{news} That ended {wording.listed(ended)}, and left {staying:,}."
    )
    counts = {"staying": staying, "checkpoints": foreseen.checkpoints, "dry_run": dry_run}
    print_affected(call, vault, headline, ending, **extra, **counts)


def print_reopened(call: Invocation, vault: Vault, name: str, done: Done, **extra: Any) -> None:
    headline = f"{name} is open again. That brought back {wording.memories(len(done.memory_ids))}."
    print_affected(call, vault, headline, done.memory_ids, **extra)


def milestone_line(milestone: MilestoneView) -> str:
    if milestone.completed_at:
        return f"{milestone.name}  [completed {wording.local_day(milestone.completed_at)}]"
    return f"{milestone.name}  [open · ends {wording.memories(milestone.hanging)}]"


def _kept_ids(vault: Vault, given: Iterable[str], ending_ids: Sequence[str]) -> set[str]:
    """A slip in an id must not end the memory that was meant."""
    kept = {memory_detail(vault, id_).memory.id for id_ in given}
    if strays := sorted(kept.difference(ending_ids)):
        raise InvalidInputError(
            f"The memory {strays[0]} is not among those that would end, which --dry-run lists. "
            "Nothing was changed."
        )
    return kept
