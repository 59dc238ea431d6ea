from app.beliefs.lifecycle import retire
from tests.support.desktop import click
from tests.support.meaning import with_meaning
from tests.support.vaults import add
from tests.support.workspace import open_window, search, settle
from ui.desktop.memory_list.delegate import heading_text
from ui.desktop.memory_list.positions import without


def test_they_follow_the_matches_under_a_heading_of_their_own(qtbot, vault):
    coffee, tea = add(vault, "Jonas takes his coffee black"), add(vault, "Prefers green tea")
    window = open_window(qtbot, with_meaning(vault))
    page = window.workspace.page
    search(qtbot, window, "coffee")
    assert page.list.ids == [coffee, tea]
    assert page.subtitle.text().startswith("1 match")
    assert page.subtitle.text().endswith("1 close in meaning")
    assert heading_text(page.list.rows.headings[1]) == "Close in meaning"
    assert without(page.list.rows.listing, {tea}).ids == [coffee]
    assert page.better_search.isHidden()


def test_they_do_not_hide_a_match_that_has_another_status(qtbot, vault):
    coffee, tea = add(vault, "Jonas takes his coffee black"), add(vault, "Prefers green tea")
    retire(vault, [coffee])
    window = open_window(qtbot, with_meaning(vault))
    page = window.workspace.page
    search(qtbot, window, "coffee")
    assert page.list.ids == [tea]
    click(qtbot, page, "Show 1 match with another status")
    settle(qtbot, window)
    assert page.list.ids == [coffee, tea]
