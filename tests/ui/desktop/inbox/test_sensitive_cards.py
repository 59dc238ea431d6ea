from datetime import timedelta

import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QWidget

from app.agents.sharing import sharing_of
from app.review.inbox import approve
from app.vocabulary import Status
from tests.support.desktop import click, shown_text
from tests.support.service import DirectAgent
from tests.support.vaults import add, import_rows, view
from tests.support.workspace import (
    activate,
    choose,
    dialogs,
    go,
    open_window,
    press,
    settle,
)

ALLERGY = "I am allergic to nuts"


@pytest.fixture
def agents(vault):
    return DirectAgent(vault, "Cook"), DirectAgent(vault, "Scribe")


def inbox(qtbot, vault):
    window = open_window(qtbot, vault)
    return window, go(qtbot, window, "Inbox")


def asked(qtbot, window):
    settle(qtbot, window)
    [form] = dialogs(window)
    return form


def answer(qtbot, window, *boxes):
    for box in boxes:
        box.click()
    dialogs(window)[0].save_button.click()
    settle(qtbot, window)


def readers(vault, memory_id):
    return sorted(one.agent for one in sharing_of(vault, [memory_id]) if one.may_read)


def test_approving_asks_who_may_read_it_and_offers_a_pin(qtbot, vault, agents):
    cook, scribe = agents
    coder = DirectAgent(vault, "Coder", projects=("Heron",))
    nurse = DirectAgent(vault, "Nurse", personal=True, sensitive=True)
    card = cook.remember(ALLERGY)["id"]
    window, page = inbox(qtbot, vault)
    press(qtbot, Qt.Key.Key_A)
    form = asked(qtbot, window)
    boxes = [form.boxes[one.id] for one in (cook, scribe, coder, nurse)]
    assert [box.isEnabled() for box in boxes] == [True, True, False, False]
    assert [box.isChecked() for box in boxes] == [False, False, False, True]
    assert "you have not given it personal memories" in shown_text(form)
    assert "you have given it sensitive memories" in shown_text(form)

    answer(qtbot, window, form.boxes[cook.id], form.pin)
    assert (cook.recalled("nuts"), scribe.recalled("nuts")) == ([ALLERGY], [])
    assert view(vault, card).pinned
    assert page.list.ids == []


def test_cancelling_the_question_approves_nothing(qtbot, vault, agents):
    card = agents[0].remember(ALLERGY)["id"]
    window, page = inbox(qtbot, vault)
    press(qtbot, Qt.Key.Key_A)
    asked(qtbot, window).reject()
    settle(qtbot, window)
    assert view(vault, card).status is Status.PENDING
    assert page.list.chosen_ids() == [card]


def test_with_no_agents_nothing_is_asked(qtbot, vault):
    card = add(vault, ALLERGY)
    window, _ = inbox(qtbot, vault)
    press(qtbot, Qt.Key.Key_A)
    settle(qtbot, window)
    assert (dialogs(window), view(vault, card).status) == ([], Status.CURRENT)


def test_in_bulk_it_asks_once_about_the_sensitive_ones(qtbot, vault, agents, tmp_path):
    said = [ALLERGY, "The wifi password is hunter2hunter2!", *(f"Crate {n}" for n in range(90))]
    import_rows(vault, tmp_path / "old.jsonl", [{"statement": one} for one in said], review=True)
    window, page = inbox(qtbot, vault)
    ids = list(page.list.ids)
    page.select_all()
    press(qtbot, Qt.Key.Key_A)
    form = asked(qtbot, window)
    assert form.title.text() == "Which agents may read the 2 sensitive ones?"
    answer(qtbot, window, form.boxes[agents[1].id], form.pin)

    assert page.list.ids == []
    assert [readers(vault, id_) for id_ in ids[:2]] == [["Scribe"]] * 2
    assert [view(vault, id_).pinned for id_ in ids[:3]] == [True, True, False]


def test_editing_first_asks_too(qtbot, vault, agents):
    card = agents[0].remember(ALLERGY)["id"]
    window, _ = inbox(qtbot, vault)
    press(qtbot, Qt.Key.Key_E)
    asked(qtbot, window).statement.setPlainText("I am allergic to walnuts")
    answer(qtbot, window)
    answer(qtbot, window, asked(qtbot, window).boxes[agents[0].id])
    assert (view(vault, card).status, readers(vault, card)) == (Status.CURRENT, ["Cook"])


def test_the_choice_can_be_changed_beside_the_memory(qtbot, vault, agents):
    cook, scribe = agents
    card = cook.remember(ALLERGY)["id"]
    approve(vault, [card], share_with=[cook.id])
    window = open_window(qtbot, vault)
    choose(qtbot, window, card)
    pane = window.workspace.page.detail
    assert "Who may read it\nCook\n" in shown_text(pane)
    click(qtbot, pane, "Choose agents")
    answer(qtbot, window, *asked(qtbot, window).boxes.values())
    assert "Who may read it\nScribe\n" in shown_text(pane)
    assert (cook.recalled("nuts"), scribe.recalled("nuts")) == ([], [ALLERGY])


def test_the_week_starts_only_for_a_card_that_was_shown(qtbot, vault, agents):
    agents[0].remember(ALLERGY)
    agents[0].remember("I take insulin for my diabetes")
    window, page = inbox(qtbot, vault)
    shown, unopened = page.list.ids

    def within_a_week(card):
        return view(vault, card).lapses_at < vault.clock() + timedelta(days=8)

    assert "unless you approve it (7 days left)" in shown_text(page.detail)
    assert (within_a_week(shown), within_a_week(unopened)) == (True, False)

    elsewhere = QWidget()
    qtbot.addWidget(elsewhere)
    elsewhere.show()
    activate(qtbot, elsewhere)
    choose(qtbot, window, unopened)
    assert not within_a_week(unopened)
    activate(qtbot, window)
    settle(qtbot, window)
    assert within_a_week(unopened)
