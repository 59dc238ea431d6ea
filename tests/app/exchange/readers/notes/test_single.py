import random
from datetime import UTC, date, datetime

import pytest

from app.briefs.files.draft import BEGIN, END
from app.briefs.rendering import opening_of
from app.review.limits import tidy_proposal
from app.review.proposal import EntityRef
from store.errors import InvalidInputError
from store.vocabulary import EntityKind, Kind, SourceFormat, SourceType

FLAT = "---\nname: tea\ndescription: Drinks\ntype: user\n---\nPrefers green tea.\n"
NESTED = """---
name: deploys
metadata:
  type: feedback
  originSessionId: abc-1
  modified: 2031-02-03T09:00:00.000Z
---
Never deploy on Fridays.
**Why:** see [[the_outage]].
"""
IDA = """---
title: Ida Berg
type: Person
permalink: people/ida-berg
modified: 2031-02-03
---
- [diet] Avoids nuts #health
- [skill] Rowing
- [skill] Welding
- [decision] Moves in May
- [x] Call her
- "sister of" [[Bo Berg]] (the younger)
- [[Hive]]
- met [[Al]] at the fair
"""
LIST = "Sure! Here is what I remember:\n\n```\n[2031-02-03] - Keeps bees.\nRows a boat\n```\nMore?"


def said(reading):
    return [item.proposal.statement for item in reading.items]


@pytest.mark.parametrize(
    ("text", "name", "format_"),
    [
        (FLAT, "x.dat", SourceFormat.CLAUDE_CODE_MEMORY),
        ("The tests are in spec.", "AGENTS.md.bak", SourceFormat.INSTRUCTIONS),
        ("# Style\n- Use tabs\n- Never push\n- Run the tests", "", SourceFormat.INSTRUCTIONS),
        ("Met Ida.", "2031-02-03-fair.md", SourceFormat.OPENCLAW),
        (IDA, "", SourceFormat.BASIC_MEMORY),
        ("## Life\n- Has a dog\n- Lives in Oslo, Norway", "", SourceFormat.MEMORY_LIST),
        ("Ida keeps bees.", "", SourceFormat.MEMORY_LIST),
        ("We build with:\n```\nmake\nmake test\n```", "", SourceFormat.MARKDOWN),
        ("# Hives\n- The roof holds two", "", SourceFormat.MARKDOWN),
        ("---\ntitle: Blog\npermalink: /a/\n---\nHello there", "", SourceFormat.MARKDOWN),
        ('# API\nIt takes:\n```json\n{"statement": "a"}\n```\nNo more.', "", SourceFormat.MARKDOWN),
        ('Here you are:\n```json\n{"statement": "a"}\n```\nEnjoy.', "", SourceFormat.JSON_LINES),
    ],
)
def test_the_format_is_told_by_content_with_the_name_as_a_hint(pasted, text, name, format_):
    assert pasted(text, name).format is format_


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("My notes\n\ntext;who\nKeeps bees;Ida\nRows, often;Bo\n", "no “statement” column"),
        ('  "name": "Ida",\n  "age": 3\n}', "damaged JSON"),
        ("<!DOCTYPE html>\n<p>Keeps bees</p>", "web page"),
        ("# Adds up\nimport os\n\ndef add(a):\n    return a + 1\n", "source code"),
        ("/* A licence that runs on.\nIt has many lines.\nAnd more of them. */", "source code"),
        ("2031-02-03 10:00:01 INFO started up\n2031-02-03 10:00:02 stopped now\n", "a log"),
        (f"{BEGIN}\n\n- Keeps bees\n\n{END}\n", "brief that Memlens wrote"),
        (f"{opening_of(None, terse=False)}\n\n- Keeps bees", "brief that Memlens wrote"),
        ("# Only a title\n", "holds no memories"),
    ],
)
def test_other_text_is_refused_with_its_cause(pasted, text, cause):
    with pytest.raises(InvalidInputError, match=cause):
        pasted(text)


