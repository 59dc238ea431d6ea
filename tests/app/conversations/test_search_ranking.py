from datetime import UTC, date, datetime

import numpy as np
import pytest

from app.conversations.search.likeness import likeness_of
from app.conversations.search.periods import period_in
from app.conversations.searching import search_messages
from app.recall.lexicon import lexicons
from store.message_layout import layout_for
from store.tables.conditions import Readable
from tests.support.meaning import with_meaning
from tests.support.service import DirectAgent
from tests.support.talks import import_talks, talk

EVERYTHING = {"all_projects": True, "personal": True, "conversations": True}


def refs(vault, query, **more):
    return [one.message.ref for one in search_messages(vault, query, **more)]


def test_a_question_finds_the_reply_that_lacks_its_words_but_keywords_do_not(vault):
    import_talks(
        vault,
        talk("a", "Which port does the ferry use?", "> Dover.", "Thanks!"),
        talk("b", "The begonias need more water than that"),
    )
    asked, reply = search_messages(vault, "Where does the ferry go from?")
    assert (asked.message.ref, reply.message.ref, reply.spans) == ("a:0", "a:1", ())
    assert refs(vault, "ferry") == ["a:0"]
    assert refs(vault, "Who tuned the piano?") == []


def test_what_has_every_keyword_comes_first_and_other_forms_follow(vault):
    long = "We bought a kayak. " + "It was a long day and we were all tired. " * 30
    import_talks(
        vault,
        talk("some", "Kayak, kayak, kayak", "A kayak"),
        talk("form", "Buy a kayak"),
        talk("all", "Hello", long),
    )
    assert refs(vault, "bought kayak")[:2] == ["all:1", "form:0"]
    assert refs(vault, "bought") == ["all:1", "form:0"]


def test_an_empty_vault_has_nothing(vault):
    assert refs(vault, "Who came yesterday?") == refs(with_meaning(vault), "ferry") == []


def test_a_word_at_the_end_of_a_huge_message_is_found(vault):
    import_talks(vault, talk("a", "> " + "line of a log. " * 2000 + "Segfault"))
    assert refs(vault, "segfault") == ["a:0"]


def test_the_speaker_who_is_asked_about_comes_first(vault):
    lines = (("Ida Berg", "I play the oboe"), ("Tom", "I play the cello"))
    import_talks(vault, talk("a", ("Eve", "Hello"), *lines))
    assert refs(vault, "What does Ida play?")[0] == "a:1"
    assert refs(vault, "What does Tom play?")[0] == "a:2"


def test_a_question_about_oneself_prefers_what_a_person_wrote(vault):
    import_talks(vault, talk("a", "The van is parked by the old mill"), talk("b", "> Van parked"))
    assert refs(vault, "Where did I park the van?")[0] == "a:0"


def test_dates_count_as_written_and_as_looked_back_on(vault):
    import_talks(
        vault,
        talk("march", "We sailed to Skye", date="2030-03-04"),
        talk("told", "We sailed to Mull last month", date="2030-06-20"),
        talk("july", "We sailed to Jura", date="2030-07-28T23:30:00-07:00"),
        talk("undated", "We sailed to Arran"),
    )
    vault.clock = lambda: datetime(2030, 7, 29, 12, tzinfo=UTC)
    assert refs(vault, "Where did we sail on 4 March?")[0] == "march:0"
    assert refs(vault, "Where did we sail in May 2030?")[0] == "told:0"
    assert refs(vault, "What came up yesterday?") == ["july:0"]


@pytest.mark.parametrize(
    ("query", "first", "last"),
    [
        ("on 2029-02-03", "2029-02-03", "2029-02-03"),
        ("the 3rd of February, 2029", "2029-02-03", "2029-02-03"),
        ("February 3, 2029", "2029-02-03", "2029-02-03"),
        ("in Feb 2028", "2028-02-01", "2028-02-29"),
        ("during 2029", "2029-01-01", "2029-12-31"),
        ("yesterday", "2030-01-09", "2030-01-09"),
    ],
)
def test_periods_are_read(query, first, last):
    [days] = period_in(query, lexicons()[0], date(2030, 1, 10)).days
    assert [str(date.fromordinal(one)) for one in days] == [first, last]


@pytest.mark.parametrize("query", ["May I ask Jan?", "31 February 2029", "2029-13-45", "port 8080"])
def test_what_is_no_date_is_no_period(query):
    assert period_in(query, lexicons()[0], date(2030, 1, 10)).days == ()


def test_meaning_finds_other_words_after_the_exact_ones_and_nothing_unrelated(vault):
    filler = "The quarterly figures are in the second spreadsheet. " * 45
    import_talks(
        vault,
        talk("near", "My puppy keeps barking at night"),
        talk(
            "long",
            f"{filler}Our terrier puppy barks at the postman, and chews his leash on every walk.",
        ),
        talk("exact", "The invoice from Hot Dog Ltd is overdue by three weeks"),
    )
    with_meaning(vault)
    import_talks(vault, talk("new", "A dog"), name="new.jsonl")

    found = refs(vault, "dog")
    assert (set(found[:2]), set(found[2:])) == ({"new:0", "exact:0"}, {"near:0", "long:0"})
    assert refs(vault, "volcanic eruptions in Iceland") == []
    told = DirectAgent(vault, **EVERYTHING).call("search_conversations", query="dog")["messages"]
    assert "terrier" in next(one["text"] for one in told if one["message_ref"] == "long:0")


def test_a_language_that_the_model_does_not_know_goes_by_words_alone(vault):
    import_talks(vault, talk("a", "Паром уходит в полдень"), talk("b", "Собака лает всю ночь"))
    assert refs(with_meaning(vault), "паром уходит") == ["a:0"]
    assert refs(vault, "Когда уходит паром?") == ["a:0"]


def test_what_tells_and_names_comes_before_what_only_asks(vault):
    import_talks(
        vault,
        talk("names", "We moored near Oban."),
        talk("tells", "We moored near land."),
        talk("asks", "We moored near land?"),
    )
    assert refs(vault, "Where was it moored?") == ["names:0", "tells:0", "asks:0"]


def test_a_reply_gains_by_the_meaning_of_the_question_before_it(vault):
    reply = "> It was the blue one, I believe."
    import_talks(
        vault,
        talk("asked", "So you bought a new bicycle?", reply),
        talk("told", "So you bought a new bicycle!", reply),
        talk("other", "They bought printer paper and stamps for the office"),
    )
    with_meaning(vault)
    found = refs(vault, "Which bike was bought?")
    assert found.index("asked:1") < found.index("told:1")


def test_a_word_is_like_the_parts_that_the_reader_may_see_and_no_others(vault):
    import_talks(vault, talk("a", "My puppy barks all day long. I was diagnosed with asthma."))
    with with_meaning(vault).read() as tx:
        seqs, sought = layout_for(tx, Readable()).seq.tolist(), ["dog", "inhaler", "mortgage"]
        ordinary, trusted = (
            likeness_of(tx, sought, np.ones(3), seqs, Readable(sensitive=one))[:, 0]
            for one in (False, True)
        )
    assert [one > 0.4 for one in ordinary] == [True, False, False]
    assert [one > 0.4 for one in trusted] == [True, True, False]
