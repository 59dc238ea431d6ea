"""Confirming, pinning, ending and reinstating memories, and taking a change back."""

from collections.abc import Callable, Sequence

from app import wording
from app.beliefs import lifecycle
from app.beliefs.change import Done
from app.beliefs.undo import undo as undo_last
from app.progress import Progress
from app.vault import Vault
from app.vocabulary import Action
from ui.cli.invocation import Group, Invocation
from ui.cli.lines import in_words
from ui.cli.listing import print_affected, print_done
from ui.cli.parameters import memory_ids
from ui.cli.progress import cancellable
from ui.cli.unlocking import unlocked

commands = Group()


@commands.command()
@memory_ids
def confirm(call: Invocation, ids: tuple[str, ...]) -> None:
    """Say that memories are still true, which renews their confidence."""
    _act(call, lifecycle.confirm, ids, "Confirmed")


@commands.command()
@memory_ids
def pin(call: Invocation, ids: tuple[str, ...]) -> None:
    """Keep memories from fading, and from ending when their project closes."""
    _act(call, lifecycle.pin, ids, "Pinned")


@commands.command()
@memory_ids
def unpin(call: Invocation, ids: tuple[str, ...]) -> None:
    """Let memories fade again, starting today."""
    _act(call, lifecycle.unpin, ids, "Unpinned")


@commands.command("done")
@memory_ids
def mark_done(call: Invocation, ids: tuple[str, ...]) -> None:
    """Say that memories held until now. They still answer questions about the past."""
    _act(call, lifecycle.mark_done, ids, "Ended")


@commands.command()
@memory_ids
def retire(call: Invocation, ids: tuple[str, ...]) -> None:
    """Stop using memories. They stay stored: “memlens forget” erases."""
    _act(call, lifecycle.retire, ids, "Retired")


@commands.command()
@memory_ids
def reinstate(call: Invocation, ids: tuple[str, ...]) -> None:
    """Bring memories back into use. A rejected one goes back to the inbox."""
    _act(call, lifecycle.reinstate, ids, "Reinstated")


@commands.command()
def undo(call: Invocation) -> None:
    """Take back the last change. Forgetting cannot be undone."""
    with unlocked(call) as vault:
        with cancellable() as progress:
            undone = undo_last(vault, progress=progress)
        suggested = undone.action is Action.PROPOSE
        what = "the last suggestions" if suggested else f"“{in_words(undone.action)}”"
        if undone.rejections:
            what += f", and {wording.counted(undone.rejections, 'rejection')}"
        headline = f"Undid {what}."
        if undone.removed:
            headline += f" That removed {wording.memories(undone.removed)}."
        print_affected(
            call, vault, headline, undone.restored_ids, action=undone.action, removed=undone.removed
        )


def _act(
    call: Invocation,
    action: Callable[[Vault, Sequence[str], Progress], Done],
    ids: Sequence[str],
    verb: str,
) -> None:
    with unlocked(call) as vault:
        with cancellable() as progress:
            done = action(vault, ids, progress)
        print_done(call, vault, verb, done)
