from PySide6.QtCore import Qt

from app.activity.chain import check_chain
from app.beliefs.directory import find_entity
from app.beliefs.lifecycle import retire
from app.forgetting.erase import forget
from app.forgetting.target import Target
from app.vocabulary import Action
from tests.support.desktop import click, shown_text
from tests.support.service import DirectAgent
from tests.support.vaults import add, pass_time, sql
from tests.support.workspace import dialogs, notice_changes, open_window, press, settle
from ui.desktop.activity.screen import FIRST_FEW
from ui.desktop.backups.automatic import AutomaticBackups
from ui.desktop.memory_list import Command
from ui.desktop.sidebar import Place, Screen


def opened(qtbot, vault):
    window = open_window(qtbot, vault, Screen.ACTIVITY)
    # On a slow machine, one would come in time to be logged.
    AutomaticBackups.of(window.jobs).stop()
    return window, window.workspace.page


def sentences(page):
    rows = page.list.rows
    return [text for row in range(rows.rowCount()) if (text := rows.index(row).data())]


def pick(qtbot, window, box, text):
    assert box.findText(text) >= 0
    box.setCurrentText(text)
    settle(qtbot, window)


def log(vault, entries):
    with vault.write() as tx:
        for count in range(entries):
            tx.activity.log(vault.clock(), "owner", Action.EXPORT, count=count)


def test_an_empty_log_says_so_and_then_follows_what_happens(qtbot, vault):
    window, page = opened(qtbot, vault)
    assert "Nothing has happened yet" in shown_text(page)
    add(vault, "Likes rye")
    notice_changes(qtbot, window)
    assert "You added “Likes rye”" in sentences(page)
    assert page.empty is None


def test_each_filter_narrows_it(qtbot, vault):
    add(vault, "Likes rye", "Mira")
    pass_time(vault, days=9)
    add(vault, "Likes oats", "Tomas")
    DirectAgent(vault).recalled("rye")
    window, page = opened(qtbot, vault)
    filters, everything = page.filters, sentences(page)

    pick(qtbot, window, filters.about, "Mira")
    assert sentences(page) == ["Helper read “Likes rye”", "You added “Likes rye”"]
    pick(qtbot, window, filters.who, "You")
    assert sentences(page) == ["You added “Likes rye”"]
    pick(qtbot, window, filters.when, "Last 7 days")
    assert "No entries match" in shown_text(page)
    pick(qtbot, window, filters.when, "Between two dates")
    assert filters.count.text() == "1 entry"
    pick(qtbot, window, filters.kind, "Forgotten")
    click(qtbot, page, "Show everything")
    settle(qtbot, window)
    assert sentences(page) == everything


def test_a_row_leads_to_its_memories_and_back(qtbot, vault):
    ids = [add(vault, "Likes rye"), add(vault, "Likes oats")]
    retire(vault, ids)
    window, page = opened(qtbot, vault)
    pick(qtbot, window, page.filters.kind, "Ended")
    middle = page.list.visualRect(page.list.rows.index(0)).center()
    qtbot.mouseClick(page.list.viewport(), Qt.MouseButton.LeftButton, pos=middle)
    settle(qtbot, window)
    assert sorted(page.entry_page.list.ids) == sorted(ids)
    reinstate = page.entry_page.commands.actions[Command.REINSTATE]
    assert reinstate in window.acts.menus["Memory"].actions()

    press(qtbot, Qt.Key.Key_Escape)
    settle(qtbot, window)
    assert page.list.hasFocus()
    assert sentences(page) == ["You retired 2 memories"]


def test_an_erasure_empties_it_at_once_and_leads_to_the_receipts(qtbot, vault):
    add(vault, "Keeps a quokka", "Ottoline")
    window, page = opened(qtbot, vault)
    pick(qtbot, window, page.filters.about, "Ottoline")
    page.list.choose(1)
    page.list.setFocus()
    press(qtbot, Qt.Key.Key_Return)
    settle(qtbot, window)
    assert "quokka" in page.entry_page.title.text()

    forget(vault, Target(entity_ids=(find_entity(vault, "Ottoline").id,)))
    window.workspace.session.report_erasure()
    assert (sentences(page), page.entry_page.title.text()) == ([], "")
    assert page.filters.about.findText("Ottoline") == -1
    settle(qtbot, window)
    assert "no longer stored" in shown_text(page)
    click(qtbot, page, "Activity")
    assert sentences(page)[-1] == "You added forgotten memories or names"

    pick(qtbot, window, page.filters.kind, "Forgotten")
    press(qtbot, Qt.Key.Key_Home)
    press(qtbot, Qt.Key.Key_Return)
    assert window.workspace.place == Place(Screen.RECEIPTS)


def test_a_long_log_is_read_only_near_the_eye_and_keeps_its_place(qtbot, vault):
    log(vault, FIRST_FEW + 100)
    window, page = opened(qtbot, vault)
    view = page.list
    assert view.rows.rowCount() >= FIRST_FEW + 100
    assert len(sentences(page)) < 100

    press(qtbot, Qt.Key.Key_End)
    settle(qtbot, window)
    assert sentences(page)[-1] == "You exported 0 memories"
    top = view.rows.numbers[view.rowAt(0)]
    log(vault, 7)
    notice_changes(qtbot, window)
    assert (view.rows.numbers[view.rowAt(0)], view.chosen_number()) == (top, 1)
    assert list(view.rows.numbers) == list(range(check_chain(vault).entries, 0, -1))


def test_checking_the_chain_a_noted_head_and_a_break(qtbot, vault):
    log(vault, 40)
    window, page = opened(qtbot, vault)
    click(qtbot, page, "Check the chain")
    settle(qtbot, window)
    [dialog] = dialogs(window)
    head = dialog.head.text()
    assert dialog.verdict.heading.text() == "Intact"
    assert "".join(head.split()) == check_chain(vault).head

    def check_again(noted):
        dialog.noted.setText(noted)
        click(qtbot, dialog, "Check again")
        settle(qtbot, window)
        return shown_text(dialog)

    assert "64 characters" in check_again("nonsense")
    assert "nothing up to there has changed" in check_again(head)
    sql(vault, "DELETE FROM activity WHERE seq > 30")
    assert "This is not the log that you noted" in check_again(head)
    sql(vault, "DELETE FROM activity WHERE seq = 5")
    assert "breaks at entry 5: it is missing" in check_again("")
    click(qtbot, dialog, "Show where it breaks")
    settle(qtbot, window)
    assert page.list.chosen_number() == 6
