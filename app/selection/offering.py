"""Puts the best highlights to the owner, a few at a time. The rest is held back until asked for."""

from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, replace
from datetime import datetime
from itertools import islice

from app.beliefs.change import Change, Done, changing
from app.conversations.turns import Reread, known_names
from app.progress import Progress
from app.review.intake import Outcome, Route, Verdict, take_in
from app.review.proposal import Proposal
from app.selection.amending import as_exception
from app.selection.ranking import Pick, best_first
from app.selection.scores import CARRIES
from app.selection.statements import candidates_in
from app.translation import tr
from store.days import local_day
from store.vault import Vault
from store.vocabulary import Action

MOST_PER_CONVERSATION = 8
MOST_AT_ONCE = 50
MOST_WHEN_ASKED = 20
# With this many in the inbox, imports and hooks add no more.
MOST_WAITING = 200

# Messages that are read for each card wanted, as many repeat each other or make no statement.
_READ_PER_CARD = 6
_MOST_REPEATS_CITED = 5
_CONTEXT_CHARACTERS = 600
_STAGE = tr("Choosing what is useful later")


@dataclass(frozen=True, slots=True)
class Offered:
    # The new cards, best first.
    memory_ids: tuple[str, ...]
    # Messages with something useful that has not been put to the owner yet.
    held_back: int


def suggest_more(
    vault: Vault, conversation_id: str | None = None, progress: Progress | None = None
) -> Done:
    """The next best of what was held back, from one conversation or from all."""
    progress = progress or Progress()
    with changing(vault, Action.PROPOSE, progress) as change:
        within = [conversation_id] if conversation_id else None
        offering = Offering(change, progress)
        offered = offering.offer(within, MOST_WHEN_ASKED)
        change.note_marked(offering.finished_ids if offered.memory_ids else ())
        change.tx.activity.note_change()
    return change.done(offered.memory_ids)


def put_to_owner(change: Change, proposal: Proposal, route: Route | None = None) -> Outcome:
    """For a proposal that `Reread.cited` has tied to its message."""
    assert proposal.heard
    route = replace(route or Route(), source_id=proposal.heard.source_id, selected=True)
    with change.part() as part:
        [outcome] = take_in(part, [proposal], route)
    return outcome


class Offering:
    def __init__(self, change: Change, progress: Progress, route: Route | None = None) -> None:
        self._change = change
        self._tx = change.tx
        self._progress = progress
        self._route = route
        self._names = known_names(self._tx, local_day(change.now))
        self._cards: dict[str, Pick] = {}
        self._per_conversation: Counter[str] = Counter()
        # The messages that have nothing more to suggest.
        self.finished_ids: set[str] = set()

    def offer_new(self, conversation_ids: Collection[str]) -> Offered:
        """Of the messages that this change has just stored."""
        room = min(MOST_AT_ONCE, MOST_WAITING - self._tx.messages.cards_waiting())
        return self.offer(conversation_ids, room, since=self._change.now)

    def offer(
        self, conversation_ids: Collection[str] | None, most: int, since: datetime | None = None
    ) -> Offered:
        unoffered = self._tx.messages.unoffered(conversation_ids, since)
        waiting = (one for one in unoffered if self._has_room(one[1]))
        while (wanted := most - len(self._cards)) > 0:
            if not (batch := list(islice(waiting, most * _READ_PER_CARD))):
                break
            groups = best_first(self._picks(batch), self._change.now)
            left = self._admit_best(groups, wanted)
            unfinished = {pick.message_id for group in left for pick in group}
            finished = {id_ for id_, _ in batch} - unfinished
            self._tx.messages.set_offered(finished, offered=True)
            self.finished_ids |= finished
        best = sorted(self._cards, key=lambda id_: -self._cards[id_].carry)
        return Offered(tuple(best), len(self._tx.messages.unoffered(conversation_ids, since)))

    def _picks(self, batch: Sequence[tuple[str, str]]) -> Iterator[Pick]:
        by_conversation: dict[str, list[str]] = {}
        for message_id, conversation_id in batch:
            by_conversation.setdefault(conversation_id, []).append(message_id)
        conversations = self._tx.conversations.get(by_conversation)
        for done, (conversation_id, message_ids) in enumerate(by_conversation.items()):
            self._progress.report(_STAGE, done, len(by_conversation))
            yield from self._picks_in(Reread(self._tx, conversations[conversation_id]), message_ids)

    def _picks_in(self, read: Reread, message_ids: Sequence[str]) -> Iterator[Pick]:
        around = read.surroundings(self._names)
        for message_id in message_ids:
            index = read.index_of[message_id]
            scored, near = read.scores[index], read.turns[max(index - 1, 0) : index + 2]
            context = "\n".join(turn.text[:_CONTEXT_CHARACTERS] for turn in near)
            for mark in scored.highlights if scored else ():
                if mark.carry.value < CARRIES:
                    continue
                for one in candidates_in(read.turns, index, mark.start, mark.end, around):
                    yield Pick(
                        read.cited(one.proposal, index, mark.salience, mark.carry),
                        read.conversation.id,
                        message_id,
                        mark.carry.value,
                        (read.conversation.dated_at, index, one.start),
                        one.amends,
                        context,
                    )

    def _admit_best(self, groups: list[list[Pick]], wanted: int) -> list[list[Pick]]:
        """Returns those for which there was no room. One that makes no card frees its place."""
        full = len(self._cards) + wanted
        while True:
            chosen: list[list[Pick]] = []
            left = []
            planned = self._per_conversation.copy()
            for group in groups:
                conversation_id = group[0].conversation_id
                has_room = planned[conversation_id] < MOST_PER_CONVERSATION
                if has_room and len(self._cards) + len(chosen) < full:
                    chosen.append(group)
                    planned[conversation_id] += 1
                else:
                    left.append(group)
            if not chosen:
                return left
            # In the order in which they were said, so that an exception finds its rule.
            for group in sorted(chosen, key=lambda one: one[0].order):
                self._progress.report(_STAGE, len(self._cards), full)
                self._admit(group)
            groups = left

    def _admit(self, group: list[Pick]) -> None:
        """The first makes the card, and the others add their passages to it."""
        for pick in group[:_MOST_REPEATS_CITED]:
            worded = replace(pick.proposal, statement=group[0].proposal.statement)
            proposal = as_exception(self._change, pick) if pick.amends else worded
            outcome = put_to_owner(self._change, proposal, self._route)
            if outcome.verdict is Verdict.PENDING and outcome.memory_id:
                self._cards[outcome.memory_id] = pick
                self._per_conversation[pick.conversation_id] += 1
            elif outcome.memory_id is None:
                return

    def _has_room(self, conversation_id: str) -> bool:
        return self._per_conversation[conversation_id] < MOST_PER_CONVERSATION
