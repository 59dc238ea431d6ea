from html.parser import HTMLParser

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from app.agents.registry import revoke_agent
from app.beliefs.directory import find_entity
from app.beliefs.editing import add_memory
from app.beliefs.entities import merge_entities
from app.beliefs.lifecycle import retire
from app.forgetting.erase import forget
from app.forgetting.target import Target
from app.reports.pages import render
from app.reports.person import gather_person, save_person_report
from app.review.proposal import EntityRef, Proposal
from store.errors import InvalidInputError, StorageError
from store.vocabulary import CopyKind
from tests.support.service import DirectAgent
from tests.support.talks import import_talks, talk
from tests.support.vaults import add, decrypted_bytes, edit, import_rows, sql

NAME = "Ida Thistlewood"


class Page(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.tags, self.attributes, self.text = set(), set(), ""
        self.feed(html)

    def handle_starttag(self, tag, attrs):
        self.tags.add(tag)
        self.attributes.update(name for name, _ in attrs)

    def handle_data(self, data):
        self.text += data


def gathered(vault, name=NAME):
    return gather_person(vault, find_entity(vault, name).id)


def test_everything_about_them_is_in_it_and_nothing_about_others(vault, tmp_path):
    edit(vault, add(vault, "Keeps two hives", NAME), statement="Keeps nine hives")
    retire(vault, [add(vault, "Rides a moped", NAME)])
    add(vault, "Might take up rowing", NAME, review=True)
    add(vault, "Plays the oboe", "I. Thistle")
    merge_entities(vault, find_entity(vault, "I. Thistle").id, find_entity(vault, NAME).id)
    row = {"statement": "Grows leeks", "person": NAME, "quote": "my leeks won a prize"}
    import_rows(vault, tmp_path / "garden.jsonl", [row])
    import_rows(vault, tmp_path / "unrelated.jsonl", [{"statement": "The roof is slate"}])
    relation = Proposal(
        "", subject=EntityRef("Bo Lund"), relation="coaches", object=EntityRef(NAME)
    )
    add_memory(vault, relation)
    add(vault, "Borrowed a ladder from Ida Thistlewood", "Bo Lund")
    add(vault, "Owes Ida a lunch", "Bo Lund")
    add(vault, "Ida Berg sails dinghies", "Ida Berg")
    import_talks(
        vault, talk("t", (NAME, "Back on Tuesday"), "Thank Thistlewood for me", "Nice weather")
    )
    DirectAgent(vault, all_projects=True, personal=True, may_propose=True).call(
        "save_checkpoint", thread="letters", state=f"Draft a card to {NAME}"
    )
    report = save_person_report(vault, find_entity(vault, NAME).id, tmp_path / "r.html")
    text = Page((tmp_path / "r.html").read_text("utf-8")).text
    for held in (
        *("two hives", "nine hives", "moped", "rowing", "oboe", "I. Thistle", "won a prize"),
        *("garden.jsonl", "coaches", "ladder", "lunch", "on Tuesday", "for me", "Draft a card"),
    ):
        assert held in text
    for other in ("slate", "unrelated.jsonl", "dinghies", "weather"):
        assert other not in text
    assert [one.unsure for one in report.mentions] == [False, True]


def test_it_says_which_agents_may_read_and_which_did(vault):
    add(vault, "Keeps bees", NAME)
    add(vault, "Leads the survey", NAME, project="Cedar")
    add(vault, "Takes insulin", NAME, sensitive=True)
    retire(vault, [add(vault, "Rides a moped", NAME)])
    DirectAgent(vault, "Broad")
    DirectAgent(vault, "Narrow", projects=("Cedar",))
    former = DirectAgent(vault, "Former")
    assert former.recalled("keeps bees") == ["Keeps bees"]
    revoke_agent(vault, former.id)
    report = gathered(vault)
    assert {one.name: (one.may_read, one.did_read) for one in report.agents} == {
        "Broad": (2, 0),
        "Narrow": (1, 0),
        "Former": (0, 1),
    }
    assert report.sensitive == 1


def test_the_file_is_recorded_and_forgetting_takes_the_name_out_of_its_path(vault, tmp_path):
    add(vault, "Keeps bees", NAME)
    person = find_entity(vault, NAME).id
    for place, error in ((vault.folder.path, InvalidInputError), (tmp_path / "no", StorageError)):
        with pytest.raises(error):
            save_person_report(vault, person, place / "r.html")
    save_person_report(vault, person, tmp_path / f"{NAME}.html")
    assert sql(vault, "SELECT count(*) FROM activity WHERE action = 'report'") == [(1,)]
    assert forget(vault, Target(entity_ids=(person,))).verified
    with vault.read() as tx:
        [copy] = tx.copies.all()
    assert copy.kind is CopyKind.REPORT and b"thistlewood" not in decrypted_bytes(vault)


def test_only_a_person_has_such_a_report(vault):
    add(vault, "The launch is in May", project="Cedar")
    with pytest.raises(InvalidInputError, match="only about a person"):
        gathered(vault, "Cedar")


_HOSTILE = (
    "<script>",
    '"><img src=x>',
    "{{7*7}}",
    "\u202e",
    "\u2069",
    "\x1b",
    "\r",
    "שלום",
    "&lt;",
)


@settings(max_examples=10)
@given(st.lists(st.sampled_from(_HOSTILE), min_size=1, max_size=6).map("".join))
def test_text_stays_text_and_the_page_needs_nothing_else(vault, text):
    add(vault, f"Wrote {text} down", NAME, quote=text, source_ref=f"a{text}", link=f"b{text}")
    html = render("person.html", report=gathered(vault))
    page = Page(html)
    assert page.tags.isdisjoint({"script", "img", "link", "a", "iframe"})
    assert page.attributes.isdisjoint({"src", "href"}) and "url(" not in html
    assert "default-src 'none'" in html and set(html).isdisjoint("\u202e\u2069\x1b\r")
    assert all(one in page.text for one in _HOSTILE if one in text and one.isprintable())
