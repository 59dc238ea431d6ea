import pytest

from app.agents.link.host import Host
from tests.support.computer import home, keychain  # noqa: F401
from tests.support.desktop import settle
from tests.support.dialogs import delete_closed, reports, session, window  # noqa: F401
from ui.desktop.agents import AgentsScreen


@pytest.fixture
def wait(qtbot, session):  # noqa: F811
    def until_quiet():
        settle(qtbot, session.jobs)
        delete_closed()

    return until_quiet


@pytest.fixture
def open_screen(window, session, wait):  # noqa: F811
    def open_it(tab=None):
        screen = AgentsScreen(session, window)
        screen.resize(window.size())
        screen.show()
        wait()
        if tab:
            tabs = screen.page.tabs
            names = [tabs.tabText(at) for at in range(tabs.count())]
            tabs.setCurrentIndex(next(at for at, one in enumerate(names) if one.startswith(tab)))
            wait()
        return screen

    return open_it


@pytest.fixture
def host(vault):
    running = Host(vault, lambda: None)
    assert running.start()
    yield running
    running.stop()
