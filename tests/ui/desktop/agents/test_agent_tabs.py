import json
import threading

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QLabel, QLineEdit, QPlainTextEdit

from app.agents.checkpoints import list_checkpoints
from app.agents.log import agent_log
from app.agents.registry import Access, find_agent, pause_agent, set_access
from app.beliefs.directory import find_entity
from app.beliefs.lifecycle import retire
from app.beliefs.stages import close_project
from app.forgetting.erase import forget
from app.forgetting.target import Target
from app.review.promotion import promotion_rules
from tests.support.desktop import button, click, shown_text
from tests.support.dialogs import showing
from tests.support.service import DirectAgent
from tests.support.vaults import add, decrypted_bytes, pass_time
from tests.support.workspace import activate
from ui.desktop.agents.dialogs import Confirmation
from ui.desktop.agents.tabs.activity import PAGE

LAUNCH = "Cedar launches on <b>29 November</b>"
QUESTION = "When does Cedar launch?"


def all_text(screen):
    """Also what is hidden."""
    lines = [one.text() for kind in (QLabel, QLineEdit) for one in screen.findChildren(kind)]
    return "\n".join([*lines, *(one.toPlainText() for one in screen.findChildren(QPlainTextEdit))])


def ask(qtbot, tab, wait, question=QUESTION):
    tab.question.setText(question)
    qtbot.keyClick(tab.question, Qt.Key.Key_Return)
    wait()


def test_a_grant_changes_at_once(qtbot, vault, reports, open_screen, wait):
    add(vault, LAUNCH, project="Cedar")
    add(vault, "Heron launches in spring", project="Heron")
    agent = DirectAgent(vault, all_projects=True, conversations=True)
    tab = open_screen().page.access
    tab.form.every_project.box.click()
    tab.form.projects.set_ticked([1])
    wait()
    assert LAUNCH not in agent.recalled(QUESTION)
    assert find_agent(vault, agent.id).access == Access(projects=("Heron",), conversations=True)
    assert reports[-1] == (
        "Changed for Helper. It may read Heron, and search conversations. It may propose memories.",
        None,
    )
    tab.form.conversations.box.click()
    wait()
    assert find_agent(vault, agent.id).access == Access(projects=("Heron",))


def test_a_reload_undoes_no_tick_that_is_on_its_way(qtbot, vault, session, open_screen, wait):
    agent = DirectAgent(vault, personal=True)
    tab = open_screen().page.access
    release = threading.Event()
    session.work(lambda _: release.wait(60), str)
    tab.form.personal.box.click()
    tab.reload()
    tab.form.may_propose.box.click()
    release.set()
    wait()
    assert find_agent(vault, agent.id).access == tab.form.access() == Access(may_propose=False)


def test_a_tick_that_is_refused_springs_back(vault, reports, open_screen, wait):
    agent = DirectAgent(vault, personal=True)
    tab = open_screen().page.access
    tab.form.new_project.setText("x" * 5000)
    tab.form.add_button.click()
    wait()
    assert find_agent(vault, agent.id).access == tab.form.access() == Access(personal=True)
    assert not reports[-1][0].startswith("Changed")


def test_the_boxes_follow_a_change_from_elsewhere(vault, session, reports, open_screen, wait):
    agent = DirectAgent(vault, personal=True)
    tab = open_screen().page.access
    set_access(vault, agent.id, Access(all_projects=True))
    session.changed.emit()
    wait()
    assert tab.form.access() == Access(all_projects=True)
    assert reports == []


def test_many_projects_scroll_with_the_page(qtbot, vault, open_screen, wait):
    DirectAgent(vault, projects=tuple(f"Plot {number:02}" for number in range(30)))
    tab = open_screen().page.access
    view = tab.form.projects
    assert view.verticalScrollBar().maximum() == 0
    activate(qtbot, tab.window())
    view.setFocus()
    for _ in range(30):
        qtbot.keyClick(view, Qt.Key.Key_Down)
    assert view.viewport().visibleRegion().contains(view.visualRect(view.currentIndex()).center())
    assert view.currentIndex().row() == 29


