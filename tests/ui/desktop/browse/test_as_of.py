from datetime import timedelta

import pytest
from PySide6.QtCore import QDate, Qt

from app.beliefs.then import Then
from app.vocabulary import Status
from tests.support.desktop import click, shown_text
from tests.support.vaults import add, edit, pass_time, view
from tests.support.workspace import choose, dialogs, go, open_window, press, settle
from ui.desktop.wording import today_in


@pytest.fixture
def past(vault):
    """A day ten days ago, and two memories of then: one replaced since, one corrected."""
    day = today_in(vault)
    launch = add(vault, "The launch is on 15 May", project="Cedar")
    gauges = add(vault, "There are 32 gauges", project="Cedar")
    pass_time(vault, days=10)
    add(vault, "The launch is on 29 May", project="Cedar", replaces=launch)
    edit(vault, gauges, statement="There are 23 gauges")
    return day, launch, gauges


def rows(page):
    found = map(page.list.rows.cached, range(len(page.list.ids)))
    return {row.line: [tag.text for tag in row.tags(Status.CURRENT)] for row in found}


def test_a_day_shows_what_was_true_or_what_was_believed(qtbot, vault, past):
    day, *_ = past
    window = open_window(qtbot, vault)
    page = window.workspace.page
    dialog = page.search.as_of.ask()
    assert dialog.day.chosen() == today_in(vault)
    dialog.day.setDate(QDate(day.year, day.month, day.day))
    click(qtbot, dialog, "Show that day")
    settle(qtbot, window)
    assert page.search.as_of.then == Then(day)
    assert rows(page) == {"The launch is on 15 May": ["Since replaced"], "There are 23 gauges": []}
    assert page.subtitle.text().startswith("2 memories true on")

    click(qtbot, page, "What agents believed then")
    settle(qtbot, window)
    assert rows(page)["There are 32 gauges"] == ["Since corrected"]
    assert "What agents believed on" in shown_text(page)

    click(qtbot, page, "Back to today")
    settle(qtbot, window)
    assert rows(page) == {"The launch is on 29 May": [], "There are 23 gauges": []}
    assert page.search.as_of.text() == "As of today"
    assert page.as_of_notice.isHidden()


def test_the_pane_and_the_commands_keep_to_today(qtbot, vault, past):
    day, launch, gauges = past
    window = open_window(qtbot, vault)
    page = window.workspace.page
    page.search.as_of.set_then(Then(day, believed=True))
    settle(qtbot, window)
    choose(qtbot, window, launch)
    assert {one.text() for one in page.commands.actions.values() if one.isEnabled()} == {
        *("Edit", "File under…", "Reinstate", "Forget…")
    }
    choose(qtbot, window, gauges)
    assert "it read: “There are 32 gauges”" in shown_text(page.detail)
    press(qtbot, Qt.Key.Key_E)
    [form] = dialogs(window)
    assert form.statement.text() == "There are 23 gauges"
    form.reject()

    click(qtbot, page.detail, "Retire")
    settle(qtbot, window)
    assert view(vault, gauges).status is Status.RETIRED
    assert rows(page)["There are 32 gauges"] == ["Since retired"]


def test_an_empty_day_says_so_and_the_present_comes_back_when_needed(qtbot, vault, past):
    window = open_window(qtbot, vault)
    page = go(qtbot, window, "Cedar")
    long_ago = Then(past[0] - timedelta(days=400), believed=True)
    page.search.as_of.set_then(long_ago)
    settle(qtbot, window)
    assert page.empty.heading.text() == "Nothing on that day"
    assert "0 memories believed on" in page.subtitle.text()
    assert page.summary.isHidden()

    added = add(vault, "Tea is at five", project="Cedar")
    window.workspace.session.memory_added.emit(added)
    settle(qtbot, window)
    assert page.list.chosen_ids() == [added]

    page.search.as_of.set_then(long_ago)
    page.tabs.setCurrentIndex(1)
    settle(qtbot, window)
    assert (page.search.as_of.then, page.search.as_of.isEnabled()) == (None, False)


def test_the_bar_fits_the_smallest_window(qtbot, vault, past):
    window = open_window(qtbot, vault)
    bar = window.workspace.page.search
    window.resize(window.minimumSize())
    bar.as_of.set_then(Then(past[0].replace(year=2020, month=11, day=28)))
    settle(qtbot, window)
    assert bar.field.width() > 200
    for control in (bar.status_filter, bar.as_of, bar.add_button):
        assert bar.rect().contains(control.geometry())
    assert bar.as_of.width() >= bar.as_of.sizeHint().width()
    assert bar.status_filter.geometry().right() < bar.as_of.x()
