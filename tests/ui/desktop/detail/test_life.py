from datetime import date, timedelta

import pytest
from PySide6.QtCore import Qt

from app.beliefs import lifecycle, stages
from app.beliefs.directory import find_entity
from app.beliefs.undo import undo
from app.vocabulary import ExceptionCase, Kind, Status
from tests.support.desktop import click, shown_text
from tests.support.vaults import add, pass_time, view
from tests.support.workspace import choose, open_window, press, settle
from ui.desktop.detail.life import ending
from ui.desktop.detail.reading import read_memory
from ui.desktop.wording import today_in


def told(vault, memory_id):
    return ": ".join(ending(read_memory(vault, memory_id)))


def row_of(page, memory_id):
    return page.list.rows.cache[memory_id]


def test_every_memory_tells_why_it_will_end(vault):
    for statement, fields, start in (
        ("Pay rent", {"expires": date(2900, 1, 5)}, "Ends: 5 Jan 2900"),
        ("Proofread", {"project": "Cedar", "milestone": "Draft"}, "Ends: When Draft is complete"),
        ("Use metric", {"project": "Cedar"}, "Ends: When Cedar closes"),
        ("Ring Bo", {"project": "Cedar", "kind": Kind.OPEN_LOOP}, "Ends: When Cedar closes\nCheck"),
        ("Tea is best", {"pinned": True}, "Ends: Never, while it is pinned"),
        ("The loft is dry", {}, "Ends: Not by itself\nCheck again on"),
    ):
        memory_id = add(vault, statement, **fields)
        assert told(vault, memory_id).startswith(start)
    pass_time(vault, days=400)
    assert "Due for a check since" in told(vault, memory_id)


def test_an_ended_memory_tells_what_ended_it(qtbot, vault):
    done = add(vault, "Ring the printer", project="Cedar", milestone="Draft")
    hanging = add(vault, "Proofread it", project="Cedar", milestone="Draft")
    rule = add(vault, "Use metric", project="Cedar")
    cedar = find_entity(vault, "Cedar").id
    [draft] = stages.milestones_of(vault, cedar)
    lifecycle.mark_done(vault, [done])
    pass_time(vault, seconds=1)
    stages.complete_milestone(vault, draft.id)
    stages.close_project(vault, cedar)
    lifecycle.reinstate(vault, [rule])
    undo(vault)
    assert told(vault, done).endswith("when you marked it as done")
    assert told(vault, hanging).endswith("when Draft was completed")
    assert told(vault, rule).endswith("when Cedar closed")

    stages.reopen_project(vault, cedar)
    stages.reopen_milestone(vault, draft.id)
    window = open_window(qtbot, vault)
    page = window.workspace.page
    assert "ends when Draft is complete" in row_of(page, hanging).byline()
    choose(qtbot, window, hanging)
    assert "You completed Draft, and this ended with it" in shown_text(page.detail)
    assert "You reopened Draft, and this came back" in shown_text(page.detail)
    choose(qtbot, window, rule)
    assert "You reopened its project, and this came back" in shown_text(page.detail)
    assert "You closed its project, and this ended with it" in shown_text(page.detail)


def test_the_chain_and_the_exceptions_in_force(qtbot, vault):
    def launch(value, **fields):
        statement = f"The launch is on {value}"
        return add(vault, statement, project="Cedar", attribute="launch", value=value, **fields)

    first = launch("1 May", said_at=date(2020, 1, 2))
    second = launch("15 May", said_at=date(2020, 2, 3), replaces=first)
    cases = (ExceptionCase("in Leeds", today_in(vault) + timedelta(days=2)), ExceptionCase("Hull"))
    third = launch("29 May", said_at=date(2020, 3, 4), replaces=second, exceptions=cases)
    pass_time(vault, days=9)
    window = open_window(qtbot, vault)
    page = window.workspace.page
    assert "replaced “15 May”" in row_of(page, third).byline()
    assert row_of(page, third).tags(Status.CURRENT)[-1].text == "1 exception"
    choose(qtbot, window, third)
    for expected in (
        "This memory · true since 4 Mar 2020",
        "Replaces · true from 3 Feb 2020 to 4 Mar 2020\nThe launch is on 15 May",
        "Earlier · true from 2 Jan 2020 to 3 Feb 2020",
        "Exception: Hull\nException that ended on",
    ):
        assert expected in shown_text(page.detail)


def test_a_conflict_is_tagged_and_leads_to_settling(qtbot, vault):
    one = add(vault, "The review is on 12 May", project="Cedar")
    add(vault, "The review is on 18 May", project="Cedar")
    window = open_window(qtbot, vault)
    page = window.workspace.page
    assert [tag.text for tag in row_of(page, one).tags(Status.CURRENT)] == ["Conflict"]
    choose(qtbot, window, one)
    with qtbot.waitSignal(window.workspace.session.settle_requested) as asked:
        click(qtbot, page.detail, "Settle…")
    settle(qtbot, window)
    assert asked.args == [one]


@pytest.mark.parametrize("kind", [Kind.FACT, Kind.OPEN_LOOP])
def test_pinning_and_marking_as_done(qtbot, vault, kind):
    memory_id = add(vault, "Ring the printer", kind=kind)
    window = open_window(qtbot, vault)
    choose(qtbot, window, memory_id)
    press(qtbot, Qt.Key.Key_N)
    settle(qtbot, window)
    assert view(vault, memory_id).pinned
    click(qtbot, window.workspace.page.detail, "Unpin")
    settle(qtbot, window)
    assert not view(vault, memory_id).pinned
    press(qtbot, Qt.Key.Key_D)
    settle(qtbot, window)
    assert (view(vault, memory_id).status is Status.EXPIRED) == (kind is Kind.OPEN_LOOP)
