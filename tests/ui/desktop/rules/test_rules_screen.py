import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QComboBox, QLabel

from app.beliefs.directory import find_entity
from app.forgetting.erase import forget
from app.forgetting.target import Target
from app.review.consent import set_consent_by_name
from app.review.notices import Frequency
from app.review.promotion import promotion_rules
from app.review.rules import RULES, list_rules
from app.vault import vault_version
from app.vocabulary import Consent, Rule, Setting
from tests.support.desktop import click, shown_text
from tests.support.service import DirectAgent
from tests.support.vaults import add
from tests.support.workspace import dialogs, go, notice_changes, open_window, settle


@pytest.fixture
def window(qtbot, vault):
    return open_window(qtbot, vault)


@pytest.fixture
def screen(qtbot, window):
    return go(qtbot, window, "Rules")


def tab(screen, name):
    screen.tabs.setCurrentIndex(["gate", "promotions", "people", "notices"].index(name))
    return getattr(screen, name)


def try_out(qtbot, window, sentence):
    page = window.workspace.page.gate
    page.trial.field.setText(sentence)
    qtbot.waitUntil(lambda: not page.trial.pause.isActive())
    settle(qtbot, window)
    return page.trial.verdict.text(), {rule for rule, row in page.rows.items() if row.marked}


def test_each_example_marks_its_own_rule_and_nothing_is_stored(qtbot, vault, window, screen):
    verdicts = {Setting.REFUSE: "Refused", Setting.ASK: "Asks you", Setting.SET_ASIDE: "Set aside"}
    before = vault_version(vault)
    for rule, text in RULES.items():
        if text.example:
            verdict, marked = try_out(qtbot, window, text.example)
            assert verdict == verdicts[text.default]
            assert rule in marked
    assert try_out(qtbot, window, "The build is healthy") == ("Passes", set())
    assert vault_version(vault) == before


def test_a_switch_is_saved_and_the_sentence_is_tried_again(qtbot, vault, window, screen):
    try_out(qtbot, window, RULES[Rule.GOSSIP].example)
    switch = screen.gate.rows[Rule.GOSSIP].switch
    switch.setFocus()
    for key in (Qt.Key.Key_Down, Qt.Key.Key_Down, Qt.Key.Key_Up):
        qtbot.keyClick(switch, key)
    settle(qtbot, window)

    assert {one.rule: one.setting for one in list_rules(vault)}[Rule.GOSSIP] is Setting.ASK
    assert (switch.currentText(), switch.hasFocus()) == ("Ask me", True)
    assert screen.gate.trial.verdict.text() == "Asks you"


def test_refusals_are_counted_without_disturbing_the_typing(qtbot, vault, window, screen):
    try_out(qtbot, window, "The ferry leaves")
    DirectAgent(vault).remember(RULES[Rule.OTHERS_HEALTH].example)
    notice_changes(qtbot, window)
    assert screen.gate.refusals.text().startswith("1 health detail.")
    assert screen.gate.trial.field.text() == "The ferry leaves"


def test_a_rule_is_added_switched_off_and_removed(qtbot, vault, window, screen):
    agent, page = DirectAgent(vault, "<b>Scout</b>"), tab(screen, "promotions")
    add(vault, "Launches in May", project="Cedar")
    click(qtbot, page, "Add a rule")
    settle(qtbot, window)
    [form] = dialogs(window)
    form.project.setCurrentText("Cedar")
    click(qtbot, form, "Add the rule")
    settle(qtbot, window)
    assert "from <b>Scout</b> in Cedar without asking" in shown_text(page)
    assert agent.remember("Reports use metric units", project="Cedar")["status"] == "saved"

    [row] = page.rows.by_id.values()
    qtbot.keyClick(row.switch, Qt.Key.Key_Space)
    settle(qtbot, window)
    assert agent.remember("The logo is green", project="Cedar")["status"] == "pending"
    click(qtbot, row, "Remove")
    settle(qtbot, window)
    assert promotion_rules(vault) == []
    assert page.empty.isVisible()


def test_a_rule_needs_an_agent(qtbot, window, screen):
    click(qtbot, tab(screen, "promotions"), "Add a rule")
    settle(qtbot, window)
    [form] = dialogs(window)
    assert "No agent is connected" in shown_text(form)
    assert not form.save_button.isEnabled()


def test_a_new_name_is_kept_out_and_let_in_again(qtbot, vault, window, screen):
    agent, page = DirectAgent(vault), tab(screen, "people")
    qtbot.keyClicks(page.name.line, "Ottoline Marsh")
    click(qtbot, page, "Never store")
    settle(qtbot, window)
    assert agent.remember("Ottoline Marsh leads the choir")["status"] == "refused"

    [row] = page.rows.by_id.values()
    qtbot.keyClick(row.switch, Qt.Key.Key_Home)
    settle(qtbot, window)
    assert agent.remember("Ottoline Marsh leads the choir")["status"] == "pending"
    click(qtbot, window.toast, "Undo")
    settle(qtbot, window)
    assert row.switch.currentText() == "Never store"


@pytest.mark.parametrize(
    ("name", "told"), [("ottoline", "still holds 1 memory"), ("me", "other than yourself")]
)
def test_marking_says_what_it_does_not_do(qtbot, vault, window, screen, name, told):
    add(vault, "Keeps a quokka", "Ottoline")
    page = tab(screen, "people")
    page.name.setEditText(name)
    click(qtbot, page, "Never store")
    settle(qtbot, window)
    assert told in window.toast.label.text()


def test_forgetting_someone_takes_the_name_off_the_screen(qtbot, vault, window, screen):
    set_consent_by_name(vault, "Ottoline", Consent.AGREED)
    notice_changes(qtbot, window)
    try_out(qtbot, window, "Ottoline keeps a quokka")
    assert "Ottoline" in shown_text(tab(screen, "people"))

    forget(vault, Target(entity_ids=(find_entity(vault, "Ottoline").id,)))
    notice_changes(qtbot, window)
    assert not any("Ottoline" in label.text() for label in screen.findChildren(QLabel))
    assert all(box.findText("Ottoline") < 0 for box in screen.findChildren(QComboBox))
    assert screen.gate.trial.field.text() == ""


def test_the_frequency_is_the_same_here_and_in_the_menu(qtbot, window, screen):
    switch = tab(screen, "notices").switch
    qtbot.keyClick(switch, Qt.Key.Key_End)
    assert window.acts.frequencies[Frequency.NEVER].isChecked()
    window.acts.frequencies[Frequency.DAILY].trigger()
    assert switch.chosen() is Frequency.DAILY
