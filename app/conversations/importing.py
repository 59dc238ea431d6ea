"""Bringing conversations in, from a file that the owner chose or one that a hook named."""

from collections import Counter
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path

from app.beliefs.change import Change, changing
from app.conversations.projects import ProjectFinder
from app.conversations.quotes import check_waiting_quotes
from app.conversations.storing import Archivist
from app.exchange.readers.conversations import ConversationFile, open_conversations
from app.exchange.reading import Problem
from app.exchange.report import EXAMPLES, HELD_FLAGS, ImportOptions, ImportReport
from app.progress import Progress
from app.review.route import Route
from app.selection.offering import Offering
from app.translation import tr
from store.compaction import empty_log
from store.errors import InvalidInputError, NotFoundError
from store.vault import Vault
from store.vocabulary import Action, Actor, SourceFormat

_STAY_PUT = tr("Conversations that the vault had already stay where they were. You can move them.")
_OF_AGENTS = (SourceFormat.CLAUDE_CODE, SourceFormat.CODEX)


@dataclass(frozen=True, slots=True)
class Glance:
    """What a file holds, whether or not the vault has it already."""

    format: SourceFormat
    conversations: int
    messages: int
    by_people: int
    problems: tuple[Problem, ...]
    notes: tuple[str, ...]


class _RehearsalOverError(Exception):
    pass


def glance_at(file: ConversationFile, progress: Progress | None = None) -> Glance:
    """Much quicker than a dry run, and needs no vault."""
    reading = file.read(progress or Progress())
    sizes = [(len(one.turns), sum(t.by_person for t in one.turns)) for one in reading if one.turns]
    messages, by_people = (sum(size[at] for size in sizes) for at in (0, 1))
    problems, notes = tuple(reading.problems), tuple(reading.notes)
    return Glance(file.format, len(sizes), messages, by_people, problems, notes)


def import_conversations(
    vault: Vault,
    file: ConversationFile,
    options: ImportOptions,
    progress: Progress | None = None,
    *,
    dry_run: bool = False,
) -> ImportReport:
    """One transaction and one undo step. A dry run does the same, and then rolls back."""
    progress = progress or Progress()
    with suppress(_RehearsalOverError):
        with changing(vault, Action.IMPORT, progress) as change:
            report = gather_conversations(change, file, options, progress)
            if dry_run:
                raise _RehearsalOverError
        return replace(report, undo_step=change.undo_step)
    # A long transaction spills into the log before it ends.
    empty_log(vault)
    return replace(report, source_id=None, conversation_ids=())


def capture_transcript(
    vault: Vault, path: Path, project_id: str, progress: Progress | None = None
) -> ImportReport:
    """What is new in an agent's transcript. It leaves the owner's Undo alone."""
    progress = progress or Progress()
    file = open_conversations(path) if path.is_file() else None
    if file is None or file.format not in _OF_AGENTS:
        raise InvalidInputError(tr("That is not the transcript of an agent’s session."))
    with changing(vault, Action.IMPORT, progress, Actor.MEMLENS) as change:
        project = change.tx.entities.resolve([project_id]).get(project_id)
        if project is None:
            raise NotFoundError(tr("That project is no longer in the vault."))
        return gather_conversations(change, file, ImportOptions(), progress, project.id)


def gather_conversations(
    change: Change,
    file: ConversationFile,
    options: ImportOptions,
    progress: Progress,
    captured_for: str | None = None,
) -> ImportReport:
    tx, entities_before = change.tx, {one.id for one in change.tx.entities.all()}
    by_folder = file.path.is_dir() if options.by_folder is None else options.by_folder
    projects = ProjectFinder(change, options.project, by_folder=by_folder)
    archivist = Archivist(
        change, progress, keep_sensitive=options.keep_sensitive, bring_back=options.bring_back
    )
    reading = file.read(progress, archivist.bookmark_of)
    stayed_elsewhere = False
    for transcript in reading:
        if captured_for and projects.owner_of(transcript.folder) not in (None, captured_for):
            continue
        stored, news = archivist.known(transcript), archivist.news_in(transcript)
        if news and not stored:
            source_id = archivist.source_of(transcript)
            project_id = captured_for or projects.project_for(transcript.folder, source_id)
            stored = archivist.begin(transcript, project_id)
        if stored:
            stayed_elsewhere |= projects.differs(stored.project_id)
            archivist.extend(stored, transcript, news)
    archivist.index_messages()
    route = Route(keep_sensitive=options.keep_sensitive, bring_back=options.bring_back)
    offered = Offering(change, progress, route).offer_new(archivist.touched)
    if archivist.touched:
        with change.part() as part:
            check_waiting_quotes(part)
    change.refusals.update(archivist.gate.refusals)
    cards = tx.memories.get(offered.memory_ids)
    sources = set(archivist.touched.values())
    return ImportReport(
        format=file.format,
        memories=len(cards),
        pending=len(cards),
        masked=0,
        duplicates=archivist.already_there,
        forgotten=archivist.forgotten,
        problems=tuple(reading.problems),
        notes=(*reading.notes, *([_STAY_PUT] if stayed_elsewhere else [])),
        new_entities=dict(
            Counter(e.kind for e in tx.entities.all() if e.id not in entities_before)
        ),
        examples=tuple(cards[id_].statement for id_ in offered.memory_ids[:EXAMPLES]),
        source_id=sources.pop() if len(sources) == 1 else None,
        undo_step=None,
        sensitive=sum(not HELD_FLAGS.isdisjoint(card.flags) for card in cards.values()),
        conversations=len(archivist.touched),
        messages=archivist.messages,
        conversation_ids=tuple(archivist.touched),
        blanked=dict(archivist.gate.refusals),
        held_back=offered.held_back,
    )
