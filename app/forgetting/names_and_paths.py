"""What an erasure does to the names and paths that the owner relies on, and which it leaves."""

from collections.abc import Iterator

from app.forgetting.in_use import AGENTS, INDEX_FILES, MEANING_MODELS, MODELS, agents_new_names
from app.forgetting.kept import (
    CHANGE_MODEL,
    MOVE_MODEL,
    RENAME_AGENT,
    STOP_FILE,
    Kept,
    KeptIn,
    kept_sentences,
    receipts_naming,
)
from app.forgetting.plan import Plan, copy_spans
from app.translation import tr, translated
from store.ledger import Ledger
from store.needles import Matcher, Needles
from store.tables.cells import Cells
from store.tables.eraser import StoredText
from store.transaction import Transaction

_KINDS = {
    INDEX_FILES: KeptIn.INDEX_PATH,
    MODELS: KeptIn.LANGUAGE_MODEL,
    MEANING_MODELS: KeptIn.MEANING_MODEL,
}


def kept_by(ledger: Ledger, tx: Transaction, plan: Plan) -> tuple[Kept, ...]:
    memories = tx.memories.existing(plan.mentions)
    kinds = dict.fromkeys(plan.mentions, KeptIn.NAME) | dict.fromkeys(memories, KeptIn.MEMORY)
    for hit in plan.settings:
        if hit.record_id in kinds and hit.cell.table != AGENTS:
            kinds[hit.record_id] = _KINDS[hit.cell.table]
    return (*(Kept(kinds[id_], id_) for id_ in sorted(kinds)), *_in_receipts(ledger, plan))


def foretold_of_names(ledger: Ledger, tx: Transaction, plan: Plan) -> tuple[str, ...]:
    """For the preview only, as these sentences quote the names and paths."""
    staying = (_stays(hit, whole=hit.record_id in plan.mentions) for hit in plan.settings)
    in_receipts = (
        tr("It stays in {one}", one=one) for one in kept_sentences(_in_receipts(ledger, plan))
    )
    return (*staying, *in_receipts, *_blanked(tx, plan))


def _in_receipts(ledger: Ledger, plan: Plan) -> list[Kept]:
    names = Matcher(Needles(plan.names, kept=plan.needles.kept))
    return receipts_naming(ledger, lambda agent: copy_spans(names, agent)) if plan.names else []


def _stays(hit: StoredText, *, whole: bool) -> str:
    it, text = tr("It") if whole else tr("A part of it"), hit.texts[0]
    if hit.cell.table == AGENTS:
        place, advice = tr("the name of the agent “{text}”", text=text), RENAME_AGENT
    elif hit.cell.table == INDEX_FILES:
        place, advice = (
            tr("the path {text}, as Memlens still writes that file", text=text),
            STOP_FILE,
        )
    elif hit.cell.table == MEANING_MODELS:
        place, advice = (
            tr("the folder {text}, whose model searches by meaning", text=text),
            MOVE_MODEL,
        )
    else:
        place, advice = (
            tr("the language model’s setting “{text}”, which is in use", text=text),
            CHANGE_MODEL,
        )
    return tr(
        "{it} stays in {place}. If it should go too, cancel first. {advice}.",
        it=it,
        place=place,
        advice=translated(advice),
    )


def _blanked(tx: Transaction, plan: Plan) -> Iterator[str]:
    new_names = agents_new_names(tx, plan.rewrites)
    told = (AGENTS, INDEX_FILES, "sources", "entities")
    for one in Cells(tx.connection).at({cell for cell in plan.rewrites if cell.table in told}):
        after = plan.rewrites[one.cell] or one.texts
        for text in (old for old, new in zip(one.texts, after, strict=True) if old != new):
            if one.cell.table == AGENTS:
                yield (
                    tr(
                        "The agent “{text}” will be called “{new_name}”. It keeps its token and "
                        "its access, and you can rename it under Agents.",
                        text=text,
                        new_name=new_names[one.record],
                    )
                )
            elif one.cell.table == INDEX_FILES:
                yield (
                    tr(
                        "Memlens will lose track of {text}, which it no longer writes. Delete that "
                        "file yourself.",
                        text=text,
                    )
                )
            elif one.cell.table == "sources":
                yield (
                    tr(
                        "Memlens will lose track of the imported file {text}. To have it read "
                        "again, move it to a path without the name and import it from there.",
                        text=text,
                    )
                )
            elif one.cell.column == "folders":
                project = tx.entities.get([one.record])[one.record].name
                yield (
                    tr(
                        "The folder {text} will no longer belong to {project}. Rename the folder, "
                        "and add it to the project again (“memlens entity folders”).",
                        text=text,
                        project=project,
                    )
                )
