"""Works out, without changing anything, what forgetting erases and what the check looks for."""

import re
from collections import Counter
from collections.abc import Collection, Iterable
from dataclasses import dataclass, replace
from datetime import datetime
from functools import partial

from app.beliefs.names import OWNER_NAME
from app.forgetting.passages import Cuts, blanked, find_cuts, said_in
from app.progress import Progress
from store.columns import Erase
from store.needles import Matcher, Needles
from store.records import Evidence, Memory
from store.tables.eraser import Cell, Doomed, StoredText
from store.transaction import Transaction
from store.words import normal_form, stem

_STAGE = "Looking for copies"
# A shorter quote or exception, such as "yes please", is too common to count as a copy.
_SHORTEST_PASSAGE_WORDS = 4
# Such as a booking number or a telephone number, but not a date.
_CODE = re.compile(r"(?=.*[a-z])(?=(?:\D*\d){3}).{6,}|(?!\d{4} \d\d \d\d$)(?:\D*\d){7}.*")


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


def make_plan(tx: Transaction, doomed: Doomed, progress: Progress) -> Plan:
    progress.report(_STAGE)
    wordings = [*tx.memories.get(doomed.memories).values(), *tx.memories.earlier(doomed.memories)]
    evidence = [
        one for cited in tx.provenance.evidence_for(doomed.memories).values() for one in cited
    ]
    cuts = find_cuts(tx, doomed, wordings, evidence)
    names = _names(tx, doomed)
    phrases = names | _phrases(wordings, evidence) - cuts.shared_quotes
    phrases |= {normal_form(memory.statement) for memory in wordings} - {""}
    candidates = _candidate_words(tx, doomed) - phrases
    sought = Matcher(Needles(phrases, candidates))
    hits = list(tx.eraser.surviving_texts(doomed, sought, partial(progress.report, _STAGE)))
    staying = [hit for hit in hits if hit.erase in (Erase.OFFER, Erase.KEEP_NAME)]
    mentions, kept = _mentions(staying, phrases)
    in_use = _found_in(sought, (text for hit in staying for text in hit.texts))
    phrases |= _codes(wordings) & candidates - in_use
    cutter = Matcher(Needles(phrases, kept=kept))
    rewrites = _rewrites(hits, cuts, cutter)
    rewrites |= dict.fromkeys(tx.eraser.queries_that_returned(doomed))
    for hit in hits:
        if hit.erase is Erase.BLANK:
            in_use |= _found_in(sought, rewrites.get(hit.cell) or hit.texts)
    for hit in hits:
        if hit.erase is Erase.CLEAR and _found_in(sought, hit.texts) - (in_use - phrases):
            rewrites[hit.cell] = None
    needles = Needles(phrases, candidates - in_use - phrases, kept)
    return Plan(doomed, wordings, evidence, names, needles, rewrites, mentions)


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
    mentions, kept = _mentions(hits, needles.phrases)
    new_mentions = len(mentions) if kept - needles.kept else 0
    remaining = needles.words - _found_in(sought, texts) - stems
    return Needles(needles.phrases, remaining, needles.kept | kept), new_mentions


def _names(tx: Transaction, doomed: Doomed) -> frozenset[str]:
    own_states = [*tx.entities.get(doomed.entities).values(), *tx.entities.earlier(doomed.entities)]
    names = {normal_form(name) for state in own_states for name in (state.name, *state.aliases)}
    return frozenset(names - {"", normal_form(OWNER_NAME)})


def _phrases(wordings: Iterable[Memory], evidence: Iterable[Evidence]) -> frozenset[str]:
    passages = {case.text for memory in wordings for case in memory.exceptions}
    passages |= {one.quote for one in evidence if one.quote}
    forms = map(normal_form, passages)
    return frozenset(form for form in forms if len(form.split()) >= _SHORTEST_PASSAGE_WORDS)


def _chunks(texts: Iterable[str]) -> set[str]:
    """What stands between spaces: "QUILL-4471" is one chunk of two words."""
    return {normal_form(chunk) for chunk in {c for text in texts for c in text.split()}} - {""}


def _codes(wordings: Iterable[Memory]) -> frozenset[str]:
    chunks = _chunks(text for memory in wordings for text in said_in(memory))
    return frozenset(chunk for chunk in chunks if _CODE.fullmatch(chunk))


def _candidate_words(tx: Transaction, doomed: Doomed) -> frozenset[str]:
    """Words and index terms of the doomed rows that no surviving memory is indexed by."""
    chunks = _chunks(tx.eraser.doomed_texts(doomed))
    own = Counter(term for terms in tx.index.terms_of(doomed.memories) for term in terms)
    single = {word for chunk in chunks for word in chunk.split()}
    terms = single | set(map(stem, single)) | own.keys()
    overall = tx.index.document_counts(terms)
    unshared = {term for term in terms if overall.get(term, 0) <= own[term]}
    return frozenset(unshared | {chunk for chunk in chunks if " " in chunk})


def _found_in(matcher: Matcher, texts: Iterable[str]) -> set[str]:
    return {needle for text in texts for needle in matcher.found(text)}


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
        if found := (plain if hit.erase is Erase.KEEP_NAME else beside_names).found(text):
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
        spans = [[*cutter.phrase_spans(text), *cuts.spans.get(cell, ())] for text in texts]
        if any(spans):
            rewrites[cell] = tuple(map(blanked, texts, spans))
    return rewrites
