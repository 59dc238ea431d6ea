"""Works out, without changing anything, what forgetting erases and what the check looks for."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass, field, replace
from datetime import datetime
from functools import partial

from app.forgetting.in_use import TABLES, blanking_where_harmless, ids_in_use
from app.forgetting.messages import Toll, terms_that_stay, toll_of, words_of_forgotten_speakers
from app.forgetting.passages import Cuts, blanked, find_cuts, said_in
from app.forgetting.replies import cut_short_echoes
from app.forgetting.retellings import cut_retellings
from app.forgetting.sought import Known, everyday_names, find_sought
from app.progress import Progress
from app.search.meaningful import meaningful_words
from app.translation import tr
from store.columns import Erase
from store.needles import Matcher, Needles
from store.records import Evidence, Memory
from store.tables.eraser import Cell, Doomed, StoredText
from store.transaction import Transaction
from store.words import STEM_MARK, Span, normal_form

_STAGE = tr("Looking for copies")


@dataclass(frozen=True, slots=True)
class Plan:
    doomed: Doomed
    # Every state of every doomed memory, and their evidence.
    wordings: list[Memory]
    evidence: list[Evidence]
    # Of the doomed entities, in normal form.
    names: frozenset[str]
    needles: Needles
    # New texts for cells that stay; None clears the cell.
    rewrites: dict[Cell, tuple[str, ...] | None]
    # Memories and names that stay and hold a phrase, by id, with the phrases that they hold.
    mentions: dict[str, set[str]]
    # Other memories whose quotes or notes use a word that no other memory states.
    echoes: set[str]
    messages: Toll = field(default_factory=lambda: Toll([], [], []))
    # How many messages go on using such a word.
    echoing_messages: int = 0
    known: Known = field(default_factory=Known)
    # Agents' names, INDEX.md paths and the language model, where they keep a phrase or a detail.
    settings: tuple[StoredText, ...] = ()


def make_plan(
    tx: Transaction, doomed: Doomed, progress: Progress, known: Known | None = None
) -> Plan:
    """`known` is what was forgotten in another copy of the database."""
    progress.report(_STAGE)
    wordings = [*tx.memories.get(doomed.memories).values(), *tx.memories.earlier(doomed.memories)]
    evidence = [
        one for cited in tx.provenance.evidence_for(doomed.memories).values() for one in cited
    ]
    cuts = find_cuts(tx, doomed, wordings, evidence)
    cut_short_echoes(cuts, tx, doomed, wordings, evidence)
    statements = (*(one.statement for one in wordings), *(known.statements if known else ()))
    cut_retellings(cuts, tx, doomed, statements, progress)
    sought = find_sought(tx, doomed, wordings, evidence, cuts.shared_quotes, known)
    matcher = Matcher(Needles(sought.phrases, sought.words | sought.details))
    hits = list(tx.eraser.surviving_texts(doomed, matcher, partial(progress.report, _STAGE)))
    # An older copy may still use what the vault has since given up.
    used = ids_in_use(tx) if known is None or known.in_use is None else known.in_use
    hits = blanking_where_harmless(hits, sought.phrases, used)
    staying = [hit for hit in hits if hit.erase in (Erase.OFFER, Erase.KEEP_NAME)]
    staying += _once_said_of_others(tx, wordings, hits)
    mentions, kept = _mentions(staying, sought.phrases)
    in_use = _found_in(matcher, (text for hit in staying for text in hit.texts))
    phrases = sought.phrases | sought.details - in_use
    rewrites = _rewrites(hits, cuts, Matcher(Needles(phrases, kept=kept)))
    rewrites |= dict.fromkeys(tx.eraser.queries_that_returned(doomed))
    rewrites |= words_of_forgotten_speakers(rewrites) if doomed.entities else {}
    left = {
        hit: _found_in(matcher, rewrites.get(hit.cell) or hit.texts)
        for hit in hits
        if hit.erase is Erase.BLANK
    }
    said = {word for one in wordings for word in meaningful_words(said_in(one))} - in_use
    echoes = {hit.memory_id for hit, found in left.items() if hit.memory_id and found & said}
    in_use = in_use.union(*left.values())
    for hit in hits:
        if hit.erase is Erase.CLEAR and _found_in(matcher, hit.texts) - (in_use - phrases):
            rewrites[hit.cell] = None
    # Where a name is also an everyday word that stays, only its ids can show that it has gone.
    everyday = sought.names & everyday_names() & in_use
    toll = toll_of(tx, doomed, rewrites)
    stems = {term for term in sought.words if term.startswith(STEM_MARK)}
    words = sought.words - in_use - phrases - (stems & terms_that_stay(tx, toll, stems))
    needles = Needles(phrases - everyday, words, kept)
    telling = sought.phrases | sought.details
    return Plan(
        doomed,
        wordings,
        evidence,
        sought.names,
        needles,
        rewrites,
        mentions,
        echoes - mentions.keys(),
        toll,
        sum(hit.cell.column == "content" and bool(found & said) for hit, found in left.items()),
        Known(
            sought.names,
            sought.phrases,
            phrases - sought.phrases,
            words,
            tuple(dict.fromkeys(statements)),
            used,
        ),
        tuple(
            hit
            for hit in staying
            if hit.cell.table in TABLES and _found_in(matcher, hit.texts) & telling
        ),
    )


def allow_for_later_writes(
    tx: Transaction, needles: Needles, since: datetime, progress: Progress
) -> tuple[Needles, int]:
    """What was stored after the erasure is no leftover. Also counts the new mentions."""
    sought = Matcher(replace(needles, kept=frozenset()))
    hits = list(
        tx.eraser.surviving_texts(Doomed(), sought, partial(progress.report, _STAGE), since)
    )
    texts = [text for hit in hits for text in hit.texts]
    # A later memory may share only a stem with the forgotten one.
    stems = set[str]().union(*tx.index.terms_of(tx.memories.changed_since(since)))
    stems = stems.union(*tx.message_index.terms_of(tx.messages.ids_since(since)))
    mentions, kept = _mentions(hits, needles.phrases)
    new_mentions = len(mentions) if kept - needles.kept else 0
    remaining = needles.words - _found_in(sought, texts) - stems
    return replace(needles, words=remaining, kept=needles.kept | kept), new_mentions


def _found_in(matcher: Matcher, texts: Iterable[str]) -> set[str]:
    return {needle for text in texts for needle in matcher.found(text)}


def _once_said_of_others(
    tx: Transaction, wordings: Collection[Memory], hits: Collection[StoredText]
) -> list[StoredText]:
    """That Bo once "kept bees" too is his own history, not a copy of Ida's."""
    earlier = [h for h in hits if h.cell.column == "statement" and h.memory_id == h.record_id]
    others = tx.memories.get(hit.record_id for hit in earlier)
    subjects = {memory.subject_id for memory in wordings} - {None}
    statements = {normal_form(memory.statement) for memory in wordings if memory.subject_id}
    return [
        hit
        for hit in earlier
        if normal_form(hit.texts[0]) in statements
        and others[hit.record_id].subject_id not in {None, *subjects}
    ]


