"""Shows the model a batch at a time, with no transaction open, and then stores what passed."""

from collections.abc import Sequence
from dataclasses import replace

from app.beliefs.change import Change, changing
from app.conversations.turns import Reread, known_names
from app.progress import Progress
from app.review.route import Verdict
from app.selection.offering import put_to_owner
from app.selection.surroundings import Surroundings
from app.selection.synthesis.address import read_address
from app.selection.synthesis.checking import Fault
from app.selection.synthesis.drafting import Draft, draft_from
from app.selection.synthesis.errors import ModelError
from app.selection.synthesis.passages import Passage, in_batches, passages_in, showable
from app.selection.synthesis.prompt import messages_for
from app.selection.synthesis.repeats import cards_citing, restates
from app.selection.synthesis.reply import says_nothing, sentences_in
from app.selection.synthesis.report import Report
from app.translation import tr
from store.days import local_day
from store.errors import CancelledError, InvalidInputError, NotFoundError
from store.ids import new_id
from store.transaction import Transaction
from store.vault import Vault
from store.vocabulary import Action

MOST_CARDS = 20
REPLY_SECONDS = 180
# After this many useless answers in a row, more of them are not waited for.
MOST_USELESS = 5

_STAGE = tr("The language model is reading")
_USELESS = tr(
    "The model’s answers did not cite the highlights, or were about something else. A larger "
    "model may do better."
)


class _ErasedError(ModelError):
    def __init__(self) -> None:
        super().__init__(
            tr("Something was erased while the model was reading, so its answers were dropped.")
        )


def synthesise(
    vault: Vault,
    conversation_id: str | None = None,
    progress: Progress | None = None,
    *,
    seconds: float = REPLY_SECONDS,
) -> Report:
    """One whole conversation, or all that the model has not seen. It is one undo step.

    A failing model and a cancel raise nothing: the report names them. `seconds` is for each answer.
    """
    return _Run(vault, conversation_id, progress or Progress(), seconds).run()


