import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from app.exchange.readers.conversations import open_conversations
from tests.support.transcripts import (
    block,
    claude_line,
    codex_line,
    codex_message,
    codex_meta,
    lines,
    read_all,
    said,
)

FIRST, SECOND = (claude_line(text, "user", text) for text in ("One", "Two"))


def test_only_new_turns_are_given_under_the_same_ref(write):
    (before,), _ = read_all(write(lines(FIRST)))
    path = write(lines(FIRST, SECOND | {"sessionId": "other", "cwd": "/elsewhere"}))
    (after,), _ = read_all(path, before.bookmark)
    (idle,), _ = read_all(path, after.bookmark)
    assert (before.resumed, after.resumed, idle.resumed) == (False, True, True)
    assert (said(after), said(idle)) == ([">Two"], [])
    assert (after.ref, after.folder) == (before.ref, before.folder)
    assert idle.bookmark == after.bookmark
    assert after.bookmark.offset == path.stat().st_size


def test_a_half_written_line_is_reported_and_read_next_time(write):
    whole = lines(FIRST, "junk", SECOND)
    (start,), _ = read_all(write(lines(FIRST, "junk")))
    (cut,), reading = read_all(write(whole[:-9]), start.bookmark)
    assert [(each.line, "cut off" in each.message) for each in reading.problems] == [(3, True)]
    (rest,), reading = read_all(write(whole), cut.bookmark)
    assert (said(cut), said(rest), reading.problems) == ([], [">Two"], [])


@pytest.mark.parametrize("records", [[SECOND, FIRST], [SECOND], [FIRST, FIRST | {"uuid": "Six"}]])
def test_a_rewritten_file_is_read_from_its_start(write, records):
    (before,), _ = read_all(write(lines(FIRST, SECOND)))
    (after,), _ = read_all(write(lines(*records)), before.bookmark)
    assert not after.resumed
    assert len(after.turns) == len(records)


def test_codex_pairs_a_copy_across_the_bookmark_and_long_tool_output(write):
    output = codex_line("response_item", type="function_call_output", output="x" * 300_000)
    start = [codex_meta(), codex_message(1, "user", "Go"), codex_message(1, "assistant", "A")]
    (before,), _ = read_all(write(lines(*start, output)))
    more = [codex_message(3, "assistant", "A"), codex_message(3, "assistant", "B")]
    (after,), _ = read_all(write(lines(*start, output, *more)), before.bookmark)
    assert said(after) == ["B"]


def read_while_growing(write, records, cuts):
    data = b""
    for record in records:
        text = record if isinstance(record, str) else json.dumps(record, ensure_ascii=False)
        data += f"{text}\n".encode()
    ends = [index for index, byte in enumerate(data) if byte == ord("\n")]
    # Just before and just after a line's end are the telling places.
    sizes = sorted(max(0, ends[line % len(ends)] + 1 - back) for line, back in cuts)
    parts, bookmark = [], None
    for size in [*sizes, len(data)]:
        path = write(data[:size])
        if open_conversations(path):
            parts += read_all(path, bookmark)[0]
            bookmark = parts[-1].bookmark if parts else None
    (whole,), _ = read_all(path)
    assert {(part.ref, part.folder) for part in parts} == {(whole.ref, whole.folder)}
    assert parts[-1].bookmark == whole.bookmark
    return [turn for part in parts for turn in part.turns], list(whole.turns)


CUTS = st.lists(st.tuples(st.integers(0, 20), st.integers(0, 2) | st.integers(0, 200)), max_size=6)
ROLES = st.sampled_from(["user", "assistant"])
TEXTS = st.sampled_from(["yes", "Zoë\u2028🐝", "<environment_context>x</environment_context>"])
CODEX = st.builds(codex_message, st.integers(1, 3), ROLES, TEXTS) | st.just('{"cut": "off')


@settings(max_examples=80)
@given(st.lists(CODEX, max_size=12), CUTS)
def test_a_growing_rollout_gives_the_turns_of_the_whole(write, records, cuts):
    start = [codex_meta(), codex_message(1, "user", "Go")]
    pieces, whole = read_while_growing(write, [*start, *records], cuts)
    assert pieces == whole


@settings(max_examples=80)
@given(st.lists(st.tuples(ROLES, st.sampled_from("ab"), st.booleans()), max_size=12), CUTS)
def test_a_growing_transcript_gives_each_line_of_the_whole_once(write, script, cuts):
    records = [
        claude_line(f"u{index}", role, [block(f"Zoë 🐝 {index}")], reply, isMeta=hidden)
        for index, (role, reply, hidden) in enumerate(script)
    ]
    pieces, whole = read_while_growing(write, [FIRST, *records], cuts)

    def paragraphs(turns):
        return [(turn.by_person, text) for turn in turns for text in turn.text.split("\n\n")]

    # A reply that a read divided stays in two turns; a later whole read adds no ref.
    assert paragraphs(pieces) == paragraphs(whole)
    assert [turn for turn in pieces if turn.by_person] == [turn for turn in whole if turn.by_person]
    assert {turn.ref for turn in whole} <= {turn.ref for turn in pieces}
    assert len({turn.ref for turn in pieces}) == len(pieces)
