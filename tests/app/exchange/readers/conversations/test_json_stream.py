import json
import tracemalloc

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from app.exchange.readers.conversations import json_stream, open_conversations
from app.progress import Progress
from store.errors import CancelledError
from tests.support.transcripts import chatgpt, lines, plain, read_all, said, zipped

CHATS = [chatgpt(ref=name) for name in "abc"]


@settings(max_examples=60)
@given(
    st.lists(st.text('é🐝"\\\n{]a', min_size=1).map("<{}>".format), min_size=1, max_size=5),
    st.integers(32, 90),
    st.sampled_from([None, 2, "\t"]),
    st.sampled_from(["lines", "array", "wrapped"]),
    st.booleans(),
)
def test_neither_layout_nor_stretch_changes_the_result(
    read, monkeypatch, texts, chunk, indent, layout, escaped
):
    monkeypatch.setattr(json_stream, "_CHUNK", chunk)
    talks = [plain("c", text) | {"numbers": [-1.5e-7, True, None]} for text in texts]
    values = {"lines": talks, "array": [talks], "wrapped": [{"conversations": talks}]}[layout]
    text = "\n".join(json.dumps(each, indent=indent, ensure_ascii=escaped) for each in values)
    found, reading = read(text.encode())
    assert (said(*found), reading.problems) == ([f">{each}" for each in texts], [])


@pytest.mark.parametrize("indent", [None, 2])
def test_an_array_cut_anywhere_gives_what_came_before_and_a_problem(read, indent):
    data = json.dumps(CHATS, indent=indent).encode()
    second, third = (len(json.dumps(CHATS[:n], indent=indent).rstrip("]\n")) for n in (2, 3))
    for size in [second, *range(second + 1, third, 7), third]:
        talks, reading = read(data[:size])
        assert [talk.ref for talk in talks] == ["a", "b", "c"][: 3 if size == third else 2]
        assert ["cut off" in problem.message for problem in reading.problems] == [True]


@pytest.mark.parametrize(("indent", "refs"), [(None, ["a"]), (2, ["a", "c"])])
def test_damage_is_stepped_over_where_the_layout_shows_the_next_record(read, indent, refs):
    talks, reading = read(json.dumps(CHATS, indent=indent).replace('"In b"', "In b").encode())
    (problem,) = reading.problems
    assert [talk.ref for talk in talks] == refs
    assert ("Nothing after it" in problem.message) == (indent is None)


def test_overlong_and_overdeep_records_cost_only_themselves(read, monkeypatch):
    monkeypatch.setattr(json_stream, "MAX_RECORD_CHARACTERS", 300_000)
    deep = '{"a":' * 50_000
    talks, reading = read(lines(plain("a", "1"), plain("b", "x" * 2**20), deep, plain("c", "2")))
    assert said(*talks) == [">1", ">2"]
    assert [each.message[:12] for each in reading.problems] == ["It is longer", "It is nested"]


@pytest.mark.parametrize("in_zip", [False, True])
def test_a_large_array_is_never_held_whole(write, in_zip):
    chats = [chatgpt(ref=str(n), padding="x" * 50_000) for n in range(300)]
    file = open_conversations(write(zipped({"conversations.json": chats}) if in_zip else chats))
    tracemalloc.start()
    count = sum(1 for _ in file.read(Progress()))
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert count == 300
    assert peak < 4_000_000


def test_progress_counts_bytes_and_reading_can_be_cancelled_or_repeated(write):
    path = write(lines(*(plain(str(n), "x" * 9_000) for n in range(100))))
    size, heard = path.stat().st_size, []
    first, _ = read_all(path, progress=Progress(lambda _, done, total: heard.append((done, total))))
    assert heard == sorted(heard)
    assert heard[-1] == (size, size)
    progress = Progress(lambda _, done, total: total / 4 < done < total and progress.cancel())
    with pytest.raises(CancelledError):
        read_all(path, progress=progress)
    assert read_all(path)[0] == first


@pytest.mark.parametrize("before", ["```json\n", "// exported on Tuesday\n"])
def test_what_pasting_and_hand_editing_leave_is_forgiven(read, before):
    text = json.dumps({"conversations": [plain("a", "One, ] two")]}, indent=1)
    talks, reading = read((before + text.replace('two"', 'two",') + "\n```").encode())
    assert said(*talks) == [">One, ] two"]
    assert [problem.line for problem in reading.problems] == [1] * before.startswith("//")
