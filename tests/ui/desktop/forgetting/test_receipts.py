from dataclasses import replace

import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFileDialog, QVBoxLayout

from app.forgetting.erase import forget
from app.forgetting.receipts import ReceiptStatus, read_saved_receipt
from app.forgetting.target import Target
from app.progress import Progress
from tests.support.desktop import click, settle, shown_text
from tests.support.dialogs import choose_path, showing
from tests.support.vaults import add
from ui.desktop.forgetting import ReceiptsScreen, open_phrase_check
from ui.desktop.forgetting.phrase_dialog import PhraseDialog
from ui.desktop.forgetting.receipt_dialog import ReceiptDialog, open_receipt


@pytest.fixture
def target(vault):
    return Target((add(vault, "The locker code is QUILL-4471"),))


def test_a_later_check_says_what_it_cannot_test(qtbot, window, session, vault, target):
    dialog = open_receipt(window, session, forget(vault, target))
    click(qtbot, dialog, "Check again")
    settle(qtbot, session.jobs)
    assert "nothing has come back" in shown_text(dialog)
    assert "keeps none of the forgotten words" in shown_text(dialog)
    click(qtbot, dialog, "Search for the words")
    assert showing(window, PhraseDialog)


def test_an_interrupted_check_is_incomplete_until_checked_again(
    qtbot, window, session, vault, target
):
    progress = Progress(lambda stage, *_: stage == "Erasing" and progress.cancel())
    dialog = open_receipt(window, session, forget(vault, target, progress))
    assert dialog.status.text() == "Incomplete"
    assert dialog.receipt.reason in shown_text(dialog)
    assert "Gone" not in shown_text(dialog)

    with qtbot.waitSignal(session.changed, timeout=60_000):
        click(qtbot, dialog, "Check again")
    assert "Verified" in dialog.status.text()
    assert "searched for the forgotten words" in shown_text(dialog)


def test_a_failed_receipt_shows_where_it_is_still_found(window, session, vault, target):
    receipt = forget(vault, target)
    failed = replace(
        receipt,
        status=ReceiptStatus.FAILED,
        reason="Still found in: Summaries.",
        kept_mentions=2,
        checks=(replace(receipt.checks[0], after=1), *receipt.checks[1:]),
    )
    text = shown_text(open_receipt(window, session, failed))
    assert text.count("Still there") == 1
    assert "Verified" not in text
    assert "Still found in: Summaries." in text
    assert "2 mentions that you kept" in text


def test_a_receipt_is_saved_signed_or_as_text(qtbot, window, session, vault, target, tmp_path):
    receipt = forget(vault, target)
    dialog = open_receipt(window, session, receipt)
    for chosen in (0, 1):
        click(qtbot, dialog, "Save receipt")
        chooser = showing(window, QFileDialog)
        chooser.filterSelected.emit(chooser.nameFilters()[chosen])
        choose_path(window, tmp_path / "proof")
        settle(qtbot, session.jobs)
    assert read_saved_receipt(vault, tmp_path / "proof.json") == receipt
    assert (tmp_path / "proof.txt").read_text("utf-8").startswith("Verified")


def test_the_screen_lists_receipts_as_they_come_and_opens_one(
    qtbot, window, session, vault, target
):
    screen = ReceiptsScreen(session, window)
    QVBoxLayout(window).addWidget(screen)
    settle(qtbot, session.jobs)
    assert screen.empty.isVisible()

    receipt = forget(vault, target)
    session.report_erasure()
    settle(qtbot, session.jobs)
    assert not screen.empty.isVisible()
    screen.list.select_row(0)
    screen.list.clicked.emit(screen.list.currentIndex())
    screen.list.activated.emit(screen.list.currentIndex())
    assert showing(window, ReceiptDialog).receipt == receipt


def test_a_phrase_is_answered_and_the_answer_goes_with_the_phrase(qtbot, window, session, target):
    dialog = open_phrase_check(window, session)
    assert not dialog.search_button.isEnabled()
    for phrase, answer in (("quill 4471", "Yes."), ("marzipan lighthouse", "No.")):
        dialog.phrase.setText(phrase)
        assert not dialog.answer.isVisible()
        qtbot.keyClick(dialog.phrase, Qt.Key.Key_Return)
        settle(qtbot, session.jobs)
        assert dialog.answer.heading.text().startswith(answer)
        assert "decrypted page by page" in shown_text(dialog)


def test_an_overlong_phrase_is_refused_rather_than_cut(qtbot, window, session):
    dialog = open_phrase_check(window, session)
    dialog.phrase.setText("word " * 20_001)
    click(qtbot, dialog, "Look everywhere")
    settle(qtbot, session.jobs)
    assert "the limit is" in dialog.error.text()


def test_a_memory_that_came_back_replaces_the_old_verdict(qtbot, window, session, vault, target):
    dialog = open_receipt(window, session, forget(vault, target))
    add(vault, "The locker code is QUILL-4471")
    click(qtbot, dialog, "Check again")
    settle(qtbot, session.jobs)
    text = shown_text(dialog)
    assert "1 memory came back word for word" in text
    assert "Verified" not in text
    assert "No copy is left" not in text


@pytest.mark.parametrize("cramped", [False, True])
def test_every_place_is_named_on_any_screen(window, session, vault, target, monkeypatch, cramped):
    monkeypatch.setattr(ReceiptDialog, "cramped", cramped)
    receipt = forget(vault, target)
    text = shown_text(open_receipt(window, session, receipt))
    assert all(check.label in text for check in receipt.checks)
    assert (text.count("None there") == 1) is cramped
