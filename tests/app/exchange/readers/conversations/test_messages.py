import json
from datetime import date, timedelta

import pytest

from app.exchange.readers.conversations.limits import MAX_MESSAGE_CHARACTERS
from app.exchange.transcript import Turn
from store.errors import InvalidInputError
from store.vocabulary import SourceFormat
from tests.support.transcripts import block, lines, plain, said

CHAT = [
    {"role": "system", "content": "Be brief."},
    {"role": "developer", "content": "Use metres."},
    {"role": "user", "content": [block("Which hive?"), {"type": "image_url", "image_url": {}}]},
    {"role": "assistant", "content": None, "tool_calls": [{"function": {"arguments": "{}"}}]},
    {"role": "tool", "content": "north"},
    {"role": "assistant", "content": "The north one."},
    {"role": "assistant", "content": [{"type": "refusal", "refusal": "No more."}]},
]
HEARD = [">Which hive?", "The north one.", "No more."]


def test_the_plain_shape_keeps_ids_speakers_and_dates(read):
    (talk,), reading = read(
        b'{"id": 7, "date": "2026-03-04", "messages": ['
        b'{"id": 1.10, "role": "user", "name": "Ida", "content": "I keep bees."},'
        b'{"id": " D1:2", "Role": "Human", "name": "Noor", "content": "So do I."},'
        b'{"role": "assistant", "content": "Noted."}]}'
    )
    assert (reading.format, talk.ref) == (SourceFormat.CONVERSATIONS, "7")
    assert (talk.started_at, talk.bookmark) == (date(2026, 3, 4), None)
    assert talk.turns == (
        Turn("I keep bees.", True, "1.10", "Ida"),
        Turn("So do I.", True, " D1:2", "Noor"),
        Turn("Noted.", False),
    )
    assert type(talk.ref) is type(talk.turns[0].ref) is type(talk.turns[0].text) is str


def test_an_instant_keeps_its_offset_and_an_unclear_date_is_not_guessed(read):
    (first, second), reading = read(
        lines(plain("a", "x", date="2026-03-04T09:00+05:30"), plain("b", "y", date="03/04/2026"))
    )
    assert first.started_at.utcoffset() == timedelta(hours=5, minutes=30)
    assert second.started_at is None
    assert "Dates that are unclear" in reading.notes[0]


@pytest.mark.parametrize(
    ("content", "count"),
    [
        (CHAT, 1),
        ({"messages": CHAT}, 1),
        (lines(*CHAT), 1),
        (lines({"messages": CHAT}, {"messages": CHAT}), 2),
        (lines(CHAT, CHAT), 2),
        ([CHAT, CHAT], 2),
        ([{"messages": CHAT}] * 2, 2),
    ],
    ids=range(7),
)
def test_openai_messages_are_read_in_every_container(read, content, count):
    talks, reading = read(content)
    assert [said(talk) for talk in talks] == [HEARD] * count
    assert (reading.format, reading.problems) == (SourceFormat.OPENAI_MESSAGES, [])
    assert {talks[0].ref, *(turn.ref for turn in talks[0].turns)} == {None}


def test_what_is_left_out_is_reported_by_line_and_not_quoted(read):
    odd = [{"role": "hunter2", "content": "x"}, {"role": "user", "content": {"hunter2": 1}}]
    bad = ['{"id": "hunter2', "hunter2", {"messages": "hunter2"}, {"messages": odd}, {"hunter2": 1}]
    talks, reading = read(lines(plain("a", "One"), *bad, plain("b", "Two")))
    assert said(*talks) == [">One", ">Two"]
    assert [problem.line for problem in reading.problems] == [2, 3, 4, 5, 5, 6]
    assert "hunter2" not in repr(reading.problems)


@pytest.mark.parametrize(
    ("written", "kept"),
    [
        ("a\x00b\u200b\ufeffc\U000e0041", "abc"),
        ("half \ud83d of 🐝", "half \ufffd of 🐝"),
        ("Bees dance【4:0†source】.", "Bees dance."),
        ("Bees dance. \ue200cite\ue202turn0search1\ue201", "Bees dance."),
        ('In \ue200entity\ue202["city","Oslo",0]\ue201 now', "In Oslo now"),
        ("\x1b[31mred\x1b[0m\r\nline", "red\nline"),
        ("【重要】👩\u200d🌾 می\u200cروم\u2028on", "【重要】👩\u200d🌾 می\u200cروم\u2028on"),
    ],
    ids=range(7),
)
def test_text_is_what_a_reader_would_see(read, written, kept):
    assert said(*read(plain("a", written))[0]) == [f">{kept}"]


def test_an_overlong_message_is_cut_with_a_note(read):
    (talk,), reading = read(plain("a", "x" * (MAX_MESSAGE_CHARACTERS + 1)))
    assert len(talk.turns[0].text) == MAX_MESSAGE_CHARACTERS
    assert reading.notes == ["Messages cut at 100,000 characters: 1."]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "cp1252"])
def test_any_common_encoding_is_read(read, encoding):
    text = json.dumps(plain("a", "Zoë's café"), ensure_ascii=False, indent=2)
    talks, reading = read(text.replace("\n", "\r\n").encode(encoding))
    assert said(*talks) == [">Zoë's café"]
    assert bool(reading.notes) == (encoding == "cp1252")


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ({"messages": CHAT[:2]}, "no message that a person wrote"),
        (plain("a"), "without a message"),
        (
            {"messages": [{"role": "narrator", "content": "x"}]},
            "Line 1: Message 1 needs the “role”",
        ),
    ],
    ids=range(3),
)
def test_a_file_without_messages_is_refused_with_the_cause(read, content, cause):
    with pytest.raises(InvalidInputError, match=f"Cannot import “talk.dat”.*{cause}"):
        read(content)
