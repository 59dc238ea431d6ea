"""Forgetting, its receipt, and looking for a phrase."""

from app.forgetting.target import Target
from tests.support.forgetting import forget_saying
from tests.support.stores import bring, graph_file
from ui.desktop.forgetting import open_forget
from ui.desktop.forgetting.receipt_dialog import open_receipt
from ui.desktop.sidebar import Screen
from ui.desktop.window.actions import Act

_FACT = "Keeps the spare key under the zeppelin"


def previews(stage):
    stage.go(Screen.RECEIPTS)
    yield "receipts", stage.window
    open_forget(stage.window, stage.session, Target((stage.memory("report launches").id,)))
    yield "memory", stage.dialog()
    stage.close_dialogs()
    open_forget(stage.window, stage.session, Target(entity_ids=(stage.entity().id,)))
    yield "person", stage.dialog()
    stage.dialog().forget_button.click()
    yield "receipt", stage.dialog()


def in_the_source(stage):
    path = stage.folder / "memory.jsonl"
    path.write_text(graph_file(Ida=[_FACT, "Rows on Sundays"]))
    bring(stage.vault, path)
    looked = forget_saying(stage.vault, _FACT)
    stage.go(Screen.RECEIPTS)
    yield "receipts", stage.window
    open_receipt(stage.window, stage.session, looked.receipt, looked)
    yield "receipt", stage.dialog()
    stage.click("Remove it there too")
    yield "removal", stage.dialog()


def phrase(stage):
    stage.trigger(Act.FIND_PHRASE)
    dialog = stage.dialog()
    yield "asking", dialog
    dialog.phrase.setText("report")
    stage.click("Look everywhere")
    yield "answer", dialog
