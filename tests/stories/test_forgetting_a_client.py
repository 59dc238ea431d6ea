"""Forgetting a client with forty memories, by mouse. The names are invented."""

import pytest

from app.beliefs.entities import add_entity
from app.vocabulary import EntityKind
from tests.support.desktop import shown_text
from tests.support.vaults import add, decrypted_bytes, import_rows, sql
from tests.support.workspace import open_window

MENTION = "Reuse the Quenby invoice template"


@pytest.fixture
def owner(qtbot, owner_at, vault, tmp_path):
    add_entity(vault, "Quenby Maritime", EntityKind.PROJECT, ["Quenby", "the Zephyr account"])
    rows = [{"statement": f"Berth {n} needs dredging", "project": "Quenby"} for n in range(40)]
    rows += [{"statement": f"Task {n} is under way", "project": "Heron"} for n in range(10)]
    import_rows(vault, tmp_path / "notes.jsonl", rows)
    add(vault, MENTION, project="Heron")
    owner = owner_at(open_window(qtbot, vault))
    owner.go("Quenby Maritime")
    owner.click_in_menu(owner.page.menu, "Forget")
    return owner


def ten_others(vault):
    return sql(vault, "SELECT * FROM memories WHERE statement LIKE 'Task %'")


def test_the_name_and_aliases_go_and_ten_others_are_untouched(owner, vault):
    before = ten_others(vault)
    assert owner.dialog.forget_button.text() == "Forget Quenby Maritime and 40 memories"
    offers = owner.dialog.view.offers
    assert [row.title for row in offers.rows] == [MENTION]

    owner.click_row(offers, 0)
    owner.click("Forget Quenby Maritime and 41 memories")

    assert "No copy is left in this vault" in shown_text(owner.dialog)
    pages = decrypted_bytes(vault)
    assert not any(word in pages for word in (b"quenby", b"maritime", b"zephyr", b"dredg"))
    assert len(before) == 10
    assert ten_others(vault) == before
    assert "Quenby Maritime" not in [entry.text for entry in owner.window.workspace.sidebar.entries]


def test_a_mention_that_is_kept_is_counted_on_the_receipt(owner, vault):
    owner.click("Forget Quenby Maritime and 40 memories")

    assert "Gone, except for 1 mention that you kept" in shown_text(owner.dialog)
    assert sql(vault, "SELECT count(*) FROM memories WHERE statement = ?", MENTION) == [(1,)]
    assert b"zephyr" not in decrypted_bytes(vault)
