from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from app.beliefs.directory import directory, find_entity
from app.beliefs.entities import add_entity
from app.beliefs.misnamed import dismiss_names
from app.errors import CancelledError
from app.exchange.importing import ImportOptions, import_file, load_text
from app.exchange.naming.filing import file_under_names
from app.exchange.naming.shapes import NameChoice
from app.exchange.reading import FreeText, Item
from app.progress import Progress
from app.review.consent import set_consent_by_name
from app.review.gate import SecretRefusedError
from app.review.limits import tidy_ref
from app.review.proposal import EntityRef, Proposal
from app.vocabulary import Consent, EntityKind
from tests.benchmarks.naming_quality import items_of, measure

PERSON, PROJECT = EntityKind.PERSON, EntityKind.PROJECT


def file(vault, lines, *choices, profile=True, **options):
    items = items_of(lines, about_owner=profile) if isinstance(lines[0], str) else lines
    with vault.read() as tx:
        return file_under_names(tx, items, choices, Progress(), **options)


def places(filed):
    """Such as "You, works at Corvid @Heron"."""
    return [
        (one.subject.name if one.subject else "")
        + (f", {one.relation} {one.object.name}" if one.object else "")
        + (f" @{one.project}" if one.project else "")
        for one in filed.proposals
    ]


def counts(filed):
    return {one.name: one.memories for one in filed.names}


def test_what_the_statements_of_a_profile_are_filed_under(vault):
    expected = {
        "Partner is named Ysolde.": "Ysolde",
        "The user's sister, Oda, keeps bees.": "Oda",
        "Works at Corvid Press.": "You, works at Corvid Press",
        "Used to work at Corvid Press.": "You",
        "Has a cousin who works at Corvid Press.": "You",
        "Lives with their son Emeric.": "You, son Emeric",
        "Is building quillpad, a notes app.": "You @quillpad",
        "Is building confidence at work.": "You",
        "Told their wife about quillpad.": "You",
        "Has a dog called Oscar.": "You",
        "Oscar is allergic to chicken.": "",
        "Mother has diabetes.": "",
        "Thaddeus has asthma.": "",
        "He takes pills for it.": "",
        "Loves Maya Angelou, Rust and Lisbon in May.": "You",
        "Will move house in June.": "You",
    }
    assert dict(zip(expected, places(file(vault, list(expected))), strict=True)) == expected


def test_headings_and_first_names_lead_to_the_full_name(vault):
    lines = ["# Team", "Maya Chen (backend)", "Tom Berg (qa)", "Tom Rask (design)", "# Log"]
    lines += ["Maya fixed the build", "She is off on Friday", "Tom broke it", "Deploys are slow"]
    lines += ["# Project: Heron", "Ships in May", "## Maya", "Owns the parser"]
    assert places(file(vault, lines, profile=False))[3:] == [
        *("Maya Chen", "Maya Chen", "", "", " @Heron", "Maya Chen @Heron")
    ]


def test_a_sister_is_not_taken_for_a_colleague_of_that_name(vault):
    filed = file(vault, ["Sister Maya keeps bees.", "Manager is Maya Chen."])
    assert places(filed) == ["Maya", "Maya Chen"]


def test_the_owners_own_name_is_the_owner_but_not_an_agents_or_a_partners(vault):
    lines = ["# About Me", "Name: Juniper", "# Partner", "Name: Ysolde", "Likes rye"]
    lines += ["# About the Human", "Name: Wim Rask", "# Log", "Wim merged the parser"]
    filed = file(vault, lines)
    assert places(filed) == ["", "Ysolde", "Ysolde", "You", "You"]
    assert [one.name for one in filed.names if one.is_owner] == ["Wim Rask"]


def test_what_a_reader_set_stays(vault):
    plain = Item(1, Proposal("Sister Oda keeps bees."))
    theirs = Proposal("Sister Oda is building Heron.", EntityRef("Wim"), project="Cedar")
    likely = FreeText(likely=(EntityRef("Kestrel", PROJECT),))
    items = [plain, Item(2, theirs, free_text=likely), Item(3, Proposal("Lint"), free_text=likely)]
    filed = file(vault, items)
    assert filed.proposals[0] is plain.proposal
    assert places(filed)[1:] == ["Wim, sister Oda @Cedar", " @Kestrel"]
    assert counts(filed) == {"Kestrel": 1, "Oda": 1}


