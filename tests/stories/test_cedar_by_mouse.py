"""The story of the Cedar report, played in the demo's own content."""

from PySide6.QtCore import QDate
from PySide6.QtWidgets import QAbstractButton

from app.agents.checkpoints import list_checkpoints
from app.recall import Question, recall
from tests.support.desktop import click, shown_text
from tests.support.vaults import statements
from tests.support.workspace import open_window
from ui.desktop.sidebar import Screen


def test_the_report_from_its_rule_to_its_delivered_draft(qtbot, demo, owner_at):
    owner = owner_at(open_window(qtbot, demo, screen=None))
    assert owner.window.workspace.place.screen is Screen.OVERVIEW

    def find(words):
        owner.search(f'"{words}"')
        owner.click_row(owner.page.list, 0)
        return shown_text(owner.page.detail)

    def asked(question):
        answer = recall(demo, Question(question, project="Cedar"))
        return answer.outcome, answer.memories[0].statement

    owner.go("Cedar")
    rule = find("measurements in metric")
    assert "in the client edition" in rule
    assert "When Cedar closes" in rule
    assert "Proposed, not approved" in find("budget ceiling")

    assert "29 November" in find("report launches")
    owner.click_in_menu(owner.page.search.as_of.menu(), "Another day")
    owner.dialog.day.setDate(QDate(2030, 9, 25))
    owner.click("Show that day")
    assert owner.page.list.rows.cached(0).line == "The report launches on 15 November"
    owner.click("Back to today")

    assert asked("When is the review meeting?")[0] == "conflict"
    find("review meeting")
    owner.click("Settle")
    sides = shown_text(owner.page.card)
    assert "Mira Okafor" in sides
    assert "Tomas Brandt" in sides
    owner.click("Neither")
    assert statements(demo, '"review meeting"') == []
    owner.click("Undo")
    left, _ = (one for one in visible_buttons(owner.page.card) if one.text() == "Keep this one")
    owner.click_at(left, left.rect().center())
    assert asked("When is the review meeting?") == (
        "confirmed",
        "The review meeting is on 12 November",
    )

    page = owner.go("Cedar")
    assert offered(demo) == [True]
    click(qtbot, page.milestones, "Draft")
    owner.click_in_menu(page.milestones.menu, "Complete")
    owner.click("Complete and end")
    assert statements(demo, '"three rainfall figures"') == statements(demo, '"working draft"') == []
    assert len(statements(demo, '"final report" OR "baseline period"')) == 2
    assert offered(demo) == [False]


def offered(vault):
    return [one.offered for one in list_checkpoints(vault) if one.project == "Cedar"]


def visible_buttons(parent):
    return [one for one in parent.findChildren(QAbstractButton) if one.isVisibleTo(parent)]