def test_a_long_list_of_projects_is_folded_but_for_those_granted(qtbot, vault, open_screen, wait):
    for number in range(12):
        add(vault, f"Bed {number} is dug", project=f"Plot {number:02}")
    agent = DirectAgent(vault, projects=("Plot 07", "Plot 10"))
    form = open_screen().page.access.form
    view = form.projects

    def listed():
        return [at for at in range(12) if not view.isRowHidden(at)]

    assert listed() == [0, 1, 2, 7, 10]
    folded = view.height()
    place = view.visualRect(view.model().index(7)).center()
    qtbot.mouseClick(view.viewport(), Qt.MouseButton.LeftButton, pos=place)
    wait()
    assert find_agent(vault, agent.id).access.projects == ("Plot 10",)
    assert listed() == [0, 1, 2, 7, 10]
    click(qtbot, form, "Show 7 more projects")
    assert len(listed()) == 12 and view.height() > folded
    click(qtbot, form, "Show fewer projects")
    assert view.height() == folded


def test_a_click_on_the_preview_leads_to_the_question(qtbot, vault, open_screen, wait):
    DirectAgent(vault)
    page = open_screen().page
    qtbot.mouseClick(page.tabs, Qt.MouseButton.LeftButton, pos=page.tabs.tabRect(2).center())
    wait()
    assert page.window().focusWidget() is page.preview.question


def test_a_project_can_be_named_before_it_exists(qtbot, vault, open_screen, wait):
    agent = DirectAgent(vault, projects=("Willow",))
    tab = open_screen().page.access
    tab.form.new_project.setFocus()
    for name in ("Aspen", "willow"):
        qtbot.keyClicks(tab.form.new_project, name)
        qtbot.keyClick(tab.form.new_project, Qt.Key.Key_Return)
    wait()
    assert find_agent(vault, agent.id).access.projects == ("Aspen", "Willow")


def test_a_tick_holds_when_the_page_is_left_at_once(vault, open_screen, wait):
    ada, bo = (DirectAgent(vault, name, personal=True) for name in ("Ada", "Bo"))
    screen = open_screen()
    screen.page.access.form.personal.box.click()
    screen.list.select_row(1)
    wait()
    assert [find_agent(vault, one.id).access.personal for one in (ada, bo)] == [False, True]


def test_the_promotion_rule_is_switched_on_and_off(vault, open_screen, wait):
    agent = DirectAgent(vault)
    tab = open_screen().page.access
    for enabled, status, statement in (
        (True, "saved", "Releases need a changelog entry"),
        (False, "pending", "Invoices are sent monthly"),
    ):
        button(tab, "Keep ").click()
        wait()
        assert [rule.enabled for rule in promotion_rules(vault)] == [enabled]
        assert button(tab, "Keep ").isChecked() is enabled
        assert agent.remember(statement)["status"] == status


def test_the_log_shows_a_call_and_opens_its_memory(qtbot, vault, session, open_screen):
    memory_id = add(vault, LAUNCH, project="Cedar")
    DirectAgent(vault).recalled(QUESTION)
    tab = open_screen("Activity").page.activity
    for expected in ("Asked · today", QUESTION, "It was given 1 memory", LAUNCH):
        assert expected in shown_text(tab)
    with qtbot.waitSignal(session.memory_requested) as asked:
        click(qtbot, tab, "Open")
    assert asked.args == [memory_id]


def test_the_log_follows_calls_by_itself_and_keeps_its_rows(qtbot, vault, open_screen):
    agent = DirectAgent(vault)
    agent.recalled(QUESTION)
    screen = open_screen("Activity")
    tab = screen.page.activity
    [first] = tab.calls.widgets.values()
    screen.timer.setInterval(20)
    agent.recalled("Where is the office?")
    qtbot.waitUntil(lambda: "Where is the office?" in shown_text(tab), timeout=30_000)
    screen.timer.stop()
    assert list(tab.calls.widgets.values())[1] is first


def test_earlier_calls_come_on_request(qtbot, vault, open_screen, wait):
    agent = DirectAgent(vault)
    agent.recalled(QUESTION)
    for _ in range(PAGE):
        agent.call("load_checkpoint", thread="plan")
    tab = open_screen("Activity").page.activity
    assert QUESTION not in shown_text(tab)
    tab.more.click()
    wait()
    assert QUESTION in shown_text(tab) and tab.more.isHidden()


