from app.vocabulary import Status
from ui.desktop.sidebar import Screen


def pages(stage):
    page = stage.go(Screen.RULES)
    page.gate.trial.field.setText("Ida is on sick leave with depression")
    page.gate.trial.pause.timeout.emit()
    yield "gate", stage.window
    for tab, name in enumerate(("promotions", "people", "notices", "retention", "model"), 1):
        page.tabs.setCurrentIndex(tab)
        yield name, stage.window
    page.language_model.ask.button.click()
    stage.dialog().address.setText("models.example.org:8080")
    yield "model-elsewhere", stage.dialog()
    stage.close_dialogs()
    page.promotions.add_button.click()
    yield "add-rule", stage.dialog()
    stage.close_dialogs()
    page.retention.rows[Status.SUPERSEDED].set_limit(1)
    page.retention.save_button.click()
    yield "limits", stage.dialog()
