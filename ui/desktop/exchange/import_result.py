"""What came of an import, and where it leads."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from app.exchange.importing import ImportOptions, ImportReport
from app.translation import tr, trn
from app.wording import counted, listed, memories
from ui.desktop.detail.parts import Stack
from ui.desktop.exchange.report_parts import counts_of
from ui.desktop.session import Session
from ui.desktop.widgets import Label, Text

_NEED_APPROVAL = tr("Health details, remarks and outside instructions need your approval.")
_LINKED = tr("It stays linked: what is new or changed there will wait in the inbox.")


class Way(NamedTuple):
    text: str
    go: Callable[[], object]


class MemoryResult(Stack):
    def __init__(self, report: ImportReport, options: ImportOptions) -> None:
        sentences = _remarks(report) + [_LINKED] * options.link
        super().__init__(counts_of(report), *(Label(one, Text.KEY) for one in sentences))


def what_comes_in(report: ImportReport, conversations: int = 0) -> str:
    """Empty when there is nothing new."""
    names = sum(report.new_entities.values())
    parts = [memories(report.memories)] if report.memories else []
    parts += [counted(conversations, "conversation")] if conversations else []
    return listed(parts) or (counted(names, "name") if names else "")


def title_of(report: ImportReport, *, of_memories: bool) -> str:
    """What conversations bring is only suggested, and is not counted as imported."""
    if of_memories:
        what = what_comes_in(report, report.conversations)
    else:
        what = counted(report.conversations, "conversation") if report.messages else ""
    return tr("Imported {what}", what=what) if what else tr("Nothing new to import")


def summary_of(report: ImportReport, *, of_memories: bool) -> str:
    if not of_memories:
        return tr("Imported {messages}.", messages=counted(report.messages, "message"))
    what = what_comes_in(report, report.conversations)
    sentences = [tr("Imported {what}.", what=what) if what else tr("Imported nothing new.")]
    if report.pending:
        sentences.append(
            trn("{count} waits in the inbox.", "{count} wait in the inbox.", report.pending)
        )
    return " ".join(sentences + _remarks(report))


def ways_on(
    session: Session, report: ImportReport, options: ImportOptions, *, of_memories: bool
) -> list[Way]:
    """The last leads to what came in."""
    ways = []
    if ids := report.conversation_ids:
        text = tr("Open the conversation") if len(ids) == 1 else tr("Show conversations")
        show = partial(session.conversation_requested.emit, ids[0] if len(ids) == 1 else "")
        ways.append(Way(text, show))
    if report.pending:
        ways.append(Way(tr("Go to the inbox"), session.inbox_requested.emit))
    if of_memories and not (options.review and report.pending):
        ways.append(Way(tr("Show the memories"), partial(_show_memories, session, report)))
    # More would not fit beside Close and Back.
    return ways[-2:]


def land(session: Session, report: ImportReport, options: ImportOptions) -> None:
    """For an import that shows no result, and so no button for the inbox."""
    if report.pending and (options.review or report.masked or report.sensitive):
        session.inbox_requested.emit()
    else:
        _show_memories(session, report)


def _show_memories(session: Session, report: ImportReport) -> None:
    if len(report.source_ids) == 1:
        session.source_requested.emit(report.source_ids[0])
    else:
        session.memories_requested.emit()


def _remarks(report: ImportReport) -> list[str]:
    sentences = [_NEED_APPROVAL] if report.sensitive else []
    if report.problems:
        sentences.append(tr("Left out {lines}.", lines=counted(len(report.problems), "line")))
    return sentences
