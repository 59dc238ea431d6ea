"""A stored conversation as selection takes it: its turns, their scores, and what is around it."""

from collections.abc import Iterable
from dataclasses import replace
from datetime import date
from functools import cached_property

from app.beliefs.names import is_owner
from app.exchange.transcript import Turn
from app.review.proposal import Heard, Proposal
from app.selection.scores import Score, Scored
from app.selection.scoring import score_conversation
from app.selection.surroundings import Surroundings
from store.days import local_day
from store.tables.conversations import Conversation
from store.tables.messages import StoredMessage
from store.transaction import Transaction
from store.vocabulary import EntityKind


def turns_of(messages: Iterable[StoredMessage]) -> list[Turn]:
    return [
        Turn(one.content, one.by_person, one.source_ref, one.speaker, one.said_at)
        for one in messages
    ]


class Reread:
    """Scores are made afresh on each reading, so that none can outlive the words behind it."""

    def __init__(self, tx: Transaction, conversation: Conversation) -> None:
        self._tx = tx
        self.conversation = conversation
        self.messages = tx.messages.of(conversation.id)
        self.turns = turns_of(self.messages)
        self.index_of = {message.id: index for index, message in enumerate(self.messages)}

    @cached_property
    def scores(self) -> list[Scored | None]:
        return score_conversation(self.turns)

    def surroundings(self, names: Surroundings) -> Surroundings:
        """`names` is from `known_names`."""
        around = replace(names, today=local_day(self.conversation.dated_at))
        if not (project_id := self.conversation.project_id):
            return around
        project = self._tx.entities.resolve([project_id])[project_id]
        family = self._tx.entities.family_ids([project.id])
        stages = self._tx.provenance.milestones().values()
        ahead = [one.name for one in stages if one.project_id in family and not one.completed_at]
        return replace(around, project=project.name, milestones=ahead)

    def cited(
        self, proposal: Proposal, index: int, salience: Score | None, carry: Score | None
    ) -> Proposal:
        """The proposal, resting on this message."""
        message = self.messages[index]
        heard = Heard(message.id, self.conversation.source_id, salience, carry)
        return replace(proposal, heard=heard, source_ref=message.source_ref)


def known_names(tx: Transaction, today: date) -> Surroundings:
    names: dict[EntityKind, list[str]] = {kind: [] for kind in EntityKind}
    for entity in tx.entities.all():
        if not (entity.retired or is_owner(entity)):
            names[entity.kind] += (entity.name, *entity.aliases)
    return Surroundings(
        today=today, people=names[EntityKind.PERSON], projects=names[EntityKind.PROJECT]
    )
