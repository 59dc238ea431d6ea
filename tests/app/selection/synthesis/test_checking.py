import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from app.selection.synthesis.checking import Fault, fault_in

FRIDAYS = "Never run the migrations on a Friday. Except when Ida is on call."
RELEASE = "OK so the release is due on 3 April, unless the audit slips."
STORAGE = "I think we might move the photos to object storage."
BUDGET = "The hotel costs 900 euros and the flights cost 400 euros."


@pytest.mark.parametrize(
    ("cited", "sentence"),
    [
        ([FRIDAYS], "Never run migrations on Fridays, except when Ida is on call."),
        ([FRIDAYS], "Do not run the migrations on a Friday unless Ida is on call."),
        ([RELEASE], "The release is due on April 3rd, unless the audit slips."),
        ([STORAGE], "We might move the photos to object storage."),
        ([BUDGET], "The flights cost 400 euros."),
        (["We need three reviewers for each patch."], "Each patch needs 3 reviewers."),
        (["Don't use MySQL, use Postgres for the ledger."], "Use Postgres for the ledger."),
        (["Avoid tabs in the config files."], "Never use tabs in the config files."),
        (["I don't eat meat and I love sushi rolls."], "I love sushi rolls."),
        (
            ["The importer reads the ledger.", "It must finish within 20 minutes."],
            "The importer must finish within 20 minutes.",
        ),
        (["Altså, vi bruger ikke MySQL til rapporterne."], "Vi bruger ikke MySQL til rapporterne."),
    ],
)
def test_a_faithful_rewording_passes(cited, sentence):
    assert fault_in(sentence, cited) is None


@pytest.mark.parametrize(
    ("cited", "sentence", "fault"),
    [
        (STORAGE, "We might move the photos to Amazon object storage.", Fault.NEW_NAME),
        (STORAGE, "Tomas might move the photos to object storage.", Fault.NEW_NAME),
        (STORAGE, "We might move the photos to object storage with ida.", Fault.NEW_NAME),
        (STORAGE, "We might move the photos to object storage at /srv/x.", Fault.NEW_NAME),
        ("Send the report to Robert.", "Send the report to Roberts.", Fault.NEW_NAME),
        (STORAGE, "We might move the photos to object storage on Monday.", Fault.NEW_NUMBER),
        (STORAGE, "We might move the photos to object storage in june.", Fault.NEW_NUMBER),
        (STORAGE, "We might move the photos to object storage next week.", Fault.NEW_NUMBER),
        (RELEASE, "The release is due on 4 April, unless the audit slips.", Fault.NEW_NUMBER),
        (BUDGET, "The hotel costs 400 euros.", Fault.NEW_NUMBER),
        (
            "The import job must finish within 20 minutes.",
            "The import job must finish within 20 hours.",
            Fault.NEW_NUMBER,
        ),
        (FRIDAYS, "Never run the migrations on a Friday.", Fault.LOST_EXCEPTION),
        (
            FRIDAYS,
            "Never run the migrations on a Friday when Ida is on call.",
            Fault.LOST_EXCEPTION,
        ),
        (RELEASE, "The release is due on 3 April if the audit slips.", Fault.LOST_EXCEPTION),
        ("If the tests pass, merge the branch.", "Merge the branch.", Fault.LOST_EXCEPTION),
        ("Use tabs only in makefiles.", "Use tabs in makefiles.", Fault.LOST_EXCEPTION),
        ("Brug tabs, undtagen i YAML.", "Brug tabs.", Fault.LOST_EXCEPTION),
        (STORAGE, "We move the photos to object storage.", Fault.LOST_HEDGE),
        ("I usually review in the morning.", "I review in the morning.", Fault.LOST_HEDGE),
        ("The budget is about 1500 euros.", "The budget is 1500 euros.", Fault.LOST_HEDGE),
        ("I used to live in Ghent.", "I live in Ghent.", Fault.LOST_HEDGE),
        (FRIDAYS, "Run the migrations on a Friday, except when Ida is on call.", Fault.REVERSED),
        ("We use Postgres, not MySQL.", "We use MySQL, not Postgres.", Fault.REVERSED),
        ("Avoid tabs in the config files.", "Use tabs in the config files.", Fault.REVERSED),
        ("I eat no nuts, eggs or milk.", "I eat eggs or milk.", Fault.REVERSED),
        ("Ida manages Tomas at the mill.", "Tomas manages Ida at the mill.", Fault.REVERSED),
        ("I prefer tea over coffee.", "I prefer coffee over tea.", Fault.REVERSED),
        ("Run the linter before the tests.", "Run the linter after the tests.", Fault.REVERSED),
        ("The old harbour bridge is safe.", "The old harbour bridge is unsafe.", Fault.REVERSED),
        (
            "Vi bruger ikke MySQL til rapporterne.",
            "Vi bruger MySQL til rapporterne.",
            Fault.REVERSED,
        ),
        ("Nie używamy MySQL do raportów.", "Używamy MySQL do raportów.", Fault.REVERSED),
        ("Vi bruger MySQL.", "Vi bruger MySQL ikke.", Fault.REVERSED),
        (BUDGET, "Once upon a time there lived a dragon.", Fault.UNFOUNDED),
        ("We use the red van.", "We use the red van for smuggling rare parrots.", Fault.UNFOUNDED),
        (BUDGET, "The flights cost 400 euros " * 40, Fault.UNFOUNDED),
        (BUDGET, "Do the flights cost 400 euros?", Fault.NO_STATEMENT),
    ],
)
def test_what_is_added_dropped_or_turned_is_named(cited, sentence, fault):
    assert fault_in(sentence, [cited], names=["Ida Holm"]) is fault


