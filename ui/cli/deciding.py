"""Approving or rejecting whatever a command's arguments choose: proposals, requests or both."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass

import click

from app import wording
from app.agents.registry import find_agent
from app.beliefs.change import Done
from app.errors import MemlensError, cause_of
from app.progress import Progress
from app.review import inbox
from app.review.requests import (
    RequestView,
    split_request_ids,
    waiting_requests,
)
from app.search.browse import browse_inbox
from app.vault import Vault
from app.vocabulary import Action
from ui.cli import aftermath, console
from ui.cli.invocation import Invocation
from ui.cli.listing import print_affected, tell_untouched
from ui.cli.progress import cancellable


@dataclass(frozen=True, slots=True)
class Choice:
    ids: tuple[str, ...]
    all_waiting: bool
    from_agent: str | None
    from_source: str | None

    def __post_init__(self) -> None:
        if "" in (self.from_agent, self.from_source):
            # Most likely an unset variable, which must not come to mean everything.
            raise click.UsageError("--from-agent and --from-source cannot be empty.")
        ways = (self.ids, self.all_waiting, self.from_agent or self.from_source)
        if sum(map(bool, ways)) != 1:
            raise click.UsageError("Give either ids, or --all, or --from-agent or --from-source.")

    def requests_and_memories(self, vault: Vault) -> tuple[Sequence[str], Sequence[str]]:
        """A request is answered only by its id."""
        if self.ids:
            return split_request_ids(vault, self.ids)
        if waiting := inbox.inbox_counts(vault).requests:
            left = wording.counted(waiting, "request")
            console.tell(f"This leaves {left} from agents. Answer those by id, or in “review”.")
        if self.all_waiting:
            return [], browse_inbox(vault).ids
        agent_id = self.from_agent and find_agent(vault, self.from_agent).id
        return [], inbox.waiting_from(vault, agent_id=agent_id, source_ref=self.from_source)


def decide_on(
    call: Invocation,
    vault: Vault,
    choice: Choice,
    decide: Callable[[Vault, Sequence[str], Progress], Done],
    answer: Callable[[Vault, Sequence[str]], Done],
    verbs: tuple[str, str],
) -> Sequence[str]:
    """Returns the ids of the proposals that were decided on."""
    request_ids, ids = choice.requests_and_memories(vault)
    if not (request_ids or ids):
        nothing = "Nothing" if choice.all_waiting else "Nothing from there"
        call.answer({"memories": []}, [f"{nothing} is waiting."])
        return ()
    decided: Sequence[str] = ()
    changes: list[Done] = []
    if ids:
        with cancellable() as progress:
            done = decide(vault, ids, progress)
        console.tell(done.notice)
        decided = done.memory_ids
        changes.append(done)
    answered = _answer(vault, request_ids, answer, changes) if request_ids else {}
    news = [
        f"{verbs[0]} {wording.memories(len(decided))}." if decided else "",
        f"{verbs[1]} {wording.counted(len(answered), 'request')}." if answered else "",
    ]
    affected = list(dict.fromkeys([*decided, *answered.values()]))
    extra = {"requests": list(answered), **tell_untouched(*changes)}
    print_affected(call, vault, " ".join(news).strip(), affected, **extra)
    return decided


def _answer(
    vault: Vault,
    ids: Sequence[str],
    answer: Callable[[Vault, Sequence[str]], Done],
    changes: list[Done],
) -> dict[str, str]:
    """By the id of each request that was answered, that of its memory. Adds to `changes`."""
    before = [one for one in waiting_requests(vault) if one.id in ids]
    try:
        changes.append(answer(vault, ids))
        console.tell(changes[-1].notice)
    except MemlensError as error:
        if not changes:
            console.tell(*_ways_to_grant(before) if error.code == MemlensError.code else ())
            raise
        console.tell(cause_of(error))
    left = {one.id for one in waiting_requests(vault)}
    console.tell(*_ways_to_grant(one for one in before if one.id in left))
    return {one.id: one.memory.id for one in before if one.id not in left}


def tell_aftermath(vault: Vault, ids: Sequence[str], *, sharing: bool) -> None:
    if sensitive := aftermath.sensitive_among(vault, ids):
        console.tell(*aftermath.reader_lines(vault, sensitive))
        console.tell("“memlens share ID --agent NAME” changes that.")
    elif sharing:
        console.tell("Nothing here is sensitive, so every agent whose grant covers it may read it.")
    if conflicts := aftermath.open_conflicts(vault, ids):
        console.tell(*aftermath.conflict_lines(conflicts, quoting=console.may_quote()))
        console.tell(
            "To settle it, “memlens retire” the one that no longer holds, "
            "or undo and approve with --replace or --keep-both."
        )


def _ways_to_grant(requests: Iterable[RequestView]) -> Iterator[str]:
    for one in requests:
        if one.action is Action.FORGET:
            yield f"To grant {one.id}: memlens forget {one.memory.id}"
        elif one.stale:
            yield f"To grant {one.id} all the same: memlens approve {one.id} --even-if-stale"
