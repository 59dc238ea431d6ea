import os
import random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from app.exchange.readers import read_file
from app.exchange.readers.limits import MAX_FILE_MEGABYTES, MAX_PROBLEMS
from app.progress import Progress
from store.errors import CancelledError, InvalidInputError

FOREIGN = [
    (b"", "empty"),
    ("\ufeff \n", "empty"),
    (b"PK\x03\x04rest", "zip"),
    (random.Random(1).randbytes(4_096), "binary"),
    ('{"id": "c", "date": "2026-01-01", "messages": []}\n', "conversations"),
    ('[{"title": "t", "mapping": {}}]', "ChatGPT"),
    ('{"results": [{"id": "1", "text": "m"}]}', "mem0"),
    ('{"export_meta": {}}', "OpenMemory"),
    ('{"name": "site", "version": "1"}', "JSON from another program"),
    ("text,who\nKeeps bees,Ida\n", "no “statement” column"),
    ("12 34 56", "text without sentences"),
]


@pytest.mark.parametrize(("content", "what"), FOREIGN, ids=range(len(FOREIGN)))
def test_a_foreign_file_is_named_with_what_can_be_read(read, content, what):
    with pytest.raises(InvalidInputError, match=f"memories.dat.*seems to be.*{what}.*JSON Lines"):
        read(content)


@pytest.mark.parametrize("content", ["[]", '{"memories": []}', "statement,person\n"])
def test_a_file_without_memories_is_refused(read, content):
    with pytest.raises(InvalidInputError, match="holds no memories"):
        read(content)


def test_a_path_that_is_no_usable_file_is_explained(tmp_path):
    with (tmp_path / "huge").open("wb") as file:
        file.truncate(MAX_FILE_MEGABYTES * 1024 * 1024 + 1)
    for name, cause in (("", "folder"), ("gone", "no such file"), ("huge", "larger than 512 MB")):
        with pytest.raises(InvalidInputError, match=cause):
            read_file(tmp_path / name, Progress())


@pytest.mark.skipif(os.name != "posix" or os.geteuid() == 0, reason="needs file modes that bind")
def test_an_unreadable_file_is_explained(tmp_path):
    (tmp_path / "closed").touch(mode=0)
    with pytest.raises(InvalidInputError, match="no permission"):
        read_file(tmp_path / "closed", Progress())


def test_a_file_with_too_many_bad_lines_is_refused(read):
    with pytest.raises(InvalidInputError, match=r"More than 100,000.*Line 2"):
        read('{"statement": "a"}\n' + "1\n" * (MAX_PROBLEMS + 1))


@pytest.mark.parametrize(
    "content", ['{"statement": "a"}\n' * 12_000, "statement\n" + "a\n" * 3_000], ids=["json", "csv"]
)
def test_reading_reports_progress_and_can_be_cancelled_midway(read, content):
    def cancel_midway(stage, done, total):
        if stage == "Reading the file" and 1 < done < total:
            progress.cancel()

    progress = Progress(cancel_midway)
    with pytest.raises(CancelledError):
        read(content, progress)


PIECES = [
    *(bytes([byte]) for byte in b'{}[]",:;\n\r\t \\\x00\xff\xe9' + b"1"),
    *(b'{"statement": "a"}', b"statement", b'"memories":', b"sep=", b"\xff\xfe", b"```"),
    *(b'{"type":"entity","name":', b'"format":"memlens-export"', b'"\\ud800"', b'"exceptions":'),
]


@settings(derandomize=True, database=None, deadline=None, max_examples=500)
@given(st.lists(st.sampled_from(PIECES), max_size=20).map(b"".join))
def test_any_bytes_give_storable_text_or_a_clear_refusal(read, data):
    try:
        reading = read(data)
    except InvalidInputError as error:
        shown = [str(error)]
    else:
        shown = [*reading.notes, *(item.proposal.statement for item in reading.items)]
        shown += [problem.message for problem in reading.problems]
    assert all(text and b"\x00" not in text.encode() for text in shown)
