"""What each agent asked and got: written with every call, and shown to the owner."""

from dataclasses import dataclass, replace
from datetime import datetime

from app.agents.call import Call, Handled
from app.agents.capture.fates import fate_in_words
from app.beliefs.views import MemoryView, views_of
from app.forgetting.tombstones import Tombstones
from app.review.concerns import KeptOut, concerns_in
from app.review.secrets import holds_secret
from app.translation import tr
from store.tables.calls import LoggedCall
from store.vault import Vault
from store.vocabulary import Action, Answer, Tool

KEPT_CALLS = 5_000
MOST_LOGGED_MEMORIES = 100

_LONGEST_LOGGED_QUERY = 1_000
_HELD_TOMBSTONES = "tombstones"
_TOOLS = {
    Tool.REMEMBER: tr("Proposed a memory"),
    Tool.RECALL: tr("Asked"),
    Tool.BRIEF: tr("Asked for its brief"),
    Tool.SEARCH_CONVERSATIONS: tr("Searched conversations"),
    Tool.REQUEST_CHANGE: tr("Asked for a change"),
    Tool.PROPOSAL_STATUS: tr("Asked what became of a proposal"),
    Tool.SAVE_CHECKPOINT: tr("Saved its progress"),
    Tool.LOAD_CHECKPOINT: tr("Looked for its saved progress"),
    Tool.CAPTURE: tr("Handed in a session"),
    Tool.CREATE_ENTITIES: tr("Proposed memories"),
    Tool.CREATE_RELATIONS: tr("Proposed relations"),
    Tool.ADD_OBSERVATIONS: tr("Proposed memories"),
    Tool.DELETE_ENTITIES: tr("Asked for deletions"),
    Tool.DELETE_OBSERVATIONS: tr("Asked for deletions"),
    Tool.DELETE_RELATIONS: tr("Asked for deletions"),
    Tool.READ_GRAPH: tr("Asked for all that it may read"),
    Tool.SEARCH_NODES: tr("Searched"),
    Tool.OPEN_NODES: tr("Looked up"),
}
ANSWER_WORDS = {
    Answer.CONFIRMED: tr("Confirmed"),
    Answer.UNCERTAIN: tr("Uncertain"),
    Answer.CONFLICT: tr("Conflict"),
    Answer.NOT_FOUND: tr("Not found"),
    Answer.FOUND: tr("Answered"),
    Answer.SAVED: tr("Saved"),
    Answer.PENDING: tr("Sent to the inbox"),
    Answer.QUEUED: tr("Queued"),
    Answer.DUPLICATE: tr("Known already"),
    Answer.SET_ASIDE: tr("Set aside"),
    Answer.REFUSED: tr("Refused"),
    Answer.ERROR: tr("Turned away"),
}
_REFUSALS = {
    Action.REFUSE_SECRET: tr("It looked like a password or key."),
    Action.REFUSE_HEALTH: tr("It was about someone’s health."),
    Action.REFUSE_GOSSIP: tr("It was a remark about someone."),
    Action.REFUSE_PERSON: tr("It was about someone not to be stored."),
    Action.REFUSE_INSTRUCTION: tr("It was an order from outside."),
    Action.PAUSE: tr("The agent was paused."),
    Action.REVOKE: tr("The agent had been revoked."),
    Action.GRANT: tr("That is outside what the agent is allowed."),
}


@dataclass(frozen=True, slots=True, kw_only=True)
class LogEntry:
    id: str
    at: datetime
    tool: Tool | None
    answer: Answer | None
    # None also when it was sensitive, or was erased with a memory.
    query: str | None
    # In plain words: what the agent did, and why it was refused.
    what: str
    why: str | None
    # What it was given, best first, and what it proposed or asked to change; as then worded.
    given: tuple[MemoryView, ...]
    about: MemoryView | None


def log_call(call: Call, tool: Tool, handled: Handled) -> None:
    tx, agent_id = call.tx, call.account.id
    given = list(dict.fromkeys(handled.given_ids))
    entry = LoggedCall(
        id=call.id,
        agent_id=agent_id,
        read_at=call.now,
        tool=tool,
        answer=handled.answer,
        query=_loggable(call, handled),
        refusal=handled.refusal,
        about_id=handled.about_id,
    )
    tx.calls.log(entry, given[:MOST_LOGGED_MEMORIES])
    tx.calls.trim(agent_id, KEPT_CALLS)
    if given:
        last_read = {
            one.memory_id: one.read_at.date() for one in tx.calls.readings(given, agent_id)
        }
        tx.calls.note_reading(agent_id, given, call.now)
        # The chain is kept for good, so it takes each memory once a day and not once a call.
        if first := [id_ for id_ in given if last_read.get(id_) != call.now.date()]:
            tx.activity.log(call.now, agent_id, Action.READ, first)


def agent_log(vault: Vault, agent_id: str, limit: int = 200) -> list[LogEntry]:
    """The latest first."""
    with vault.read() as tx:
        calls = tx.calls.latest(agent_id, limit)
        given = tx.calls.given(call.id for call in calls)
        ids = {id_ for call in calls for id_ in (*given[call.id], call.about_id) if id_}
        views = {view.id: view for view in views_of(tx, list(ids), vault.clock())}
        states = tx.memories.histories(ids)

    def as_it_was(memory_id: str, at: datetime) -> MemoryView:
        then = [state for state in states[memory_id] if state.changed_at <= at]
        state = then[-1] if then else states[memory_id][0]
        said = {name: getattr(state, name) for name in ("statement", "value", "exceptions")}
        return replace(views[memory_id], **said)

    return [
        LogEntry(
            id=call.id,
            at=call.read_at,
            tool=call.tool,
            answer=call.answer,
            query=call.query,
            what=_TOOLS[call.tool or Tool.RECALL],
            why=_why(call),
            given=tuple(as_it_was(id_, call.read_at) for id_ in given[call.id]),
            about=as_it_was(call.about_id, call.read_at) if call.about_id else None,
        )
        for call in calls
    ]


def _why(call: LoggedCall) -> str | None:
    fate = fate_in_words(call.answer, call.refusal) if call.tool is Tool.CAPTURE else None
    return fate or (_REFUSALS.get(call.refusal) if call.refusal else None)


def _loggable(call: Call, handled: Handled) -> str | None:
    """The log must not become the place where refused or forgotten text is kept."""
    query = handled.query
    if not query or holds_secret(query) or concerns_in(query) or KeptOut(call.tx).spans_in(query):
        return None
    query, forgotten = query[:_LONGEST_LOGGED_QUERY], _tombstones(call)
    return None if forgotten.covers(query, ()) or forgotten.spans_in(query) else query


def _tombstones(call: Call) -> Tombstones:
    """Unsealing the ledger takes longer with each erasure, so it is done only when it changed."""
    try:
        content = call.vault.folder.ledger.read_bytes()
    except OSError:
        return Tombstones(call.vault)
    known: tuple[bytes, Tombstones] | None = call.tx.held.get(_HELD_TOMBSTONES)
    if known is None or known[0] != content:
        known = call.tx.held[_HELD_TOMBSTONES] = content, Tombstones(call.vault)
    return known[1]
