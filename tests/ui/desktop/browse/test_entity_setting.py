from app.agents.folders import set_folders
from app.beliefs.directory import entity_page, find_entity
from app.vocabulary import Consent, Status
from tests.support.desktop import click, shown_text
from tests.support.dialogs import choose_path
from tests.support.service import DirectAgent
from tests.support.vaults import add
from tests.support.workspace import dialogs, go, open_window, settle


def entity(vault, name):
    return entity_page(vault, find_entity(vault, name).id).entity


def page_of(qtbot, vault, name):
    window = open_window(qtbot, vault)
    window.workspace.session.entity_requested.emit(entity(vault, name).id)
    settle(qtbot, window)
    return window, window.workspace.page


def test_a_persons_consent_is_shown_and_changed(qtbot, vault):
    add(vault, "Mira leads finance", "Mira")
    window, page = page_of(qtbot, vault, "Mira")
    assert "Consent\nNot asked" in shown_text(page)
    with qtbot.waitSignal(page.session.announced) as told:
        page.setting.consents[Consent.NEVER_STORE].trigger()
    settle(qtbot, window)
    assert "still holds 1 memory" in told.args[0]
    assert "Consent\nNever store" in shown_text(page)
    assert entity(vault, "Mira").consent is Consent.NEVER_STORE


def test_the_owner_is_not_asked_for_consent(qtbot, vault):
    add(vault, "You like tea", "You")
    _, page = page_of(qtbot, vault, "You")
    assert not page.setting.isVisible()


def test_a_projects_folders_are_shown_and_changed(qtbot, vault, tmp_path):
    add(vault, "Use metric", project="Cedar")
    old, new = tmp_path / "old", tmp_path / "new"
    new.mkdir()
    set_folders(vault, entity(vault, "Cedar").id, [old])
    window, page = page_of(qtbot, vault, "Cedar")
    assert str(old) in shown_text(page)
    click(qtbot, page, "Change…")
    [form] = dialogs(window)
    click(qtbot, form, "Remove")
    click(qtbot, form, "Add a folder")
    choose_path(window, new)
    form.save_button.click()
    settle(qtbot, window)
    assert entity(vault, "Cedar").folders == (str(new),)
    assert str(new) in shown_text(page)


def test_the_status_filter_finds_what_was_set_aside(qtbot, vault):
    aside = DirectAgent(vault).remember("HEARTBEAT_OK")["id"]
    window = open_window(qtbot, vault)
    page = go(qtbot, window, "All memories")
    page.search.set_status(Status.SET_ASIDE)
    settle(qtbot, window)
    assert (page.list.ids, page.subtitle.text()) == ([aside], "1 set-aside memory")
