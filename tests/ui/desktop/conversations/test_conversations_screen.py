from dataclasses import replace

import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QTextCharFormat, QTextCursor
from PySide6.QtWidgets import QApplication

from app.beliefs.views import memory_views
from app.conversations.keeping import erase_uncited
from app.conversations.views import conversation_ids, conversation_views
from app.search.browse import Selection, browse
from app.selection import offering
from app.vocabulary import SourceType
from tests.support.desktop import button, click, shown_text
from tests.support.service import DirectAgent
from tests.support.talks import card_with, cards, import_talks, messages, talk
from tests.support.vaults import add, pass_time
from tests.support.workspace import (
    activate,
    choose,
    dialogs,
    go,
    notice_changes,
    open_window,
    press,
    settle,
)
from ui.desktop import theme
from ui.desktop.conversations.screen import ConversationsScreen
from ui.desktop.sidebar import Screen
from ui.desktop.wording import attribution, origin_line, today_in

RULE = "Always write the reports in metric units."
QUARREL = "NO!! That is wrong, stop changing it!!"
REPLY = "🌧 <b>Rain</b> 🌧 is logged hourly at the quay."
WORK = talk(
    "work", "Hello", f"> {REPLY}", QUARREL, "> Sorry.", f"🌧 Thanks. {RULE}", date="2030-02-02"
)
HOME = talk("home", "Is it too late for garlic?", "> Not yet.", date="2030-01-01")
RULES = talk("rules", RULE, "> Yes.", "Never deploy Heron on a Friday.", "> I won’t.")


@pytest.fixture
def opened(qtbot, vault):
    def open_(*talks, **options):
        if talks:
            import_talks(vault, *talks, **options)
        window = open_window(qtbot, vault, Screen.CONVERSATIONS)
        return window, window.workspace.page

    return open_


def key(qtbot, window, pressed):
    press(qtbot, pressed)
    settle(qtbot, window)


def point_at(transcript, words, *, end=False):
    cursor = transcript.document().find(words)
    cursor.setPosition(cursor.selectionEnd() if end else cursor.selectionStart())
    return transcript.cursorRect(cursor).center()


def marked(transcript):
    return {
        one.cursor.selectedText(): QTextCharFormat(one.format)
        for one in transcript.extraSelections()
    }


def chosen_text(vault, transcript):
    passage = transcript.passage()
    [text] = [one.text for one in messages(vault).values() if one.id == passage.message_id]
    return text[slice(*passage.span)]


def test_it_explains_itself_until_a_conversation_arrives(qtbot, vault, opened):
    window, screen = opened()
    assert "No conversations yet" in shown_text(screen)
    assert button(screen, "Import").menu()
    assert button(screen, "Connect Claude Code")
    import_talks(vault, HOME)
    notice_changes(qtbot, window)
    assert not screen.empty.isVisible()
    assert "garlic" in screen.pane.transcript.toPlainText()


def test_highlights_are_marked_two_ways_and_lead_to_their_memory(qtbot, vault, opened):
    window, screen = opened(HOME, WORK)
    transcript, card = screen.pane.transcript, card_with(vault, "metric")
    assert [row.chip for row in screen.list.rows] == ["1 waiting", ""]
    assert REPLY in transcript.toPlainText()
    styles = marked(transcript)
    loud = next(style for text, style in styles.items() if text in QUARREL)
    assert loud.underlineStyle() != styles[RULE].underlineStyle()

    key(qtbot, window, Qt.Key.Key_N)
    assert "No memory rests on this" in shown_text(screen.pane.inspector)
    qtbot.mouseClick(
        transcript.viewport(), Qt.MouseButton.LeftButton, pos=point_at(transcript, "metric")
    )
    for words in (
        "Useful later",
        "Stood out",
        card.statement,
        "Pending",
        card.carry.reasons[0][1:],
    ):
        assert words in shown_text(screen.pane.inspector)

    screen.pane.bar.only.click()
    settle(qtbot, window)
    assert "Sorry" not in transcript.toPlainText()
    assert chosen_text(vault, transcript) == RULE

    click(qtbot, screen.pane.inspector, "Open")
    settle(qtbot, window)
    detail = window.workspace.page.detail
    assert detail.reading.detail.memory.id == card.id
    assert "You said this · in a conversation" in shown_text(detail)
    assert "work:4" not in shown_text(detail)
    assert "Useful later" in shown_text(detail)
    click(qtbot, detail, "Open in conversation")
    settle(qtbot, window)
    assert chosen_text(vault, window.workspace.page.pane.transcript) == RULE


