"""All that a language model is shown: highlights that carry, and that the gate holds ordinary."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

from app.conversations.gating import PassageGate
from app.conversations.turns import Reread
from app.forgetting.passages import BLANK
from app.review.detectors import sentences
from app.selection.scores import CARRIES, Highlight
from app.selection.synthesis.qualifiers import is_reservation
from store.records import Evidence
from store.tables.messages import StoredMessage
from store.transaction import Transaction

MOST_PER_BATCH = 8
# A batch, the instructions and the answer fit in a context of 4,096 tokens.
BATCH_CHARACTERS = 2400
# A longer one is left out, as cutting it could cut off an exception.
LONGEST_PASSAGE = 1200


@dataclass(frozen=True, slots=True)
class Passage:
    message: StoredMessage
    start: int
    end: int
    mark: Highlight

    @property
    def text(self) -> str:
        return self.message.content[self.start : self.end]

    @property
    def occasion(self) -> object:
        """What "I" and "tomorrow" depend on."""
        said_at = self.message.said_at
        day = said_at and (said_at.year, said_at.month, said_at.day)
        return self.message.by_person, self.message.speaker, day


def passages_in(tx: Transaction, read: Reread, since: int) -> list[Passage]:
    """`since` is a message's position."""
    found: list[Passage] = []
    for message, scored in zip(read.messages, read.scores, strict=True):
        # What a program was told not to remember is stored without a carry value.
        if not scored or message.carry is None or message.position < since:
            continue
        end = 0
        for mark in scored.highlights:
            if mark.carry.value >= CARRIES and mark.end > end:
                start, end = max(mark.start, end), _with_reservations(message.content, mark.end)
                found.append(Passage(message, start, end, mark))
    return showable(tx, [one for one in found if len(one.text) <= LONGEST_PASSAGE])


def showable(tx: Transaction, passages: Sequence[Passage]) -> list[Passage]:
    """Those that are still stored as they were read, and that nothing guards by now."""
    stored = tx.messages.get({one.message.id for one in passages})
    gate = PassageGate(tx)
    ordinary = {id_: gate.entry(one.content).ordinary for id_, one in stored.items()}
    cited = tx.messages.citing({one.conversation_id for one in stored.values()})
    memories = tx.memories.get({one.memory_id for one in cited})
    guarded = [one for one in cited if memories[one.memory_id].sensitive]

    def may_be_shown(passage: Passage) -> bool:
        message = stored.get(passage.message.id)
        if not message or message.content != passage.message.content:
            return False
        if BLANK in passage.text or passage.text not in ordinary[message.id]:
            return False
        return not (gate.keeps_out(message.speaker) or _is_quoted(passage, guarded))

    return list(filter(may_be_shown, passages))


def in_batches(passages: Iterable[Passage]) -> Iterator[list[Passage]]:
    batch: list[Passage] = []
    for passage in passages:
        size = sum(len(one.text) for one in (*batch, passage))
        if batch and (len(batch) == MOST_PER_BATCH or size > BATCH_CHARACTERS):
            yield batch
            batch = []
        batch.append(passage)
    if batch:
        yield batch


def _with_reservations(text: str, end: int) -> int:
    """ "Except on Fridays." belongs to the sentence before it, highlighted or not."""
    rest = text[end : end + 2 * LONGEST_PASSAGE]
    taken = 0
    for start, stop in sentences(rest):
        if not is_reservation(rest[start:stop]):
            break
        taken = stop
    return end + taken


def _is_quoted(passage: Passage, evidence: Iterable[Evidence]) -> bool:
    """A quote that cannot be placed stands for its whole message."""
    for quote in (one.quote or "" for one in evidence if one.message_id == passage.message.id):
        start = passage.message.content.find(quote) if quote else -1
        if start < 0 or (start < passage.end and passage.start < start + len(quote)):
            return True
    return False
