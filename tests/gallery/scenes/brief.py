"""A project's brief, copying it, and keeping it in a file."""

from app.briefs.files import start_writing
from app.vocabulary import EntityKind
from ui.desktop.brief.copying import open_copy_brief
from ui.desktop.brief.index_dialogs import StartDialog, StopDialog
from ui.desktop.brief.index_editor import IndexEditor
from ui.desktop.editors.form import opened
from ui.desktop.sidebar import Screen


def project(stage):
    window, session = stage.window, stage.session
    project = stage.entity("Cedar", EntityKind.PROJECT)
    page = stage.go(Screen.ENTITY, project.id)
    page.tabs.setCurrentIndex(3)
    yield "tab", window
    yield "copy", open_copy_brief(window, session, project.id)
    stage.close_dialogs()
    yield "start", opened(StartDialog(window, session, project.id))
    stage.close_dialogs()
    start_writing(stage.vault, project.id, stage.folder / "INDEX.md")
    session.changed.emit()
    yield "written", window
    file = page.brief_side.index.files[0]
    yield "edit", opened(IndexEditor(window, session, file))
    stage.close_dialogs()
    yield "stop", opened(StopDialog(window, session, file))
