"""Takes the items of one or more sources into a change."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from pathlib import Path, PurePath

from app import wording
from app.beliefs.change import Change
from app.beliefs.names import NameBook, references
from app.beliefs.views import describe
from app.exchange.naming.filing import file_under_names
from app.exchange.naming.shapes import FoundName
from app.exchange.readers.conversations.reading import named
from app.exchange.reading import Item, Problem, Reading
from app.exchange.report import ImportOptions
from app.exchange.seen import Seen, holds_now
from app.exchange.sources import PASTED, is_pasted
from app.forgetting.tombstones import Tombstones
from app.progress import Progress
from app.review.gate import has_secret
from app.review.intake import Outcome, Route, Verdict, take_in
from app.review.limits import tidy_name, tidy_ref
from app.review.proposal import EntityRef, Proposal, Standing
from app.review.succession import filed_as_replaced
from app.translation import in_english, translated
from store.errors import InvalidInputError
from store.ids import new_id
from store.records import Evidence, Memory, Source
from store.vocabulary import SourceFormat, Status
from store.words import storable

# When one of these brings nothing new, importing it leaves no trace and no step to undo.
_NOBODYS_STORE = (SourceFormat.JSON, SourceFormat.JSON_LINES, SourceFormat.CSV)
_OVERTAKEN = "Its source reworded it before you had decided."


@dataclass(slots=True)
class Haul:
    """What came of the items."""

    verdicts: Counter[Verdict] = field(default_factory=Counter)
    problems: list[Problem] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    names: tuple[FoundName, ...] = ()
    # Marked deleted by the other program.
    deleted: list[Item] = field(default_factory=list)
    # Those that are in the vault, or will be when the change is stored.
    sources: list[Source] = field(default_factory=list)
    seen: dict[str, Seen] = field(default_factory=dict)

    def save_seen(self, change: Change) -> None:
        """After the memories have been stored."""
        for source in self.sources:
            change.tx.source_links.set_items(source.id, self.seen[source.id].rows())


@dataclass(frozen=True, slots=True)
class Rereading:
    """Memlens reads a linked source again, with no owner there to choose."""

    source: Source
    # Where all its earlier memories are, if they are in one project.
    project: str | None


def gather_items(
    change: Change,
    readings: Sequence[Reading],
    options: ImportOptions,
    progress: Progress,
    again: Rereading | None = None,
) -> Haul:
    by_path: dict[str, list[Reading]] = defaultdict(list)
    for reading in readings:
        by_path[again.source.path if again else _path_of(reading, change)].append(reading)
    items = [item for group in by_path.values() for reading in group for item in reading.items]
    gatherer = _Gatherer(change, options, progress, again)
    proposals = iter(gatherer.filed(items))
    for path, group in by_path.items():
        pairs = [(item, next(proposals)) for reading in group for item in reading.items]
        way = (PurePath(path).name,) if len(by_path) > 1 else ()
        gatherer.take(path, group, pairs, way)
    return gatherer.haul


def _path_of(reading: Reading, change: Change) -> str:
    if reading.path is None:
        with in_english():
            return f"{PASTED}, {wording.local_day(change.now)}"
    return storable(reading.path)


class _Gatherer:
    def __init__(
        self, change: Change, options: ImportOptions, progress: Progress, again: Rereading | None
    ) -> None:
        self._change, self._options, self._progress, self._again = change, options, progress, again
        self._stored = {one.path: one for one in reversed(change.tx.provenance.sources().values())}
        self._tombstones = Tombstones(change.vault)
        self._names = NameBook(change)
        self.haul = Haul()

    def filed(self, items: Sequence[Item]) -> list[Proposal]:
        """A project that the owner names goes before one that is only proposed."""
        options = self._options
        project = self._again.project if self._again else options.project
        wanted = [at for at, item in enumerate(items) if not self._leaves_out(item)]
        proposals = [item.proposal for item in items]
        if options.find_names and any(items[at].free_text for at in wanted):
            filed = file_under_names(
                self._change.tx,
                [_in_project(items[at], options.project) for at in wanted],
                options.names,
                self._progress,
                propose=self._again is None,
            )
            self.haul.names = filed.names
            for at, proposal in zip(wanted, filed.proposals, strict=True):
                proposals[at] = proposal
        if project:
            project = tidy_name(project)
            return [one if one.project else replace(one, project=project) for one in proposals]
        return proposals

    def take(
        self,
        path: str,
        readings: Sequence[Reading],
        pairs: Sequence[tuple[Item, Proposal]],
        way: tuple[str, ...],
    ) -> None:
        change, haul, options = self._change, self.haul, self._options
        stored = self._again.source if self._again else self._stored.get(path)
        source = stored or Source(
            id=new_id(), path=path, format=readings[0].format, imported_at=change.now
        )
        before = len(change.evidence), len(change.entities.added)
        self._names.turn_to(source.id)
        problems = [problem for reading in readings for problem in reading.problems]
        problems += self._admit(source, pairs)
        if not self._again:
            self._add_bare_entities(readings)
        problems.sort(key=lambda problem: problem.line)
        haul.problems += [Problem(one.line, named(way, one.message)) for one in problems]
        haul.notes += [note for reading in readings for note in reading.notes]
        haul.deleted += [item for item, _ in pairs if item.standing is Standing.DELETED]
        mark = len(change.evidence), len(change.entities.added)
        if mark != before or options.link or self._again or source.format not in _NOBODYS_STORE:
            # So that forgetting also looks in a source that only repeated a memory.
            change.evidence += [
                Evidence(id=new_id(), memory_id=id_, recorded_at=change.now, source_id=source.id)
                for id_ in haul.seen[source.id].uncited()
            ]
        used = before != (len(change.evidence), len(change.entities.added))
        if not stored and (used or (options.link and not is_pasted(path))):
            change.sources.append(stored := source)
        haul.sources += [stored] if stored else []

    def _leaves_out(self, item: Item) -> bool:
        return item.standing is Standing.DELETED and not self._options.include_deleted

    def _admit(self, source: Source, pairs: Sequence[tuple[Item, Proposal]]) -> list[Problem]:
        change, options = self._change, self._options
        seen = self.haul.seen[source.id] = Seen(change, source.id, [item for item, _ in pairs])
        arrivals = {}
        # Of two with the same words, the one that still holds is the one to keep.
        for at in sorted(range(len(pairs)), key=lambda at: self._is_history(pairs[at][0])):
            item, proposal = pairs[at]
            if self._leaves_out(item) or (self._again and not holds_now(item, change)):
                continue
            if verdict := self._settled(seen, at, item):
                self.haul.verdicts[verdict] += 1
                continue
            if proposal.in_use and not proposal.replaces:
                if old := seen.forerunner(at, by_likeness=self._again is not None):
                    proposal = self._succeeding(old, proposal, refile=item.free_text is not None)
            else:
                proposal = filed_as_replaced(change.tx, proposal, change.now)
            arrivals[at] = proposal
        route = Route(
            source_id=source.id,
            review=options.review,
            keep_sensitive=options.keep_sensitive,
            bring_back=options.bring_back,
        )
        outcomes = take_in(change, list(arrivals.values()), route, self._progress, self._names)
        return list(self._note(seen, pairs, zip(arrivals, outcomes, strict=True)))

    def _is_history(self, item: Item) -> bool:
        return bool(item.key or item.proposal.past) and not holds_now(item, self._change)

    def _settled(self, seen: Seen, at: int, item: Item) -> Verdict | None:
        """Intake would not know it again if it is filed under other names than last time."""
        if not (item.free_text or self._again):
            return None
        if seen.knows(at):
            return Verdict.DUPLICATE
        buried = not self._options.bring_back and self._tombstones.buries(seen.digests[at])
        return Verdict.FORGOTTEN if buried else None

    def _succeeding(self, old: Memory, proposal: Proposal, *, refile: bool) -> Proposal:
        change, replaces = self._change, old.id if old.status is Status.CURRENT else None
        if old.status is Status.PENDING:
            change.revise(old, status=Status.SET_ASIDE, set_aside_at=change.now, reason=_OVERTAKEN)
            earlier = change.tx.memories.get(filter(None, [old.replaces_id])).values()
            replaces = next((one.id for one in earlier if one.status is Status.CURRENT), None)
        proposal = replace(
            proposal, replaces=replaces, sensitive=proposal.sensitive or old.sensitive
        )
        filed = describe(change.tx, [old], change.now)[0].as_proposal()
        if refile and not proposal.relation:
            # As the owner left it, who may have corrected the names.
            return replace(proposal, subject=filed.subject, project=filed.project)
        return replace(proposal, project=proposal.project or filed.project)

    def _note(
        self,
        seen: Seen,
        pairs: Sequence[tuple[Item, Proposal]],
        outcomes: Iterable[tuple[int, Outcome]],
    ) -> Iterable[Problem]:
        for at, outcome in outcomes:
            self.haul.verdicts[outcome.verdict] += 1
            if outcome.memory_id:
                seen.note_arrival(at, outcome.memory_id)
            if outcome.reason:
                item = pairs[at][0]
                yield Problem(
                    item.line, named((item.file,) if item.file else (), translated(outcome.reason))
                )

    def _add_bare_entities(self, readings: Sequence[Reading]) -> None:
        """Only those with no memory in the file: the others may have been forgotten."""
        declared: list[EntityRef] = [ref for reading in readings for ref in reading.entities]
        proposals = (item.proposal for reading in readings for item in reading.items)
        refs = (ref for one in proposals for ref in references(one).values()) if declared else ()
        described = {ref.name for ref in refs if ref}
        for entity in declared:
            if entity.name not in described and not has_secret(entity):
                with suppress(InvalidInputError):
                    if ref := tidy_ref(entity):
                        self._names.ensure(ref)


def _in_project(item: Item, project: str | None) -> Item:
    if not project or item.proposal.project:
        return item
    return replace(item, proposal=replace(item.proposal, project=tidy_name(project)))


# Kept for programs written against an earlier release.
def path_text(path: Path) -> str:
    return storable(path)
