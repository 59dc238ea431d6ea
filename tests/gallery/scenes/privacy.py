"""The audit, its lists, and the questions before its fixes."""

from app.audit.copies import find_copy
from app.backups.making import save_backup
from app.progress import Progress
from ui.desktop.privacy.questions import DeleteCopyDialog, EraseOverdueDialog, UnlistCopyDialog
from ui.desktop.sidebar import Screen


def audit(stage):
    page = stage.go(Screen.PRIVACY)
    yield "top", stage.window
    bar = page.sheet.verticalScrollBar()
    for view, share in (("middle", 0.5), ("end", 1)):
        bar.setValue(round(bar.maximum() * share))
        yield view, stage.window
    stage.click("Save report")
    stage.click("Include names")
    yield "save", stage.dialog()
    stage.close_dialogs()
    stage.click("Report on one person")
    yield "list", stage.dialog()
    stage.dialog().filter.setText("no such name")
    yield "no-matches", stage.dialog()


def questions(stage):
    path = save_backup(stage.vault, stage.folder / "spare.memlens-backup", Progress())
    copy = find_copy(stage.vault, str(path))
    for view, question, about in (
        ("delete", DeleteCopyDialog, copy),
        ("unlist", UnlistCopyDialog, copy),
        ("overdue", EraseOverdueDialog, ["3 rejected memories are past their time"]),
    ):
        question(stage.window, stage.session, about).open()
        yield view, stage.dialog()
        stage.close_dialogs()
