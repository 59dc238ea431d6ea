"""A conversation and its cards in the inbox."""

from PySide6.QtCore import Qt

from app.review.inbox import snooze
from app.selection import offering
from tests.support.desktop import click, shown_text
from tests.support.talks import card_with, cards, import_talks, talk
from tests.support.vaults import add
from tests.support.workspace import choose, dialogs, go, open_window, press, settle
from ui.desktop.sidebar import Screen

METRIC = "Always write the reports in metric units."
FRIDAY = "Never deploy Heron on a Friday."
RULES = talk("rules", METRIC, "> Yes.", FRIDAY, date="2030-02-02")
# Its messages go by the same ids.
OTHER = talk("rules", "Never book the harbour hotel again.", date="2030-01-01")


def opened(qtbot, vault):
    window = open_window(qtbot, vault, Screen.CONVERSATIONS)
    return window, window.workspace.page


def follow(qtbot, window, text):
    click(qtbot, window.workspace.page, text)
    settle(qtbot, window)
    return window.workspace.page


def step(qtbot, window):
    press(qtbot, Qt.Key.Key_N)
    settle(qtbot, window)


def test_the_link_leads_to_its_own_cards_and_back(qtbot, vault):
    add(vault, "The quay shuts at dusk", review=True)
    import_talks(vault, RULES)
    own = {card_with(vault, word).id for word in ("metric", "Friday")}
    window, _ = opened(qtbot, vault)
    inbox = follow(qtbot, window, "2 in the inbox")
    assert set(inbox.list.ids) == own
    assert inbox.detail.reading.detail.memory.id in own
    assert METRIC in follow(qtbot, window, "Back to the").pane.transcript.toPlainText()
    follow(qtbot, window, "2 in the inbox")
    assert len(follow(qtbot, window, "Show all").list.ids) == 3


def test_the_link_finds_cards_that_are_all_snoozed(qtbot, vault):
    import_talks(vault, OTHER)
    snooze(vault, ids := [card_with(vault, "hotel").id])
    window, _ = opened(qtbot, vault)
    assert follow(qtbot, window, "1 in the inbox").list.ids == ids


def test_all_from_one_conversation_are_rejected_and_no_others(qtbot, vault):
    import_talks(vault, RULES)
    import_talks(vault, OTHER | {"id": "other"}, name="other.jsonl")
    window = open_window(qtbot, vault, Screen.INBOX)
    choose(qtbot, window, card_with(vault, "metric").id)
    follow(qtbot, window, "Reject all 2 from this conversation")
    click(qtbot, dialogs(window)[0], "Reject")
    settle(qtbot, window)
    assert cards(vault) == [card_with(vault, "hotel")]


def test_a_highlight_without_a_card_says_that_it_was_held_back(qtbot, vault, monkeypatch):
    monkeypatch.setattr(offering, "MOST_AT_ONCE", 1)
    import_talks(vault, RULES)
    window, screen = opened(qtbot, vault)
    seen = set()
    for _ in range(2):
        step(qtbot, window)
        held_back = "Held back" in shown_text(screen.pane.inspector)
        seen.add((held_back, screen.pane.bar.keep_button.property("kind")))
    assert seen == {(True, "primary"), (False, "default")}


def test_a_highlight_that_made_no_card_says_so(qtbot, vault, monkeypatch):
    monkeypatch.setattr(offering, "candidates_in", lambda *_: [])
    import_talks(vault, OTHER)
    window, screen = opened(qtbot, vault)
    step(qtbot, window)
    assert "no statement could be made of it" in shown_text(screen.pane.inspector)


def test_moving_says_what_went_along(qtbot, vault):
    add(vault, "Cedar is a report", project="Cedar")
    import_talks(vault, RULES)
    window, screen = opened(qtbot, vault)
    menu = screen.pane.header.move_menu
    menu.aboutToShow.emit()
    menu.actions()[-1].trigger()
    settle(qtbot, window)
    assert "Moved it to Cedar, with 2 waiting suggestions." in shown_text(window.toast)


def test_forgetting_names_its_memories_and_offers_none_for_their_framing(qtbot, vault):
    add(vault, "We decided to use MQTT")
    alike = add(vault, "Invoices live in PostgreSQL")
    import_talks(vault, talk("db", "We decided to use PostgreSQL for invoices."))
    window, _ = opened(qtbot, vault)
    follow(qtbot, window, "Forget…")
    [dialog] = dialogs(window)
    assert f"Erased with it: 1 memory\n{cards(vault)[0].statement}" in shown_text(dialog)
    dialog.view.offers.set_ticked(range(len(dialog.view.offers.rows)))
    assert [one.id for one in dialog.view.ticked()] == [alike]
    settle(qtbot, window)


def test_a_greeting_is_no_title_but_a_task_is(qtbot, vault):
    long = "I was wondering how the tide tables for the northern harbours are worked out."
    import_talks(
        vault,
        talk("a", "Hi there, how are you?", "> Well.", long, FRIDAY, date="2030-03-03"),
        talk("b", "Hello!", "> Hello.", "Fine.", long, date="2030-02-02"),
        talk("c", "Fix the export.", "> Done.", METRIC, date="2030-01-01"),
    )
    window, _ = opened(qtbot, vault)
    rows = go(qtbot, window, "Conversations").list.rows
    assert [row.title for row in rows] == [FRIDAY, long, "Fix the export."]