def test_an_inference_is_not_passed_off_as_said(vault):
    import_talks(vault, WORK)
    guess = replace(card_with(vault, "metric"), source_type=SourceType.INFERRED)
    assert "Inferred from what you said" in origin_line(guess, today_in(vault))
    assert "You said this" in attribution(guess.evidence[0], today_in(vault), guess)


def test_marks_follow_the_scheme(qtbot, opened):
    window, screen = opened(WORK)
    window.acts.appearances[theme.Mode.DARK].trigger()
    screen.grab()
    fill, wanted = marked(screen.pane.transcript)[RULE].background(), theme.colour("highlight")
    window.acts.appearances[theme.Mode.SYSTEM].trigger()
    assert fill.color() == wanted != theme.colour("highlight")


def test_the_assistants_words_are_kept_exactly_as_selected(qtbot, vault, opened):
    window, screen = opened(WORK)
    transcript, left = screen.pane.transcript, Qt.MouseButton.LeftButton
    assert not screen.pane.bar.keep_button.isEnabled()
    qtbot.mouseClick(transcript.viewport(), left, pos=point_at(transcript, "is logged"))
    for _ in "is logged hourly":
        press(qtbot, Qt.Key.Key_Right, Qt.KeyboardModifier.ShiftModifier)
    import_talks(vault, HOME, name="more.jsonl")
    notice_changes(qtbot, window)
    transcript.copy()
    assert QApplication.clipboard().text() == "is logged hourly"

    key(qtbot, window, Qt.Key.Key_K)
    [form] = dialogs(window)
    form.statement.setPlainText("Rain is logged hourly")
    click(qtbot, form, "Add memory")
    settle(qtbot, window)
    [memory] = memory_views(vault, browse(vault, Selection()).ids)
    [evidence] = memory.evidence
    assert (evidence.quote, evidence.source_ref) == ("is logged hourly", "work:1")
    assert (evidence.message_id, evidence.speaker) == (messages(vault)["work:1"].id, None)
    assert str(evidence.said_at) == "2030-02-02"
    assert "Rain is logged hourly" in shown_text(screen.pane.inspector)

    go(qtbot, window, "All memories")
    choose(qtbot, window, memory.id)
    assert "The assistant said this" in shown_text(window.workspace.page.detail)


def test_a_selection_across_messages_cannot_be_kept(opened):
    _, screen = opened(WORK)
    screen.pane.transcript.selectAll()
    assert not screen.pane.bar.keep.isEnabled()


def test_a_search_unfolds_the_message_and_the_filter_narrows_it(qtbot, vault, opened):
    import_talks(vault, HOME, name="home.jsonl")
    long = talk(
        "long", "Go on", "> " + "Onions and leeks. " * 400 + "Then garlic.", date="2029-01-01"
    )
    window, screen = opened(long, project="Allotment")
    transcript = screen.pane.transcript
    press(qtbot, Qt.Key.Key_F, Qt.KeyboardModifier.ControlModifier)
    qtbot.keyClicks(QApplication.focusWidget(), "garlic")
    qtbot.waitUntil(lambda: not screen.finder.pause.isActive())
    settle(qtbot, window)
    assert [row.title[slice(*row.marks[0])] for row in screen.list.rows] == ["garlic"] * 2

    screen.finder.scope.setCurrentText("Allotment")
    settle(qtbot, window)
    assert len(screen.list.rows) == 1
    assert (
        transcript.textCursor().position() == transcript.document().find("garlic").selectionStart()
    )
    assert transcript.viewport().rect().contains(transcript.cursorRect().center())

    transcript.setFocus()
    transcript.moveCursor(QTextCursor.MoveOperation.NextBlock)
    key(qtbot, window, Qt.Key.Key_Return)
    assert "garlic" not in transcript.toPlainText()
    transcript.verticalScrollBar().setValue(0)
    qtbot.mouseClick(
        transcript.viewport(), Qt.MouseButton.LeftButton, pos=point_at(transcript, "more words")
    )
    settle(qtbot, window)
    assert "garlic" in transcript.toPlainText()


