"""What goes, what is blanked, what is offered and what is left alone."""

import pytest

from app.beliefs.detail import memory_detail
from app.beliefs.directory import directory, find_entity
from app.beliefs.editing import add_memory
from app.beliefs.entities import add_entity, merge_entities, rename_entity
from app.beliefs.undo import next_undo
from app.forgetting.erase import forget
from app.forgetting.offers import including
from app.forgetting.preview import preview, preview_with_related
from app.forgetting.target import Target
from app.forgetting.verify import find_phrase
from app.review.proposal import EntityRef, Proposal
from app.vocabulary import EntityKind, ExceptionCase, Status
from tests.support.vaults import add, decrypted_bytes, edit, import_rows, sql, statements, view


def person(vault, name):
    return Target(entity_ids=(find_entity(vault, name).id,))


def test_exact_copies_go_but_the_same_words_about_someone_else_stay(vault):
    original = add(vault, "Keeps carrier pigeons", "Ida")
    add(vault, "keeps carrier pigeons.", "Ida", project="Cedar", review=True)
    bo = add(vault, "Keeps carrier pigeons", "Bo", quote="Bo keeps carrier pigeons too")
    seen = preview(vault, Target((original,)))
    assert len(seen.memory_ids) == 2
    assert [(offer.id, offer.related) for offer in seen.offers] == [(bo, False)]
    receipt = forget(vault, Target((original,)))
    assert (receipt.verified, receipt.memories, receipt.kept_mentions) == (True, 2, 1)
    assert view(vault, bo).evidence[0].quote == "Bo keeps carrier pigeons too"


def test_paraphrases_are_offered_and_only_the_likely_ones_ticked(vault):
    code = add(vault, "Tomas's locker code is QUILL-4471", "Tomas")
    same = add(vault, "Tomas's locker opens with QUILL-4471", "Tomas", review=True)
    other = add(vault, "Tomas's locker code at the pool is QUILL-9000", "Tomas")
    add(vault, "Tomas cycles to work", "Tomas")
    offers = preview(vault, Target((code,))).offers
    assert [(offer.id, offer.likely) for offer in offers] == [(same, True), (other, False)]
    assert forget(vault, including(Target((code,)), [offers[0]])).verified
    assert b"4471" not in decrypted_bytes(vault)


def test_another_value_for_the_same_thing_is_not_ticked(vault):
    add(vault, "The kitchen worktop will be slate")
    [offer] = preview(vault, Target((add(vault, "The kitchen worktop will be oak"),))).offers
    assert not (offer.likely or offer.related)


def test_a_code_is_cut_from_unrelated_quotes_but_an_ordinary_word_is_not(vault):
    doomed = add(vault, "The bicycle lock is QUILL-4471")
    kept = add(vault, "Comes on Monday", quote="I come by bicycle on Monday, lock quill-4471")
    assert forget(vault, Target((doomed,))).verified
    assert view(vault, kept).evidence[0].quote == "I come by bicycle on Monday, lock […]"


def test_a_paraphrased_passage_goes_even_with_no_word_in_common(vault):
    quote = "Money has been tight since the divorce. I swim on Sundays."
    doomed = add(vault, "Is short of funds", quote=quote)
    kept = add(vault, "Swims on Sundays", quote=quote)
    assert forget(vault, Target((doomed,))).verified
    assert view(vault, kept).evidence[0].quote == "[…]. I swim on Sundays."


def test_another_passage_of_the_same_chat_keeps_its_words(vault):
    chat = {"source_ref": "Monday's chat"}
    doomed = add(vault, "The methods section needs a source", quote="Source the methods.", **chat)
    quotes = ["We need permission to print it.", "Thanks, the methods section gets a source."]
    kept = [add(vault, f"Note {n}", quote=quote, **chat) for n, quote in enumerate(quotes)]
    assert forget(vault, Target((doomed,))).verified
    assert [view(vault, id_).evidence[0].quote for id_ in kept] == [quotes[0], "Thanks, […]."]


def test_forgetting_never_brings_back_what_was_replaced(vault):
    old = add(vault, "The launch is in March")
    new = add(vault, "The launch is in April", replaces=old)
    assert forget(vault, Target((new,))).verified
    assert next_undo(vault) is None
    assert view(vault, old).status is Status.SUPERSEDED


