"""Reports about a person, and checking a signature."""

from pathlib import Path

from ui.desktop.reports import open_person_report, open_signature_check, open_subject_check

_SIGNED = Path(__file__).parents[2] / "fixtures" / "signed-1" / "receipt.json"


def signature(stage):
    dialog = open_signature_check(stage.window, stage.session)
    yield "asking", dialog
    dialog.check(_SIGNED)
    yield "checked", dialog


def name_check(stage):
    dialog = open_subject_check(stage.window, stage.session)
    yield "asking", dialog
    dialog.names.setPlainText("Zenobia Quillfeather")
    stage.click("Look everywhere")
    yield "passed", dialog
    stage.click("Back")
    dialog.names.setPlainText(stage.entity().name)
    stage.click("Look everywhere")
    yield "failed", dialog


def person(stage):
    yield "extent", open_person_report(stage.window, stage.session, stage.entity().id)
