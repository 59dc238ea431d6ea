from PySide6.QtCore import Qt
from PySide6.QtGui import QGuiApplication

from app.beliefs.directory import find_entity
from app.beliefs.entities import add_entity
from app.briefs.compiling import owners_brief
from app.forgetting.erase import forget
from app.forgetting.target import Target
from app.vocabulary import EntityKind, ExceptionCase, Kind, Status
from tests.support.desktop import click, shown_text
from tests.support.vaults import add, import_rows, view
from tests.support.workspace import open_window, press, search, settle

_LEFT = Qt.MouseButton.LeftButton


def open_page(qtbot, window, name):
    session = window.workspace.session
    session.entity_requested.emit(find_entity(session.vault, name).id)
    settle(qtbot, window)
    return window.workspace.page


def open_brief(qtbot, vault, name="Cedar"):
    window = open_window(qtbot, vault)
    page = open_page(qtbot, window, name)
    qtbot.mouseClick(page.tabs, _LEFT, pos=page.tabs.tabRect(3).center())
    settle(qtbot, window)
    return window, page, page.brief


def texts(tab):
    return [one.text for row in tab.view.rows for one in row.paragraphs]


def test_a_line_opens_its_memory_and_keys_act_on_it(qtbot, qtmodeltester, vault):
    cases = (ExceptionCase("slides"),)
    rule = add(vault, "Use <b>metric</b>", project="Cedar", kind=Kind.CONSTRAINT, exceptions=cases)
    habit = add(vault, "Answers come first", kind=Kind.PREFERENCE)
    window, page, tab = open_brief(qtbot, vault)
    qtmodeltester.check(tab.view.model())
    assert texts(tab)[:3] == ["Constraints", "Use <b>metric</b>", "Exception: slides"]
    assert f"reads about {tab.brief.tokens} tokens." in shown_text(tab)
    click(qtbot, tab, "Copy")
    assert QGuiApplication.clipboard().text() == owners_brief(vault, page.page.entity.id).text

    place = tab.view.visualRect(tab.view.model().index(1)).center()
    qtbot.mouseClick(tab.view.viewport(), _LEFT, pos=place)
    settle(qtbot, window)
    assert page.detail.reading.detail.memory.id == rule
    assert not page.brief_side.isVisible()
    click(qtbot, tab, "INDEX.md")
    assert page.brief_side.index.start_button.isVisible()
    qtbot.mouseClick(tab.view.viewport(), _LEFT, pos=place)
    tab.view.setFocus()
    press(qtbot, Qt.Key.Key_Down)
    press(qtbot, Qt.Key.Key_Delete)
    settle(qtbot, window)
    assert view(vault, habit).status is Status.RETIRED
    assert tab.brief.memory_ids == (rule,)

    forget(vault, Target((rule,)))
    window.workspace.session.erased.emit()
    assert (texts(tab), tab.brief) == ([], None)


def test_a_topic_a_file_and_the_length_can_be_tried(qtbot, vault, tmp_path):
    rows = [{"statement": f"Crate {n} goes by rail. " * 8, "project": "Cedar"} for n in range(16)]
    import_rows(vault, tmp_path / "rows.jsonl", rows)
    frozen = add(vault, "The schema is frozen", project="Cedar", triggers=("*.sql",))
    window, page, tab = open_brief(qtbot, vault)
    assert len(tab.brief.memory_ids) == 16
    for typed in ("db/a.sql", "schemas"):
        search(qtbot, window, typed)
        assert tab.brief.memory_ids[0] == frozen
    tab.view.choose(frozen)
    tab.budget.setCurrentIndex(0)
    settle(qtbot, window)
    assert tab.brief.tokens <= 500
    assert "not saved" in tab.hint.text()
    assert tab.view.chosen_id() == frozen
    assert any("lack of room" in text for text in texts(tab))
    search(qtbot, window, "otters")
    assert "Nothing comes up" in tab.hint.text()

    page.search.set_text("")
    page.tabs.setCurrentIndex(0)
    settle(qtbot, window)
    assert (len(page.list.ids), texts(tab)) == (17, [])
    assert page.search.field.placeholderText() == "Search Cedar"
    assert page.detail.isVisible()


def test_projects_and_the_owner_have_a_brief_and_others_none(qtbot, vault):
    add_entity(vault, "Cedar", EntityKind.PROJECT)
    add(vault, "Ida rows", "Ida")
    window, _, tab = open_brief(qtbot, vault)
    assert "The brief is empty" in shown_text(tab)
    assert not tab.copy_button.isEnabled()
    assert open_page(qtbot, window, "Ida").tabs.count() == 3
    add(vault, "You swim", "You")
    page = open_page(qtbot, window, "You")
    page.tabs.setCurrentIndex(3)
    settle(qtbot, window)
    assert {"Ida rows", "You swim"} < set(texts(page.brief))


def test_an_empty_brief_speaks_to_the_owner_and_leads_to_the_inbox(qtbot, vault):
    add(vault, "The schema is frozen", project="Cedar", triggers=("*.sql",))
    add(vault, "Cedar goes by rail", project="Cedar", review=True)
    window, _, tab = open_brief(qtbot, vault)
    assert "1 memory comes up only for" in shown_text(tab)
    assert "recall" not in shown_text(tab)
    click(qtbot, tab, "Go to the inbox")
    settle(qtbot, window)
    assert len(window.workspace.page.list.ids) == 1
