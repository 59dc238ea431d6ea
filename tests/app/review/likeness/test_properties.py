import random

import pytest

from app.review.likeness import Claim, same_claim, search_terms, stated_certainty
from resources.words import word_lists
from store.words import stem, words

NAMES = ("Mira", "Tom", "Atlas")
SUBJECTS = ["Mira", "She", "I", "The user", "Tom", "Atlas", "Lab 204", "The kiln", ""]
VERBS = ["uses", "is", "has", "likes", "hates", "works at", "reports to", "moved from", "prefers"]
OBJECTS = ["Postgres {}", "{} cats", "room {}", "${}", "{} November", "tea over {} coffees"]
TAILS = ["", "on Monday", "for Atlas", "and Rust", "to Tom", "in Oslo", "at 3 pm", "now"]
SIGNS = [
    *"$#:,;?`-.'*/@%½²🙂中ß\u0301\u200b\x00\ud800",
    "٣",
    "1,000",
    "0",
    "12:30",
    "9" * 5000,
    "'s",
]


def sentence(rng):
    return [rng.choice(part) for part in (SUBJECTS, VERBS, OBJECTS, TAILS)]


def written(parts, number):
    return " ".join(parts).format(number)


def related(rng, parts):
    """The sentence with one part drawn afresh, so that many pairs are close."""
    at = rng.randrange(len(parts))
    return [*parts[:at], sentence(rng)[at], *parts[at + 1 :]]


def test_comparing_is_symmetric_and_a_duplicate_never_clashes():
    rng = random.Random(1)
    duplicates = clashes = 0
    for _ in range(1500):
        parts = sentence(rng)
        one = Claim(written(parts, rng.randint(1, 2)), NAMES)
        other = Claim(written(related(rng, parts), rng.randint(1, 2)), NAMES)
        same, found = one.same_as(other), one.clash_with(other)

        assert (same, found) == (other.same_as(one), other.clash_with(one))
        assert not (same and found)
        duplicates += same
        clashes += found is not None
    assert min(duplicates, clashes) > 50


def test_another_number_is_never_the_same_claim():
    rng = random.Random(2)
    for _ in range(500):
        parts = sentence(rng)
        one, other = rng.sample(range(rng.choice([3, 40, 3000])), 2)

        assert not same_claim(written(parts, one), written(parts, other), NAMES)


@pytest.mark.parametrize("added", ["not", "never", "no", "probably", "used to", "ikke", "nie"])
def test_a_negation_or_hedge_is_never_the_same_claim(added):
    rng = random.Random(3)
    for _ in range(100):
        text = written(sentence(rng), 7)
        changed = text.split()
        changed.insert(rng.randint(0, len(changed)), added)

        assert not same_claim(text, " ".join(changed), NAMES)


def test_case_spacing_and_an_opening_never_matter():
    rng = random.Random(4)
    for _ in range(300):
        text = written(sentence(rng), 7)
        changed = rng.choice([str.lower, str.upper, str.title])(text).replace(" ", "  ")

        assert same_claim(text, rng.choice(["", "Note that ", "FYI: "]) + changed + ".", NAMES)


def test_any_jumble_of_known_words_and_signs_is_read():
    rng = random.Random(5)
    pools = [SIGNS, NAMES]
    for lists in word_lists("likeness"):
        pools += [" ".join(rows).split() for rows in lists.values() if rows]
    for _ in range(1500):
        parts = [rng.choice(rng.choice([SIGNS, *rng.sample(pools, 3)])) for _ in range(6)]
        text = rng.choice([" ", " ", ""]).join(parts[: rng.randint(0, 6)])
        one, other = Claim(text, NAMES), Claim(" ".join(parts[rng.randint(0, 2) :]), NAMES)

        assert one.same_as(Claim(text, NAMES))
        assert one.same_as(other) == other.same_as(one)
        assert one.clash_with(other) == other.clash_with(one)
        assert len(one.search_terms()) <= 8
        assert stated_certainty(text) != "firm"


def test_search_terms_reach_every_duplicate_and_clash():
    rng = random.Random(6)
    for _ in range(1000):
        parts = sentence(rng)
        if parts[1] in ("is", "has") and parts[2] in ("${}", "{} November"):
            continue  # "Is $1" has no word to search by.
        text, other = written(parts, 1), written(related(rng, parts), rng.randint(1, 2))
        one, two = Claim(text, NAMES), Claim(other, NAMES)
        if one.same_as(two) or one.clash_with(two):
            indexed = {*words(other), *map(stem, words(other))}

            assert indexed.intersection(one.search_terms()), (text, other)


def test_search_terms_hold_other_spellings_and_no_filler():
    terms = search_terms("Note that it is currently on the PostgreSQL 16", NAMES)

    assert set(terms) == {stem("postgres"), stem("postgresql"), "postgres16", "postgresql16", "16"}


@pytest.mark.parametrize(
    ("text", "other"),
    [
        ("Loves sushi", "hates sushi"),
        ("米拉喜欢寿司", "米拉不喜欢寿司"),
        ("Mira is 30", "Mira is 31"),
        ("Mira is married", "Mira is single"),
    ],
)
def test_search_terms_are_terms_of_the_index(text, other):
    assert set(search_terms(text, NAMES)) & {*words(other), *map(stem, words(other))}
