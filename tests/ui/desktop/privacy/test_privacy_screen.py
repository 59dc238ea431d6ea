import threading
import time

import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QLabel

from app.audit.auditing import take_survey
from app.audit.findings import Question
from app.audit.integrity import check_integrity
from app.backups.listing import list_backups
from app.beliefs.lifecycle import retire
from app.errors import StorageError
from app.forgetting.erase import forget
from app.forgetting.retention import set_retention
from app.forgetting.target import Target
from app.progress import Progress
from app.review.rules import set_rule
from app.selection.synthesis.setting import language_model, use_model
from app.vocabulary import Consent, Rule, Setting, Status
from tests.support.audits import MARKERS, fill_with_markers
from tests.support.desktop import button, click, settle, shown_text
from tests.support.dialogs import choose_path, delete_closed, session, window  # noqa: F401
from tests.support.service import DirectAgent
from tests.support.vaults import add, at_stage, pass_time, sql
from tests.support.workspace import dialogs, go, open_window
from ui.desktop.privacy import PrivacyScreen
from ui.desktop.privacy.parts import FindingCard
from ui.desktop.sidebar import Screen

NAMES = ("Ida", "Bo", "Cyr", "Dag", "Eli")


class Visit:
    def __init__(self, qtbot, window, session):  # noqa: F811
        self._qtbot, self.window, self.session = qtbot, window, session

    def open(self):
        self.screen = PrivacyScreen(self.session)
        self.screen.setParent(self.window)
        self.screen.resize(self.window.size())
        self.screen.show()
        self.wait()
        return self.screen

    def wait(self):
        settle(self._qtbot, self.session.jobs)
        delete_closed()

    @property
    def cards(self):
        return {one.finding.code: one for one in self.screen.findChildren(FindingCard)}

    @property
    def verdict(self):
        return self.screen.verdict.heading.text()

    @property
    def dialog(self):
        return dialogs(self.window)[-1]

    def click(self, parent, text):
        click(self._qtbot, parent, text)
        self.wait()

    def fix(self, code, text, answer=None):
        self.click(self.cards[code], text)
        if answer:
            self.click(self.dialog, answer)


@pytest.fixture
def visit(qtbot, window, session):  # noqa: F811
    return Visit(qtbot, window, session)


@pytest.fixture
def slow_checks(monkeypatch):
    """Counts them, and holds them back while `go` is clear."""

    def check(vault, progress):
        check.runs += 1
        while not check.go.is_set():
            progress.report("Waiting")
            time.sleep(0.005)
        return check_integrity(vault, progress)

    check.runs, check.go = 0, threading.Event()
    check.go.set()
    monkeypatch.setattr("ui.desktop.privacy.auditor.check_integrity", check)
    return check


def consents(vault):
    return {one.name: one.consent for one in take_survey(vault).subjects}


def test_never_store_becomes_a_problem_that_forgetting_ends(visit, vault):
    add(vault, "Ida keeps bees", "Ida")
    visit.open()
    assert visit.verdict == "No problems found"
    visit.fix("consent_not_asked", "Never store")
    assert visit.verdict == "1 problem needs a fix"
    visit.click(visit.screen.verdict, "Show")
    assert visit.screen.sheet.verticalScrollBar().value() > 0
    visit.fix("never_store_held", "Forget what is stored", "Forget")
    assert visit.verdict == "No problems found"
    assert sql(vault, "SELECT id FROM memories") == []
    assert consents(vault) == {"Ida": Consent.NEVER_STORE}


def test_a_long_list_is_cut_and_can_be_gone_through(visit, vault, qtbot):
    for name in NAMES:
        add(vault, f"{name} sails", name)
    visit.open()
    assert "Ida" not in shown_text(visit.cards["consent_not_asked"])
    visit.fix("consent_not_asked", "Show all 5")
    whole = visit.dialog
    visit.click(whole, "May be remembered")
    qtbot.mouseDClick(button(whole, "May be remembered"), Qt.MouseButton.LeftButton)
    visit.wait()
    assert [row.title for row in whole.list.rows] == ["Cyr", "Dag", "Eli", "Ida"]
    qtbot.keyClicks(whole.filter, "eli")
    visit.wait()
    visit.click(whole, "Never store")
    assert (consents(vault)["Bo"], consents(vault)["Eli"]) == (Consent.AGREED, Consent.NEVER_STORE)
    assert "Nothing matches." in shown_text(whole)