def test_without_proposing_only_the_vaults_names_are_used(vault):
    add_entity(vault, "Beatrice Olsen", PERSON, ["Trixie"])
    for name in ("Garden", "quillpad"):
        add_entity(vault, name, PROJECT)
    lines = ["Trixie tests Quillpad.", "Beatrice hums.", "Sister Oda digs.", "Loves the garden."]
    filed = file(vault, lines, propose=False)
    assert places(filed) == ["Beatrice Olsen @quillpad", "Beatrice Olsen", "", "You"]
    assert [one.name for one in filed.names if not one.known] == ["You"]


def test_choices_change_the_filing_and_not_the_list(vault):
    lines = ["Sister Oda keeps bees.", "Friend Heron needs a logo.", "Boss Bea hums."]
    lines += ["Mentor Wim rows.", "Wants zibble to be quick."]
    filed = file(
        vault,
        lines,
        NameChoice("Oda", None),
        NameChoice("Heron", PROJECT),
        NameChoice("Bea", PERSON, "Beatrice Olsen"),
        NameChoice("Wim", PERSON, "me"),
        NameChoice("zibble", PROJECT),
        NameChoice("Nowhere", PERSON),
    )
    assert places(filed) == ["", " @Heron", "Beatrice Olsen", "You", "You @zibble"]
    assert counts(filed) == counts(file(vault, lines)) | {"zibble": 1, "Nowhere": 0}
    assert {one.name: one.kind for one in filed.names}["Heron"] is PERSON


def test_no_secret_and_nobody_kept_out_is_proposed(vault):
    set_consent_by_name(vault, "Ida Marsh", Consent.NEVER_STORE)
    key = "ghp_" + "a1B2c3D4e5" * 3 + "f6G7h8"
    lines = [
        "Sister Ida and friend Oda sing.",
        f"Has a project called {key}.",
        "# Ida Marsh",
        "Hums",
    ]
    filed = file(vault, lines)
    assert counts(filed) == {"You": 1}
    assert key not in filed.names[0].example
    # So that the gate refuses it.
    assert filed.proposals[2].subject == EntityRef("Ida Marsh")
    with pytest.raises(SecretRefusedError):
        file(vault, lines, NameChoice("You", PROJECT, key))


def test_an_import_fills_the_lists_but_not_with_what_is_no_name(vault):
    text = "- Sister Oda keeps bees.\n- Works at Corvid Press.\n- Is building Heron, a notes app."
    import_file(vault, load_text(text), ImportOptions())
    assert {one.name for one in directory(vault).entities} == {
        "You",
        "Oda",
        "Corvid Press",
        "Heron",
    }
    dismiss_names(vault, [find_entity(vault, "Heron").id])
    assert places(file(vault, ["Is building Heron, now with sync."])) == ["You"]


def test_it_can_be_cancelled(vault):
    progress = Progress()
    progress.cancel()
    with vault.read() as tx, pytest.raises(CancelledError):
        file_under_names(tx, items_of(["Hums"], about_owner=True), (), progress)


def test_few_wrong_names_in_the_texts_that_the_rules_were_made_on(vault):
    with vault.read() as tx:
        found = measure(tx, "develop")
    assert found["right"] >= max(0.95 * found["found"], 0.8 * found["wanted"])


WORDS = (
    "Name: my sister Oda Maya Chen İz ß works at Project is building a-b , ( ) ' 's Dr. You # & —"
)
phrases = st.lists(st.sampled_from(WORDS.split()) | st.text(max_size=3), max_size=9).map(" ".join)


@settings(max_examples=150)
@given(st.lists(st.tuples(phrases, st.lists(phrases, max_size=2), st.booleans()), max_size=4))
def test_any_text_keeps_its_words_and_gets_only_usable_listed_names(vault, rows):
    items = [
        Item(1, Proposal(text), free_text=FreeText(tuple(headings), about_owner))
        for text, headings, about_owner in rows
    ]
    with vault.read() as tx:
        filed = file_under_names(tx, items, (), Progress())
    listed = {"You", *counts(filed)}
    for item, one in zip(items, filed.proposals, strict=True):
        assert replace(one, subject=None, project=None, relation=None, object=None) == item.proposal
        assert bool(one.relation) == bool(one.object)
        for ref in filter(None, (one.subject, one.object, one.project and EntityRef(one.project))):
            assert tidy_ref(ref).name
            assert ref.name in listed
