"""Importing, exporting, and the imported files."""

import json
from pathlib import Path

from tests.gallery import odd
from tests.support.stores import graph_file, memory_folder
from tests.support.talks import talk, write_talks
from tests.support.vaults import import_rows
from ui.desktop.sidebar import Screen
from ui.desktop.window.actions import Act

_NOTES = (
    "Ida Brandt keeps bees behind the workshop",
    "Ida Brandt was diagnosed with asthma last spring",
    "The boat is moored at the weir",
)


def starting(stage):
    stage.trigger(Act.IMPORT)
    dialog = stage.dialog()
    yield "start", dialog
    stage.click("Paste text")
    yield "paste", dialog
    stage.click("Back")
    stage.click("Look on this computer")
    yield "none-found", dialog
    stage.click("Back")
    memory_folder(Path.home() / ".claude/projects/-code-boat/memory", tone="Keep answers short.")
    stage.click("Look on this computer")
    yield "found", dialog
    stage.click("Back")
    dialog.load(stage.folder / "gone.json")
    yield "unreadable", dialog


def memories(stage):
    path = stage.folder / "memory.jsonl"
    notes = (*_NOTES, *(odd.STATEMENTS[:5] if stage.content.name == "odd" else ()))
    path.write_text(graph_file(Ida=list(notes)) + "\nnot a record\n", encoding="utf-8")
    stage.trigger(Act.IMPORT)
    dialog = stage.dialog()
    dialog.load(path)
    stage.settle()
    bar = dialog.preview.tabs.bar
    for index in range(bar.count()):
        bar.setCurrentIndex(index)
        yield f"preview-{index}", dialog
    dialog.preview.review.click()
    dialog.reject()
    yield "discard", stage.dialog()
    stage.click("Keep them")
    dialog.import_button.click()
    yield "result", dialog


def names(stage):
    stage.trigger(Act.IMPORT)
    dialog = stage.dialog()
    dialog.bring("\n".join(f"- {one}" for one in (*_NOTES, "My sister Ida Brandt lives in Ghent")))
    stage.settle()
    names = dialog.preview.names
    dialog.preview.tabs.bar.setCurrentIndex(1)
    names.table.selectRow(0)
    yield "table", dialog
    yield "menu", stage.menu(names.menu)


def conversations(stage):
    path = stage.folder / "talks.jsonl"
    write_talks(path, talk("boat", "We decided to always paint the hull in April."))
    stage.trigger(Act.IMPORT)
    dialog = stage.dialog()
    dialog.load(path)
    yield "preview", dialog
    dialog.import_button.click()
    yield "result", dialog


def sources(stage):
    page = stage.go(Screen.SOURCES)
    yield "list", stage.window
    path = stage.folder / "notes.jsonl"
    import_rows(stage.vault, path, [{"statement": one} for one in _NOTES[::2]])
    stage.session.changed.emit()
    stage.settle()
    panel = page.rows[0].link
    stage.click("Keep it linked", panel)
    path.write_text(json.dumps({"statement": "A second kiln was ordered"}))
    stage.click("Read again", panel)
    stage.window.toast.dismiss()
    yield "linked", stage.window
    stage.click("See and retire", panel)
    yield "gone", stage.dialog()


def exporting(stage):
    stage.trigger(Act.EXPORT)
    yield "everything", stage.dialog()
