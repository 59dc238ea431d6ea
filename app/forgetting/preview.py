"""What forgetting would do, for the owner to read before it cannot be undone."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from datetime import datetime
from pathlib import PurePath

from app import wording
from app.beliefs.lifecycle import APPLIES_TO
from app.beliefs.lookup import load_memories
from app.briefs.files.erasing import out_of_reach, plan_cuts
from app.conversations.views import title_of
from app.forgetting.close_in_meaning import count_close_conversations, find_close
from app.forgetting.in_use import agents_new_names
from app.forgetting.names_and_paths import foretold_of_names
from app.forgetting.offers import Offer, find_offers, including
from app.forgetting.outside_copies import saved_elsewhere
from app.forgetting.plan import Plan, make_plan
from app.forgetting.sources.checks import foretold
from app.forgetting.sources.trail import first_checks
from app.forgetting.target import Target, doomed_by
from app.progress import Progress
from app.translation import tr
from store.backups import managed_backups
from store.records import Memory
from store.tables.brief_files import HAND_EDITOR_ID
from store.transaction import Transaction
from store.vault import Vault
from store.vocabulary import Action, Status

_SUBJECTS_SHOWN = 5
_MEMORIES_NAMED = 3

_ERASED_TABLES = {
    "milestones": tr("Milestones"),
    "sources": tr("The record of the imported file"),
    "conversations": tr("Conversations"),
    "messages": tr("Messages"),
    "checkpoints": tr("Agents’ saved progress"),
    "change_requests": tr("Agents’ requests for changes"),
    "vectors": tr("Index for search by meaning"),
}
_REWRITTEN_TABLES = {
    "evidence": tr("Quotes that other memories rest on"),
    "messages": tr("Messages that say or repeat it"),
    "conversations": tr("Titles of conversations"),
    "memory_revisions": tr("Earlier versions of other memories"),
    "reads": tr("Questions that agents asked"),
    "agents": tr("Agents’ names"),
    **dict.fromkeys(
        ("sources", "exports", "brief_files", "unclaimed_folders"), tr("Paths of files and folders")
    ),
    "checkpoints": tr("Agents’ saved progress"),
    "change_requests": tr("Agents’ requests for changes"),
}


@dataclass(frozen=True, slots=True)
class Line:
    what: str
    count: int


@dataclass(frozen=True, slots=True)
class Preview:
    # What was asked for: the first few statements, names or file names.
    subjects: tuple[str, ...]
    # Every memory that would go, exact copies included.
    memory_ids: tuple[str, ...]
    # Those of them that "retire instead" applies to.
    retirable_ids: tuple[str, ...]
    entity_names: tuple[str, ...]
    erased: tuple[Line, ...]
    rewritten: tuple[Line, ...]
    # Not erased unless they are added to the target with `including`.
    offers: tuple[Offer, ...]
    beyond_reach: tuple[str, ...]
    conversations: int = 0
    # The first few of the memories that a conversation or a file takes along, current ones first.
    taken_along: tuple[str, ...] = ()
    # What becomes of the agents' names, paths and settings that have it, and what to do.
    names_and_paths: tuple[str, ...] = ()
    # What search by meaning could not compare, or found and cannot offer.
    offers_note: str | None = None


def preview(vault: Vault, target: Target, progress: Progress | None = None) -> Preview:
    with vault.read() as tx:
        plan = make_plan(tx, doomed_by(tx, target), progress or Progress())
        doomed = plan.doomed
        present = tx.memories.get(doomed.memories).values()
        names = sorted(one.name for one in tx.entities.get(doomed.entities).values())
        cuts = plan_cuts(vault, tx, plan)
        files = [Line(cut.described, 1) for cut in cuts if cut.concerned]
        if backups := len(managed_backups(vault.folder)):
            files.append(Line(tr("Backups, wherever they hold it"), backups))
        close = find_close(tx, plan, progress or Progress())
        return Preview(
            _subjects(tx, target),
            tuple(sorted(doomed.memories)),
            tuple(one.id for one in present if one.status in APPLIES_TO[Action.RETIRE]),
            tuple(names),
            _erased(tx, target, plan, names),
            (*_rewritten(tx, plan), *files),
            find_offers(tx, target, plan, close.memories),
            beyond_reach(tx, plan, foretold(first_checks(tx, plan)), with_names=True),
            len(plan.messages.conversation_ids),
            _first_few(present) if target.conversation_ids or target.source_ids else (),
            foretold_of_names(vault.ledger, tx, plan),
            close.note,
        )


def preview_with_related(
    vault: Vault, target: Target, progress: Progress | None = None
) -> tuple[Target, Preview]:
    """Widens the target by the offers that may be taken along unseen."""
    foreseen = preview(vault, target, progress)
    if taken := [offer for offer in foreseen.offers if offer.related]:
        target = including(target, taken)
        foreseen = preview(vault, target, progress)
    return target, foreseen


def beyond_reach(
    tx: Transaction, plan: Plan, of_sources: Iterable[str] = (), *, with_names: bool = False
) -> tuple[str, ...]:
    """On a receipt these sentences name no file: its name may give the text away."""
    agents = tx.provenance.agents()
    new_names = {} if with_names else agents_new_names(tx, plan.rewrites)
    renamed = {agents[id_].name: name for id_, name in new_names.items()}

    def called(agent: str) -> str:
        return renamed.get(agent, agent)

    sentences = [
        tr(
            "{called} was given it, last on {day}; its provider may keep those chats.",
            called=called(agent),
            day=wording.local_day(at),
        )
        for agent, at in tx.provenance.last_reads(plan.doomed.memories)
    ]
    sentences += [
        tr(
            "{called} searched your conversations, last on {day}, and may have been given it.",
            called=called(agent),
            day=wording.local_day(at),
        )
        for agent, at in _searches_since_import(tx, plan)
    ]
    if plan.echoes:
        others = wording.counted(len(plan.echoes), "other memory", "other memories")
        sentences.append(
            tr(
                "Single words of it also occur in the quotes, notes or history of {others}, and "
                "stay.",
                others=others,
            )
        )
    if plan.echoing_messages:
        others = wording.counted(plan.echoing_messages, "stored message")
        sentences.append(tr("Single words of it also occur in {others}, and stay.", others=others))
    if not with_names and (close := count_close_conversations(tx, plan)):
        sentences.append(
            tr(
                "Something close in meaning stays in {conversations}.",
                conversations=wording.counted(close, "conversation"),
            )
        )
    if plan.names - plan.needles.phrases:
        sentences.append(
            tr("The name is also an everyday word, which stays where it is not a name.")
        )
    proposers = {one.agent_id for one in plan.evidence if one.agent_id} - {HAND_EDITOR_ID}
    sentences += [
        tr("{called} suggested it; its provider may keep that chat.", called=called(name))
        for name in sorted({agents[id_].name for id_ in proposers})
    ]
    sentences += out_of_reach(tx, plan)
    touched = [*plan.messages.conversation_ids, *(m.conversation_id for m, _ in plan.messages.cut)]
    conversations = tx.conversations.get(set(touched)).values()
    if any(one.unsummarised_from for one in conversations):
        sentences.append(
            tr("A language model may have been shown it, and its server may keep that.")
        )
    sentences += of_sources
    born = [
        one.created_at for one in (*plan.wordings, *tx.entities.get(plan.doomed.entities).values())
    ]
    if born and (exports := tx.provenance.exports_since(min(born))):
        sentences.append(
            tr(
                "You saved {exports} that may hold it, last on {day}.",
                exports=wording.counted(len(exports), "export"),
                day=wording.local_day(exports[-1][1]),
            )
        )
    if stored := [*born, *(one.imported_at for one in conversations)]:
        sentences += saved_elsewhere(tx, min(stored), with_names=with_names)
    sentences.append(
        tr(
            "Copies of the vault kept elsewhere, text that was pasted elsewhere, the disk’s own "
            "old blocks and a model’s training are not affected."
        )
    )
    return tuple(sentences)


def _searches_since_import(tx: Transaction, plan: Plan) -> list[tuple[str, datetime]]:
    erased = tx.conversations.get(plan.messages.conversation_ids).values()
    imported = [one.imported_at for one in erased]
    imported += [message.imported_at for message, _ in plan.messages.cut]
    return tx.conversations.last_searches(min(imported)) if imported else []


def _subjects(tx: Transaction, target: Target) -> tuple[str, ...]:
    sources = tx.provenance.sources()
    return (
        *(PurePath(sources[id_].path).name for id_ in target.source_ids),
        *(title_of(tx, one) for one in tx.conversations.get(target.conversation_ids).values()),
        *(entity.name for entity in tx.entities.resolve(target.entity_ids).values()),
        *(one.statement for one in load_memories(tx, target.memory_ids[:_SUBJECTS_SHOWN])),
    )[:_SUBJECTS_SHOWN]


def _first_few(memories: Iterable[Memory]) -> tuple[str, ...]:
    ordered = sorted(memories, key=lambda one: (one.status is not Status.CURRENT, one.statement))
    return tuple(one.statement for one in ordered[:_MEMORIES_NAMED])


def _erased(tx: Transaction, target: Target, plan: Plan, names: list[str]) -> tuple[Line, ...]:
    counts = tx.eraser.row_counts(plan.doomed)
    doomed = counts["memories"]
    counts = {**counts, "vectors": counts["vectors"] + counts.get("message_vectors", 0)}
    swept = target.entity_ids or target.source_ids or target.conversation_ids
    chosen = doomed if swept else len(set(target.memory_ids))
    wordings = {(memory.id, memory.statement) for memory in plan.wordings}
    lines = [
        Line(
            tr("The memory and its history") if chosen == 1 else tr("Memories and their history"),
            chosen,
        ),
        Line(tr("Exact copies"), doomed - chosen),
        Line(tr("Earlier wordings"), len(wordings) - doomed),
        Line(tr("Quoted passages"), sum(1 for evidence in plan.evidence if evidence.quote)),
        # Named, as an imported file takes along people whom the owner did not ask about.
        Line(
            tr("{names}, under every name", names=wording.listed_in_part(names, _SUBJECTS_SHOWN)),
            len(names),
        ),
        *(Line(what, counts[table]) for table, what in _ERASED_TABLES.items()),
        Line(tr("Search entries"), doomed + counts["messages"]),
    ]
    return tuple(line for line in lines if line.count > 0)


def _rewritten(tx: Transaction, plan: Plan) -> tuple[Line, ...]:
    summarised = set(tx.summaries.made_from(plan.doomed.memories)) - plan.doomed.entities
    names = sorted(entity.name for entity in tx.entities.get(summarised).values())
    lines = [Line(tr("The summary of {name}", name=name), 1) for name in names]
    if len(lines) > _SUBJECTS_SHOWN:
        lines = [Line(tr("Summaries of people and projects"), len(lines))]
    rows = dict.fromkeys((cell.table, cell.rowid) for cell in plan.rewrites)
    cells = Counter(_REWRITTEN_TABLES.get(table, tr("Other notes")) for table, _ in rows)
    return (*lines, *(Line(what, count) for what, count in cells.items()))
