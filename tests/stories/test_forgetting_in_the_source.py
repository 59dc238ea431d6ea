"""A fact in Claude Code's memory is found, forgotten, removed there and checked, by mouse."""

from tests.support.desktop import shown_text
from tests.support.forgetting import contents
from tests.support.stores import memory_folder
from tests.support.vaults import decrypted_bytes, statements
from tests.support.workspace import open_window

FACT = "The spare key is inside the harpsichord."
OTHER = "Prefers short answers with the code first."


def test_from_looking_on_this_computer_to_a_folder_without_it(
    qtbot, vault, owner_at, tmp_path, monkeypatch
):
    for name in ("HOME", "USERPROFILE"):
        monkeypatch.setenv(name, str(tmp_path / "home"))
    folder = tmp_path / "home" / ".claude" / "projects" / "-work-cedar" / "memory"
    memory_folder(folder, harpsichord=FACT, style=OTHER)
    before = contents(folder)
    owner = owner_at(open_window(qtbot, vault, screen=None))

    owner.click("Look on this computer")
    owner.click("Preview")
    owner.click("Import 2 memories")
    owner.click("Close")
    view = owner.go("All memories").list
    [row] = [row for row in range(2) if view.rows.cached(row).line == FACT]
    owner.click_row(view, row)
    owner.click("Forget…")
    assert "offers to remove it there" in shown_text(owner.dialog)
    owner.click("Forget 1 memory")

    receipt = owner.dialog
    assert (receipt.status.text(), receipt.source_status.text()) == (
        "✓ Verified",
        "Still in its source",
    )
    assert "harpsichord.md, line 7" in shown_text(receipt)
    owner.click("Remove it there too…")
    assert FACT in shown_text(owner.dialog)
    assert contents(folder) == before
    owner.click("Change 1 file and delete 1 file")

    assert "in 1 place before, and in none when it was read again" in shown_text(receipt)
    assert contents(folder) == {
        "MEMORY.md": "- [style](style.md) — about style\n".encode(),
        "style.md": before["style.md"],
    }
    owner.click("Check again")
    assert receipt.source_status.text() == "✓ Removed from its source"
    owner.click("Done")
    assert statements(vault) == [OTHER]
    assert b"harpsichord" not in decrypted_bytes(vault)
