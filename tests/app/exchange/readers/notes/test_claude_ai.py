import json
import random
from datetime import UTC, datetime

import pytest

from app.exchange.readers.notes.sentences import standalone_parts
from store.errors import InvalidInputError
from store.vocabulary import SourceFormat

ACCOUNT = {
    "conversations_memory": "**Work**\nIda welds. She is good. Ida rows too.\n"
    "**Home**\n- Has a cat",
    "project_memories": {"0a-1": "The hive is red.", "0a-2": " "},
    "memory_files": [
        {"path": "/../a.md", "content": "Wax melts.", "updated_at": "2031-02-03T04:05:06Z"}
    ],
    "account_uuid": "u",
}


@pytest.mark.parametrize("shape", [ACCOUNT, [ACCOUNT]], ids=["object", "array"])
def test_summaries_projects_and_files_are_read(pasted, shape):
    text = json.dumps(shape, indent=1)
    reading = pasted(text)
    assert reading.format is SourceFormat.CLAUDE_AI_MEMORY
    assert reading.counts == {"account_summaries": 1, "project_memories": 1, "memory_files": 1}
    assert [
        (i.proposal.statement, i.proposal.source_ref, i.free_text.about_owner)
        for i in reading.items
    ] == [
        ("Ida welds. She is good.", "Summary › Work", True),
        ("Ida rows too.", "Summary › Work", True),
        ("Has a cat", "Summary › Home", True),
        ("The hive is red.", "Project 0a-1", False),
        ("Wax melts.", "/../a.md", False),
    ]
    assert reading.items[-1].proposal.said_at == datetime(2031, 2, 3, 4, 5, 6, tzinfo=UTC)
    for item in reading.items:
        assert item.proposal.statement in text.split("\n")[item.line - 1]
        assert (item.proposal.project, item.file) == (None, None)


def test_a_bad_part_is_a_problem_and_the_rest_comes_in(pasted):
    reading = pasted(
        json.dumps(
            {
                "ConversationsMemory": "Rows.",
                "project_memories": [1],
                "memory_files": ["a", {"content": []}],
            }
        )
    )
    assert (len(reading.items), len(reading.problems)) == (1, 3)


@pytest.mark.parametrize(
    "text",
    [
        "Ida met Dr. Berg at Wax Inc. Tuesday.",
        "Ida said “Go now. Row hard.” Bo liked it.",
        "Ida runs a shop. The shop sells wax.",
        "Ida has a boat. Bo painted it.",
    ],
)
def test_a_sentence_that_does_not_stand_alone_is_not_cut_off(text):
    assert standalone_parts(text) == [text]


def test_a_damaged_export_is_read_in_part_or_refused(pasted):
    chance, outcomes = random.Random(1), set()
    for _ in range(200):
        text = list(json.dumps(ACCOUNT, indent=1))
        at = chance.randrange(len(text))
        text[at : at + chance.randrange(9)] = chance.choice(['"', "[", "}", "null", "\\ud800", ""])
        try:
            reading = pasted("".join(text))
        except InvalidInputError:
            outcomes.add("refused")
        else:
            outcomes.add(reading.format)
            assert all(
                (i.proposal.statement + i.proposal.source_ref).encode() for i in reading.items
            )
    assert outcomes == {"refused", SourceFormat.CLAUDE_AI_MEMORY}
