# ruff: noqa: F811
import threading

import pytest
from PySide6.QtWidgets import QVBoxLayout

from app.selection.synthesis.setting import language_model, use_model
from tests.support.desktop import button, click, settle, shown_text
from tests.support.dialogs import delete_closed, reports, session, showing, window  # noqa: F401
from tests.support.model_server import CLEAR, UNCLEAR, cards, server, silence, talk  # noqa: F401
from ui.desktop.conversations.model_form import ModelForm
from ui.desktop.conversations.model_runner import runner_of
from ui.desktop.rules.model_page import ModelPage


@pytest.fixture
def page(qtbot, window, session):
    shown = ModelPage(session)
    QVBoxLayout(window).addWidget(shown)
    settle(qtbot, session.jobs)
    return shown


@pytest.fixture
def named(qtbot, page, session, server):
    use_model(session.vault, server.address, "<b>wren</b>")
    session.changed.emit()
    settle(qtbot, session.jobs)


def test_setting_up_offers_the_servers_models(qtbot, window, page, session, server):
    click(qtbot, page, "Set up a language model")
    form = showing(window, ModelForm)
    assert (form.address.text(), form.save_button.isEnabled()) == ("", False)
    click(qtbot, form, "Try the connection")
    settle(qtbot, session.jobs)
    assert "Give the address" in form.error.text()
    qtbot.keyClicks(form.address, server.address)
    assert server.requests == []
    click(qtbot, form, "Try the connection")
    settle(qtbot, session.jobs)
    assert (form.name.count(), form.warning.isVisible()) == (2, False)
    click(qtbot, form, "Use this model")
    settle(qtbot, session.jobs)
    assert "finch:1b" in shown_text(page)
    click(qtbot, page, "Turn off")
    settle(qtbot, session.jobs)
    assert language_model(session.vault) is None
    assert button(page, "Set up a language model")


def test_another_computer_needs_a_yes_for_that_address(qtbot, window, page, session):
    click(qtbot, page, "Set up a language model")
    form = showing(window, ModelForm)
    form.name.setEditText("wren")
    form.address.setText("one.example")
    form.agreed.click()
    form.address.setText("two.example")
    assert "leave this computer for two.example" in shown_text(form)
    assert not form.save_button.isEnabled()
    form.agreed.click()
    click(qtbot, form, "Use this model")
    settle(qtbot, session.jobs)
    assert "leave this computer for two.example" in shown_text(page)


def test_it_reads_the_chosen_conversation_and_offers_undo(
    qtbot, page, named, vault, server, reports
):
    talk(vault, "Never book the harbour hotel again.", ref="other")
    page.ask.set_conversation(talk(vault, UNCLEAR))
    server.answers = [f"[1] {CLEAR}\n[1] {CLEAR.replace('400', '4')}"]
    click(qtbot, page, "Ask the language model")
    qtbot.waitUntil(lambda: bool(reports), timeout=30_000)
    [(message, undo_step)] = reports
    assert (message, server.shown) == (
        "The language model put 1 suggestion in the inbox.",
        [UNCLEAR],
    )
    assert undo_step is not None
    assert "1 added or moved a number or date" in shown_text(page)


def test_a_silent_model_takes_no_worker_and_can_be_stopped(
    qtbot, page, named, session, server, reports
):
    talk(session.vault, UNCLEAR)
    server.answers = [silence, lambda request: request.send(b"", 503)]
    click(qtbot, page, "Ask the language model")
    qtbot.waitUntil(server.asked.is_set, timeout=30_000)
    assert session.jobs.idle
    assert page.ask.bar.isVisible()
    click(qtbot, page, "Stop the language model")
    qtbot.waitUntil(lambda: len(reports) == 1, timeout=30_000)
    assert not page.trouble.isVisible()
    click(qtbot, page, "Ask the language model")
    qtbot.waitUntil(lambda: len(reports) == 2, timeout=30_000)
    assert "error 503" in reports[1][0]
    assert "error 503" in shown_text(page)
    assert (cards(session.vault), language_model(session.vault).unseen) == ([], 1)


def test_a_run_ends_with_its_window(qtbot, session, server):
    use_model(session.vault, server.address, "wren")
    talk(session.vault, UNCLEAR)
    server.answers = [silence]
    before = set(threading.enumerate())
    runner = runner_of(session)
    settle(qtbot, session.jobs)
    runner.start(None)
    qtbot.waitUntil(server.asked.is_set, timeout=30_000)
    [worker] = [one for one in set(threading.enumerate()) - before if one.name == "change"]
    runner.deleteLater()
    delete_closed()
    worker.join(30)
    assert not worker.is_alive()


def test_the_notice_says_why_nothing_came_of_it(qtbot, page, named, session, server, reports):
    page.ask.set_conversation(talk(session.vault, UNCLEAR))
    server.answers = [f"[1] {CLEAR.replace('400', '4')}"]
    click(qtbot, page, "Ask the language model")
    qtbot.waitUntil(lambda: bool(reports), timeout=30_000)
    assert "added nothing. It wrote 1 sentence: 1 was discarded" in reports[0][0]
