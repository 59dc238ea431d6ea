import shutil

from app.backups.making import back_up
from tests.support.backups import flip, reopened
from tests.support.desktop import shown_text
from tests.support.old_copies import forget_named, saved_elsewhere
from tests.support.vaults import add
from tests.support.workspace import dialogs, open_window, settle
from ui.desktop.sidebar import Screen


def test_a_damaged_database_is_listed_apart_from_what_forgetting_cleans(qtbot, vault):
    sound, ruin = back_up(vault).path, back_up(vault).path
    ruin = ruin.rename(ruin.with_suffix(".damaged"))
    page = open_window(qtbot, vault, Screen.BACKUPS).workspace.page
    assert (list(page.rows.by_id), list(page.ruin_rows.by_id)) == ([str(sound)], [str(ruin)])
    assert "Forgetting cannot clean these" in shown_text(page.ruins)


def test_the_owner_is_told_when_agents_are_refused(qtbot, vault):
    add(vault, "Keeps bees", "Ida Voss")
    older = saved_elsewhere(vault)
    forget_named(vault, "Ida Voss")
    vault.close()
    flip(vault.folder.ledger, -30)
    shutil.copy(older, vault.folder.database)
    with reopened(vault) as again:
        window = open_window(qtbot, again)
        settle(qtbot, window)
        [doctor] = dialogs(window)
        assert "Agents are refused" in shown_text(doctor)
