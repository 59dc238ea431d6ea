"""The privacy gate for messages: what is blanked before storing, and what only some may read."""

from collections import Counter
from collections.abc import Collection, Iterable
from typing import NamedTuple

from app.forgetting.passages import blanked, telling_spans
from app.review.concerns import KeptOut, concerns_in
from app.review.detectors import sentences
from app.review.rules import settings_of
from app.review.screening import DELICATE_RULES, REFUSALS
from app.review.secrets import mask_secrets
from app.search.meaningful import meaningful_stems
from store.tables.message_index import MessageEntry
from store.transaction import Transaction
from store.vocabulary import Action, Rule, Setting
from store.words import Span


class Gated(NamedTuple):
    text: str
    entry: MessageEntry
    # The stems of each refused passage, by which the reply's echo of it is known.
    refused: tuple[set[str], ...] = ()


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

    def clean(self, text: str, echoing: Iterable[set[str]] = ()) -> Gated:
        masked = mask_secrets(text)
        holds_secret = masked != text and not self._masks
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
        echoes = [
            span for one in echoing for span in telling_spans(text, one, set(), is_source=False)
        ]
        stored = blanked(text, refused + echoes)
        stems = tuple(meaningful_stems([text[start:end]]) for start, end in refused)
        if holds_secret or (guarded and echoes):
            return Gated(stored, self.entry(stored), stems)
        sensitive = " ".join(text[start:end] for start, end in guarded)
        ordinary = blanked(text, refused + guarded) if guarded else stored
        return Gated(stored, MessageEntry(ordinary, sensitive), stems)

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
        if not (names_someone or (self._guarded and concerns_in(text) & self._guarded)):
            return []
        found: list[tuple[Span, Rule | None]] = []
        for start, end in sentences(text):
            if names_someone and self._kept_out.spans_in(text[start:end]):
                found.append(((start, end), None))
            elif rules := concerns_in(text[start:end]) & self._guarded:
                found.append(((start, end), min(rules & self._refused or rules)))
        return found


def reindex_messages(tx: Transaction, ids: Collection[str]) -> None:
    """After their text was changed."""
    if ids:
        gate, found = PassageGate(tx), tx.messages.get(ids)
        tx.message_index.remove(ids)
        tx.message_index.add({id_: gate.entry(one.content) for id_, one in found.items()})