def test_an_erasure_empties_it_at_once(visit, vault, tmp_path):
    fill_with_markers(vault, tmp_path)
    screen = visit.open()
    visit.click(screen, "Show every copy")
    assert "Quillon" in shown_text(screen)
    visit.session.erased.emit()
    delete_closed()
    texts = " ".join(label.text() for label in visit.window.findChildren(QLabel))
    assert not any(word in texts for word in MARKERS)
    assert (screen.auditor.audit, dialogs(visit.window)) == (None, [])


def test_the_slow_checks_run_once_and_again_on_request_or_after_an_erasure(
    visit, vault, slow_checks
):
    visit.open().deleteLater()
    visit.open()
    gate = add(vault, "The gate is green")
    visit.session.changed.emit()
    visit.wait()
    assert "1 memory" in visit.screen.sections[Question.STORED].answer.text()
    assert slow_checks.runs == 1
    sql(vault, "DELETE FROM memory_search")
    visit.click(visit.screen.verdict, "Check again")
    assert (slow_checks.runs, visit.verdict) == (2, "1 problem needs a fix")
    visit.fix("derived_missing", "Rebuild")
    assert (slow_checks.runs, visit.verdict) == (3, "No problems found")
    visit.screen.deleteLater()
    delete_closed()
    forget(vault, Target((gate,)))
    visit.open()
    assert slow_checks.runs == 4


def test_cancelled_checks_give_no_clean_verdict(visit, qtbot, slow_checks):
    screen = visit.open()
    slow_checks.go.clear()
    click(qtbot, screen.verdict, "Check again")
    qtbot.waitUntil(lambda: screen.progress.running)
    visit.click(screen.progress, "Cancel")
    assert visit.verdict == "No problems found so far"
    assert screen.sections[Question.LOG].answer.text() == "Not checked yet."
    click(qtbot, screen.verdict, "Check again")
    qtbot.waitUntil(lambda: screen.progress.running)
    screen.hide()
    visit.wait()
    assert not screen.auditor.audit.ok


def test_a_failure_is_shown_in_place_of_a_verdict(visit, monkeypatch):
    def fail(*_):
        raise StorageError("The disk went away.")

    with monkeypatch.context() as patch:
        patch.setattr("ui.desktop.privacy.auditor.take_survey", fail)
        screen = visit.open()
    assert "The disk went away." in shown_text(screen)
    assert not screen.verdict.isVisible()
    visit.click(screen, "Try again")
    assert "No problems found" in shown_text(screen)


def test_copies_are_deleted_and_unlisted_only_after_asking(visit, vault, tmp_path):
    fill_with_markers(vault, tmp_path)
    folder = tmp_path / "Brambleworth"
    next(folder.glob("saved*")).unlink()
    visit.open()
    visit.fix("plain_copies", "Delete", "Cancel")
    assert (folder / "export.json").exists()
    visit.fix("plain_copies", "Delete", "Delete")
    visit.fix("missing_copies", "Take off the list", "Take off the list")
    visit.fix("index_files", "Remove", "Stop writing")
    assert sorted(path.name for path in folder.iterdir()) == ["notes.jsonl", "talk.jsonl"]
    assert not {"plain_copies", "missing_copies", "index_files"} & visit.cards.keys()