def test_a_sentence_must_cite_something():
    assert fault_in(BUDGET, []) is Fault.UNCITED


def one_of(texts):
    return st.sampled_from(texts.split("|"))


parts = st.fixed_dictionaries(
    {
        "who": one_of("We|They|Ida and Tomas|The night crew"),
        "hedge": one_of("usually|probably|often|sometimes"),
        "denial": one_of("|never|do not"),
        "deed": one_of("ship|archive|inspect|repaint"),
        "number": st.integers(2, 999).map(str),
        "things": one_of("wooden crates|paper lanterns|copper kettles"),
        "place": one_of("in Ghent|at the harbour|for Nordlys"),
        "exception": one_of("unless the ferry sinks|except during storms|if the crane works"),
    }
)


def worded(said, **changes):
    said = said | changes
    rule = "{who} {hedge} {denial} {deed} {number} {things} {place}".format(**said)
    return ", ".join(filter(None, (" ".join(rule.split()), said["exception"]))) + "."


@settings(max_examples=30)
@given(parts, one_of("Zofia|Acme|Lisbon"), st.integers(1000, 1800))
def test_a_sentence_passes_until_one_thing_in_it_is_changed(said, name, number):
    cited = [f"OK so, by the way: {worded(said)}"]
    assert fault_in(worded(said), cited) is None
    for fault, changes in {
        Fault.NEW_NAME: {"place": f"{said['place']} with {name}"},
        Fault.NEW_NUMBER: {"number": str(number)},
        Fault.REVERSED: {"denial": "" if said["denial"] else "never"},
        Fault.LOST_EXCEPTION: {"exception": ""},
        Fault.LOST_HEDGE: {"hedge": ""},
    }.items():
        assert fault_in(worded(said, **changes), cited) is fault


@settings(max_examples=100)
@given(parts, st.text(max_size=60))
def test_random_text_never_passes(said, babble):
    assert fault_in(babble, [worded(said)]) is not None


@settings(max_examples=100)
@given(st.text(max_size=60), st.integers(10**7, 10**9))
def test_a_new_number_never_passes_whatever_is_cited(cited, number):
    assert str(number) in cited or fault_in(f"We need {number} crates. {cited}", [cited])
