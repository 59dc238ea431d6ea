import json
from datetime import date

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from app.exchange.readers.limits import MAX_RECORD_CHARACTERS
from app.review.proposal import EntityRef, Proposal
from store.errors import InvalidInputError
from store.records import ExceptionCase
from store.vocabulary import Authority, Certainty, EntityKind, Kind, SourceFormat

seeded = settings(derandomize=True, database=None, deadline=None)
statements = st.text(st.characters(codec="utf-8", min_codepoint=1), min_size=1).filter(
    lambda text: text == text.strip()
)
A, B = '{"statement": "a"}', '{"statement": "b"}'


def found(reading):
    return [(item.line, item.proposal.statement) for item in reading.items]


def test_every_option_of_add_is_read(read):
    record = {
        "Statement": " Reports use metric units ",
        "person": "Mira",
        "project": "Cedar",
        "kind": "Open loop",
        "attribute": "seats",
        "value": 12,
        "certainty": "proposed",
        "authority": "policy",
        "exception": "Client edition",
        "Said at": "3 March 2026",
        "exceptions": [{"text": "Drafts", "until": "2026-05-01"}, None],
        "quote": "metric",
        "expires": "2027-01-01",
        "milestone": "Draft",
        "link": "a.md",
        "replaces": "m1",
        "source-ref": 7,
        "speaker": "Ana",
        "organisation": "",
        "status": "current",
    }
    reading = read(json.dumps(record))
    assert reading.items[0].proposal == Proposal(
        "Reports use metric units",
        subject=EntityRef("Mira"),
        project="Cedar",
        kind=Kind.OPEN_LOOP,
        attribute="seats",
        value="12",
        certainty=Certainty.PROPOSED,
        authority=Authority.POLICY,
        exceptions=(ExceptionCase("Client edition"), ExceptionCase("Drafts", date(2026, 5, 1))),
        said_at=date(2026, 3, 3),
        expires=date(2027, 1, 1),
        milestone="Draft",
        link="a.md",
        replaces="m1",
        source_ref="7",
        speaker="Ana",
        quote="metric",
    )
    assert reading.notes == reading.problems == []


def test_numbers_stay_as_written(read):
    reading = read(
        "\n".join(f'{{"statement": "a", "value": {v}}}' for v in ("1.10", "0", "false", "NaN"))
    )
    assert [item.proposal.value for item in reading.items] == ["1.10", "0", "false", None]


def test_an_organisation_is_the_subject_unless_a_person_is(read):
    acme = EntityRef("Acme", EntityKind.ORGANISATION)
    reading = read(
        '{"statement": "a", "organization": "Acme"}\n'
        '{"statement": "b", "organisation": "Acme", "person": "Ana"}'
    )
    assert [item.proposal.subject for item in reading.items] == [acme, EntityRef("Ana")]
    assert reading.entities == [acme]


@pytest.mark.parametrize(
    ("text", "format_", "lines"),
    [
        (f"{A}\n\n{B}\n", SourceFormat.JSON_LINES, (1, 3)),
        (f"{A}{B}", SourceFormat.JSON_LINES, (1, 1)),
        (f'```json\n{A},\n{{"statement": "b",}}\n```\n', SourceFormat.JSON_LINES, (2, 3)),
        (f"[{A}, {B}]", SourceFormat.JSON, (1, 1)),
        (f'[\n {A},\n\n {{\n "statement": "b"}},\n]', SourceFormat.JSON, (2, 4)),
        (f'{{"v": 1, "memories": [\n{A},\n{B}\n], "n": 2}}', SourceFormat.JSON, (2, 3)),
    ],
)
def test_each_layout_gives_true_line_numbers(read, text, format_, lines):
    reading = read(text)
    assert found(reading) == list(zip(lines, "ab", strict=True))
    assert (reading.format, reading.problems) == (format_, [])


