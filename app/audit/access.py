"""What each agent can read, counted by the clause that restricts its calls, and what it got."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import datetime

from app import wording
from app.agents.reach import Reach
from app.agents.registry import Access, AgentState, access_of, state_of
from app.audit.findings import Case, Finding, Fix, Level, Question, Remedy, dotted
from app.selection.synthesis.setting import language_model
from app.translation import Words, marked, tr, trn
from store.tables.accounts import Account
from store.tables.brief_files import HAND_EDITOR_ID
from store.tables.census import Census
from store.transaction import Transaction
from store.vault import Vault
from store.vocabulary import Status

UNUSED_DAYS = 90
STATE_WORDS = Words(
    {
        AgentState.ACTIVE: marked("Active"),
        AgentState.PAUSED: marked("Paused"),
        AgentState.REVOKED: marked("Revoked"),
        AgentState.NOT_CONNECTED: marked("Not connected"),
    }
)

# A question about an earlier date can return these too.
_PAST = (Status.SUPERSEDED, Status.EXPIRED)
_GIVEN = (Status.CURRENT, *_PAST)


@dataclass(frozen=True, slots=True, kw_only=True)
class AgentReach:
    id: str
    name: str
    state: AgentState
    access: Access
    added_at: datetime
    # What its grant covers. A paused agent gets these once it is resumed.
    can_read: int
    can_read_past: int
    can_read_sensitive: int
    can_search_messages: int
    # Of the memories that are still stored.
    has_read: int
    has_read_sensitive: int
    has_read_beyond_grant: int
    last_read_at: datetime | None
    # In its log.
    calls: int
    turned_away: int
    conversation_searches: int
    last_call_at: datetime | None

    @property
    def has_token(self) -> bool:
        return self.state.can_call

    @property
    def reach_in_words(self) -> str:
        if not self.has_token:
            return tr("Can read nothing.")
        parts = [wording.counted(self.can_read, "current memory", "current memories")]
        if self.can_read_past:
            parts.append(wording.counted(self.can_read_past, "past one"))
        if self.can_search_messages:
            parts.append(wording.counted(self.can_search_messages, "message"))
        can = tr("Can read") if self.state is AgentState.ACTIVE else tr("Once resumed, can read")
        return f"{can} {_with_sensitive(wording.listed(parts), self.can_read_sensitive)}."

    @property
    def reading_in_words(self) -> str:
        sentences = [
            tr(
                "Has read {memories}, last on {day}.",
                memories=_with_sensitive(wording.memories(self.has_read), self.has_read_sensitive),
                day=wording.local_day(self.last_read_at),
            )
            if self.last_read_at
            else tr("Has read none of what is stored.")
        ]
        if self.conversation_searches:
            sentences.append(
                tr("Was given messages {times}.", times=_times(self.conversation_searches))
            )
        if self.turned_away:
            sentences.append(tr("Was turned away {times}.", times=_times(self.turned_away)))
        return " ".join(sentences)

    def as_case(self) -> Case:
        granted = self.has_token and tr("Granted {in_words}", in_words=self.access.in_words())
        state = self.state is not AgentState.ACTIVE and STATE_WORDS[self.state]
        lines = (dotted(state, granted), self.reach_in_words, self.reading_in_words)
        fixes = (_change(self), _log(self)) if self.has_token else (_log(self),)
        return Case(self.name, "\n".join(lines), fixes)


def agents_reach(tx: Transaction, census: Census) -> tuple[AgentReach, ...]:
    """Those that can call come first."""
    accounts = (one for one in tx.accounts.all() if one.id != HAND_EDITOR_ID)
    found = [_reach(tx, census, account) for account in accounts]
    return tuple(sorted(found, key=lambda one: (not one.has_token, one.name.casefold())))


def access_in_words(agents: Sequence[AgentReach]) -> str:
    if active := sum(one.state is AgentState.ACTIVE for one in agents):
        return tr(
            "{agents} can ask, and only within what you granted.",
            agents=wording.counted(active, "agent"),
        )
    return tr("No agent can read anything now.")


def access_findings(vault: Vault, agents: Sequence[AgentReach]) -> Iterator[Finding]:
    live, now = [one for one in agents if one.has_token], vault.clock()
    if wide := [one for one in live if one.access.sensitive]:
        yield _finding(
            "agent_reads_sensitive",
            tr("may read sensitive memories without your sharing each"),
            tr("That includes those that you mark later. You can share them one by one instead."),
            [Case(one.name, one.reach_in_words, (_narrow(one, "sensitive"),)) for one in wide],
        )
    if searching := [one for one in live if one.access.conversations]:
        yield _finding(
            "agent_reads_conversations",
            tr("may search conversations"),
            tr("They hold what was said, whether or not you approved it as a memory."),
            [Case(o.name, o.reach_in_words, (_narrow(o, "conversations"),)) for o in searching],
        )
    if idle := [o for o in live if (now - (o.last_call_at or o.added_at)).days >= UNUSED_DAYS]:
        yield _finding(
            "agent_unused",
            trn(
                "has not called for {days} days",
                "have not called for {days} days",
                len(idle),
                days=UNUSED_DAYS,
            ),
            tr("A token works until you revoke it."),
            [Case(one.name, _last_call(one), (_revoke(one),)) for one in idle],
        )
    if earlier := [one for one in agents if one.has_read_beyond_grant]:
        yield _finding(
            "agent_read_earlier",
            tr("read memories that are now out of reach"),
            tr(
                "Access has narrowed since. What an agent was told stays in its transcripts, and "
                "with its provider."
            ),
            [Case(o.name, wording.memories(o.has_read_beyond_grant), (_log(o),)) for o in earlier],
        )
    if (model := language_model(vault)) and model.address.warning:
        yield Finding(
            code="remote_model",
            question=Question.ACCESS,
            level=Level.NOTE,
            count=1,
            title=tr("A language model on another computer is set up"),
            advice=tr(
                "When you ask it for suggestions, highlights of conversations are sent there."
            ),
            fixes=(Fix(Remedy.STOP_MODEL, tr("Turn it off"), "memlens synthesis off"),),
        )


def _reach(tx: Transaction, census: Census, account: Account) -> AgentReach:
    reader = Reach.of_agent(tx, account).everything
    readable = census.readable(reader, _GIVEN)
    got, calls = census.got(account.id, reader), census.calls(account.id)
    return AgentReach(
        id=account.id,
        name=account.name,
        state=state_of(account),
        access=access_of(tx, account.grant),
        added_at=account.created_at,
        can_read=readable[Status.CURRENT],
        can_read_past=sum(readable[status] for status in _PAST),
        can_read_sensitive=census.readable_sensitive(reader, _GIVEN),
        can_search_messages=census.readable_messages(reader) if account.grant.conversations else 0,
        has_read=got.memories,
        has_read_sensitive=got.sensitive,
        has_read_beyond_grant=got.beyond_grant,
        last_read_at=got.last_at,
        calls=calls.logged,
        turned_away=calls.turned_away,
        conversation_searches=calls.conversation_searches,
        last_call_at=calls.last_at,
    )


def _finding(code: str, what: str, advice: str, cases: Sequence[Case]) -> Finding:
    return Finding(
        code=code,
        question=Question.ACCESS,
        level=Level.NOTE,
        count=len(cases),
        title=f"{wording.counted(len(cases), 'agent')} {what}",
        advice=advice,
        cases=tuple(cases),
    )


def _with_sensitive(what: str, count: int) -> str:
    return tr("{what} ({count:,} sensitive)", what=what, count=count) if count else what


def _times(count: int) -> str:
    return trn("once", "{count} times", count)


def _last_call(agent: AgentReach) -> str:
    if agent.last_call_at:
        return tr("Last called on {day}", day=wording.local_day(agent.last_call_at))
    return tr("Added on {day}, and never called", day=wording.local_day(agent.added_at))


def _change(agent: AgentReach) -> Fix:
    command = f"memlens agent show {agent.id}"
    return Fix(Remedy.CHANGE_ACCESS, tr("Change access"), command, (agent.id,))


def _narrow(agent: AgentReach, switch: str) -> Fix:
    command = f"memlens agent grant {agent.id} --no-{switch}"
    return Fix(Remedy.CHANGE_ACCESS, tr("Change access"), command, (agent.id,))


def _log(agent: AgentReach) -> Fix:
    return Fix(
        Remedy.OPEN_AGENT_LOG, tr("What it read"), f"memlens agent log {agent.id}", (agent.id,)
    )


def _revoke(agent: AgentReach) -> Fix:
    return Fix(Remedy.REVOKE, tr("Revoke…"), f"memlens agent revoke {agent.id}", (agent.id,))
