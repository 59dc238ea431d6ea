import pytest
from PySide6.QtWidgets import QVBoxLayout

from app.agents.capture.unclaimed import ignored_folders
from tests.support import workspace
from tests.support.computer import home  # noqa: F401
from tests.support.desktop import button, click, settle, shown_text
from tests.support.dialogs import reports, session, window  # noqa: F401
from tests.support.hooks import DECISION, Transcript
from tests.support.service import DirectAgent
from tests.support.talks import import_talks, talk
from tests.support.vaults import add
from ui.desktop.agents.access_form import read_projects
from ui.desktop.conversations.unclaimed import UnclaimedFolders
from ui.desktop.sidebar import Screen


@pytest.fixture
def widget(qtbot, window, session):  # noqa: F811
    QVBoxLayout(window).addWidget(widget := UnclaimedFolders(session))
    settle(qtbot, session.jobs)
    return widget


@pytest.fixture
def work_in(qtbot, vault, session, home):  # noqa: F811
    agent = DirectAgent(vault, "Coder", personal=True)

    def work(*folders):
        for name in folders:
            transcript = Transcript(home, home / name, str(len(name)))
            transcript.person(DECISION).hand_in(vault, agent.token)
        session.changed.emit()
        settle(qtbot, session.jobs)

    return work


def test_one_click_adds_a_folder_and_then_it_hides(qtbot, widget, work_in, session, reports):  # noqa: F811
    assert widget.isHidden()
    work_in("<b>shop")
    assert "<b>shop" in shown_text(widget) and "lets Coder read that project" in shown_text(widget)

    click(qtbot, widget, "Add as a project")
    settle(qtbot, session.jobs)

    [(message, _)] = reports
    assert "Coder may now read it" in message and "1 proposal" in message
    assert widget.isHidden()


def test_paging_ignoring_and_an_existing_project(qtbot, vault, widget, work_in, session, home):  # noqa: F811
    add(vault, "R&D meets on Mondays", project="R&D")
    work_in("api", "work/site", "private/site")
    assert [one.name for one in widget.rows.widgets] == ["private/site", "work/site"]

    click(qtbot, widget, "Show the next 1")
    menu = button(widget, "Add to…").menu()
    menu.aboutToShow.emit()
    assert [one.text() for one in menu.actions()] == ["R&&D", "", "A new project, api"]
    menu.actions()[0].trigger()
    settle(qtbot, session.jobs)
    assert [one.folders for one in read_projects(vault)] == [(str(home / "api"),)]

    click(qtbot, next(iter(widget.rows.widgets.values())), "Ignore")
    settle(qtbot, session.jobs)
    assert ignored_folders(vault) == [str(home / "private" / "site")]
    assert "1 folder belongs" in shown_text(widget)

    session.erased.emit()
    assert widget.isHidden() and not widget.rows.widgets


@pytest.mark.parametrize("is_empty", [True, False])
def test_the_overview_leads_to_them(qtbot, vault, work_in, is_empty):
    work_in("api", "site")
    if not is_empty:
        add(vault, "The quay shuts at dusk")
    main = workspace.open_window(qtbot, vault, Screen.OVERVIEW)
    click(qtbot, main.workspace.page, "2 folders wait")
    workspace.settle(qtbot, main)
    assert main.workspace.page.unclaimed.isVisible()


def test_in_the_smallest_window_they_leave_room_to_read(qtbot, vault, work_in):
    work_in("api", "site")
    import_talks(vault, talk("work", DECISION))
    main = workspace.open_window(qtbot, vault, Screen.CONVERSATIONS)
    main.resize(main.minimumSize())
    workspace.settle(qtbot, main)
    banner, pane = main.workspace.page.unclaimed, main.workspace.page.pane
    assert pane.transcript.height() > 7 * pane.fontMetrics().lineSpacing()
    assert pane.header.rect().contains(pane.header.model_button.geometry())
    click(qtbot, banner, "Show")
    assert button(banner, "Add as a project").isVisible()
    workspace.settle(qtbot, main)
    assert pane.header.rect().contains(pane.header.model_button.geometry())
    click(qtbot, banner, "Hide")
    main.resize(1360, 820)
    workspace.settle(qtbot, main)
    assert [row.isVisible() for row in banner.rows.widgets.values()] == [True, True]