def test_what_is_overdue_is_put_right_by_its_button(visit, vault):
    retire(vault, [add(vault, "The old gate was green")])
    set_retention(vault, {Status.RETIRED: 1})
    doomed = Target((add(vault, "The door is red"),))
    forget(vault, doomed, at_stage("Checking the tables", Progress.cancel))
    add(vault, "The roof is flat")
    DirectAgent(vault)
    use_model(vault, "https://models.invalid", "small", may_leave=True)
    pass_time(vault, days=95)
    visit.open()
    assert visit.verdict == "2 problems need a fix"
    visit.fix("erasure_incomplete", "Check again")
    assert visit.dialog.receipt.verified
    visit.dialog.reject()
    visit.fix("retention_overdue", "Erase now", "Erase")
    assert visit.dialog.receipt.by_retention
    visit.dialog.reject()
    visit.fix("no_recent_backup", "Back up now")
    visit.fix("agent_unused", "Revoke", "Revoke")
    visit.fix("remote_model", "Turn it off")
    assert visit.cards == {}
    assert (len(list_backups(vault.folder.path)), language_model(vault)) == (1, None)


def test_a_sensitive_memory_can_be_shared_from_here(visit, vault):
    add(vault, "My tamarisk is a private matter", sensitive=True)
    agent = DirectAgent(vault)
    visit.open()
    visit.fix("sensitive_memories", "Who may read it")
    visit.dialog.boxes[agent.id].setChecked(True)
    visit.click(visit.dialog, "Save")
    assert "(1 sensitive)" in shown_text(visit.screen.sections[Question.ACCESS])


@pytest.mark.parametrize("contents", [False, True])
def test_the_report_has_names_only_with_the_tick_and_its_warning(visit, vault, tmp_path, contents):
    add(vault, "Ida keeps bees", "Ida")
    visit.click(visit.open(), "Save report")
    visit.dialog.contents.box.setChecked(contents)
    assert ("not encrypted" in shown_text(visit.dialog)) == contents
    visit.click(visit.dialog, "Save")
    choose_path(visit.window, tmp_path / "audit.html")
    visit.wait()
    assert ("Ida" in (tmp_path / "audit.html").read_text("utf-8")) == contents
    assert ("plain_copies" in visit.cards) == contents


def test_the_auditors_actions_open_their_dialogs(visit, vault, qtbot):
    add(vault, "Ida keeps bees", "Ida")
    add(vault, "Bo sails", "Bo")
    screen = visit.open()
    for text, opened in (("Check that a name", "Subject"), ("Check a saved", "Signature")):
        visit.click(screen, text)
        assert type(visit.dialog).__name__.startswith(opened)
        visit.dialog.reject()
    visit.click(screen, "Report on one person")
    qtbot.keyClicks(visit.dialog.filter, "ida")
    qtbot.keyClick(visit.dialog.filter, Qt.Key.Key_Return)
    visit.wait()
    [report] = dialogs(visit.window)
    assert "Ida" in report.title.text()


def test_links_lead_to_the_exact_place(qtbot, vault):
    add(vault, "My tamarisk is a private matter", "Ida", sensitive=True)
    DirectAgent(vault, "Alpha")
    wide = DirectAgent(vault, "Omega", personal=True, sensitive=True)
    set_rule(vault, Rule.GOSSIP, Setting.ALLOW)
    sql(vault, "UPDATE activity SET count = 7 WHERE seq = 1")
    pass_time(vault, days=800)
    main = open_window(qtbot, vault, None)
    seen = Visit(qtbot, main, main.workspace.session)

    def follow(code, text):
        seen.screen = go(qtbot, main, "Privacy")
        seen.fix(code, text)
        return main.workspace.place

    assert follow("agent_reads_sensitive", "Change access").screen is Screen.AGENTS
    assert main.workspace.page.page.agent.id == wide.id
    assert follow("sensitive_memories", "Open").screen is Screen.MEMORIES
    assert "tamarisk" in shown_text(main.workspace.page.detail)
    assert follow("review_due", "Review").screen is Screen.LOOK
    assert follow("rules_allow", "Open the rules").screen is Screen.RULES
    assert follow("chain_broken", "Open the log").screen is Screen.ACTIVITY
    assert follow("chain_broken", "Open the backups").screen is Screen.BACKUPS
