import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from app.selection.synthesis.reply import MOST_SENTENCES, says_nothing, sentences_in

ONE, TWO = "We use tabs.", "The fair is on 3 April."


@pytest.mark.parametrize(
    "reply",
    [
        f"[1] {ONE}\n[2][3] {TWO}",
        f"- {ONE} [1]\n- {TWO} [2, 3]",
        "1. We use tabs [1].\n2. The fair is on 3 April [2-3].",
        f"{ONE} [1] {TWO} [2][3]",
        f"[1] {ONE} [2], [3] {TWO}",
        f"**[1]**: {ONE}\n\n* “{TWO}” (passages 2 and 3)",
        f"<think>\n[4] Let me see.\n</think>\n[1] {ONE}\n[2][3] {TWO}",
        f"[4] Let me see.</think>```text\n[1] {ONE}\n[2][3] {TWO}\n```",
        f"[1] {ONE}\n[1] {ONE}\n[2][3] {TWO}\n<think>[4] And then",
        json.dumps([f"[1] {ONE}", f"[2][3] {TWO}"]),
        "```json\n"
        + json.dumps(
            {
                "notes": [
                    {"id": 7, "kind": "fact", "statement": ONE, "passage": "1"},
                    {"text": TWO, "cites": [2, 3]},
                ]
            }
        )
        + "\n```",
    ],
)
def test_the_shape_of_a_reply_does_not_matter(reply):
    assert sentences_in(reply) == [(ONE, (1,)), (TWO, (2, 3))]


def test_each_sentence_stands_for_itself_but_keeps_its_exception():
    reply = f"Here you are:\n[2] {ONE} Except in YAML. {TWO}\n[1] Skip rows[0] in the sheet."
    assert sentences_in(reply) == [
        ("Here you are:", ()),
        (f"{ONE} Except in YAML.", (2,)),
        (TWO, (2,)),
        ("Skip rows[0] in the sheet.", (1,)),
    ]


def test_nothing_to_keep_is_an_answer_and_silence_is_not():
    assert says_nothing("<think>Hm.</think>\nNone.")
    assert not says_nothing("")
    assert not says_nothing("None of us eats fish [1].")


def test_a_flood_is_read_only_in_part():
    assert len(sentences_in("\n".join(f"[1] Line {n}." for n in range(9999)))) == MOST_SENTENCES
    assert sentences_in("[" * 100_000) == []


@given(st.lists(st.text(max_size=8) | st.sampled_from(["[1]", "\0", "\ud800", ". ", "\n", "(2)"])))
def test_any_reply_gives_printable_sentences(pieces):
    assert all(one.text and one.text.isprintable() for one in sentences_in("".join(pieces)))
