"""The owner answers agents' requests to change a memory."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import datetime

from app import wording
from app.beliefs.change import Change, Done, changing
from app.beliefs.editing import revise_content
from app.beliefs.lifecycle import changed_since_revision, end_now
from app.beliefs.lookup import SHORTEST_ID_PREFIX
from app.beliefs.views import MemoryView, describe
from app.review.inbox import tidy_reason
from app.translation import tr
from store.errors import MemlensError, NotFoundError
from store.records import Memory
from store.tables.requests import ChangeRequest
from store.transaction import Transaction
from store.vault import Vault
from store.vocabulary import Action, Status
from store.words import normal_form

WISHES = {
    Action.EDIT: "reword",
    Action.RETIRE: "retire",
    Action.COMPLETE: "mark as done",
    Action.FORGET: "forget",
}


@dataclass(frozen=True, slots=True, kw_only=True)
class RequestView:
    id: str
    agent: str
    # Edit, retire, complete or forget.
    action: Action
    reason: str | None
    # The new wording, for an edit.
    statement: str | None
    requested_at: datetime
    memory: MemoryView
    # The memory has changed since the agent read it.
    stale: bool


def waiting_requests(vault: Vault) -> list[RequestView]:
    """Oldest first."""
    with vault.read() as tx:
        requests = tx.requests.waiting()
        memories = list(tx.memories.get(one.memory_id for one in requests).values())
        views = {view.id: view for view in describe(tx, memories, vault.clock())}
        agents = tx.provenance.agents()
        return [
            RequestView(
                id=one.id,
                agent=agents[one.agent_id].name,
                action=one.action,
                reason=one.reason,
                statement=one.statement,
                requested_at=one.requested_at,
                memory=views[one.memory_id],
                stale=changed_since_revision(tx, one.memory_id, one.seen_revision),
            )
            for one in requests
        ]


def split_request_ids(vault: Vault, ids: Sequence[str]) -> tuple[list[str], list[str]]:
    """Those that name a request, completed where only their start was typed, and the rest."""
    requests, others = [], []
    with vault.read() as tx:
        if not tx.requests.count_waiting():
            return [], list(ids)
        for id_ in ids:
            usable = len(id_) >= SHORTEST_ID_PREFIX and id_.isascii()
            found = tx.requests.starting_with(id_) if usable else []
            if len(found) == 1 and not tx.memories.starting_with(id_):
                requests += found
            else:
                others.append(id_)
    return requests, others


def grant_requests(vault: Vault, ids: Sequence[str], *, even_if_stale: bool = False) -> Done:
    """One undoable change. A request to forget is answered by forgetting, which takes it along."""
    with changing(vault, Action.APPROVE) as change:
        requests = _waiting(change.tx, ids)
        forgetting = [one for one in requests if one.action is Action.FORGET]
        stale = [one for one in requests if not even_if_stale and _is_stale(change.tx, one)]
        granted = [one for one in requests if one not in forgetting and one not in stale]
        left = _why_left(forgetting, stale)
        if not granted:
            raise MemlensError(tr("{left} Nothing was changed.", left=left))
        memories = change.tx.memories.get(one.memory_id for one in granted)
        for request in granted:
            _carry_out(change, request, change.memories.latest(memories[request.memory_id]))
        _answer(change, granted, Status.CURRENT)
    return change.done(list(memories), left or None)


def decline_requests(vault: Vault, ids: Sequence[str], *, reason: str | None = None) -> Done:
    """The agent can read the reason."""
    reason = tidy_reason(reason)
    with changing(vault, Action.REJECT) as change:
        requests = _waiting(change.tx, ids)
        _answer(change, requests, Status.REJECTED, reason)
    return change.done(list(dict.fromkeys(one.memory_id for one in requests)))


def _waiting(tx: Transaction, ids: Sequence[str]) -> list[ChangeRequest]:
    found = tx.requests.get(ids)
    requests = [found[id_] for id_ in dict.fromkeys(ids) if id_ in found]
    if waiting := [one for one in requests if one.status is Status.PENDING]:
        return waiting
    raise NotFoundError(tr("That request no longer waits: it was answered, or its memory is gone."))


def _is_stale(tx: Transaction, request: ChangeRequest) -> bool:
    return request.action is not Action.FORGET and changed_since_revision(
        tx, request.memory_id, request.seen_revision
    )


def _why_left(forgetting: Sequence[ChangeRequest], stale: Sequence[ChangeRequest]) -> str:
    reasons = []
    if forgetting:
        reasons.append(
            tr(
                "Left {requests} to forget: that cannot be undone, so it is done by forgetting the "
                "memory.",
                requests=wording.counted(len(forgetting), "request"),
            )
        )
    if stale:
        reasons.append(
            tr(
                "Left {requests} about a memory that has changed since the agent read it.",
                requests=wording.counted(len(stale), "request"),
            )
        )
    return " ".join(reasons)


def _carry_out(change: Change, request: ChangeRequest, memory: Memory) -> None:
    if request.action is Action.EDIT and request.statement:
        before = describe(change.tx, [memory], change.now)[0].as_proposal()
        after = replace(before, statement=request.statement)
        if before.value and normal_form(before.value) not in normal_form(request.statement):
            # An exact look-up must not go on giving the value that was just corrected.
            after = replace(after, attribute=None, value=None)
        revise_content(change, memory, after)
        if memory.id in change.memories.revised:
            change.revise(memory, Action.GRANT_REQUEST)
    elif memory.status is Status.CURRENT and request.action is Action.COMPLETE:
        end_now(change, memory, Action.COMPLETE)
    elif memory.status is Status.CURRENT:
        change.revise(memory, Action.RETIRE, status=Status.RETIRED, believed_until=change.now)


def _answer(
    change: Change, requests: Sequence[ChangeRequest], status: Status, reason: str | None = None
) -> None:
    change.answered_request_ids += (request.id for request in requests)
    change.tx.requests.decide(change.answered_request_ids, status, reason)
