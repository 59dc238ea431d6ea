"""The Backups screen, and all that needs the vault closed."""

from app.backups.making import back_up, save_backup
from app.progress import Progress
from app.translation import tr
from ui.desktop.backups.closed_work import Outcome
from ui.desktop.entrance.telling import tell_inside
from ui.desktop.sidebar import Screen


def screen(stage):
    page = stage.go(Screen.BACKUPS)
    yield "none", stage.window
    stage.click("Back up now")
    stage.click("Check")
    stage.window.toast.dismiss()
    yield "checked", stage.window
    for view, text in (
        ("restore", "Restore…"),
        ("delete", "Delete…"),
        ("save", "Save a backup elsewhere"),
        ("destroy", "Destroy this vault"),
    ):
        stage.click(text)
        yield view, stage.dialog()
        stage.close_dialogs()
    save_backup(stage.vault, stage.folder / "spare.memlens-backup", Progress())
    stage.session.changed.emit()
    stage.settle()
    page.page.ensureWidgetVisible(page.destroy_button)
    yield "saved", stage.window
    stage.click("Replace the database key")
    stage.click("Replace my passphrase")
    yield "replace-keys", stage.dialog()


def outcomes(stage):
    kept = tr("The vault as it is today is kept among the backups.")
    paused = tr("Every agent is paused until you resume it.")
    restored = Outcome(tr("Your vault is restored"), [kept, paused], paused_agents=True)
    tell_inside(stage.window, stage.session, restored)
    yield "restored", stage.dialog()
    stage.close_dialogs()
    key = "-".join(["7K4M"] * 8)
    said = [tr("Your passphrase and recovery key were replaced.")]
    new_keys = Outcome(tr("Your vault has new keys"), said, recovery_key=key)
    tell_inside(stage.window, stage.session, new_keys)
    yield "new-keys", stage.dialog()


def while_locked(stage):
    back_up(stage.vault)
    stage.restart(stage.vault.folder.path)
    stage.click("Restore from a backup")
    yield "restore", stage.dialog()
    stage.click("Use the recovery key")
    yield "with-recovery-key", stage.dialog()
