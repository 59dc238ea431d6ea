import pytest

from tests.support.desktop import click, settle, shown_text
from tests.support.dialogs import choose_path, showing
from tests.support.forgetting import forget_saying
from tests.support.stores import bring, graph_file, mem0_dump
from ui.desktop.forgetting import ReceiptsScreen
from ui.desktop.forgetting.receipt_dialog import open_receipt
from ui.desktop.forgetting.removal_dialog import RemovalDialog

FACT = "Keeps the <b>key</b> under the zeppelin"


@pytest.fixture
def press(qtbot, session):
    def press(dialog, text):
        settle(qtbot, session.jobs)
        click(qtbot, dialog, text)
        settle(qtbot, session.jobs)

    return press


def test_a_file_that_changed_meanwhile_is_shown_anew(window, session, vault, tmp_path, press):
    path = tmp_path / "memory.jsonl"
    path.write_text(graph_file(Ida=[FACT, "Rows"]))
    bring(vault, path)
    receipt = open_receipt(window, session, forget_saying(vault, FACT).receipt)
    press(receipt, "Remove it there too")
    removal = showing(window, RemovalDialog)
    assert FACT in shown_text(removal)

    path.write_text(graph_file(Ida=[FACT, "Rows", "Sings"]))
    press(removal, "Change 1 file")
    assert FACT in path.read_text()
    assert "Nothing was changed" in shown_text(removal)
    assert '["Rows", "Sings"]' in shown_text(removal)

    press(removal, "Change 1 file")
    assert path.read_text() == graph_file(Ida=["Rows", "Sings"])
    assert receipt.source_status.text() == "✓ Removed from its source"
    assert receipt.receipt.source_checks[0].state == "removed"


def test_a_moved_file_is_pointed_to_and_says_how_to_delete_it(
    qtbot, window, session, vault, tmp_path, press
):
    path = tmp_path / "dump.json"
    path.write_text(mem0_dump(a17=FACT))
    bring(vault, path)
    moved = path.rename(tmp_path / "moved.json")
    looked = forget_saying(vault, FACT)
    receipt = open_receipt(window, session, looked.receipt, looked)
    assert "It was moved or deleted." in shown_text(receipt)

    press(receipt, "Point to the file")
    choose_path(window, moved)
    settle(qtbot, session.jobs)

    assert receipt.source_status.text() == "Still in its source"
    assert "id a17" in shown_text(receipt)
    assert "To delete it in mem0" in shown_text(receipt)


def test_no_removal_is_offered_that_would_change_nothing(qtbot, window, session, vault, tmp_path):
    path = tmp_path / "memory.json"
    path.write_text(graph_file(Ida=[FACT]).replace(", ", ",\n"))
    bring(vault, path)
    receipt = open_receipt(window, session, forget_saying(vault, FACT).receipt)
    settle(qtbot, session.jobs)
    assert "Memlens cannot remove it there" in shown_text(receipt)
    assert "Remove it there too" not in shown_text(receipt)


def test_the_list_of_receipts_warns_of_a_source_that_holds_it(qtbot, session, vault, tmp_path):
    path = tmp_path / "memory.jsonl"
    path.write_text(graph_file(Ida=[FACT]))
    bring(vault, path)
    forget_saying(vault, FACT)
    screen = ReceiptsScreen(session)
    qtbot.addWidget(screen)
    settle(qtbot, session.jobs)
    [row] = screen.list.rows
    assert (row.chip, row.tone.name) == ("Verified here · still in its source", "WARNING")
