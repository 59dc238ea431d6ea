from datetime import date

from app.beliefs.undo import undo
from app.review.inbox import approve, reject
from app.selection import offering
from app.selection.offering import MOST_PER_CONVERSATION, suggest_more
from app.vocabulary import Flag, Kind
from tests.support.commands import run
from tests.support.talks import card_with, cards, import_talks, talk
from tests.support.vaults import add, statements, view

RULE = "Always write the harbour reports in metric units."
THINGS = (
    "ropes",
    "anchors",
    "buoys",
    "charts",
    "flares",
    "oars",
    "sails",
    "nets",
    "pumps",
    "keels",
)
RULES = [f"We must always inspect the {thing} before a voyage." for thing in THINGS]


def test_one_conversation_gives_a_handful_and_the_rest_when_asked(vault):
    report = import_talks(vault, talk("a", *RULES))
    assert report.memories == MOST_PER_CONVERSATION
    assert report.held_back == len(RULES) - MOST_PER_CONVERSATION

    assert len(suggest_more(vault).memory_ids) == report.held_back
    assert suggest_more(vault).memory_ids == ()
    undo(vault)
    assert len(cards(vault)) == MOST_PER_CONVERSATION
    assert len(suggest_more(vault, report.conversation_ids[0]).memory_ids) == report.held_back


def test_a_year_of_chats_fills_the_inbox_only_so_far(vault, monkeypatch):
    monkeypatch.setattr(offering, "MOST_AT_ONCE", 3)
    monkeypatch.setattr(offering, "MOST_WAITING", 4)
    talks = [talk(f"t{at}", rule) for at, rule in enumerate(RULES)]
    assert import_talks(vault, *talks[:5]).memories == 3
    report = import_talks(vault, *talks[5:])
    assert (report.memories, report.held_back) == (1, 4)


def test_what_is_said_in_several_conversations_is_one_card_and_comes_first(vault, monkeypatch):
    monkeypatch.setattr(offering, "MOST_AT_ONCE", 1)
    said = [RULES[0], RULES[1], RULES[2], RULES[1].upper().capitalize(), RULES[1]]
    import_talks(vault, *(talk(f"t{at}", rule) for at, rule in enumerate(said)))
    [card] = cards(vault)
    assert {one.source_ref for one in card.evidence} == {"t1:0", "t3:0", "t4:0"}


def test_what_was_rejected_or_is_known_makes_no_card(vault):
    import_talks(vault, talk("a", RULE, RULES[0]))
    reject(vault, [card_with(vault, "metric").id])
    approve(vault, [card_with(vault, "ropes").id])
    assert import_talks(vault, talk("b", RULE, RULES[0])).memories == 0


def test_saying_it_again_later_renews_a_memory_but_an_older_mention_does_not(vault):
    id_ = add(vault, RULE.removesuffix("."), kind=Kind.CONSTRAINT, said_at=date(2020, 6, 1))
    import_talks(vault, talk("old", RULE, date="2019-01-01"))
    assert view(vault, id_).confirmed_at.year == 2020
    import_talks(vault, talk("new", RULE, date="2024-06-01"))
    assert view(vault, id_).confirmed_at.year == 2024


def test_another_date_is_put_beside_the_standing_one(vault):
    old = add(vault, "The launch is on 15 November 2031", project="Port")
    import_talks(vault, talk("a", "Remember: the launch is on 29 November 2031."), project="Port")
    [card] = cards(vault)
    assert {Flag.CLASH, Flag.CONFLICT, Flag.REPLACES} & set(card.flags)
    assert view(vault, old).status == "current"


def test_a_case_apart_joins_the_card_of_its_rule(vault):
    case = "For this client edition only, show imperial units in the reports as well."
    import_talks(vault, talk("a", RULE, "> Noted.", case), project="Port")
    [card] = cards(vault)
    assert "metric" in card.statement
    assert ["imperial" in one.text for one in card.exceptions] == [True]
    undo(vault)
    assert statements(vault, status=None) == []


def test_the_inbox_leads_with_what_is_new_and_ends_with_what_is_over(vault):
    today = vault.clock().date().isoformat()
    import_talks(
        vault,
        talk("over", "Remind me to renew the mooring by tomorrow.", date="2021-03-01"),
        talk("old", "We decided to use oak for the deck.", date="2021-03-01"),
        talk("new", RULE, date=today),
    )
    listed = run(vault, "inbox").json["memories"]
    assert [one["source_ref"] for one in listed] == ["new:0", "old:0", "over:0"]


def test_two_purchases_are_no_clash(vault):
    spent = "By the way, I spent ${} on coffee this morning."
    import_talks(vault, *(talk(f"{n}", spent.format(n), date=f"2021-03-0{n}") for n in (4, 5)))
    assert [card.flags for card in cards(vault)] == [(), ()]


def test_a_deadline_is_the_day_that_was_said(vault):
    import_talks(vault, talk("a", "I need the draft by 10 January 2099."), project="Port")
    card = card_with(vault, "draft")
    assert card.expires == date(2099, 1, 10)
    approve(vault, [card.id])
    text = run(vault, "brief", "--project", "Port").json["text"]
    assert "10 January 2099" in text and "2099-01" not in text
