import random

import numpy as np
import pytest

from app.beliefs.lifecycle import retire
from app.forgetting.erase import forget
from app.forgetting.offers import CLOSE_IN_MEANING
from app.forgetting.preview import preview
from app.forgetting.target import Target
from app.meaning import comparing
from app.meaning.access import meaning_of
from app.meaning.errors import ModelError
from app.vocabulary import Status
from store.tables.filing import with_subject
from tests.support.commands import run
from tests.support.meaning import with_meaning
from tests.support.talks import import_talks, talk
from tests.support.vaults import add, edit, import_rows, statements
from ui.cli.preview_layout import preview_lines

TARGET, REWORDED = "Ida is afraid of flying", "Ida is terrified of aeroplanes"


def foresee(vault, *ids):
    return preview(vault, Target(memory_ids=ids))


def close(vault, *ids):
    return [one.id for one in foresee(vault, *ids).offers if one.reason == CLOSE_IN_MEANING]


def test_a_rewording_of_any_status_is_offered_but_not_another_persons(vault):
    target, retired = add(vault, TARGET, "Ida"), add(vault, REWORDED, "Ida")
    retire(vault, [retired])
    unfiled = add(vault, "She is scared to get on a plane", review=True)
    add(vault, "Bo is terrified of aeroplanes", "Bo")
    add(vault, "Ida keeps bees", "Ida")
    assert foresee(vault, target).offers == ()

    foreseen = foresee(with_meaning(vault), target)

    assert {one.id for one in foreseen.offers} == {retired, unfiled}
    assert not any(one.likely or one.related for one in foreseen.offers)
    assert foreseen.offers_note is None


def test_related_takes_nothing_for_its_meaning(vault):
    target = add(vault, TARGET, "Ida")
    others = {REWORDED, "Ida is relaxed about aeroplane flights"}
    for text in others:
        add(vault, text, "Ida")
    shown = run(with_meaning(vault), "forget", target, "--dry-run", plain=True).out
    assert f"{REWORDED}  [close in meaning]" in shown
    assert run(vault, "forget", target, "--related", "--yes").json["verified"]
    assert set(statements(vault)) == others


def test_an_earlier_wording_and_unread_memories_are_compared(vault):
    target = add(with_meaning(vault), TARGET, "Ida")
    edit(vault, target, statement="Ida keeps bees")
    reworded = add(vault, REWORDED, "Ida")
    assert close(vault, target) == [reworded]


def test_the_preview_says_what_was_not_compared(vault, monkeypatch):
    def fail(_):
        raise ModelError("It is gone.")

    target = add(with_meaning(vault), TARGET, "Ida")
    add(vault, REWORDED, "Ida")
    add(vault, "Ida keeps bees", "Ida")
    monkeypatch.setattr(comparing, "MOST_MADE", 1)
    assert "yet to read 2 memories" in "".join(preview_lines(vault, foresee(vault, target)))
    monkeypatch.setattr("app.meaning.access.load_model", fail)
    assert "could not be loaded" in foresee(vault, target).offers_note


def test_one_pass_finds_what_a_search_for_each_does(vault, tmp_path, monkeypatch):
    monkeypatch.setattr("store.tables.vectors._BATCH", 16)
    chance = random.Random(3)
    words = ["roof", "bees", "train", "piano", "garden", "invoice", "winter", "bread", "harbour"]
    rows = [{"statement": " ".join(chance.sample(words, 4))} for _ in range(90)]
    import_rows(vault, tmp_path / "rows.jsonl", rows)
    with with_meaning(vault).read() as tx:
        meaning = meaning_of(tx)
        asked = [meaning.vector(" ".join(chance.sample(words, 2))) for _ in range(12)]
        found = comparing.Comparing(tx, meaning).nearest(asked, [with_subject(())], 5, 0.55)
        stored = meaning.of_memories(id_ for id_, _ in tx.listing.find(Status.CURRENT))
    assert any(found)
    for vector, own in zip(asked, found, strict=True):
        scores = sorted((float(one @ vector) for one in stored.values()), reverse=True)
        assert np.allclose([one.closeness for one in own], [s for s in scores[:5] if s > 0.55])
        assert np.allclose([stored[one.id] @ vector for one in own], [s for _, s in own])


def test_a_conversation_that_says_it_in_other_words_is_named(vault):
    target = add(vault, TARGET, "Ida")
    import_talks(
        vault,
        talk("a", "I am scared of flying.") | {"title": "Travel"},
        talk("b", "The roof needs new slates.") | {"title": "House"},
    )
    assert "stays in “Travel”. To erase" in foresee(with_meaning(vault), target).offers_note


@pytest.mark.parametrize("filed", [(True, True), (True, False), (False, True), (False, False)])
def test_loose_rewordings_about_the_same_person_are_offered(vault, filed):
    pairs = {
        "Priya is secretly planning to resign in March": "Priya intends to quit her job in spring",
        "Dana prefers brief executive summaries": "Dana wants reports kept short",
        "Omar plays the cello on weekends": "Omar is a cellist",
        "Omar is vegetarian": "Omar eats no meat",
    }

    def put(text, is_filed):
        return add(vault, text, text.split()[0] if is_filed else None)

    ids = {put(one, filed[0]): put(other, filed[1]) for one, other in pairs.items()}
    apart = {put("Priya owns a beagle", filed[1]), add(vault, "Bo eats no meat", "Bo")}
    with_meaning(vault)
    for target, reworded in ids.items():
        offered = close(vault, target)
        assert offered[0] == reworded and apart.isdisjoint(offered)


def test_a_loose_retelling_with_the_name_is_named_and_counted_on_the_receipt(vault):
    target = add(vault, "Priya is secretly planning to resign in March", "Priya")
    import_talks(
        vault,
        talk("a", "Priya told me she is going to hand in her notice.") | {"title": "Trip"},
        talk("b", "Priya told me she has a new beagle.") | {"title": "Pets"},
    )
    assert "stays in “Trip”. To erase" in foresee(with_meaning(vault), target).offers_note
    receipt = forget(vault, Target(memory_ids=(target,)))
    assert "Something close in meaning stays in 1 conversation." in receipt.beyond_reach
    assert "Trip" not in repr(receipt)