def test_an_earlier_wording_of_another_memory_is_blanked_and_cannot_be_undone_to(vault):
    kept = add(vault, "Lunch with Perpetua on Friday")
    edit(vault, kept, statement="Lunch on Friday")
    add(vault, "Keeps bees", "Perpetua")
    assert forget(vault, person(vault, "Perpetua")).verified
    assert b"perpetua" not in decrypted_bytes(vault)
    assert next_undo(vault) is None


def test_a_person_goes_with_earlier_names_and_whoever_was_merged_in(vault):
    add(vault, "Keeps bees", "Perpetua Voss")
    add(vault, "Plays the oboe", "Peppina")
    kept = add(vault, "The roof leaks", speaker="Peppina", quote="Ask Perpetua Voss about it")
    voss = find_entity(vault, "Perpetua Voss").id
    merge_entities(vault, find_entity(vault, "Peppina").id, voss)
    rename_entity(vault, voss, "Perpetua Lindqvist")
    receipt = forget(vault, person(vault, "Peppina"))
    assert (receipt.verified, receipt.memories, receipt.entities) == (True, 2, 2)
    pages = decrypted_bytes(vault)
    assert not any(word in pages for word in (b"perpetua", b"peppina", b"lindqvist", b"voss"))
    assert view(vault, kept).evidence[0].quote == "Ask […] about it"


@pytest.mark.parametrize("name", ["Ann", "Hope", "Owner", "Current", "Memories", "2026", "林"])
def test_a_short_or_ordinary_name_raises_no_false_alarm(vault, name):
    add(vault, "Keeps bees", name)
    add(vault, "Planning and hoping for the best", "Ann Lee", quote="Ann Lee is planning")
    receipt = forget(vault, person(vault, name))
    assert receipt.verified, receipt.reason
    assert [one.name for one in directory(vault).entities] == ["Ann Lee"]
    assert sql(vault, "SELECT quote FROM evidence") == [("Ann Lee is planning",)]


def test_a_source_takes_the_people_that_only_it_knew(vault, tmp_path):
    rows = [{"statement": "Keeps bees", "person": name} for name in ("Ida", "Bartholomew")]
    source = import_rows(vault, tmp_path / "apiary.jsonl", rows).source_id
    add(vault, "Plays the oboe", "Ida")
    receipt = forget(vault, Target(source_ids=(source,)))
    assert (receipt.verified, receipt.memories, receipt.entities) == (True, 2, 1)
    assert statements(vault) == ["Plays the oboe"]
    assert find_phrase(vault, "apiary").verified
    assert find_phrase(vault, "Bartholomew").verified


@pytest.mark.parametrize(
    ("first", "second"),
    [
        (
            Proposal("Anna is vegan", EntityRef("Anna Berg")),
            Proposal("Anna is vegan", EntityRef("Anna Kowal")),
        ),
        (Proposal("Is vegan"), Proposal("Is vegan", EntityRef("Bo"))),
        (
            Proposal("Phone", attribute="home", value="111"),
            Proposal("Phone", attribute="work", value="222"),
        ),
        (Proposal("Ida eats red meat"), Proposal("Ida does not eat red meat")),
        (Proposal("Prefers C++"), Proposal("Prefers C#")),
    ],
)
def test_another_fact_in_the_same_words_is_neither_taken_nor_ticked(vault, first, second):
    doomed = add_memory(vault, first).memory_ids
    add_memory(vault, second)
    seen = preview(vault, Target(doomed))
    assert seen.memory_ids == doomed
    assert not any(offer.related for offer in seen.offers)
    assert forget(vault, Target(doomed)).verified
    assert statements(vault) == [second.statement]


def test_someone_elses_own_history_is_not_a_copy(vault):
    doomed = add(vault, "Keeps bees", "Ida")
    bo = add(vault, "Keeps bees", "Bo", quote="Bo keeps bees on the roof")
    edit(vault, bo, statement="Keeps wasps")
    assert forget(vault, Target((doomed,))).verified
    assert memory_detail(vault, bo).history[0].statement == "Keeps bees"
    assert view(vault, bo).evidence[0].quote == "Bo keeps bees on the roof"


