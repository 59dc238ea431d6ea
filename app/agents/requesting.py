"""An agent asks for a memory to be changed. The request waits in the inbox."""

from enum import StrEnum

from app.agents.call import Call, Handled
from app.agents.proposing import current_memory, told
from app.beliefs.views import describe
from app.forgetting.passages import blanked
from app.forgetting.tombstones import Tombstones
from app.review.concerns import without_passages
from app.review.intake import Outcome, Route, Verdict
from app.review.limits import LONGEST_STATEMENT
from app.review.proposal import Proposal
from app.review.screening import DELICATE_RULES, Gate
from app.review.secrets import mask_secrets
from store.errors import InvalidInputError
from store.ids import new_id
from store.records import Memory
from store.tables.requests import ChangeRequest
from store.vocabulary import Action, Answer, Flag, Status
from store.words import identity

MOST_WAITING_REQUESTS = 500

_WAITS = "The request waits for the owner. Until they approve it, the memory is unchanged."


class Wish(StrEnum):
    EDIT = Action.EDIT.value
    RETIRE = Action.RETIRE.value
    COMPLETE = Action.COMPLETE.value
    FORGET = Action.FORGET.value


def request_change(call: Call) -> Handled:
    call.require_leave_to_propose()
    given = call.arguments
    wish = given.choice("action", Wish)
    if wish is None:
        raise InvalidInputError(f"“action” is missing. It is one of: {', '.join(Wish)}.")
    statement = given.required("statement", LONGEST_STATEMENT) if wish is Wish.EDIT else None
    memory = current_memory(call, given.required("id"))
    return ask_for(call, memory, Action(wish.value), given.required("reason"), statement, call.id)


def ask_for(
    call: Call,
    memory: Memory,
    action: Action,
    reason: str,
    statement: str | None = None,
    request_id: str | None = None,
) -> Handled:
    """The memory must be one that the agent may read."""
    call.require_leave_to_propose()
    tx, agent_id = call.tx, call.account.id
    gate = Gate(tx, Route(agent_id=agent_id), by_meaning=False)
    if statement:
        checked = _checked(call, gate, memory, statement)
        if isinstance(checked, Outcome):
            return _refused(call, checked)
        statement = checked
    for earlier in tx.requests.about(memory.id):
        same = earlier.action is action and identity(earlier.statement or "") == identity(
            statement or ""
        )
        if same and earlier.agent_id == agent_id and earlier.status is Status.PENDING:
            return _handled(Answer.DUPLICATE, earlier.id, _WAITS, memory)
        if same and earlier.status is Status.REJECTED and earlier.requested_at > memory.changed_at:
            return _handled(Answer.REFUSED, None, "The owner has turned this down before.", memory)
    if tx.requests.count_waiting(agent_id) >= MOST_WAITING_REQUESTS:
        full = f"{MOST_WAITING_REQUESTS} of this agent’s requests wait already, which is the limit."
        return _handled(Answer.REFUSED, None, full, memory)
    reason = without_passages(mask_secrets(reason), DELICATE_RULES, gate.kept_out)
    read = tx.calls.readings([memory.id], agent_id)
    request = ChangeRequest(
        id=request_id or new_id(),
        memory_id=memory.id,
        agent_id=agent_id,
        seen_revision=read[0].revision if read else memory.revision,
        action=action,
        requested_at=call.now,
        reason=blanked(reason, Tombstones(call.vault).spans_in(reason)),
        statement=statement,
    )
    tx.requests.add(request)
    tx.activity.log(call.now, agent_id, Action.REQUEST, [request.id])
    return _handled(Answer.PENDING, request.id, _WAITS, memory)


def _checked(call: Call, gate: Gate, memory: Memory, statement: str) -> str | Outcome:
    """The new wording passes the gate as a proposal about the same person would."""
    [view] = describe(call.tx, [memory], call.now)
    result = gate.check(
        Proposal(statement, subject=view.subject.as_ref() if view.subject else None)
    )
    if isinstance(result, Outcome):
        if result.verdict is Verdict.INVALID:
            raise InvalidInputError(result.reason)
        return result
    names = (one.name for one in (view.subject, view.project) if one)
    if Tombstones(call.vault).covers(statement, names):
        return Outcome(Verdict.FORGOTTEN)
    if not memory.sensitive and {Flag.HEALTH, Flag.GOSSIP}.intersection(result.flags):
        raise InvalidInputError(
            "The new wording looks sensitive. Propose it with “remember” and “replaces” instead, "
            "so that the owner can choose who may read it."
        )
    return result.statement


def _refused(call: Call, outcome: Outcome) -> Handled:
    if outcome.refusal:
        call.tx.activity.log(call.now, call.account.id, outcome.refusal, count=1)
    answer, reason = told(call, outcome)
    reply = {"status": answer.value, "id": None, "reason": reason}
    return Handled(reply, answer, refusal=outcome.refusal)


def _handled(answer: Answer, request_id: str | None, reason: str, memory: Memory) -> Handled:
    reply = {"status": answer.value, "id": request_id, "reason": reason}
    return Handled(reply, answer, about_id=memory.id)