class _Run:
    def __init__(
        self, vault: Vault, conversation_id: str | None, progress: Progress, seconds: float
    ) -> None:
        from app.selection.synthesis.client import Client

        self._vault, self._progress, self._seconds = vault, progress, seconds
        self._from_start = conversation_id is not None
        with vault.read() as tx:
            if not (named := tx.language_models.named()):
                raise InvalidInputError(tr("No language model is set up."))
            if conversation_id and not tx.conversations.get([conversation_id]):
                raise NotFoundError(tr("That conversation is no longer there."))
            self._ids = [conversation_id] if conversation_id else tx.language_models.unseen_ids()
            self._generation = tx.activity.version().generation
            self._names = known_names(tx, local_day(vault.clock()))
        self._model = named
        self._client = Client(read_address(named.endpoint), self._check)
        self._report = Report(left=len(self._ids))
        self._drafts: list[Draft] = []
        self._seen: dict[str, int] = {}
        self._useless = 0
        self._is_full = False

    def run(self) -> Report:
        try:
            self._read_all()
        except CancelledError:
            self._report.stopped_by = CancelledError(tr("It was cancelled."))
        except ModelError as error:
            self._report.stopped_by = error
        try:
            self._store()
        except _ErasedError as error:
            return Report(left=len(self._ids), stopped_by=error)
        return self._report

    def _check(self) -> None:
        """Before each request and while waiting. It raises too once the vault is locked."""
        self._progress.stop_if_cancelled()
        with self._vault.read() as tx:
            self._refuse_after_erasure(tx)
            if tx.language_models.named() != self._model:
                raise ModelError(tr("The language model was changed or turned off meanwhile."))

    def _refuse_after_erasure(self, tx: Transaction) -> None:
        if tx.activity.version().generation != self._generation:
            raise _ErasedError

    def _read_all(self) -> None:
        for done, id_ in enumerate(self._ids):
            if self._is_full or self._useless >= MOST_USELESS:
                break
            self._report.left -= self._read(id_, done)
        if self._useless:
            raise ModelError(_USELESS)

    def _read(self, conversation_id: str, done: int) -> bool:
        """Whether it got to the end."""
        self._progress.stop_if_cancelled()
        with self._vault.read() as tx:
            if not (conversation := tx.conversations.get([conversation_id]).get(conversation_id)):
                return True
            read = Reread(tx, conversation)
            around = read.surroundings(self._names)
            since = 0 if self._from_start else conversation.unsummarised_from
            batches = list(in_batches(passages_in(tx, read, since)))
        is_unbroken = True
        for number, batch in enumerate(batches):
            if is_unbroken:
                self._seen[conversation_id] = batch[0].message.position
            if self._is_full or self._useless >= MOST_USELESS:
                return False
            step = (number, len(batches)) if len(self._ids) == 1 else (done, len(self._ids))
            self._progress.report(_STAGE, *(step if step[1] > 1 else (0, 0)))
            is_unbroken &= self._ask(batch, read, around)
        if is_unbroken:
            self._seen[conversation_id] = conversation.turns
        return is_unbroken

    def _ask(self, batch: Sequence[Passage], read: Reread, around: Surroundings) -> bool:
        """Whether the batch is done with."""
        with self._vault.read() as tx:
            if not (batch := showable(tx, batch)):
                return True
        messages = messages_for([one.text for one in batch])
        reply = self._client.complete(self._model.model, messages, self._seconds)
        self._report.highlights += len(batch)
        written = [] if says_nothing(reply) else sentences_in(reply)
        results = [draft_from(one, batch, read, around) for one in written]
        self._report.discarded.update(one for one in results if isinstance(one, Fault))
        if all(one in (Fault.UNCITED, Fault.UNFOUNDED) for one in results):
            self._useless = 0 if says_nothing(reply) else self._useless + 1
            return not self._useless
        self._useless = 0
        return self._keep([one for one in results if isinstance(one, Draft)])

    def _keep(self, drafts: Sequence[Draft]) -> bool:
        """Whether there was room for all."""
        self._report.passed += len(drafts)
        fitted = True
        with self._vault.read() as tx:
            for draft in drafts:
                if self._is_repeat(tx, draft, self._drafts):
                    self._report.repeats += 1
                elif len(self._drafts) < MOST_CARDS:
                    self._drafts.append(draft)
                else:
                    fitted = False
        self._is_full = len(self._drafts) >= MOST_CARDS
        return fitted

    def _is_repeat(self, tx: Transaction, draft: Draft, unstored: Sequence[Draft] = ()) -> bool:
        ids = {one.message.id for one in draft.passages}
        stored = cards_citing(tx, draft.passages[0].message.conversation_id, ids)
        drafted = (one for one in unstored if any(p.message.id in ids for p in one.passages))
        return restates(draft.proposal, [*stored, *(one.proposal for one in drafted)])

    def _store(self) -> None:
        """Also after a cancel, so it takes no `Progress`."""
        with changing(self._vault, Action.PROPOSE) as change:
            self._refuse_after_erasure(change.tx)
            ids = [self._put(change, draft) for draft in self._drafts]
            change.tx.language_models.note_seen(self._seen)
            change.tx.activity.note_change()
        self._report.memory_ids = tuple(filter(None, ids))
        self._report.undo_step = change.undo_step

    def _put(self, change: Change, draft: Draft) -> str | None:
        if len(showable(change.tx, draft.passages)) < len(draft.passages):
            return None
        if self._is_repeat(change.tx, draft):
            self._report.repeats += 1
            return None
        outcome = put_to_owner(change, draft.proposal)
        self._report.repeats += outcome.verdict is Verdict.DUPLICATE
        if outcome.verdict is not Verdict.PENDING or not outcome.memory_id:
            return None
        _cite_too(change, outcome.memory_id, draft.passages[1:])
        return outcome.memory_id


def _cite_too(change: Change, memory_id: str, passages: Sequence[Passage]) -> None:
    """Intake takes one passage for a card, and no second one from the same message."""
    first = change.tx.provenance.evidence_for([memory_id])[memory_id][0]
    with change.part() as part:
        part.evidence += (
            replace(
                first,
                id=new_id(),
                message_id=one.message.id,
                source_ref=one.message.source_ref,
                said_at=one.message.said_at,
                quote=one.text,
            )
            for one in passages
        )
