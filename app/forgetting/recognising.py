"""Finds what was forgotten in a database that missed the erasure: a backup, or a restored one."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace
from functools import partial

from app.forgetting.messages import toll_of
from app.forgetting.plan import Plan, make_plan
from app.forgetting.recutting import Recut, cut_again
from app.forgetting.sought import Known, everyday_names
from app.forgetting.target import all_names, emptied_sources, with_offspring
from app.forgetting.tombstones import Tombstones
from app.forgetting.traces import Erasure, kept_marks, together_mark
from app.progress import Progress
from app.translation import tr
from store.columns import Erase
from store.needles import Matcher, Needles
from store.records import Memory
from store.tables.cells import Cells
from store.tables.eraser import Doomed
from store.transaction import Transaction
from store.vault import Vault
from store.words import normal_form

_STAGE = tr("Looking for what was forgotten")
# With fewer, a longer statement may use the same words by chance.
_FEWEST_WORDS_REPEATED = 3
_REWRITABLE = (Erase.BLANK, Erase.CLEAR)
# Short and few, so that every run of their words can be fingerprinted.
_AGENTS_TABLES = ("checkpoints", "change_requests", "reads")


class Recogniser:
    def __init__(
        self, vault: Vault, tx: Transaction, erasures: Sequence[Erasure], progress: Progress
    ) -> None:
        self._ledger, self._tx = vault.ledger, tx
        self._erasures, self._progress = erasures, progress
        self._tombstones = Tombstones.joined(vault, [one.tombstones for one in erasures])
        self._traces = [one.traces for one in erasures if one.traces]
        # Without that, nothing may go merely for a name or for its words.
        self._knows_what_was_kept = 0 < len(self._traces) == len(erasures)
        self._kept = frozenset[str]().union(*(one.kept for one in self._traces))

    def plan(
        self, known: Known | None = None, ids: Collection[str] = (), spared: Collection[str] = ()
    ) -> Plan:
        """`known` has the words while the erasure's job lasts. `ids` go besides the ledger's.

        `spared` are mentions that came too late to be offered.
        """
        tx, recut = self._tx, self.recut()
        forgotten = self._forgotten_memories(known, ids)
        # What is cut as it was in the vault needs no second opinion from the plan.
        with Cells(tx.connection).taken_back():
            for cell, texts in recut.rewrites.items():
                tx.eraser.rewrite(cell, texts)
            known = known or Known(phrases=frozenset(self._forgotten_passages()))
            known = replace(
                known, names=known.names | recut.names, words=known.words | recut.passages
            )
            doomed = self._doomed(forgotten, known.names, ids)
            plan = make_plan(tx, doomed, self._progress, known)
            if mentions := set(self._mentions_never_kept(plan)).difference(spared):
                doomed = replace(doomed, memories=with_offspring(tx, doomed.memories | mentions))
                plan = make_plan(tx, doomed, self._progress, known)
        rewrites = recut.rewrites | plan.rewrites
        return replace(plan, rewrites=rewrites, messages=toll_of(tx, doomed, rewrites))

    def finds_any(self) -> bool:
        """By the ledger alone, and without planning."""
        doomed = self._doomed(self._forgotten_memories(None, ()), frozenset(), ())
        return doomed != Doomed() or bool(self.recut().rewrites)

    def moved_away(self) -> frozenset[str]:
        """Filed here under something erased, but elsewhere by the time of the erasure."""
        tx, erased = self._tx, self._tombstones.ids
        moved = frozenset[str]().union(*(one.moved for one in self._traces)) - erased
        filed_here = moved.intersection(tx.memories.ids_about(tx.entities.existing(erased)))
        return with_offspring(tx, filed_here) - erased

    def recut(self) -> Recut:
        return cut_again(self._ledger, self._tx, [cut for one in self._traces for cut in one.cuts])

    def namesakes(self, plan: Plan, known: Known | None) -> set[str]:
        """What stays with the words, or with a first name or a code, unseen by the owner."""
        holding = set(plan.mentions)
        if known and known.details:
            tick = partial(self._progress.report, _STAGE)
            hits = self._tx.eraser.surviving_texts(
                plan.doomed, Matcher(Needles(known.details)), tick
            )
            holding.update(
                hit.record_id
                for hit in hits
                if hit.erase in (Erase.OFFER, Erase.KEEP_NAME) and hit.cell not in plan.rewrites
            )
        return self._not_kept(holding)

    def _not_kept(self, ids: Collection[str]) -> set[str]:
        marks = kept_marks(self._ledger, self._tx, self._tx.memories.get(ids).values())
        return {id_ for id_ in ids if self._kept.isdisjoint((id_, marks.get(id_)))}

    def _forgotten_memories(self, known: Known | None, ids: Collection[str]) -> list[Memory]:
        """By id, or by the fingerprint of what they say."""
        tx, erased = self._tx, self._tombstones.ids.union(ids)
        wordings = [one for one in Cells(tx.connection).wordings() if one.id not in erased]
        if known:
            wordings = [one for one in wordings if normal_form(one.statement) in known.phrases]
        names = all_names(tx, {one.subject_id for one in wordings if one.subject_id})

        def covered(tombstones: Tombstones, statement: str, subject_id: str | None) -> bool:
            return tombstones.covers(statement, names.get(subject_id or "", ()))

        alike = tx.memories.get(
            one.id
            for one in self._progress.over(_STAGE, wordings)
            if covered(self._tombstones, one.statement, one.subject_id)
        ).values()
        marks = kept_marks(self._ledger, tx, alike)
        copies = [
            one
            for one in alike
            if any(
                covered(erasure.tombstones, one.statement, one.subject_id)
                and not (erasure.traces and erasure.traces.kept & {one.id, marks[one.id]})
                for erasure in self._erasures
            )
        ]
        return [*tx.memories.get(erased).values(), *copies]

    def _doomed(
        self, forgotten: list[Memory], names: frozenset[str], ids: Collection[str]
    ) -> Doomed:
        """No merge is followed: the ledger has all who were merged when it was forgotten."""
        tx, erased = self._tx, self._tombstones.ids.union(ids)
        entities = tx.entities.existing(erased) | self._same_entities(forgotten, names)
        sources = erased & tx.provenance.sources().keys() | self._same_sources(forgotten)
        conversations = {
            one.id
            for one in tx.conversations.get(tx.conversations.ids()).values()
            if one.id in erased or (one.key and self._tombstones.buries(one.key))
        }
        memories = {one.id for one in forgotten}.union(
            tx.memories.ids_about(entities), tx.provenance.memory_ids_from(sources)
        )
        chosen = conversations - set(
            tx.eraser.conversation_ids(Doomed(entities=frozenset(entities)))
        )
        memories.update(tx.conversations.memory_ids_from(chosen))
        doomed = Doomed(with_offspring(tx, memories), *map(frozenset, (entities, sources, chosen)))
        return replace(doomed, sources=doomed.sources | emptied_sources(tx, doomed))

    def _same_entities(self, forgotten: list[Memory], names: frozenset[str]) -> set[str]:
        """Under another id, as when an import was undone and made again."""
        entities = {one.id: one for one in self._tx.entities.all()}
        same = {
            id_
            for memory in forgotten
            for id_ in memory.entity_ids
            if self._went_together(entities[id_].name, memory.statement)
        }
        if self._knows_what_was_kept:
            same.update(one.id for one in entities.values() if normal_form(one.name) in names)
        return same - self._kept

    def _same_sources(self, forgotten: list[Memory]) -> set[str]:
        sources = self._tx.provenance.sources()
        cited = self._tx.provenance.sources_of(one.id for one in forgotten)
        return {
            id_
            for memory in forgotten
            for id_ in cited[memory.id]
            if self._went_together(sources[id_].path, memory.statement)
        }

    def _went_together(self, name: str, statement: str) -> bool:
        mark = together_mark(self._ledger, name, statement)
        return any(mark in one.together for one in self._traces)

    def _forgotten_passages(self) -> Iterator[str]:
        cells = [one for one in Cells(self._tx.connection).all() if one.erase in _REWRITABLE]
        for one in self._progress.over(_STAGE, cells):
            for text in one.texts:
                spans = self._tombstones.sentences_in(text)
                if one.cell.table in _AGENTS_TABLES:
                    spans += self._tombstones.spans_in(text)
                yield from (normal_form(text[start:end]) for start, end in spans)

    def _mentions_never_kept(self, plan: Plan) -> Iterator[str]:
        """The vault no longer had them, so the owner was not asked. They go as related ones do."""
        if not self._knows_what_was_kept:
            return
        for id_ in self._tx.memories.existing(self._not_kept(plan.mentions)):
            held = plan.mentions[id_]
            repeated = (one for one in held if len(one.split()) >= _FEWEST_WORDS_REPEATED)
            if held & plan.names - everyday_names() or any(
                self._tombstones.covers(one, ()) for one in repeated
            ):
                yield id_