def copy_spans(matcher: Matcher, text: str) -> list[Span]:
    """Someone called Will is not in "we will"."""
    return [
        (start, end)
        for start, end in matcher.phrase_spans(text)
        if not (text[start:end].islower() and normal_form(text[start:end]) in everyday_names())
    ]


def _mentions(
    staying: Collection[StoredText], phrases: frozenset[str]
) -> tuple[dict[str, set[str]], frozenset[str]]:
    """The records that hold a phrase, and the texts in which they do."""
    plain = Matcher(Needles(phrases))
    holding = [(hit, text) for hit in staying for text in hit.texts if plain.found(text)]
    # To speak of Ann Lee, who stays, is not to mention Ann.
    longer_names = {normal_form(text) for hit, text in holding if hit.erase is Erase.KEEP_NAME}
    beside_names = Matcher(Needles(phrases, kept=frozenset(longer_names - phrases)))
    mentions: dict[str, set[str]] = {}
    for hit, text in holding:
        spans = copy_spans(plain if hit.erase is Erase.KEEP_NAME else beside_names, text)
        if found := {normal_form(text[start:end]) for start, end in spans}:
            mentions.setdefault(hit.record_id, set()).update(found)
    return mentions, frozenset(normal_form(text) for _, text in holding)


def _rewrites(
    hits: Iterable[StoredText], cuts: Cuts, cutter: Matcher
) -> dict[Cell, tuple[str, ...] | None]:
    before = {cell: (text,) for cell, text in cuts.texts.items()} | {
        hit.cell: hit.texts for hit in hits if hit.erase is Erase.BLANK
    }
    rewrites: dict[Cell, tuple[str, ...] | None] = {}
    for cell, texts in before.items():
        spans = [[*copy_spans(cutter, text), *cuts.spans.get(cell, ())] for text in texts]
        if any(spans):
            rewrites[cell] = tuple(map(blanked, texts, spans))
    return rewrites