BAD_LINES = [
    ('{"statement": "private', "not valid JSON"),
    ("private words", "not JSON"),
    ('["private", 2]', "not a JSON object"),
    ('"private"', "not a JSON object"),
    ("null", "not a JSON object"),
    ('{"person": "private"}', "“statement” is missing"),
    ('{"statement": 42}', "not a number"),
    ('{"statement": ["private"]}', "must be text"),
    ('{"statement": "private", "statement": "x"}', "twice"),
    ('{"statement": "private", "Statement": "x"}', "twice"),
    ('{"statement": "private \\ud83d"}', "damaged"),
    ('{"statement": "priv\\u0000ate"}', "zero"),
    ('{"statement": "C:\\private"}', "backslash"),
    ('{"statement": "a", "kind": "private"}', "decision, constraint"),
    ('{"statement": "a", "pinned": "private"}', "true or false"),
    ('{"statement": "private", "status": "retired"}', "status is retired"),
    ('{"statement": "private", "said_at": "03/04/2026"}', "2026-04-03 or 2026-03-04"),
    ('{"statement": "a", "said_at": "password: private1"}', "not a date"),
    ('{"statement": "a", "x": ' + "[" * 150 + "]" * 150 + "}", "nested"),
    ('{"x":' * 100_000, "nested"),
]


@pytest.mark.parametrize(("bad", "cause"), BAD_LINES, ids=range(len(BAD_LINES)))
@pytest.mark.parametrize("position", [0, 1])
def test_a_bad_line_is_reported_unquoted_and_the_rest_comes_in(read, bad, cause, position):
    lines = [A, B]
    lines.insert(position, bad)
    reading = read("\n".join(lines))
    assert found(reading) == [(lines.index(A) + 1, "a"), (3, "b")]
    [problem] = reading.problems
    assert problem.line == position + 1
    assert cause in problem.message
    assert "private" not in problem.message


def test_a_line_over_the_limit_is_left_out(read):
    long, too_long = (json.dumps({"statement": "x" * n}) for n in (90_000, MAX_RECORD_CHARACTERS))
    reading = read(f"{A}\n{too_long}\n{long}")
    assert [item.line for item in reading.items] == [1, 3]
    assert [(each.line, "longer than" in each.message) for each in reading.problems] == [(2, True)]


@pytest.mark.parametrize("indent", [None, 0, 2, "\t"])
@pytest.mark.parametrize("wrapped", [False, True])
@pytest.mark.parametrize("broken", ["b", "c"])
def test_a_broken_array_element_costs_only_itself(read, indent, wrapped, broken):
    records = [{"statement": letter} for letter in "abc"]
    text = json.dumps({"memories": records} if wrapped else records, indent=indent)
    reading = read(text.replace(f'"{broken}"', f'"{broken}" oops'))
    assert [statement for _, statement in found(reading)] == sorted({*"abc"} - {broken})
    start = text.rindex("{", 0, text.index(f'"{broken}"'))
    assert [problem.line for problem in reading.problems] == [text.count("\n", 0, start) + 1]


@pytest.mark.parametrize("tail", ["", ",", ', {"statem'])
def test_a_cut_off_array_says_so(read, tail):
    reading = read(f"[{A}{tail}")
    assert found(reading) == [(1, "a")]
    assert ["cut off" in problem.message for problem in reading.problems] == [True]


def test_unknown_fields_give_one_note(read):
    [note] = read('{"statement": "a", "mood": 1}\n{"statement": "b", "mood": 2, "tag": 3}').notes
    assert "“mood”, “tag”." in note


def test_a_file_of_bad_lines_names_the_first_causes(read):
    with pytest.raises(InvalidInputError, match=r"Line 1: “kind”.*Line 3: .*And 2 more"):
        read('{"statement": "a", "kind": "x"}\n' * 5)


@seeded
@given(st.lists(statements, min_size=1, max_size=5), st.booleans(), st.sampled_from([None, 2]))
def test_any_statements_come_back_from_every_layout(read, texts, escaped, indent):
    records = [{"statement": text} for text in texts]
    options = {"ensure_ascii": escaped, "indent": indent}
    for content in (
        "\n".join(json.dumps(record, **options) for record in records),
        json.dumps(records, **options),
        json.dumps({"memories": records}, **options),
    ):
        assert [statement for _, statement in found(read(content))] == texts


@seeded
@given(statements, st.integers(1, 200))
def test_a_line_cut_anywhere_never_costs_its_neighbours(read, text, length):
    line = json.dumps({"statement": text, "exceptions": ["x", {"text": "y"}]})
    reading = read(f"{A}\n{line[: min(length, len(line) - 1)]}\n{B}\n")
    assert found(reading) == [(1, "a"), (3, "b")]
    assert {problem.line for problem in reading.problems} == {2}