def test_a_long_list_reads_only_the_rows_that_show(qtbot, opened):
    window, screen = opened(*(talk(f"t{n}", f"Hello {n}") for n in range(200)))
    assert screen.list.rows[199].title == ""
    key(qtbot, window, Qt.Key.Key_End)
    assert screen.list.rows[199].title == screen.pane.header.title.text() != ""


def test_keeping_moving_and_expiry(qtbot, vault, opened):
    add(vault, "Cedar is a report", project="Cedar")
    window, screen = opened(WORK)
    header = screen.pane.header
    assert "are erased on" in header.lifetime.text()
    header.keep.click()
    header.move_menu.aboutToShow.emit()
    header.move_menu.actions()[-1].trigger()
    settle(qtbot, window)
    [view] = conversation_views(vault, conversation_ids(vault))
    assert (view.kept, view.project.name) == (True, "Cedar")
    assert "kept whole" in header.lifetime.text()

    header.keep.click()
    settle(qtbot, window)
    pass_time(vault, days=31)
    erase_uncited(vault)
    notice_changes(qtbot, window)
    assert screen.pane.transcript.toPlainText().startswith("4 messages expired here")


def test_forgetting_leads_on_to_the_next_and_locking_drops_all_text(qtbot, vault, opened):
    window, screen = opened(HOME, WORK)
    click(qtbot, screen, "Forget…")
    settle(qtbot, window)
    click(qtbot, dialogs(window)[0], "Forget the conversation and 1 memory")
    settle(qtbot, window)
    assert "1 conversation" in shown_text(dialogs(window)[0])
    assert (len(screen.list.rows), cards(vault)) == (1, [])
    assert "garlic" in screen.pane.transcript.toPlainText()

    window.workspace.session.erased.emit()
    assert screen.pane.transcript.toPlainText() == screen.list.rows[0].title == ""
    assert "garlic" not in shown_text(screen)


@pytest.mark.parametrize("place", ["Conversations", "Inbox"])
def test_what_was_held_back_can_be_asked_for(qtbot, vault, opened, monkeypatch, place):
    monkeypatch.setattr(offering, "MOST_AT_ONCE", 1)
    window, _ = opened(RULES)
    page = go(qtbot, window, place)
    click(qtbot, page, "Suggest more")
    settle(qtbot, window)
    assert len(cards(vault)) == 2
    with pytest.raises(ValueError, match="not enough"):
        button(page, "Suggest more")
    window.toast.undo_button.click()
    settle(qtbot, window)
    assert len(cards(vault)) == 1


def test_the_inbox_puts_them_last_and_best_first_and_out_of_approve_all(qtbot, vault, opened):
    safe = add(vault, "The quay shuts at dusk", review=True)
    window, _ = opened(RULES)
    view = go(qtbot, window, "Inbox").list
    assert [(one.picked, one.count) for one in view.rows.listing.groups] == [(False, 1), (True, 2)]
    carries = [one.carry.value for one in memory_views(vault, view.ids[1:])]
    assert carries == sorted(carries, reverse=True)
    assert view.safe_ids() == [safe]


def test_an_agents_quote_is_shown_as_found_or_as_its_own_claim(qtbot, vault, opened):
    window, _ = opened(HOME)
    agent = DirectAgent(vault)
    true = agent.remember("You grow garlic", quote="too late for garlic", source_ref="home")
    false = agent.remember("The shed is red", quote="I painted it red", source_ref="home")
    detail = go(qtbot, window, "Inbox").detail
    choose(qtbot, window, false["id"])
    for words in ("Quote not found", "No person wrote this", "Not found in the source"):
        assert words in shown_text(detail)
    assert "You said" not in shown_text(detail)

    choose(qtbot, window, true["id"])
    assert "Found in the conversation" in shown_text(detail)
    activate(qtbot, window)
    click(qtbot, detail, "Open in conversation")
    settle(qtbot, window)
    assert isinstance(screen := window.workspace.page, ConversationsScreen)
    assert chosen_text(vault, screen.pane.transcript) == "too late for garlic"