def test_a_brief_inside_other_notes_is_left_out(pasted):
    reading = pasted(f"{BEGIN}\n- Keeps bees\n{END}\nRows a boat.", "INDEX.md")
    assert [(item.line, item.proposal.statement) for item in reading.items] == [(4, "Rows a boat.")]
    assert "brief" in reading.notes[0]


def test_a_claude_code_note_keeps_its_type_date_and_session(pasted):
    (item,) = pasted(NESTED, "deploys.md").items
    assert item.proposal.statement == "Never deploy on Fridays. Why: see the outage."
    assert (item.line, item.last_line, item.proposal.kind) == (8, 9, Kind.CONSTRAINT)
    assert item.proposal.said_at == datetime(2031, 2, 3, 9, tzinfo=UTC)
    assert item.proposal.source_ref == "deploys.md › session abc-1"
    assert item.proposal.source_type is SourceType.OBSERVED
    (item,) = pasted(FLAT).items
    assert item.free_text.about_owner
    assert (item.proposal.kind, item.proposal.said_at) == (Kind.PREFERENCE, None)


def test_a_description_counts_only_without_a_body(pasted):
    (item,) = pasted("---\ntype: user\ndescription: >\n  Drinks\n  tea\nname: a\n---\n").items
    assert (item.proposal.statement, item.line, item.last_line) == ("Drinks tea", 3, 5)


def test_a_bad_date_or_character_loses_only_itself(pasted):
    reading = pasted(
        NESTED.replace("2031-02-03T", "soon").encode() + "\né é é\n\n".encode() + b"Bad \xff one"
    )
    assert [item.proposal.said_at for item in reading.items] == [None, None]
    assert "date was left out" in reading.notes[0]
    assert [problem.line for problem in reading.problems] == [13]


def test_rules_become_constraints_and_paths_triggers(pasted):
    reading = pasted(
        '---\npaths:\n  - "src/**/*.{ts,tsx}"\n---\n# Web\n- Use hooks\n- The app is old'
    )
    assert [item.proposal.kind for item in reading.items] == [Kind.CONSTRAINT, Kind.FACT]
    assert reading.items[0].proposal.triggers == ("file:src/*.ts", "file:src/*.tsx")
    assert reading.items[0].free_text.headings == ("Web",)


def test_a_daily_note_is_dated_by_its_name(pasted):
    reading = pasted("- [date] 2031-02-03\n- [mood] calm\n- about [[Ida]]", "2031-02-03.md")
    assert said(reading) == ["Mood: calm", "The note of 2031-02-03 about Ida"]
    assert {item.proposal.said_at for item in reading.items} == {date(2031, 2, 3)}


def test_a_basic_memory_note_is_one_entity(pasted):
    reading = pasted(IDA)
    ida = EntityRef("Ida Berg", EntityKind.PERSON)
    assert reading.entities == [ida]
    assert reading.counts == {"entities": 1, "observations": 4, "relations": 2}
    proposals = [item.proposal for item in reading.items]
    assert {(one.subject, one.said_at) for one in proposals} == {(ida, date(2031, 2, 3))}
    assert [(one.statement, one.attribute, one.value, one.relation) for one in proposals] == [
        ("Diet: Avoids nuts #health", "diet", "Avoids nuts", None),
        ("Skill: Rowing", None, None, None),
        ("Skill: Welding", None, None, None),
        ("Moves in May", None, None, None),
        ("Done: Call her", None, None, None),
        ("Ida Berg sister of Bo Berg (the younger)", None, None, "sister of"),
        ("Ida Berg links to Hive", None, None, "links to"),
        ("met Al at the fair", None, None, None),
    ]


