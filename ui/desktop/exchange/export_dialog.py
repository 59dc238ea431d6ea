"""Exporting everything or a selection, after a warning that the file is not encrypted."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from PySide6.QtWidgets import QCheckBox, QComboBox, QWidget

from app.errors import MemlensError
from app.exchange.export import (
    FORMATS,
    ExportCounts,
    ExportFormat,
    ExportOptions,
    chosen_ids,
    count_export,
    export_memories,
    sensitive_memories,
    why_nothing,
)
from app.search.browse import Selection
from app.translation import tr, trn
from app.wording import memories
from ui.desktop.jobs import LatestOnly
from ui.desktop.session import Session
from ui.desktop.widgets import Dialog, Kind, Label, Notice, Text, choose_file_to_save, labelled
from ui.desktop.wording import shortened

_PLAIN_TEXT = tr("The file is plain text, not encrypted")
_LONGEST_NAME = 40


@dataclass(frozen=True, slots=True, repr=False)
class Scope:
    """One answer to “What”. With neither ids nor an entity it is the whole vault."""

    name: str
    memory_ids: tuple[str, ...] = ()
    entity_id: str | None = None

    @classmethod
    def selected(cls, ids: Sequence[str]) -> "Scope":
        name = trn(
            "The memory that you selected", "The {count} memories that you selected", len(ids)
        )
        return cls(name, tuple(ids))

    @classmethod
    def found(cls, ids: Sequence[str]) -> "Scope":
        name = trn(
            "The memory that your search found",
            "The {count} memories that your search found",
            len(ids),
        )
        return cls(name, tuple(ids))

    @classmethod
    def about(cls, entity_id: str, name: str) -> "Scope":
        return cls(tr("All about {name}", name=shortened(name, _LONGEST_NAME)), entity_id=entity_id)


EVERYTHING = Scope(tr("Everything"))


class ExportDialog(Dialog):
    def __init__(
        self, parent: QWidget, session: Session, scopes: Sequence[Scope] = (EVERYTHING,)
    ) -> None:
        super().__init__(parent, tr("Export"), width=540)
        self._session, self._scopes = session, scopes
        self._counter = LatestOnly(session.jobs, self)
        self.scope, self.format = QComboBox(), QComboBox()
        self.scope.addItems([scope.name for scope in scopes])
        self.format.addItems([f"{one.name}, {one.purpose}" for one in FORMATS.values()])
        self.lacks = Label("", Text.KEY)
        self.not_current, self.sensitive = QCheckBox(), QCheckBox()
        self.warning = Notice(_PLAIN_TEXT)
        self.body.addWidget(labelled(tr("What"), self.scope))
        self.body.addWidget(labelled(tr("Format"), self.format))
        for widget in (self.lacks, self.not_current, self.sensitive, self.warning):
            self.body.addWidget(widget)
        for box in (self.not_current, self.sensitive):
            box.setChecked(True)
            box.hide()
            box.toggled.connect(self._count)
        self.add_button(tr("Cancel"), self.reject)
        self.export_button = self.add_button(
            tr("Export…"), self._choose_file, Kind.PRIMARY, default=True
        )
        self.export_button.setFocus()
        self.scope.currentIndexChanged.connect(self._count)
        self.format.currentIndexChanged.connect(self._count)
        session.changed.connect(self._count)
        self._warn(tr("Anyone who has it can read it all, sensitive memories included."))
        self._count()

    def export_to(self, path: Path) -> None:
        session, options = self._session, self._options()

        def exported(counts: ExportCounts) -> None:
            self.accept()
            message = tr(
                "Exported {memories} to {name}, as plain text.",
                memories=memories(counts.memories),
                name=path.name,
            )
            session.report_change(message)

        self.run_job(
            session.jobs,
            tr("Exporting…"),
            lambda progress: export_memories(session.vault, path, options(), progress),
            exported,
        )

    @property
    def _format(self) -> ExportFormat:
        return list(FORMATS)[self.format.currentIndex()]

    def _options(self) -> Callable[[], ExportOptions]:
        """The controls are read now. What is returned reads the vault, so it is for a job."""
        vault, scope = self._session.vault, self._scopes[self.scope.currentIndex()]
        entity_ids = (scope.entity_id,) if scope.entity_id else ()
        options = ExportOptions(
            format=self._format,
            entity_ids=entity_ids,
            with_sensitive=self.sensitive.isChecked(),
            only_current=not self.not_current.isChecked(),
        )
        about = Selection(status=None, entity_ids=entity_ids)
        return lambda: replace(options, memory_ids=scope.memory_ids or chosen_ids(vault, (), about))

    def _count(self) -> None:
        vault, options = self._session.vault, self._options()
        self.lacks.setText(FORMATS[self._format].lacks)

        def count(_: object) -> tuple[ExportOptions, ExportCounts]:
            settled = options()
            return settled, count_export(vault, settled)

        self._counter.run(count, lambda found: self._show(*found), self._fail)

    def _show(self, options: ExportOptions, counts: ExportCounts) -> None:
        self.not_current.setText(
            trn(
                "Include {count} that is not current: retired, replaced, waiting…",
                "Include {count} that are not current: retired, replaced, waiting…",
                counts.not_current,
            )
        )
        self.not_current.setVisible(
            bool(counts.not_current) and options.format is not ExportFormat.MCP_MEMORY
        )
        self.sensitive.setText(
            tr("Include {memories}", memories=sensitive_memories(counts.sensitive))
        )
        self.sensitive.setVisible(bool(counts.sensitive))
        self._warn(_readable(counts.memories, counts.sensitive if options.with_sensitive else 0))
        reason = why_nothing(options, counts)
        self.warning.setVisible(reason is None)
        self.show_error(reason or "")
        self.export_button.setEnabled(reason is None)

    def _warn(self, readable: str) -> None:
        stays = tr("What you forget later stays in that file.")
        self.warning.say(_PLAIN_TEXT, f"{readable} {stays}")

    def _fail(self, error: MemlensError) -> None:
        self.show_error(str(error))

    def _choose_file(self) -> None:
        written, day = FORMATS[self._format], self._session.vault.clock().astimezone()
        name = f"memlens-export-{day:%Y-%m-%d}{written.endings[0]}"
        patterns = " ".join(f"*{ending}" for ending in written.endings)
        choose_file_to_save(
            self, tr("Export to"), name, self.export_to, f"{written.name} ({patterns})"
        )


def start_export(
    parent: QWidget, session: Session, scopes: Sequence[Scope] = (EVERYTHING,)
) -> ExportDialog:
    """The first scope is chosen."""
    dialog = ExportDialog(parent, session, scopes)
    dialog.open()
    return dialog


def _readable(total: int, sensitive: int) -> str:
    if not sensitive:
        return tr("Anyone who has it can read its {memories}.", memories=memories(total))
    return trn(
        "Anyone who has it can read its {memories}, including {count} that is sensitive.",
        "Anyone who has it can read its {memories}, including {count} that are sensitive.",
        sensitive,
        memories=memories(total),
    )
