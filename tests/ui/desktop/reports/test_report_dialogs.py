from PySide6.QtCore import Qt

from app.beliefs.directory import entity_page, find_entity
from app.forgetting.erase import forget
from app.forgetting.receipts import save_receipt
from app.forgetting.target import Target
from app.reports.signature_check import check_signature
from app.reports.signing import vault_fingerprint
from tests.support.desktop import click, settle, shown_text
from tests.support.dialogs import choose_path, showing
from tests.support.vaults import add
from ui.desktop.browse.entity_menu import EntityMenu
from ui.desktop.forgetting.forget_dialog import ForgetDialog
from ui.desktop.forgetting.receipt_dialog import open_receipt
from ui.desktop.reports import open_signature_check, open_signature_check_locked, open_subject_check
from ui.desktop.reports.finding_notice import FindingNotice
from ui.desktop.reports.person_dialog import PersonReportDialog


def a_receipt(vault):
    return forget(vault, Target((add(vault, "The locker code is QUILL-4471"),)))


def test_a_persons_menu_saves_a_report_after_a_warning(qtbot, window, session, vault, tmp_path):
    add(vault, "Takes insulin", "Ida Berg", sensitive=True)
    menu = EntityMenu(session, window)
    menu.fill(entity_page(vault, find_entity(vault, "Ida Berg").id))
    next(one for one in menu.actions() if one.text() == "Save a report…").trigger()
    settle(qtbot, session.jobs)
    dialog = showing(window, PersonReportDialog)
    assert "plain text, with 1 sensitive memory" in shown_text(dialog)
    click(qtbot, dialog, "Save")
    choose_path(window, tmp_path / "ida")
    settle(qtbot, session.jobs)
    assert "Takes insulin" in (tmp_path / "ida.html").read_text("utf-8")
    assert "Saved" in shown_text(dialog)


def test_a_subject_check_fails_then_passes_and_is_saved(qtbot, window, session, vault, tmp_path):
    add(vault, "Keeps bees", "Ida Berg")
    dialog = open_subject_check(window, session)
    assert not dialog.check_button.isEnabled()
    dialog.names.setPlainText("Ida Berg\n\nZoë Quill")
    click(qtbot, dialog, "Look everywhere")
    settle(qtbot, session.jobs)
    assert "Name 1 is in" in shown_text(dialog) and "still in this vault" in shown_text(dialog)
    click(qtbot, dialog, "Back")
    assert "Name 1" not in shown_text(dialog)
    dialog.names.setPlainText("Zoë Quill")
    dialog.case.setText("DSR-14")
    click(qtbot, dialog, "Look everywhere")
    settle(qtbot, session.jobs)
    assert "occurs nowhere" in shown_text(dialog)
    dialog.leave_out.setChecked(True)
    click(qtbot, dialog, "Save report")
    choose_path(window, tmp_path / "gone")
    settle(qtbot, session.jobs)
    claim = check_signature(tmp_path / "gone.html").claim
    assert claim.passed and claim.case == "DSR-14"
    assert "Quill" not in (tmp_path / "gone.html").read_text("utf-8")


def test_a_receipt_is_saved_as_a_page_with_its_case(qtbot, window, session, vault, tmp_path):
    dialog = open_receipt(window, session, a_receipt(vault))
    dialog.case.setFocus()
    qtbot.keyClicks(dialog.case, "DSR-14")
    qtbot.keyClick(dialog.case, Qt.Key.Key_Return)
    choose_path(window, tmp_path / "proof")
    settle(qtbot, session.jobs)
    assert check_signature(tmp_path / "proof.html").claim.case == "DSR-14"


def test_a_signature_is_checked_with_and_without_a_vault(qtbot, window, session, vault, tmp_path):
    path = tmp_path / "receipt.html"
    save_receipt(vault, a_receipt(vault), path)

    def told_by(dialog, button):
        click(qtbot, dialog, button)
        if button == "Choose":
            choose_path(window, path)
        settle(qtbot, session.jobs)
        return shown_text(dialog)

    own = open_signature_check(window, session)
    assert vault_fingerprint(vault) in shown_text(own)
    assert "The key is this vault’s" in told_by(own, "Choose")
    own.reject()
    dialog = open_signature_check_locked(window, session.jobs)
    assert "Compare the fingerprint" in told_by(dialog, "Choose")
    dialog.key.setText("0" * 32)
    assert "exactly as it was signed" not in shown_text(dialog)
    assert "another key" in told_by(dialog, "Check again")
    path.write_text(path.read_text("utf-8").replace("1 memory", "2 memories"), "utf-8")
    assert "not as it was signed" in told_by(dialog, "Check again")
    path.write_text("Hello")
    assert "no signature" in told_by(dialog, "Check again")


def test_a_first_name_that_remains_is_told_shown_and_can_be_forgotten(
    qtbot, window, session, vault
):
    add(vault, "Tomas's locker opens with QUILL-4471", review=True)
    dialog = open_subject_check(window, session)
    dialog.names.setPlainText("Tomas Brandt")
    click(qtbot, dialog, "Look everywhere")
    settle(qtbot, session.jobs)
    assert "but a first name or a surname is" in shown_text(dialog)
    click(qtbot, dialog, "Show 1 memory")
    settle(qtbot, session.jobs)
    listed = dialog.findChild(FindingNotice).list
    assert [(row.title[:14], row.detail) for row in listed.rows] == [("Tomas's locker", "Pending")]
    listed.set_ticked([0])
    click(qtbot, dialog, "Forget the ticked ones")
    settle(qtbot, session.jobs)
    assert "Tomas's locker" in shown_text(showing(window, ForgetDialog))


def test_a_failed_check_leads_to_the_page(qtbot, window, session, vault):
    add(vault, "Keeps bees", "Ida Berg")
    dialog = open_subject_check(window, session)
    dialog.names.setPlainText("Ida Berg")
    click(qtbot, dialog, "Look everywhere")
    settle(qtbot, session.jobs)
    with qtbot.waitSignal(session.entity_requested) as asked:
        click(qtbot, dialog, "Open the page")
    assert asked.args == [find_entity(vault, "Ida Berg").id]


def test_findings_offer_links_and_show_no_ids(qtbot, window, session, vault):
    ids = [add(vault, "Ida Berg keeps bees"), add(vault, "We borrowed the ladder from Berg")]
    dialog = open_subject_check(window, session)
    dialog.names.setPlainText("Ida Berg")
    click(qtbot, dialog, "Look everywhere")
    settle(qtbot, session.jobs)
    told = " ".join(one.fix for one in (*dialog.report.findings, *dialog.report.cautions))
    assert all(id_ in told for id_ in ids)
    shown = shown_text(dialog)
    assert not any(id_ in shown for id_ in ids)
    assert "\nA first name or a surname alone" in shown


def test_a_saved_receipt_says_where_it_went(qtbot, window, session, vault, tmp_path):
    dialog = open_receipt(window, session, a_receipt(vault))
    dialog.save_to(tmp_path / "proof.html")
    settle(qtbot, session.jobs)
    assert f"Saved to {tmp_path / 'proof.html'}" in shown_text(dialog)