def test_the_preview_is_the_agents_reply_and_explains_it(qtbot, vault, open_screen, wait):
    add(vault, LAUNCH, project="Cedar")
    retire(vault, [add(vault, "Cedar launches quietly", project="Cedar")])
    add(vault, "Cedar launches with a party", project="Events")
    agent = DirectAgent(vault, projects=("Cedar",))
    tab = open_screen("See").page.preview
    ask(qtbot, tab, wait)
    assert [one.statement for one in tab.given.widgets] == [LAUNCH]
    assert {one.tag.text for one in tab.near.widgets} == {"Retired", "Not granted"}
    assert "You retired it." in shown_text(tab)
    assert agent_log(vault, agent.id) == []
    assert not tab.reply.box.isVisible()
    click(qtbot, tab, "Show the exact reply")
    assert tab.reply.box.isVisible()
    assert json.loads(tab.reply.box.toPlainText()) == agent.call("recall", query=QUESTION)


def test_the_preview_follows_the_project_and_the_agents_state(
    qtbot, vault, session, open_screen, wait
):
    add(vault, LAUNCH, project="Cedar")
    add(vault, "Heron uses Postgres", project="Heron")
    agent = DirectAgent(vault)
    tab = open_screen("See").page.preview
    tab.project.setEditText("Heron")
    ask(qtbot, tab, wait)
    assert tab.outcome.heading.text() == "Not found"
    assert [one.tag.text for one in tab.near.widgets] == ["Other project"]
    pause_agent(vault, agent.id)
    session.changed.emit()
    wait()
    assert "has paused this agent" in shown_text(tab) and LAUNCH not in shown_text(tab)
    assert (tab.question.text(), tab.project.name()) == (QUESTION, "Heron")


def test_an_erasure_leaves_no_text_in_any_tab(qtbot, vault, session, open_screen, wait):
    memory_id = add(vault, "The ferry leaves from Quillmarket")
    DirectAgent(vault).recalled("Where does the ferry leave from?")
    screen = open_screen("Activity")
    screen.page.tabs.setCurrentIndex(2)
    ask(qtbot, screen.page.preview, wait, "Does the ferry leave from Quillmarket?")
    assert all_text(screen).count("Quillmarket") >= 4
    forget(vault, Target(memory_ids=(memory_id,)))
    session.report_erasure()
    wait()
    assert "Quillmarket" not in all_text(screen) and screen.page.preview.isVisible()


def test_checkpoints_are_shown_and_erased(qtbot, vault, window, session, open_screen, wait):
    agent, other = DirectAgent(vault, "Ada"), DirectAgent(vault, "Bo")
    for thread in ("one", "two", "three"):
        agent.call("save_checkpoint", thread=thread, state={"next": f"<i>zebrafinch{thread}</i>"})
    other.call("save_checkpoint", thread="kept", state="Halfway")
    screen = open_screen("Checkpoints")
    tab = screen.page.checkpoints
    assert "<i>zebrafinchtwo</i>" in all_text(tab) and "runs out" in shown_text(tab)
    assert b"zebrafinchtwo" in decrypted_bytes(vault)
    [card] = [card for one, card in tab.cards.widgets.items() if one.thread == "two"]
    click(qtbot, card, "Erase…")
    assert len(list_checkpoints(vault)) == 4
    with qtbot.waitSignal(session.erased, timeout=60_000):
        click(qtbot, showing(window, Confirmation), "Erase")
    wait()
    assert "zebrafinchtwo" not in all_text(screen) and "zebrafinchone" in all_text(screen)
    assert b"zebrafinchtwo" not in decrypted_bytes(vault)
    click(qtbot, screen, "Erase all…")
    click(qtbot, showing(window, Confirmation), "Erase")
    wait()
    assert [one.thread for one in list_checkpoints(vault)] == ["kept"]
    assert "No checkpoints" in shown_text(screen)


def test_a_checkpoint_of_a_closed_project_is_no_longer_offered(vault, open_screen):
    add(vault, "Use metric", project="Cedar")
    pass_time(vault, days=40)
    DirectAgent(vault, "Scribe").call("save_checkpoint", thread="t", state="Half", project="Cedar")
    close_project(vault, find_entity(vault, "Cedar").id)
    text = shown_text(open_screen("Checkpoints"))
    assert "No longer offered" in text
    assert "Saved today" in text


def test_the_preview_shows_the_agents_brief(qtbot, vault, open_screen, wait):
    add(vault, LAUNCH, project="Cedar")
    add(vault, "No flights", pinned=True)
    agent = DirectAgent(vault, projects=("Cedar",))
    tab = open_screen("See").page.preview
    click(qtbot, tab, "Show its brief")
    wait()
    assert agent_log(vault, agent.id) == []
    assert tab.brief.box.toPlainText() == agent.call("brief")["text"]
    tab.project.setEditText("Heron")
    wait()
    assert "not been granted" in tab.brief.box.toPlainText()
