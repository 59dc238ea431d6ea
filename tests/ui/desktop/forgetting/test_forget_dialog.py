import threading

import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QLabel
from shiboken6 import isValid

from app.beliefs.directory import directory, find_entity
from app.forgetting.receipts import receipts
from app.forgetting.target import Target
from app.vocabulary import Status
from tests.support.desktop import click, settle, shown_text
from tests.support.dialogs import delete_closed, showing
from tests.support.vaults import add, decrypted_bytes, import_rows, statements, view
from ui.desktop.forgetting import open_forget
from ui.desktop.forgetting.receipt_dialog import ReceiptDialog

CODE = "The locker code of Ivo is <b>QUILL-4471</b>"


@pytest.fixture
def forgetting(qtbot, window, session):
    def start(**ids):
        dialog = open_forget(window, session, Target(**ids))
        settle(qtbot, session.jobs)
        return dialog

    return start


def test_forgetting_ends_in_a_receipt_and_leaves_no_text_in_any_widget(
    qtbot, window, session, vault, forgetting
):
    add(vault, "Ivo cycles to work", "Ivo")
    dialog = forgetting(memory_ids=(add(vault, CODE, "Ivo"),))
    assert CODE in shown_text(dialog)
    assert b"quill" in decrypted_bytes(vault)

    with qtbot.waitSignal(session.erased, timeout=60_000):
        click(qtbot, dialog, "Forget 1 memory")
        assert "QUILL" not in shown_text(dialog)
    settle(qtbot, session.jobs)
    delete_closed()

    assert not isValid(dialog)
    assert not [label for label in window.findChildren(QLabel) if "QUILL" in label.text()]
    assert b"quill" not in decrypted_bytes(vault)
    receipt = shown_text(showing(window, ReceiptDialog))
    for words in ("Verified", "No copy is left", "Gone", "None there", "one other memory"):
        assert words in receipt


def test_enter_cancels(qtbot, vault, forgetting):
    dialog = forgetting(memory_ids=(add(vault, CODE),))
    qtbot.keyClick(dialog, Qt.Key.Key_Return)
    assert not dialog.isVisible()
    assert statements(vault) == [CODE]


def test_likely_copies_start_ticked_and_the_button_waits_for_new_counts(
    qtbot, session, vault, forgetting
):
    add(vault, f"{CODE} since May", "Ivo")
    dialog = forgetting(memory_ids=(add(vault, CODE, "Ivo"),))
    offers = dialog.view.offers
    assert dialog.forget_button.text() == "Forget 2 memories"

    first_row = offers.visualRect(offers.model().index(0)).center()
    qtbot.mouseClick(offers.viewport(), Qt.MouseButton.LeftButton, pos=first_row)
    assert not dialog.forget_button.isEnabled()
    settle(qtbot, session.jobs)
    assert dialog.forget_button.text() == "Forget 1 memory"

    qtbot.keyClick(offers, Qt.Key.Key_Space)
    settle(qtbot, session.jobs)
    assert len(offers.rows) == 1
    click(qtbot, dialog, "Forget 2 memories")
    settle(qtbot, session.jobs)
    assert statements(vault) == []


def test_many_mentions_of_a_person_are_ticked_at_once(qtbot, session, vault, forgetting, tmp_path):
    add(vault, "Ivo cycles to work", "Ivo")
    rows = [{"statement": f"Lunch {n} was with Ivo", "person": "Nela"} for n in range(1200)]
    import_rows(vault, tmp_path / "lunches.jsonl", rows)
    dialog = forgetting(entity_ids=(find_entity(vault, "Ivo").id,))
    for action, count in (("Tick all", "1,201 memories"), ("Tick none", "1 memory")):
        click(qtbot, dialog, action)
        settle(qtbot, session.jobs)
        assert dialog.forget_button.text() == f"Forget Ivo and {count}"
    assert dialog.height() <= dialog.screen().availableGeometry().height()


