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
from store.vocabulary import SourceFormat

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
        end = 0
        for mark in scored.highlights if scored and message.position >= since else ():
            if mark.carry.value >= CARRIES and mark.end > end:
                start, end = max(mark.start, end), _with_reservations(message.content, mark.end)
                found.append(Passage(message, start, end, mark))
    return showable(tx, [one for one in found if len(one.text) <= LONGEST_PASSAGE])


def showable(tx: Transaction, passages: Sequence[Passage]) -> list[Passage]:
    """Those that are still stored as they were read, and that nothing guards by now."""
    stored = tx.messages.get({one.message.id for one in passages})
    conversations = tx.conversations.get({one.conversation_id for one in stored.values()})
    gate, sources = PassageGate(tx), tx.provenance.sources()
    ordinary = {id_: gate.entry(one.content).ordinary for id_, one in stored.items()}
    cited = tx.messages.citing(conversations)
    memories = tx.memories.get({one.memory_id for one in cited})
    guarded = [one for one in cited if memories[one.memory_id].sensitive]

    def may_be_shown(passage: Passage) -> bool:
        message = stored.get(passage.message.id)
        if not message or message.content != passage.message.content:
            return False
        if BLANK in passage.text or passage.text not in ordinary[message.id]:
            return False
        if gate.keeps_out(message.speaker) or _is_quoted(passage, guarded):
            return False
        # ChatGPT can be told not to remember a chat. All that shows it here is that
        # nothing of that chat was suggested or held back.
        source = sources[conversations[message.conversation_id].source_id]
        if source.format is SourceFormat.CHATGPT:
            return message.unoffered is not None or _is_quoted(passage, cited, surely=True)
        return True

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


def _is_quoted(passage: Passage, evidence: Iterable[Evidence], *, surely: bool = False) -> bool:
    """Unless `surely`, a quote that cannot be placed stands for its whole message."""
    for one in evidence:
        if one.message_id == passage.message.id:
            start = passage.message.content.find(one.quote) if one.quote else -1
            if start < 0 and not surely:
                return True
            if 0 <= start < passage.end and passage.start < start + len(one.quote or ""):
                return True
    return False
