"""What can be done to a whole person, project, organisation or thing."""

from collections.abc import Callable
from functools import partial

from PySide6.QtWidgets import QMenu, QWidget

from app.beliefs.change import Done
from app.beliefs.directory import EntityPage, EntityView
from app.beliefs.entities import reinstate_entity, retire_entity, unmerge_entity
from app.beliefs.views import EntityLabel
from app.forgetting.target import Target
from app.translation import tr, trn
from app.vocabulary import EntityKind
from app.wording import memories
from ui.desktop import editors, forgetting, reports, theme
from ui.desktop.exchange.export_dialog import EVERYTHING, Scope, start_export
from ui.desktop.session import Session
from ui.desktop.widgets import no_mnemonic
from ui.desktop.wording import shortened

_LONGEST_NAME = 50


class EntityMenu(QMenu):
    def __init__(self, session: Session, owner: QWidget) -> None:
        super().__init__(owner)
        self._session, self._owner = session, owner

    def fill(self, page: EntityPage) -> None:
        entity = page.entity
        self.clear()
        if entity.kind is EntityKind.PROJECT and not entity.closed:
            self._add("milestone", tr("Add a milestone…"), partial(self._add_milestone, entity))
            self.addSeparator()
        self._add("edit", tr("Rename…"), partial(self._rename, entity))
        self._add("merge", tr("Merge into another…"), partial(self._merge, entity))
        if not entity.is_owner:
            self._add("replace", tr("Change kind…"), partial(self._change_kind, entity))
            self._add("reject", tr("Not a name…"), partial(self._dismiss, entity))
        for merged in page.merged:
            name = no_mnemonic(shortened(merged.name, _LONGEST_NAME))
            self._add("undo", tr("Split off {name}", name=name), partial(self._split_off, merged))
        self._add("export", tr("Export…"), partial(self._export, entity))
        if entity.kind is EntityKind.PERSON:
            self._add("report", tr("Save a report…"), partial(self._report, entity))
        self.addSeparator()
        if entity.closed:
            self._add(
                "reinstate", tr("Reopen project"), partial(editors.reopen, self._session, entity)
            )
        elif entity.kind is EntityKind.PROJECT:
            self._add("done", tr("Close project…"), partial(self._close, entity))
        if entity.retired:
            self._add("reinstate", tr("Reinstate"), partial(self._reinstate, entity))
        else:
            with_memories = trn(
                "Retire, with {count} memory", "Retire, with {count} memories", entity.current
            )
            text = with_memories if entity.current else tr("Retire")
            self._add("retire", text, partial(self._retire, entity))
        self._add("forget", tr("Forget…"), partial(self._forget, entity))

    def _add(self, icon: str, text: str, act: Callable[[], object]) -> None:
        self.addAction(theme.icon(icon), text).triggered.connect(lambda: act())

    def _add_milestone(self, project: EntityView) -> None:
        editors.open_add_milestone(self._owner.window(), self._session, project.name)

    def _rename(self, entity: EntityView) -> None:
        dialog = editors.open_rename_entity(self._owner.window(), self._session, entity)
        self._session.spare(dialog, entity.id)

    def _merge(self, entity: EntityView) -> None:
        editors.open_merge_entity(self._owner.window(), self._session, entity)

    def _change_kind(self, entity: EntityView) -> None:
        editors.open_change_kind(self._owner.window(), self._session, [entity])

    def _dismiss(self, entity: EntityView) -> None:
        editors.open_not_a_name(self._owner.window(), self._session, [entity])

    def _export(self, entity: EntityView) -> None:
        scopes = [Scope.about(entity.id, entity.name), EVERYTHING]
        start_export(self._owner.window(), self._session, scopes)

    def _report(self, person: EntityView) -> None:
        reports.open_person_report(self._owner.window(), self._session, person.id)

    def _close(self, project: EntityView) -> None:
        editors.open_close_project(self._owner.window(), self._session, project)

    def _split_off(self, merged: EntityLabel) -> None:
        vault = self._session.vault
        self._session.change(
            lambda _: unmerge_entity(vault, merged.id),
            lambda _: tr("Split off {name}.", name=merged.name),
        )

    def _retire(self, entity: EntityView) -> None:
        work = partial(retire_entity, self._session.vault, entity.id)
        self._session.change(work, partial(_retired, entity.name))

    def _reinstate(self, entity: EntityView) -> None:
        work = partial(reinstate_entity, self._session.vault, entity.id)
        self._session.change(work, partial(_reinstated, entity.name))

    def _forget(self, entity: EntityView) -> None:
        forgetting.open_forget(self._owner.window(), self._session, Target(entity_ids=(entity.id,)))


def _retired(name: str, done: Done) -> str:
    if count := len(done.memory_ids):
        return tr("Retired {name}, with {memories}.", name=name, memories=memories(count))
    return tr("Retired {name}.", name=name)


def _reinstated(name: str, done: Done) -> str:
    if count := len(done.memory_ids):
        return tr("Reinstated {name}, with {memories}.", name=name, memories=memories(count))
    return tr("Reinstated {name}.", name=name)