def test_ticking_all_points_out_what_only_resembles_the_name(qtbot, session, vault, forgetting):
    add(vault, "Tomas cycles to work", "Tomas")
    add(vault, "I grow tomatoes")
    for number in range(8):
        add(vault, f"Lunch {number} was with Tomas", "Nela")
    dialog = forgetting(entity_ids=(find_entity(vault, "Tomas").id,))
    offers = dialog.view.offers
    assert "loose match" not in shown_text(dialog)

    click(qtbot, dialog, "Tick all")
    settle(qtbot, session.jobs)
    assert "1 loose match is ticked" in shown_text(dialog)
    last = offers.visualRect(offers.model().index(8))
    assert offers.rows[8].title == "I grow tomatoes"
    assert offers.viewport().rect().contains(last.center())

    qtbot.mouseClick(offers.viewport(), Qt.MouseButton.LeftButton, pos=last.center())
    settle(qtbot, session.jobs)
    assert "loose match" not in shown_text(dialog)


def test_the_count_follows_a_change_made_meanwhile(qtbot, session, vault, forgetting):
    add(vault, "Ivo cycles to work", "Ivo")
    dialog = forgetting(entity_ids=(find_entity(vault, "Ivo").id,))
    add(vault, "Ivo plays the oboe", "Ivo")
    session.changed.emit()
    settle(qtbot, session.jobs)
    assert dialog.forget_button.text() == "Forget Ivo and 2 memories"


def test_retiring_instead_erases_nothing(qtbot, session, vault, forgetting, reports):
    alone, about_ivo = add(vault, "The boiler is old"), add(vault, CODE, "Ivo")
    for ids in ({"memory_ids": (alone,)}, {"entity_ids": (find_entity(vault, "Ivo").id,)}):
        click(qtbot, forgetting(**ids), "Retire instead")
        settle(qtbot, session.jobs)
    assert {view(vault, id_).status for id_ in (alone, about_ivo)} == {Status.RETIRED}
    assert directory(vault).entities[0].retired
    assert reports[1][0] == "Retired Ivo and 1 memory. Nothing was erased."
    assert all(undo_step for _, undo_step in reports)


def test_what_cannot_be_retired_is_not_offered_it(vault, forgetting):
    dialog = forgetting(memory_ids=(add(vault, CODE, review=True),))
    assert not dialog.retire_button.isVisible()
    assert "retire" not in shown_text(dialog)


def test_cancelling_in_time_brings_the_preview_back(qtbot, session, vault, forgetting):
    dialog = forgetting(memory_ids=(add(vault, CODE),))
    gate = threading.Event()
    session.jobs.run(lambda _: gate.wait(60), lambda _: None, owner=session)
    click(qtbot, dialog, "Forget 1")
    click(qtbot, dialog, "Cancel")
    gate.set()
    settle(qtbot, session.jobs)
    assert CODE in shown_text(dialog)
    assert dialog.forget_button.isEnabled()
    assert (statements(vault), receipts(vault)) == ([CODE], [])


def test_a_target_that_is_gone_is_explained(forgetting):
    dialog = forgetting(source_ids=("none",))
    assert "no imported file" in dialog.error.text()
    assert not dialog.forget_button.isEnabled()
    assert dialog.error.height() >= dialog.error.heightForWidth(dialog.error.width())


def test_an_erasure_elsewhere_closes_the_preview(session, vault, forgetting):
    dialog = forgetting(memory_ids=(add(vault, CODE),))
    session.report_erasure()
    assert not dialog.isVisible()


def test_retiring_a_person_says_that_ticks_do_not_count(qtbot, session, vault, forgetting, reports):
    add(vault, "Ivo cycles to work", "Ivo")
    mention = add(vault, "Lunch was with Ivo", "Nela")
    dialog = forgetting(entity_ids=(find_entity(vault, "Ivo").id,))
    assert "ticked or not" in shown_text(dialog)
    dialog.view.offers.set_ticked([0])
    settle(qtbot, session.jobs)
    click(qtbot, dialog, "Retire instead")
    settle(qtbot, session.jobs)
    assert view(vault, mention).status is Status.CURRENT
    assert "What you ticked was left as it is." in reports[0][0]
