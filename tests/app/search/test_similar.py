from datetime import timedelta

import pytest

from app.beliefs.lifecycle import retire
from app.beliefs.then import Then
from app.meaning.switching import turn_off
from app.search.browse import Selection, browse
from app.search.similar import FEW_MATCHES
from tests.support.commands import run
from tests.support.meaning import with_meaning
from tests.support.vaults import add, import_rows


@pytest.fixture
def ids(vault):
    ids = {
        "brief": add(vault, "Mira prefers brief executive summaries", "Mira Lind"),
        "tea": add(vault, "Mira prefers green tea", "Mira Lind"),
        "coffee": add(vault, "Jonas takes his coffee black", "Jonas"),
        "boiler": add(vault, "The boiler was serviced in May", project="Kitchen"),
    }
    with_meaning(vault)
    return ids


def found(vault, text, **options):
    return browse(vault, Selection(text=text, by_meaning=True, **options))


def test_other_words_find_it_only_while_meaning_is_on_and_asked_for(vault, ids):
    assert found(vault, "keep reports short").similar_ids == [ids["brief"]]
    assert browse(vault, Selection(text="keep reports short")).ids == []
    turn_off(vault)
    assert found(vault, "keep reports short").ids == []


def test_matches_come_first_and_are_not_repeated(vault, ids):
    listing = found(vault, "coffee")
    assert listing.ids == [ids["coffee"], ids["tea"]]
    assert listing.similar_ids == [ids["tea"]]
    assert found(vault, "coffee", limit=1).similar_ids == []


@pytest.mark.parametrize(
    "text", ["mira's beverages", "beverages person:mira", "beverages -black", "Lind beverages"]
)
def test_names_and_filters_still_hold(vault, ids, text):
    assert set(found(vault, "beverages").ids) == {ids["tea"], ids["coffee"]}
    assert found(vault, text).ids == [ids["tea"]]


@pytest.mark.parametrize(
    "text",
    ['"beverages"', "beverage*", "hot OR beverages", "orbital mechanics", "%", "kind:", "hi"],
)
def test_nothing_is_added_to_a_literal_or_an_unrelated_search(vault, ids, text):
    assert found(vault, text).similar_ids == []


def test_the_status_holds_and_old_wordings_are_not_judged_by_new_ones(vault, ids):
    believed = Then(vault.clock() + timedelta(seconds=1), believed=True)
    assert found(vault, "keep reports short", then=believed).ids == []
    retire(vault, [ids["brief"]])
    assert found(vault, "keep reports short").ids == []
    assert found(vault, "keep reports short status:all").ids == [ids["brief"]]


def test_many_matches_get_no_company_that_select_all_would_take_unseen(vault, ids, tmp_path):
    rows = [{"statement": f"Coffee order {number} was paid"} for number in range(FEW_MATCHES)]
    import_rows(vault, tmp_path / "orders.jsonl", rows)
    assert len(found(with_meaning(vault), "coffee").ids) == FEW_MATCHES + 1


def test_the_command_tells_the_two_apart(vault, ids):
    told = run(vault, "search", "coffee").json
    assert [one["id"] for one in told["memories"]] == [ids["coffee"], ids["tea"]]
    assert told["close_in_meaning"] == [ids["tea"]]
    assert len(run(vault, "search", "coffee", "--words-only").json["memories"]) == 1


def test_a_language_that_the_model_does_not_know_goes_by_words_alone(vault):
    add(vault, "Łucja ma pracownię w Łodzi, przy ulicy Wschodniej")
    assert found(with_meaning(vault), "jutro będzie padać śnieg").ids == []


def test_a_closer_one_does_not_hide_another_that_is_clearly_close(vault, ids):
    closer = add(vault, "Mira wants each report kept concise", "Mira Lind")
    assert found(with_meaning(vault), "keep reports short").similar_ids == [closer, ids["brief"]]
