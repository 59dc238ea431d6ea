"""A file that is imported again still quotes what was forgotten, beside other memories."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from app.beliefs.change import Change
from app.forgetting.passages import blanked, telling_spans
from app.forgetting.sought import everyday_names
from app.search.meaningful import meaningful_stems
from store.needles import Matcher, Needles
from store.words import normal_form


@dataclass(frozen=True, slots=True)
class TurnedAway:
    """An arrival that the ledger recognised as forgotten."""

    statement: str
    quotes: tuple[str, ...]
    # Of what it is about.
    names: tuple[str, ...]


def blank_in_new_evidence(change: Change, turned_away: Sequence[TurnedAway]) -> None:
    """The ledger keeps no text, but the file has just shown it to us again."""
    if not (turned_away and change.evidence):
        return
    created = {entity.name for entity in change.entities.added.values()}
    names = {name for one in turned_away for name in one.names} - created
    gone = {normal_form(name) for name in names if not change.tx.entities.named(name)}
    phrases = gone - everyday_names() | {normal_form(one.statement) for one in turned_away}
    matcher = Matcher(Needles(frozenset(phrases - {""})))
    said_in: dict[str, set[str]] = {}
    for one in turned_away:
        for quote in one.quotes:
            said_in.setdefault(quote, set()).update(meaningful_stems([one.statement]))
    ids = [evidence.memory_id for evidence in change.evidence]
    memories = change.tx.memories.get(ids) | change.memories.added

    def cleaned(text: str | None, statement: str) -> str | None:
        # The same words about someone else are another fact.
        if not text or matcher.found(statement) - gone:
            return text
        kept = meaningful_stems([statement])
        spans = telling_spans(text, said_in.get(text, set()), kept, is_source=True)
        return blanked(text, spans + matcher.phrase_spans(text))

    change.evidence = [
        replace(
            evidence,
            quote=cleaned(evidence.quote, memory.statement),
            speaker=cleaned(evidence.speaker, memory.statement),
            source_ref=cleaned(evidence.source_ref, memory.statement),
        )
        for evidence, memory in zip(change.evidence, map(memories.__getitem__, ids), strict=True)
    ]
