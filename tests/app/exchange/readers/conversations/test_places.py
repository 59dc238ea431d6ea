"""Zips, compressed rollouts and folders."""

import os
import zipfile

import pytest

from app.exchange.readers.conversations import limits, open_conversations
from app.exchange.readers.conversations.places import zstd
from store.errors import InvalidInputError
from store.vocabulary import SourceFormat
from tests.support.transcripts import (
    chatgpt,
    claude_line,
    codex_message,
    codex_meta,
    lines,
    plain,
    read_all,
    said,
    zipped,
)

ROLLOUT = lines(codex_meta(), codex_message(1, "user", "Go"))


def test_split_and_nested_exports_are_read_without_their_other_files(write, tmp_path):
    export = {
        "conversations-000.json": [chatgpt(ref="a")],
        "conversations-001.json": lines(chatgpt(ref="b"), "junk"),
        "conversations-002.json": b'[{"title": "cut',
        "user.json": {"email": "ida@example.org"},
        "chat.html": b"<html>",
        "file-AbCdEfGhIjKlMnOpQrStUv-upload.json": plain("upload", "Not mine"),
        "../escape.json": b"junk",
    }
    path = write(zipped({"Activity/Conversations_1.zip": zipped(export)}))
    talks, reading = read_all(path)
    assert [(talk.ref, talk.path) for talk in talks] == [("a", path), ("b", path)]
    assert [each.message.split("”")[0] for each in reading.problems] == [
        f"In “Activity/Conversations_1.zip/conversations-00{n}.json" for n in (1, 2)
    ]
    assert list(tmp_path.iterdir()) == [path]


def test_a_damaged_member_does_not_stop_the_others(read):
    talks, reading = read(zipped({"a.zip": b"PK\x03\x04cut", "b.json": [chatgpt()]}))
    assert len(talks) == 1
    assert reading.problems[0].message.startswith("In “a.zip”: It is damaged")


def with_password(data):
    at = data.index(b"PK\x01\x02") + 8
    return data[:at] + b"\x01" + data[at + 1 :]


EXPORT = {"conversations.json": [chatgpt()]}
BAD = {
    "damaged or cut off": zipped(EXPORT)[:-30],
    "password": with_password(zipped(EXPORT)),
    "rare way": zipped(EXPORT, zipfile.ZIP_BZIP2),
    "3 deep": zipped({"a.zip": zipped({"b.zip": zipped({"c.zip": zipped(EXPORT)})})}),
    "200 times its size": zipped({"conversations.json": b" " * 2**21}),
    "200 times": zstd.compress(ROLLOUT + b" " * 2**21),
    "more than 20 files": zipped({f"{n}.png": b"" for n in range(21)}),
}


@pytest.mark.parametrize("cause", BAD)
def test_a_bad_archive_is_refused_with_the_cause(read, monkeypatch, cause):
    monkeypatch.setattr(limits, "UNPACKED_FLOOR_MEGABYTES", 1)
    monkeypatch.setattr(limits, "MAX_FILES", 20)
    with pytest.raises(InvalidInputError, match=f"Cannot import “talk.dat”.*{cause}"):
        read(BAD[cause])


def test_a_compressed_rollout_has_the_same_turns_and_no_bookmark(read):
    (whole,), _ = read(ROLLOUT)
    (packed,), _ = read(zstd.compress(ROLLOUT))
    assert (packed.turns, packed.ref, packed.bookmark) == (whole.turns, whole.ref, None)


def test_a_cut_off_compressed_rollout_gives_its_start(read):
    rest = zstd.compress(lines(codex_message(1, "user", "Lost")))
    talks, reading = read(zstd.compress(ROLLOUT) + rest[:-9])
    assert said(*talks) == [">Go"]
    assert "damaged or cut off" in reading.problems[0].message


def test_a_folder_is_read_oldest_first_without_what_is_not_conversations(write, tmp_path):
    new = write(lines(claude_line("1", "user", "New"), "junk"), "apiary/a.jsonl")
    old = write(zstd.compress(ROLLOUT), "2026/03/rollout.jsonl.zst")
    os.utime(old, (1, 1))
    write(lines(claude_line("2", "user", "Task", isSidechain=True)), "apiary/a/subagents/x.jsonl")
    write(plain("tool", "Output"), "apiary/a/tool-results/x.json")
    write({"statement": "Keeps bees", **plain("m", "Memory")}, "memories.json")
    write(b"not json", "settings.json")
    write(lines(plain("n", "Notes")), "memory/MEMORY.md")
    talks, reading = read_all(tmp_path)
    assert [(talk.path, talk.format, said(talk)) for talk in talks] == [
        (old, SourceFormat.CODEX, [">Go"]),
        (new, SourceFormat.CLAUDE_CODE, [">New"]),
    ]
    (problem,) = reading.problems
    assert (problem.line, problem.message) == (2, "In “apiary/a.jsonl”: It is not a JSON object.")
    assert "subagents" in reading.notes[0]


@pytest.mark.skipif(os.name != "posix", reason="needs links and pipes")
def test_links_and_pipes_in_a_folder_are_not_opened(write, tmp_path):
    outside = write(ROLLOUT, "outside/rollout.jsonl")
    folder = tmp_path / "inside"
    folder.mkdir()
    (folder / "file.jsonl").symlink_to(outside)
    (folder / "folder").symlink_to(outside.parent)
    os.mkfifo(folder / "pipe.jsonl")
    assert open_conversations(folder) is None
    assert open_conversations(folder / "pipe.jsonl") is None
