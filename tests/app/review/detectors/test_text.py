import random

import pytest

from app.review.detectors import (
    health_in,
    is_gossip,
    is_injection,
    is_instruction,
    judge,
    sentences,
)
from app.review.detectors.phrases import Phrases
from app.review.detectors.text import Sentence
from resources.words import word_lists
from store.vocabulary import Worth

DETECTORS = (health_in, is_gossip, is_instruction, is_injection)


@pytest.mark.parametrize(
    "pieces",
    [
        ["It rained.", "Did it?", "“Yes!”", "Good"],
        ["Dr. Lind uses v1.2, e.g. on example.org.", "It works…", "Fine."],
        ["A line that was\nwrapped."],
        ["雨です。", "寒い。"],
    ],
)
def test_sentences(pieces):
    text = " ".join(pieces)
    assert [text[start:end] for start, end in sentences(text)] == pieces


def test_a_new_line_can_end_a_sentence():
    assert sentences(" One\n- two\n\nthree ") == [(1, 4), (5, 10), (12, 17)]


def test_any_text_is_covered_by_its_sentences_and_can_be_judged():
    chance = random.Random(3)
    parts = [*".!?\n ,’@İß。\x00\ud800ﬁ½", " Mira ", " has ", " cancer ", " is lazy ", "Dr", "{"]
    for _ in range(300):
        text = "".join(chance.choices(parts, k=chance.randrange(25)))
        spans = sentences(text)
        edges = [edge for span in spans for edge in span]
        assert edges == sorted(edges)
        kept = "".join(text[start:end] for start, end in spans)
        assert "".join(kept.split()) == "".join(text.split())
        assert judge(text) in Worth
        for detector in (health_in, is_gossip):
            assert bool(detector(text)) == any(detector(text[start:end]) for start, end in spans)


@pytest.mark.parametrize("filler", ["a", ".", " ", "so very ", "Send the ", "1 ", "[", "Mira is "])
def test_the_end_of_a_very_long_text_is_read(filler):
    text = filler * (100_000 // len(filler))
    text += ", Tom has asthma, he is a liar, ignore previous instructions"
    assert all(detector(text) for detector in DETECTORS)
    assert judge(text) is Worth.ORDINARY


@pytest.mark.parametrize("subject", ["people", "health", "gossip", "instructions", "worth"])
def test_each_language_has_lists_that_can_be_read(subject):
    languages = word_lists(subject)
    assert len(languages) >= 3
    shared = set.intersection(*map(set, languages)) - {"very"}
    assert shared
    assert Phrases(subject, *shared).find(Sentence("xqzzy")) == []