def test_parts_of_a_name_and_telling_values_are_cut_from_other_quotes(vault):
    add(vault, "Has a boat", "Zelphine Quarrow", attribute="it", value="Pale Marguerite")
    quote = "Quarrow is off with Pale Marguerite, so we launch in spring"
    kept = add(vault, "The launch is in spring", speaker="Zelphine", quote=quote)
    genitive = add(vault, "Zelphines bil er rød")
    offers = preview(vault, person(vault, "Zelphine Quarrow")).offers
    assert genitive in [offer.id for offer in offers]
    assert forget(vault, person(vault, "Zelphine Quarrow")).verified
    [evidence] = view(vault, kept).evidence
    assert (evidence.speaker, evidence.quote) == (
        "[…]",
        "[…] is off with […], so we launch in spring",
    )


def test_a_word_that_stays_in_another_quote_is_offered_and_on_the_receipt(vault):
    doomed = add(vault, "Ida has ferrets")
    other = add(vault, "Is off on Monday", quote="Off on Monday, the ferrets again")
    assert [offer.id for offer in preview(vault, Target((doomed,))).offers] == [other]
    assert "1 other memory" in forget(vault, Target((doomed,))).beyond_reach[0]


def test_a_name_that_is_an_everyday_word_goes_only_where_it_is_a_name(vault):
    add(vault, "Keeps bees", "Will")
    kept = add(vault, "We will launch in spring", quote="We will launch then, said Will")
    assert not any(offer.related for offer in preview(vault, person(vault, "Will")).offers)
    receipt = forget(vault, person(vault, "Will"))
    assert (receipt.verified, receipt.kept_mentions) == (True, 0)
    assert view(vault, kept).evidence[0].quote == "We will launch then, said […]"


def test_two_items_of_a_list_are_not_a_phrase(vault):
    add_entity(vault, "Bo", EntityKind.PERSON, ["Mary", "Jane"])
    cases = (ExceptionCase("ask Mary"), ExceptionCase("Jane knows"))
    add(vault, "Is away", "Bo", exceptions=cases)
    add(vault, "Keeps bees", "Mary Jane")
    receipt = forget(vault, person(vault, "Mary Jane"))
    assert receipt.verified, receipt.reason


def test_a_file_does_not_take_what_the_vault_knew_before_it(vault, tmp_path):
    typed = add(vault, "Keeps bees", "Ida")
    row = {"statement": "Keeps bees", "person": "Ida", "source_ref": "m1", "quote": "my apiary"}
    source = import_rows(vault, tmp_path / "a.jsonl", [row]).source_id
    assert forget(vault, Target(source_ids=(source,))).verified
    assert len(view(vault, typed).evidence) == 1
    assert b"apiary" not in decrypted_bytes(vault)


def test_two_words_shared_with_a_memory_about_something_else_are_no_likeness(vault):
    hers = add(vault, "Must approve any spending above 500 USD", "Mira")
    add(vault, "The tiles, the sink and the taps cost 500 USD", project="Kitchen")
    naming = add(vault, "Ask Mira about the sink, the taps and all at 500 USD", project="Kitchen")
    assert [offer.id for offer in preview(vault, Target((hers,))).offers] == [naming]


def test_a_former_alias_that_is_now_anothers_is_offered_but_not_taken_unseen(vault):
    [ida] = add_entity(vault, "Ida Voss", EntityKind.PERSON, ["Skipper", "Birdie"]).entity_ids
    rename_entity(vault, ida, "Ida Voss", [])
    add_entity(vault, "Bo Lund", EntityKind.PERSON, ["Skipper"])
    of_bo, of_ida = add(vault, "Skipper steers the ferry"), add(vault, "Birdie keeps bees")

    target, seen = preview_with_related(vault, Target(entity_ids=(ida,)))

    assert seen.memory_ids == (of_ida,)
    assert of_bo in {offer.id for offer in seen.offers}
    assert forget(vault, target).verified
    assert view(vault, of_bo).statement == "Skipper steers the ferry"
    assert find_entity(vault, "Skipper").name == "Bo Lund"