FORMS = [
    "{n}. [{day}]. {text}\n",
    "[{day}] - {text}",
    "- [{day}] {text}",
    "• **[{day}]** {text}",
    "{day}: {text}",
]
FACTS = [
    "Keeps bees.",
    "Lives in Oslo, Norway",
    "They row.",
    "Wants:  short answers",
    "iPhone user",
    "Always asks why.",
]
AROUND = [
    "{}",
    "```\n{}\n```",
    "```text\n{}\n```\nLet me know if I should forget any.",
    "Saved memories\n{}\nDelete all",
    "Here’s what I have saved:\n{}\n\nWould you like changes?",
    "Happy to help.\n```\nBEGIN LIST\n## You\n{}\nEND LIST\n```\nMore?",
]


@pytest.mark.parametrize("around", AROUND)
@pytest.mark.parametrize(
    "form", [*FORMS, "{text}", "{text}\n", "* {text}", "[date unknown] - {text}"]
)
def test_a_list_in_any_form_gives_its_memories_and_dates(pasted, form, around):
    chance = random.Random(form + around)
    entries = [(text, date(2031, chance.randint(1, 12), 5)) for text in chance.sample(FACTS, 6)]
    lines = [form.format(n=n, day=day, text=text) for n, (text, day) in enumerate(entries, 1)]
    reading = pasted(around.format("\n".join(lines)))
    assert reading.format is SourceFormat.MEMORY_LIST
    assert [(item.proposal.statement, item.proposal.said_at) for item in reading.items] == [
        (" ".join(text.split()), day if "{day}" in form else None) for text, day in entries
    ]
    assert all(item.free_text.about_owner for item in reading.items)
    assert "made some up" in reading.notes[-1]


def test_an_ambiguous_date_stays_in_the_text_unless_another_shows_the_order(pasted):
    reading = pasted("[03/04/2031] Keeps bees")
    assert (said(reading), reading.counts["dated"]) == (["[03/04/2031] Keeps bees"], 0)
    assert "3 April or 4 March" in reading.notes[0]
    reading = pasted("[03/04/2031] Keeps bees\n[25/04/2031] Rows")
    assert reading.items[0].proposal.said_at == date(2031, 4, 3)


@pytest.mark.parametrize("text", [NESTED, IDA, LIST], ids=["claude", "basic", "list"])
def test_other_ways_of_saving_give_the_same_items(pasted, text):
    windows = text.replace("\n", "\r\n")
    for data in (windows.encode("utf-8-sig"), windows.encode("utf-16"), text.replace("\n", " \n")):
        assert pasted(data).items == pasted(text).items


def test_what_a_web_page_or_terminal_adds_is_taken_out(pasted):
    reading = pasted("-\xa0[2031-02-03]\xa0Keeps bees\n\x1b[32m- [2031-02-04] Rows\x1b[0m")
    assert (said(reading), reading.counts["dated"]) == (["Keeps bees", "Rows"], 2)


@pytest.mark.parametrize("name", ["", "CLAUDE.md", "MEMORY.md", "2031-02-30.md"])
def test_damaged_notes_give_storable_text_or_a_refusal(pasted, name):
    chance, read = random.Random(name), 0
    pieces = [
        *b'\n\n -:[]#*`|>@_"\xff\t'.decode("latin-1"),
        "---\n",
        "```\n",
        "<!--",
        "[[",
        "\\ud800",
    ]
    for _ in range(150):
        text = list(chance.choice([FLAT, NESTED, IDA, LIST, "- [A](a.md) — b\n@a.md\n"]))
        for _ in range(chance.randint(1, 8)):
            at = chance.randrange(len(text) + 1)
            text[at : at + chance.randrange(4)] = chance.choice(pieces)
        try:
            reading = pasted("".join(text).encode("latin-1", "replace"), name)
        except InvalidInputError:
            continue
        read += 1
        assert all(tidy_proposal(item.proposal).statement.encode() for item in reading.items)
        assert all(note.encode() for note in reading.notes)
    assert read > 75
