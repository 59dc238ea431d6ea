"""Lives through the demo's year, step by step, with the use cases that the window calls."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from datetime import UTC, date, datetime, time, timedelta
from functools import partial
from importlib.resources import as_file
from operator import itemgetter
from typing import TypeAlias
from zlib import crc32

from app.agents.protocol import Request
from app.agents.registry import Access, NewAgent, add_agent, set_access
from app.agents.service import Service
from app.attention.comparing import compare_new
from app.beliefs.directory import find_entity
from app.beliefs.editing import add_memory, edit_memory
from app.beliefs.entities import add_entity, merge_entities, retire_entity
from app.beliefs.lifecycle import confirm, expire_due, retire
from app.beliefs.stages import complete_milestone, find_milestone
from app.beliefs.views import memory_views
from app.demo.days import Days
from app.demo.script import (
    FOLDER,
    AgentCall,
    Completion,
    Edit,
    Entry,
    Merge,
    Repeat,
    read_calls,
    read_cast,
    read_entries,
    read_talks,
)
from app.demo.talks import import_talk
from app.exchange.importing import ImportOptions, import_file, load_file
from app.forgetting.erase import forget
from app.forgetting.target import Target
from app.progress import Progress
from app.review.inbox import approve, propose, reject, snooze
from app.review.proposal import EntityRef, Proposal
from app.translation import tr
from store.errors import MemlensError
from store.records import ExceptionCase
from store.vault import Vault
from store.vocabulary import EntityKind, SourceType

STAGE = tr("Making the demo")

_Step: TypeAlias = tuple[datetime, Callable[[], object]]

_MORNING, _INBOX_TIME, _EVENING = time(8, 30), time(17, 40), time(18, 15)
_WORK_STARTS, _WORKING_MINUTES = time(9), 8 * 60
_DAYS_BETWEEN_REVIEWS = 7


def fill_with_demo(vault: Vault, progress: Progress | None = None) -> None:
    """For an empty vault that nothing else is using. Today is what its clock says.

    Each step is a transaction of its own, so cancelling leaves the vault partly filled.
    """
    progress = progress or Progress()
    real_clock = vault.clock
    steps = sorted(_Year(vault, Days(real_clock())).steps(), key=itemgetter(0))
    try:
        for done, (moment, step) in enumerate(steps):
            progress.report(STAGE, done, len(steps))
            vault.clock = partial(moment.astimezone, UTC)
            step()
    finally:
        vault.clock = real_clock
    progress.report(STAGE, len(steps), len(steps))


class _Year:
    def __init__(self, vault: Vault, days: Days) -> None:
        self._vault = vault
        self._days = days
        self._cast = read_cast(days)
        self._entries = read_entries(days)
        self._kinds = {member.name: member.kind for member in self._cast.members}
        self._keyed = {entry.key: entry for entry in self._entries if entry.key}
        self._agents: dict[str, NewAgent] = {}
        self._ids: dict[Entry, str] = {}

    def steps(self) -> Iterator[_Step]:
        yield from self._cast_steps()
        for entry in self._entries:
            yield self._arrival(entry), partial(self._bring_in, entry)
            yield from self._later_steps(entry)
        yield from self._approvals()
        for call in read_calls(self._days):
            moment = self._moment(call.day, call.minutes_ago, str(call.arguments))
            yield moment, partial(self._call, call)
        for talk in read_talks(self._days):
            yield self._during_work(talk.day, talk.title), partial(import_talk, self._vault, talk)
        yield self._days.now, partial(compare_new, self._vault)

    def _cast_steps(self) -> Iterator[_Step]:
        at, cast = self._days.at, self._cast
        yield at(min(member.day for member in cast.members), _MORNING), self._register_agents
        # Once its projects exist.
        yield at(max(member.day for member in cast.members), _EVENING), self._grant
        for member in cast.members:
            add = partial(add_entity, self._vault, member.name, member.kind, member.aliases)
            yield at(member.day, _MORNING), add
            if member.retire:
                yield at(member.retire, _EVENING), partial(self._retire_entity, member.name)
        for merge in cast.merges:
            yield at(merge.day, _EVENING), partial(self._merge, merge)
        for completion in cast.completions:
            yield at(completion.day, _EVENING), partial(self._complete, completion)
        for imported in cast.imports:
            yield at(imported.day, _EVENING), partial(self._import, imported.file)

    def _later_steps(self, entry: Entry) -> Iterator[_Step]:
        at = self._days.at
        if entry.again:
            moment = self._during_work(entry.again.day, entry.again.said)
            yield moment, partial(self._repeat, entry, entry.again)
        if entry.edit:
            yield at(entry.edit.day, _EVENING), partial(self._edit, entry, entry.edit)
        if entry.reject:
            turn_down = partial(reject, reason=entry.reject)
            yield at(entry.day, _INBOX_TIME), partial(self._act, turn_down, entry)
        if entry.snooze:
            put_off = partial(snooze, days=entry.snooze)
            yield at(entry.day, _INBOX_TIME), partial(self._act, put_off, entry)
        for day, use_case in ((entry.confirm, confirm), (entry.retire, retire)):
            if day:
                yield at(day, _EVENING), partial(self._act, use_case, entry)
        if entry.forget:
            yield at(entry.forget, _EVENING), partial(self._forget, entry)
        if entry.expires and entry.expires < 0:
            yield at(entry.expires + 1, time.min), partial(expire_due, self._vault)

    def _approvals(self) -> Iterator[_Step]:
        """The owner goes through the inbox once a week, and last did so yesterday."""
        by_day: dict[int, list[Entry]] = {}
        for entry in self._entries:
            if entry.proposer and not (
                entry.waits or entry.snooze or entry.reject or entry.refused
            ):
                wait = (-1 - entry.day) % _DAYS_BETWEEN_REVIEWS
                by_day.setdefault(entry.day + wait, []).append(entry)
        for day, entries in by_day.items():
            yield self._days.at(day, _INBOX_TIME), partial(self._act, approve, *entries)

    def _arrival(self, entry: Entry) -> datetime:
        return self._moment(entry.day, entry.minutes_ago, entry.quote or entry.statement)

    def _moment(self, day: int, minutes_ago: int, words: str) -> datetime:
        if day == 0:
            return self._days.now - timedelta(minutes=minutes_ago)
        return self._during_work(day, words)

    def _during_work(self, day: int, words: str) -> datetime:
        """Scattered over the day, yet the same for memories that share a quote."""
        minutes = crc32(words.encode()) % _WORKING_MINUTES
        return self._days.at(day, _WORK_STARTS) + timedelta(minutes=minutes)

    def _register_agents(self) -> None:
        self._agents = {name: add_agent(self._vault, name, Access()) for name in self._cast.agents}

    def _grant(self) -> None:
        for name, access in self._cast.access.items():
            set_access(self._vault, self._agents[name].id, access)

    def _call(self, call: AgentCall) -> None:
        about = {"id": self._ids[self._keyed[call.about]]} if call.about else {}
        token = self._agents[call.agent].token
        Service(self._vault).answer(Request(token, call.tool, call.arguments | about))

    def _retire_entity(self, name: str) -> None:
        retire_entity(self._vault, find_entity(self._vault, name).id)

    def _merge(self, merge: Merge) -> None:
        one, other = (find_entity(self._vault, name).id for name in (merge.name, merge.into))
        merge_entities(self._vault, one, other)

    def _complete(self, completion: Completion) -> None:
        project = find_entity(self._vault, completion.project)
        milestone = find_milestone(self._vault, project.id, completion.milestone)
        complete_milestone(self._vault, milestone.id)

    def _import(self, name: str) -> None:
        with as_file(FOLDER / name) as path:
            import_file(self._vault, load_file(path), ImportOptions())

    def _bring_in(self, entry: Entry) -> None:
        if memory_id := self._hand_in(entry, self._proposal(entry)):
            self._ids[entry] = memory_id

    def _repeat(self, entry: Entry, repeat: Repeat) -> None:
        repeated = replace(entry, text=entry.statement, said=repeat.said, by=repeat.by, where=None)
        # An agent's repeat adds nothing to a belief, so the owner cites it.
        self._hand_in(
            entry if entry.waits else replace(entry, agent=None), self._proposal(repeated)
        )

    def _hand_in(self, entry: Entry, proposal: Proposal) -> str | None:
        if entry.proposer is None:
            return add_memory(self._vault, proposal).memory_ids[0]
        outcome = propose(self._vault, self._agents[entry.proposer].id, proposal)
        if outcome.memory_id is None and not entry.refused:
            raise MemlensError(f"The demo could not be made. {outcome.reason}")
        return outcome.memory_id

    def _edit(self, entry: Entry, edit: Edit) -> None:
        [view] = memory_views(self._vault, [self._ids[entry]])
        until = self._days.working_day(edit.until) if edit.until else None
        edited = replace(
            view.as_proposal(),
            statement=edit.text or view.statement,
            exceptions=view.exceptions + _exceptions(edit.exception, until),
        )
        edit_memory(self._vault, view.id, edited)

    def _act(self, use_case: Callable[[Vault, list[str]], object], *entries: Entry) -> None:
        use_case(self._vault, [self._ids[entry] for entry in entries])

    def _forget(self, entry: Entry) -> None:
        forget(self._vault, Target(memory_ids=(self._ids[entry],)))

    def _proposal(self, entry: Entry) -> Proposal:
        now = self._vault.clock().astimezone()
        relation, other_end = entry.relation or (None, None)
        attribute, value = entry.sets or (None, None)
        spoken = entry.said and entry.source is not SourceType.EXTERNAL
        return Proposal(
            entry.statement,
            subject=self._ref(entry.about),
            project=entry.project,
            relation=relation,
            object=self._ref(other_end),
            kind=entry.kind,
            attribute=attribute,
            value=value,
            exceptions=_exceptions(entry.exception),
            certainty=entry.certainty,
            authority=entry.authority,
            source_type=entry.source,
            sensitive=entry.sensitive,
            pinned=entry.pinned,
            said_at=now,
            expires=self._days.working_day(entry.expires) if entry.expires else None,
            milestone=entry.milestone,
            link=entry.link,
            triggers=entry.triggers,
            replaces=self._ids[self._keyed[entry.replaces]] if entry.replaces else None,
            source_ref=entry.where or (f"Chat of {now:%Y-%m-%d}" if spoken else None),
            speaker=entry.by if spoken else None,
            quote=entry.quote,
        )

    def _ref(self, name: str | None) -> EntityRef | None:
        return EntityRef(name, self._kinds.get(name, EntityKind.PERSON)) if name else None


def _exceptions(text: str | None, until: date | None = None) -> tuple[ExceptionCase, ...]:
    return (ExceptionCase(text, until),) if text else ()
