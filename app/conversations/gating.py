"""The privacy gate for messages: what is blanked before storing, and what only some may read."""

from collections import Counter
from collections.abc import Collection, Sequence
from typing import NamedTuple

from app.conversations.repeats import KnownSecrets, Refused
from app.forgetting.passages import BLANK, blanked
from app.review.concerns import KeptOut, concerns_in
from app.review.detectors import sentences
from app.review.detectors.sifting import may_be_delicate
from app.review.rules import settings_of
from app.review.screening import DELICATE_RULES, REFUSALS
from app.review.secrets import mask_secrets
from store.tables.message_index import MessageEntry
from store.transaction import Transaction
from store.vocabulary import Action, Rule, Setting
from store.words import Span


class Gated(NamedTuple):
    text: str
    entry: MessageEntry
    refused: tuple[Refused, ...] = ()


class PassageGate:
    def __init__(self, tx: Transaction, *, keep_sensitive: bool = False) -> None:
        settings = settings_of(tx)
        self._kept_out = KeptOut(tx)
        self._guarded = {rule for rule in DELICATE_RULES if settings[rule] is not Setting.ALLOW}
        refused = {rule for rule in DELICATE_RULES if settings[rule] is Setting.REFUSE}
        self._refused = set() if keep_sensitive else refused
        self._masks = not keep_sensitive and settings[Rule.SECRET] is not Setting.ALLOW
        self.refusals: Counter[Action] = Counter()

    def keeps_out(self, speaker: str | None) -> bool:
        if kept_out := bool(speaker and self._kept_out.spans_in(speaker)):
            self.refusals[Action.REFUSE_PERSON] += 1
        return kept_out

    def clean(self, text: str, secrets: KnownSecrets, echoing: Sequence[Refused] = ()) -> Gated:
        """`echoing` is what was refused in the message that this one answers."""
        masked = mask_secrets(secrets.masked(text)) if secrets.found else text
        if masked != text and self._masks:
            self.refusals[Action.REFUSE_SECRET] += 1
            text = masked
        refused, guarded = [], []
        for span, cause in self._delicate(text):
            if cause is None or cause in self._refused:
                refused.append(span)
                self.refusals[REFUSALS[cause][0] if cause else Action.REFUSE_PERSON] += 1
            else:
                guarded.append(span)
        passages = tuple(Refused.of(text[start:end]) for start, end in refused)
        if echoing:
            # Right after someone's diagnosis, whatever is said of health is said of them.
            refused, guarded = refused + guarded + _echoes(text, echoing), []
        stored = blanked(text, refused)
        if masked != text:
            hidden = self.entry(secrets.masked(stored))
            return Gated(stored, MessageEntry(hidden.ordinary, stored), passages)
        sensitive = " ".join(text[start:end] for start, end in guarded)
        return Gated(stored, MessageEntry(blanked(text, refused + guarded), sensitive), passages)

    def label(self, text: str, secrets: KnownSecrets, refused: Sequence[Refused] = ()) -> str:
        """A title or a speaker's name. It has no sensitive part, and retells in a word or two."""
        shown = self.entry(secrets.masked(text)).ordinary
        return BLANK if any(one.is_echoed_by(shown, 1) for one in refused) else shown

    def entry(self, stored: str) -> MessageEntry:
        """A stored text, parted into what any reader with the grant may see and the rest."""
        masked = mask_secrets(stored)
        spans = [span for span, _ in self._delicate(masked)]
        hidden = " ".join(masked[start:end] for start, end in spans)
        return MessageEntry(blanked(masked, spans), hidden if masked == stored else stored)

    def without_kept_out(self, stored: str) -> str:
        """Someone may have been marked "never store" since it was stored."""
        if not self._kept_out.spans_in(stored):
            return stored
        return blanked(stored, (span for span, cause in self._delicate(stored) if cause is None))

    def _delicate(self, text: str) -> list[tuple[Span, Rule | None]]:
        """Each sentence with the strictest rule that it falls under; None names one kept out."""
        names_someone = bool(self._kept_out.spans_in(text))
        if not (names_someone or self._guarded):
            return []
        found: list[tuple[Span, Rule | None]] = []
        for start, end in sentences(text):
            sentence = text[start:end]
            if names_someone and self._kept_out.spans_in(sentence):
                found.append(((start, end), None))
            elif may_be_delicate(sentence) and (rules := concerns_in(sentence) & self._guarded):
                found.append(((start, end), min(rules & self._refused or rules)))
        return found


def _echoes(text: str, refused: Sequence[Refused]) -> list[Span]:
    return [
        (start, end)
        for start, end in sentences(text)
        if any(one.is_echoed_by(text[start:end]) for one in refused)
    ]


def reindex_messages(tx: Transaction, ids: Collection[str]) -> None:
    """After their text was changed."""
    if ids:
        gate, found = PassageGate(tx), tx.messages.get(ids)
        tx.message_index.remove(ids)
        tx.message_vectors.outdate(ids)
        tx.message_index.add({id_: gate.entry(one.content) for id_, one in found.items()})
