import random

import pytest

from app.beliefs.undo import undo
from app.errors import MemlensError
from app.review import paraphrases
from app.review.inbox import keep_one
from app.review.likeness.rewording import Said
from app.review.paraphrases import find_paraphrases
from app.search.browse import browse_inbox
from app.vocabulary import Certainty, Status
from store.records import ExceptionCase
from tests.benchmarks.paraphrase_quality import grouped, labelled_pairs
from tests.support.commands import run
from tests.support.meaning import with_meaning
from tests.support.vaults import add, edit, sql, view

SAME = (
    "Mira prefers short reports",
    "Mira likes her reports brief",
    "Mira favours concise reports",
)


def wait(vault, text, person="Mira", **fields):
    return add(vault, text, person, review=True, **fields)


def found(vault):
    return find_paraphrases(vault, browse_inbox(vault))


@pytest.fixture
def three(vault):
    """With other cards between them, and no vectors made yet."""
    with_meaning(vault)
    ids = []
    for text, other in zip(SAME, ("keeps bees", "rows a skiff", "bakes bread"), strict=True):
        wait(vault, f"Mira {other}")
        ids.insert(0, wait(vault, text))
    return ids


def test_no_correction_is_grouped_and_most_rewordings_are(vault, tmp_path):
    pairs = labelled_pairs()
    same = {number for number, pair in enumerate(pairs) if pair[0]}
    numbers = grouped(with_meaning(vault), tmp_path, pairs)
    assert [pairs[number] for number in numbers - same] == []
    assert len(numbers) > len(same) / 2


def test_the_words_alone_keep_any_correction_apart_whichever_is_asked():
    names = ["Mira Okafor", "Mira", "Heron"]
    for same, *texts in labelled_pairs():
        one, other = (Said(text, names) for text in texts)
        assert one.is_reworded_by(other, 1) == other.is_reworded_by(one, 1), texts
        assert same or not one.is_reworded_by(other, 1), texts


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("Mira wants a dog", "Mira loves her dog"),
        ("The tests should pass", "The tests pass"),
        ("Mira moved to Berlin", "Mira is moving to Berlin"),
        ("Not all tests pass", "No tests pass"),
        ("Mira likes his short reports", "Mira likes her reports short"),
        ("Mira's sister likes tea", "Mira likes her sister's tea"),
        ("Mira mag keinen Kaffee", "Mira mag Kaffee"),
        ("", ""),
    ],
)
def test_small_words_that_change_the_claim(one, other):
    assert not Said(one, ["Mira"]).is_reworded_by(Said(other, ["Mira"]), 1)


def test_a_qualifier_anywhere_sets_a_rewording_apart():
    chance = random.Random(8)
    qualifiers = ["not", "never", "maybe", "only", "rarely", "sometimes", "17", "Zora", "formerly"]
    for _, one, other in (pair for pair in labelled_pairs() if pair[0]):
        for qualifier in chance.sample(qualifiers, 4):
            words = other.split()
            words.insert(chance.randrange(1, len(words)), qualifier)
            changed = " ".join(words)
            assert not Said(one).is_reworded_by(Said(changed), 1), (one, changed)


def test_nothing_is_grouped_without_the_model(vault):
    ids = [wait(vault, text) for text in SAME]
    listed = run(vault, "inbox").json
    assert (listed["alike"], [one["id"] for one in listed["memories"]]) == ([], ids[::-1])


def test_the_inbox_lists_a_group_together_and_drops_nothing(vault, three):
    listed = run(vault, "inbox").json
    ids = [one["id"] for one in listed["memories"]]
    assert (listed["alike"], ids[:3], len(ids)) == ([three], three, 6)
    assert "3 say much the same" in run(vault, "inbox", plain=True).out


@pytest.mark.parametrize(
    "apart",
    [
        {"person": "Noor"},
        {"project": "Heron"},
        {"sensitive": True},
        {"certainty": Certainty.PROPOSED},
        {"exceptions": (ExceptionCase("for the board"),)},
        {"attribute": "length", "value": "one page"},
    ],
)
def test_what_is_filed_or_qualified_otherwise_stays_apart(vault, apart):
    wait(with_meaning(vault), "Prefers short reports")
    wait(vault, "Likes concise reports", **apart)
    assert not found(vault).groups
    wait(vault, "Favours brief reports")
    assert len(found(vault).groups) == 2


def test_a_replacement_is_neither_grouped_nor_called_known(vault):
    old = add(with_meaning(vault), SAME[0], "Mira")
    wait(vault, SAME[1], replaces=old)
    restating = wait(vault, SAME[2])
    listed = run(vault, "inbox").json
    assert listed["alike"] == []
    assert listed["restated"] == [{"id": restating, "memory_id": old, "statement": SAME[0]}]
    with_meaning(vault)
    assert run(vault, "inbox").json["restated"] == listed["restated"]


def test_neither_side_of_a_clash_is_grouped(vault):
    ids = [wait(vault, text) for text in (*SAME, "Mira prefers long reports")]
    assert set(found(with_meaning(vault)).groups) == set(ids[1:3])


def test_only_the_top_of_a_long_inbox_is_compared(vault, three, monkeypatch):
    monkeypatch.setattr(paraphrases, "MOST_COMPARED", 3)
    assert set(found(vault).groups) == set(three[:2])


def test_keeping_one_is_logged_as_it_was_and_undone_in_one_step(vault, three):
    kept, *rest = three
    result = run(vault, "approve", kept, "--instead-of", rest[0], "--instead-of", rest[1])
    assert result.json["rejected"] == rest
    assert [view(vault, id_).status for id_ in three] == ["current", "rejected", "rejected"]
    last = sql(vault, "SELECT action, count FROM activity ORDER BY seq DESC LIMIT 2")
    assert last == [("approve", 1), ("reject", 2)]
    undo(vault)
    assert {(view(vault, id_).status, view(vault, id_).reason) for id_ in three} == {
        (Status.PENDING, None)
    }


def test_keeping_one_changes_nothing_if_another_was_changed_or_decided(vault, three):
    kept, edited, decided = three
    edit(vault, edited, statement="Mira likes her reports printed")
    run(vault, "approve", decided)
    for others, seen in (([edited], {edited: 1}), ([decided], None), ([kept], None)):
        with pytest.raises(MemlensError):
            keep_one(vault, kept, others, seen_revisions=seen)
    assert [view(vault, id_).status for id_ in three] == ["pending", "pending", "current"]


def test_review_keeps_one_and_undoes_it(vault, three):
    result = run(vault, "review", typed=b"k\nu\ns\nk\nq\n")
    assert "Card 1 of 6: looks safe; 3 say much the same" in result.err
    assert all(text in result.err.partition("Your answer")[0] for text in SAME)
    assert (result.json["approved"], result.json["rejected"]) == ([three[1]], three[::2])
    assert result.json["waiting"] == 3


def test_review_tells_that_the_rest_repeat_what_was_just_approved(vault, three):
    assert f"{SAME[2]} (current; much the same)" in run(vault, "review", typed=b"a\nq\n").err
