"""Shows which cards say much the same, and lets the owner keep one of them."""

from collections.abc import Callable, Collection, Sequence
from functools import partial

from PySide6.QtCore import QObject, Signal
from PySide6.QtWidgets import QWidget

from app.beliefs.change import Done
from app.beliefs.views import MemoryView
from app.progress import Progress
from app.review.inbox import keep_one
from app.review.paraphrases import Paraphrases, Wording, find_paraphrases
from app.translation import tr, trn
from app.vocabulary import Status
from ui.desktop import editors
from ui.desktop.detail.parts import Stack, excerpt, flowing, section
from ui.desktop.detail.reading import Reading
from ui.desktop.jobs import LatestOnly
from ui.desktop.memory_list import MemoryList
from ui.desktop.session import Session
from ui.desktop.widgets import Button, Card, Dialog, Divider, Kind, Label, Tone
from ui.desktop.wording import Tag


class Alike(QObject):
    """The list shows first, and is arranged once the comparing has ended."""

    changed = Signal()

    def __init__(self, session: Session, view: MemoryList) -> None:
        super().__init__(view)
        self._session, self._list = session, view
        self._finder = LatestOnly(session.jobs, self)
        self.found = Paraphrases()
        session.erased.connect(self.clear)

    def follow_list(self) -> None:
        vault, listing = self._session.vault, self._list.rows.listing
        self._take(self.found.among(listing.ids))
        self._finder.run(partial(find_paraphrases, vault, listing), self._take)

    def clear(self) -> None:
        self._finder.discard()
        self._take(Paraphrases())

    def section_for(self, reading: Reading) -> QWidget | None:
        memory, parts = reading.detail.memory, []
        if memory.status is not Status.PENDING:
            return None
        if known := self.found.restated.get(memory.id):
            heading = tr("A current memory says much the same")
            parts.append(section(heading, Card(excerpt(known.statement))))
        if others := self.found.others(memory.id):
            lines = [part for one in others for part in (Divider(), excerpt(one.statement))][1:]
            text = trn(
                "Approve this one, reject the other",
                "Approve this one, reject the other {count}",
                len(others),
            )
            keep = Button(text, on_click=partial(self._keep, memory, others))
            heading = trn(
                "{count} other suggestion says much the same",
                "{count} other suggestions say much the same",
                len(others),
            )
            parts.append(section(heading, Card(*lines), flowing([keep])))
        return Stack(*parts, spacing=8) if parts else None

    def approve_asking(self, ids: Sequence[str], approve: Callable[[Sequence[str]], None]) -> None:
        """Asks first if some would only say again what another does."""
        if not (repeats := self.found.repeats(ids)):
            approve(ids)
            return
        rest = [id_ for id_ in ids if id_ not in repeats]
        dialog = Dialog(self._list.window(), tr("Approve the repeats too?"), width=520)
        text = trn(
            "{count} suggestion says much the same as another one here, or as a current memory. "
            "What you leave out stays in the inbox.",
            "{count} suggestions say much the same as another one here, or as a current memory. "
            "What you leave out stays in the inbox.",
            len(repeats),
        )
        dialog.body.addWidget(Label(text))

        def answer(chosen: Sequence[str]) -> None:
            dialog.accept()
            approve(chosen)

        dialog.add_button(tr("Cancel"), dialog.reject, default=not rest)
        dialog.add_button(trn("Approve it", "Approve all {count}", len(ids)), partial(answer, ids))
        if rest:
            without = tr("Approve {count:,}, without repeats", count=len(rest))
            dialog.add_button(without, partial(answer, rest), Kind.PRIMARY, default=True)
        dialog.open()

    def _take(self, found: Paraphrases) -> None:
        if found == self.found:
            return
        self.found = found
        tags = {id_: Tag(tr("Already known"), Tone.ACCENT) for id_ in found.restated}
        for id_, group in found.groups.items():
            tags[id_] = Tag(tr("{count} alike", count=len(group)), Tone.ACCENT)
        self._list.rows.extra_tags = tags
        self._list.viewport().update()
        self.changed.emit()

    def _keep(self, memory: MemoryView, others: list[Wording]) -> None:
        session, vault, window = self._session, self._session.vault, self._list.window()
        seen = {memory.id: memory.revision, **{one.id: one.revision for one in others}}
        told = trn(
            "Approved this one, and rejected the other.",
            "Approved this one, and rejected the other {count}.",
            len(others),
        )

        def keep(_: Progress, agents: Collection[str] = ()) -> Done:
            ids = [one.id for one in others]
            return keep_one(vault, memory.id, ids, share_with=agents, seen_revisions=seen)

        def go_on(question: editors.SharingQuestion | None) -> None:
            if question:
                editors.open_sharing(window, session, question, keep, lambda _: told)
            else:
                session.change(keep, lambda _: told)

        if editors.is_sensitive(memory):
            # That form can pin it first, which makes a new revision.
            del seen[memory.id]
            session.work(partial(editors.sharing_question, vault, [memory.id]), go_on)
        else:
            go_on(None)
