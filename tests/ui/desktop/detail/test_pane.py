from dataclasses import replace

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QLabel

from app.agents.registry import register_agent
from app.beliefs.editing import edit_memory
from app.review.inbox import approve, propose
from app.review.promotion import add_promotion_rule
from app.review.proposal import Proposal
from app.review.requests import grant_requests
from app.vocabulary import ExceptionCase, Status
from tests.support.desktop import click, shown_text
from tests.support.service import DirectAgent
from tests.support.vaults import add, pass_time, view
from tests.support.workspace import choose, open_window, settle


def pane_for(qtbot, vault, memory_id):
    window = open_window(qtbot, vault)
    choose(qtbot, window, memory_id)
    return window, window.workspace.page.detail


def offered(pane):
    return [button.text() for button in pane.action_bar.buttons.values() if button.isVisible()]


def test_it_shows_exceptions_details_copies_and_earlier_wordings(qtbot, vault):
    case = ExceptionCase("the client edition shows both")
    memory_id = add(vault, "Use inches", project="Cedar", exceptions=(case,), link="notes/units.md")
    proposal = replace(view(vault, memory_id).as_proposal(), statement="Use metric")
    edit_memory(vault, memory_id, proposal)
    _, pane = pane_for(qtbot, vault, memory_id)

    text = shown_text(pane)
    for expected in (
        "Exception: the client edition shows both",
        "notes/units.md",
        "Summary of Cedar",
        "You changed the wording",
        "Was: “Use inches”",
    ):
        assert expected in text
    assert offered(pane) == ["Edit", "Still true", "Retire", "Forget…"]


def test_an_agents_quote_is_shown_as_its_claim(qtbot, vault):
    quote = "Before you start, keep everything metric please"
    proposal = Proposal("Keep everything metric", quote=quote, speaker="You")
    memory_id = propose(vault, register_agent(vault, "Scribe"), proposal).memory_id
    approve(vault, [memory_id])
    _, pane = pane_for(qtbot, vault, memory_id)

    assert "Scribe says that you said this" in shown_text(pane)
    [[(start, end)]] = pane.reading.supports
    assert quote[start:end] == "keep everything metric"


def test_markup_shows_as_typed(qtbot, vault):
    markup = "<img src=x><b>bold</b> &amp;"
    memory_id = add(vault, markup, "<i>Ana</i>", quote=markup)
    window, pane = pane_for(qtbot, vault, memory_id)
    assert markup in shown_text(pane)
    holders = [label for label in window.findChildren(QLabel) if "<" in label.text()]
    assert {label.textFormat() for label in holders} == {Qt.TextFormat.PlainText}


def test_a_very_long_statement_opens_on_request(qtbot, vault):
    memory_id = add(vault, "word " * 3000 + "finis")
    _, pane = pane_for(qtbot, vault, memory_id)
    assert "finis" not in shown_text(pane)
    click(qtbot, pane, "Show all of it")
    assert "finis" in shown_text(pane)


def test_the_buttons_stay_in_sight_under_a_very_long_statement(qtbot, vault):
    long, short = add(vault, "word " * 3000), add(vault, "Use metric")
    window, pane = pane_for(qtbot, vault, long)
    click(qtbot, pane, "Show all of it")
    qtbot.waitUntil(lambda: pane.scroll_area.verticalScrollBar().maximum() > pane.height())
    assert pane.action_bar.visibleRegion().boundingRect() == pane.action_bar.rect()
    choose(qtbot, window, short)
    assert pane.scroll_area.isAncestorOf(pane.action_bar) and "Edit" in offered(pane)


def test_still_true_renews_a_fading_memory(qtbot, vault):
    memory_id = add(vault, "The printer needs two weeks")
    pass_time(vault, days=1200)
    window, pane = pane_for(qtbot, vault, memory_id)
    assert "Low, fading" in shown_text(pane)
    click(qtbot, pane, "Still true")
    settle(qtbot, window)
    assert "High, confirmed today" in shown_text(pane)


def test_it_leads_to_the_memory_that_was_replaced(qtbot, vault):
    old = add(vault, "The launch is on 15 May")
    new = add(vault, "The launch is on 29 May", replaces=old)
    window, pane = pane_for(qtbot, vault, new)
    click(qtbot, pane, "Show this memory")
    settle(qtbot, window)

    assert window.workspace.page.list.chosen_ids() == [old]
    assert "Replaced by" in shown_text(pane)
    assert offered(pane) == ["Edit", "Reinstate", "Forget…"]
    click(qtbot, pane, "Reinstate")
    settle(qtbot, window)
    assert view(vault, old).status is Status.CURRENT


def test_it_tells_which_agents_have_read_it(qtbot, vault):
    read, unread = add(vault, "The printer needs two weeks"), add(vault, "Tea is at five")
    agent = DirectAgent(vault, "Scribe")
    for _ in range(2):
        agent.recalled("printer")
    window, pane = pane_for(qtbot, vault, read)
    assert "Read by\nScribe\n2 times, last today" in shown_text(pane)
    choose(qtbot, window, unread)
    assert "No agent has read it." in shown_text(pane)


def test_the_history_names_a_rule_and_a_granted_request(qtbot, vault):
    agent = DirectAgent(vault, "Scribe")
    add_promotion_rule(vault, agent.id)
    memory_id = agent.remember("The loft holds six crates")["id"]
    change = {"action": "edit", "reason": "Counted", "statement": "The loft holds nine crates"}
    grant_requests(vault, [agent.call("request_change", id=memory_id, **change)["id"]])
    _, pane = pane_for(qtbot, vault, memory_id)
    assert "kept it without asking you" in shown_text(pane)
    assert "You reworded it at an agent’s request" in shown_text(pane)
