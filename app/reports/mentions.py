"""Where a person is named outside the memories that are filed under them."""

from collections import defaultdict
from collections.abc import Collection, Sequence
from dataclasses import dataclass, field
from datetime import datetime
from functools import partial

from app.beliefs.names import OWNER_NAME
from app.forgetting.plan import copy_spans
from app.progress import Progress
from app.reports.spellings import spelling_of
from app.translation import Words, marked, tr
from store.needles import Matcher, Needles
from store.records import Moment
from store.tables.eraser import Doomed, StoredText
from store.transaction import Transaction
from store.vocabulary import Status
from store.words import normal_form

_IN_A_MEMORY = Words(
    {
        "memory_revisions": marked("Earlier"),
        "evidence": marked("In its source"),
        "change_requests": marked("In an agent’s request"),
    }
)
_RECORDS = Words(
    {
        "entities": marked("Another page"),
        "entity_revisions": marked("Another page, earlier"),
        "conversations": marked("A conversation’s title"),
        "reads": marked("An agent’s question"),
        "milestones": marked("A milestone"),
        "agents": marked("An agent’s name"),
        **dict.fromkeys(
            ("sources", "exports", "brief_files", "unclaimed_folders"), marked("A path")
        ),
    }
)


@dataclass(frozen=True, slots=True, kw_only=True)
class Passage:
    text: str
    # Who wrote it, or what kind of record it is.
    origin: str | None = None
    at: Moment | None = None
    # The conversation or the thread.
    within: str | None = None
    status: Status | None = None
    sensitive: bool = False
    # Other texts of the same memory that have the name, each with what it is.
    more: tuple[tuple[str, str], ...] = ()
    # It has only a part of the name, which may be someone else's.
    unsure: bool = False


@dataclass(slots=True)
class Mentions:
    in_memories: list[Passage] = field(default_factory=list)
    in_messages: list[Passage] = field(default_factory=list)
    in_checkpoints: list[Passage] = field(default_factory=list)
    elsewhere: list[Passage] = field(default_factory=list)
    memory_ids: list[str] = field(default_factory=list)
    source_ids: set[str] = field(default_factory=set)
    stored_at: list[datetime] = field(default_factory=list)


def find_mentions(
    tx: Transaction,
    names: Collection[str],
    own_entity_ids: Collection[str],
    own_memory_ids: Collection[str],
    progress: Progress,
) -> Mentions:
    spellings = [spelling_of(name) for name in names if name != OWNER_NAME]
    wholes = frozenset[str]().union(*(one.wholes for one in spellings))
    phrases = wholes.union(*(one.parts for one in spellings))
    if not phrases:
        return Mentions()
    # To speak of Ann Lee, who has a page of her own, is not to mention Ann Berg.
    others = (one for one in tx.entities.all() if one.id not in own_entity_ids)
    forms = {normal_form(name) for one in others for name in (one.name, *one.aliases)} - phrases
    exact = Matcher(Needles(wholes))
    kept = frozenset(form for form in forms if not any(" " in one for one in exact.found(form)))
    matcher, exact = Matcher(Needles(phrases, kept=kept)), Matcher(Needles(wholes, kept=kept))
    own = Doomed(frozenset(own_memory_ids), frozenset(own_entity_ids))
    hits: dict[str, dict[str, list[StoredText]]] = defaultdict(lambda: defaultdict(list))
    tick = partial(progress.report, tr("Looking for the name"))
    for hit in tx.eraser.surviving_texts(own, matcher, tick):
        if any(copy_spans(matcher, text) for text in hit.texts):
            table = "memories" if hit.memory_id else hit.cell.table
            hits[table][hit.memory_id or hit.record_id].append(hit)
    return _Collector(tx, exact).collect(hits)


class _Collector:
    def __init__(self, tx: Transaction, exact: Matcher) -> None:
        self._tx, self._exact, self._found = tx, exact, Mentions()

    def collect(self, hits: dict[str, dict[str, list[StoredText]]]) -> Mentions:
        self._add_memories(hits.pop("memories", {}))
        self._add_messages(hits.pop("messages", {}))
        self._add_checkpoints(hits.pop("checkpoints", {}))
        passages = (
            Passage(
                text=text, origin=_RECORDS.get(table, tr("A record")), unsure=self._unsure([hit])
            )
            for table, records in hits.items()
            for held in records.values()
            for hit in held
            for text in hit.texts
        )
        self._found.elsewhere += dict.fromkeys(passages)
        return self._found

    def _unsure(self, hits: Sequence[StoredText]) -> bool:
        return not any(copy_spans(self._exact, text) for hit in hits for text in hit.texts)

    def _add_memories(self, hits: dict[str, list[StoredText]]) -> None:
        memories = self._tx.memories.get(hits).values()
        subjects = self._tx.entities.resolve({id_ for one in memories for id_ in one.entity_ids})
        evidence = self._tx.provenance.evidence_for(hits)
        for memory in sorted(memories, key=lambda one: one.created_at):
            more = {memory.statement: ""}
            quotes = {one.id: one.quote for one in evidence[memory.id]}
            for hit in hits[memory.id]:
                if hit.cell.column == "speaker":
                    quote, [speaker] = quotes[hit.record_id], hit.texts
                    more |= (
                        {quote: tr("{speaker} said", speaker=speaker)}
                        if quote
                        else {speaker: tr("Said by")}
                    )
                    continue
                for text in hit.texts:
                    more.setdefault(text, _IN_A_MEMORY.get(hit.cell.table, tr("In its details")))
            filed_under = memory.subject_id or memory.project_id
            self._found.memory_ids.append(memory.id)
            self._found.stored_at.append(memory.created_at)
            self._found.in_memories.append(
                Passage(
                    text=memory.statement,
                    at=memory.created_at,
                    within=subjects[filed_under].name if filed_under else None,
                    status=memory.status,
                    sensitive=memory.sensitive,
                    more=tuple((what, text) for text, what in more.items() if what),
                    unsure=self._unsure(hits[memory.id]),
                )
            )

    def _add_messages(self, hits: dict[str, list[StoredText]]) -> None:
        messages = self._tx.messages.get(hits).values()
        talks = self._tx.conversations.get({message.conversation_id for message in messages})
        for message in sorted(
            messages,
            key=lambda one: (
                talks[one.conversation_id].dated_at,
                one.conversation_id,
                one.position,
            ),
        ):
            talk = talks[message.conversation_id]
            self._found.source_ids.add(talk.source_id)
            self._found.stored_at.append(message.imported_at)
            self._found.in_messages.append(
                Passage(
                    text=message.content,
                    origin=message.speaker
                    or (tr("A person") if message.by_person else tr("An assistant")),
                    at=message.said_at or talk.dated_at,
                    within=talk.title,
                    unsure=self._unsure(hits[message.id]),
                )
            )

    def _add_checkpoints(self, hits: dict[str, list[StoredText]]) -> None:
        agents = self._tx.provenance.agents()
        for checkpoint in self._tx.checkpoints.all() if hits else ():
            if checkpoint.id in hits:
                self._found.stored_at.append(checkpoint.saved_at)
                self._found.in_checkpoints.append(
                    Passage(
                        text=checkpoint.state,
                        origin=agents[checkpoint.agent_id].name,
                        at=checkpoint.saved_at,
                        within=checkpoint.thread,
                        unsure=self._unsure(hits[checkpoint.id]),
                    )
                )
