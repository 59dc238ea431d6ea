from datetime import date
from types import SimpleNamespace

from hypothesis import given, settings
from hypothesis import strategies as st

from app.conversations.reading import Citation, MessageView, Opened
from app.vocabulary import Status
from ui.desktop import theme
from ui.desktop.conversations.page import Role, set_out
from ui.desktop.conversations.transcript import Transcript

AWKWARD = st.text("ab 林🌧\n\r\t\0\u2028\u2029\ufdd0\ufffc<&", min_size=1, max_size=30)


def message(position, text, *cited):
    citations = tuple(Citation(f"memory {span}", "", Status.CURRENT, span) for span in cited)
    return MessageView(
        id=f"m{position}",
        conversation_id="talk",
        ref="",
        position=position,
        by_person=position % 2 == 0,
        speaker=None,
        said_at=None,
        text=text,
        citations=citations,
    )


def page_of(*messages, unfolded=(), only=False, expired=0):
    view = SimpleNamespace(id="talk", messages=len(messages), expired_messages=expired)
    return set_out(Opened(view, messages), date(2030, 1, 1), set(unfolded), only_highlights=only)


def texts(page, role):
    return [piece.text for piece in page.pieces if piece.role is role]


def test_any_selection_leads_back_to_the_same_characters(qtbot, qapp):
    theme.install(qapp)
    qtbot.addWidget(transcript := Transcript())

    @settings(max_examples=60)
    @given(AWKWARD, AWKWARD, st.data())
    def check(before, text, data):
        start = data.draw(st.integers(0, len(text) - 1))
        span = (start, data.draw(st.integers(start + 1, len(text))))
        page = page_of(message(0, before), message(1, text), unfolded=["m1"])
        transcript.show_page(page)
        assert transcript.document().characterCount() == page.starts[-1] + 1
        [stretch] = page.stretches("m1", span)
        assert (page.passage(*stretch).message_id, page.passage(*stretch).span) == ("m1", span)

    check()


def test_a_selection_may_take_in_a_heading_but_no_second_message():
    page = page_of(message(0, "Tea?"), message(1, "Yes."))
    assert page.passage(0, page.position_of("m1") + 3).span == (0, 4)
    assert page.passage(0, page.starts[-1]) is None
    assert page.passage(0, 2) is None


def test_a_long_message_is_folded_around_what_is_marked_and_unfolds_in_short_paragraphs():
    text = "word " * 10_000 + "the quay shuts" + " word" * 10_000
    long = message(1, text, (50_000, 50_014))
    folded = page_of(long)
    assert len("".join(texts(folded, Role.BODY))) < 600
    assert texts(folded, Role.BODY)[-1].endswith("the quay shuts")
    assert texts(folded, Role.FOLD)[-1] == "Show 10,000 more words"

    whole = page_of(long, unfolded=["m1"])
    assert " ".join(texts(whole, Role.BODY)) == text
    assert max(map(len, texts(whole, Role.BODY))) <= 3000
    assert texts(whole, Role.FOLD) == ["Show less"]
    assert whole.passage(0, whole.starts[-1]).span == (0, len(text))


def test_gaps_say_what_is_missing():
    messages = (message(2, "Tea?"), message(3, "Yes."), message(4, "No milk", (0, 7)))
    assert texts(page_of(*messages, expired=3), Role.GAP) == [
        "2 messages expired here",
        "1 message expired here",
    ]
    only = page_of(*messages, expired=2, only=True)
    assert texts(only, Role.GAP) == ["2 messages expired here · 2 messages with no highlight"]
    assert texts(only, Role.BODY) == ["No milk"]
