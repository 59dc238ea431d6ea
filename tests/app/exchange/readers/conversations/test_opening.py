import copy
import csv
import json
import os
import random
from pathlib import Path

import pytest

from app.exchange.readers import read_file
from app.exchange.readers.conversations import open_conversations
from app.exchange.readers.conversations.places import zstd
from app.progress import Progress
from store.errors import InvalidInputError
from tests.support.transcripts import (
    block,
    chatgpt,
    claude_line,
    codex_message,
    codex_meta,
    lines,
    plain,
    read_all,
    zipped,
)

TALK = plain("a", "Hello")
MEMORIES = [
    lines({"statement": "Keeps bees", **TALK}),
    lines(TALK, {"Statement": "Keeps bees"}),
    {"conversations": [TALK], "memories": [{"statement": "Keeps bees"}]},
    {"format": "memlens-export", "version": 1, "conversations": [TALK]},
    lines({"type": "entity", "name": "Ida", "entityType": "person", "sessionId": "s"}),
    b"statement\n" + lines({"role": "user", "content": "x"}).replace(b", ", b" ") + b"Keeps bees",
]


@pytest.mark.parametrize("content", MEMORIES, ids=range(len(MEMORIES)))
def test_a_file_of_memories_stays_with_their_readers(write, content):
    reading = read_file(write(content), Progress())
    assert reading.items or reading.entities or reading.export
    assert open_conversations(write(content)) is None


OTHERS = [
    *(b"", b"[]", b"\xff\xfe\x00", random.Random(1).randbytes(999)),
    b"# Notes\n\nA message\nlooks like\n" + lines({"role": "user", "content": "Hi"}),
    {"core_memory": [], **TALK},
    {"messages": ["Saved", "Failed"]},
    {"mapping": {"a": "b"}},
    {"role": "beekeeper", "content": "Ida"},
    zipped({"xl/workbook.xml": b"<workbook/>"}),
]


@pytest.mark.parametrize("content", OTHERS, ids=range(len(OTHERS)))
def test_other_files_are_not_conversations(write, content):
    assert open_conversations(write(content)) is None


def test_a_bad_path_is_left_for_the_readers_of_memories_to_explain(tmp_path):
    paths = [tmp_path, tmp_path / "gone", tmp_path / "a\x00b", tmp_path / ("x" * 999)]
    assert [open_conversations(path) for path in paths] == [None] * 4


@pytest.mark.parametrize(
    ("content", "advice"),
    [
        ({"data_files": [{"export_url": "https://example.org"}]}, "download conversations-000.zip"),
        ({"conversations": []}, "holds no conversations"),
    ],
)
def test_a_part_of_an_export_with_nothing_to_read_is_explained(write, content, advice):
    with pytest.raises(InvalidInputError, match=f"Cannot import “talk.dat”.*{advice}"):
        open_conversations(write(content))


def test_a_file_that_vanishes_after_opening_is_explained(write):
    file = open_conversations(write(TALK))
    file.path.unlink()
    with pytest.raises(InvalidInputError, match="could not be read"):
        list(file.read(Progress()))


CLAUDE_AI = {"uuid": "1", "sender": "human", "content": [block("Hi")], "parent_message_uuid": "0"}
SAMPLES = [
    [TALK],
    [chatgpt(current_node="a")],
    [{"uuid": "c", "name": "Name", "chat_messages": [CLAUDE_AI]}],
    [claude_line("1", "user", [block("Hi")]), claude_line("2", "assistant", "Yes", "r")],
    [codex_meta(source="cli"), *(codex_message(n, "user", "Hi") for n in (1, 2, 3))],
]
ODD = [None, True, 1e300, -1, 10**12, "", "a\x00\ud800", [], [[]], [None], {}, {"type": []}]


def slots(value):
    if isinstance(value, dict | list):
        for key in value if isinstance(value, dict) else range(len(value)):
            yield value, key
            yield from slots(value[key])


def assert_storable_or_refused(path):
    try:
        talks, reading = read_all(path) if open_conversations(path) else ([], None)
    except InvalidInputError as error:
        texts = [str(error)]
    else:
        texts = [each.message for each in reading.problems] if reading else []
        texts += [text for talk in talks for text in (talk.ref, talk.title, talk.folder)]
        texts += [text for talk in talks for t in talk.turns for text in (t.text, t.ref, t.speaker)]
    assert all(text and b"\x00" not in text.encode() for text in texts if text is not None)


@pytest.mark.parametrize("sample", SAMPLES, ids=range(len(SAMPLES)))
def test_any_value_in_any_field_gives_storable_text_or_a_refusal(write, sample):
    records = copy.deepcopy(sample)
    for parent, key in list(slots(records)):
        before = parent[key]
        for parent[key] in ODD:
            assert_storable_or_refused(write(lines(*map(json.dumps, records))))
        parent[key] = before


@pytest.mark.parametrize(
    "pack", [bytes, zstd.compress, lambda data: zipped({"a.zip": zipped({"a.json": data})})]
)
def test_any_damaged_byte_gives_storable_text_or_a_refusal(write, pack):
    chance = random.Random(5)
    for _ in range(150):
        data = bytearray(pack(json.dumps(chance.choice(SAMPLES)).encode()))
        data[chance.randrange(len(data))] = chance.randrange(256)
        assert_storable_or_refused(write(bytes(data)))


# A folder of other programs' public samples, with their counts in SOURCES.tsv.
PUBLIC = Path(os.environ.get("MEMLENS_SAMPLES", "samples"))


@pytest.mark.skipif(not (PUBLIC / "SOURCES.tsv").exists(), reason="needs MEMLENS_SAMPLES")
def test_public_samples_have_their_recorded_counts():
    folders = ("chatgpt-export", "claude-code-session", "claude-export", "codex-", "openai-")
    with (PUBLIC / "SOURCES.tsv").open(encoding="utf-8") as table:
        rows = list(csv.DictReader(table, delimiter="\t"))
    checked = 0
    for row in rows:
        path = PUBLIC / row["file"]
        if not row["file"].startswith(folders):
            assert open_conversations(path) is None, row["file"]
            continue
        if path.name == "manifest.json":
            with pytest.raises(InvalidInputError, match="download"):
                open_conversations(path)
            continue
        talks, reading = read_all(path)
        sides = [turn.by_person for talk in talks for turn in talk.turns]
        found = {"conversations": len(talks), "bad_lines": len(reading.problems)}
        found |= {"user": sides.count(True), "assistant": sides.count(False)}
        counts = {"bad_lines": "0"} | dict(pair.split("=") for pair in row["counts"].split("; "))
        for name in found.keys() & counts.keys():
            assert found[name] == int(counts[name]), (row["file"], name)
        checked += 1
    assert checked >= 10
