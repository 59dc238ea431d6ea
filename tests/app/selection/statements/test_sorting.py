from datetime import date

import pytest

from app.exchange.transcript import Turn
from app.review.likeness import stated_certainty
from app.selection.statements import candidates_in
from store.records import ExceptionCase
from store.vocabulary import Authority, Certainty, Kind


def test_a_rule_and_a_deadline_each_rest_on_their_own_part(read):
    rule, loop = (
        found.proposal
        for found in read("Use metric units in the reports, and I need a draft by Friday")
    )
    assert (rule.kind, rule.quote) == (Kind.CONSTRAINT, "Use metric units in the reports")
    assert (loop.kind, loop.quote) == (Kind.OPEN_LOOP, "I need a draft by Friday")
    assert (loop.project, loop.milestone, loop.expires) == ("Cedar", "Draft", date(2026, 11, 6))


@pytest.mark.parametrize(
    "said",
    [
        "Three claims are unverified: the drought was long, the dam spilled, and the gauge moved.",
        "I haven't checked these:\n1. The drought was long\n2. The dam spilled\n3. The gauge moved",
        "We still need to verify the drought, the dam and the gauge.",
        "The claims about the drought, the dam and the gauge are still unverified.",
    ],
)
def test_listed_claims_are_separate_loops(read, said):
    found = [candidate.proposal for candidate in read(said)]
    assert [(one.kind, one.certainty) for one in found] == [
        (Kind.OPEN_LOOP, Certainty.UNVERIFIED)
    ] * 3
    for proposal, word in zip(found, ("drought", "dam", "gauge"), strict=True):
        assert word in proposal.statement and word in proposal.quote
        assert stated_certainty(proposal.statement) is Certainty.UNVERIFIED


@pytest.mark.parametrize(
    ("said", "statement"),
    [
        (
            "Never do these:\n- push to main\n- skip hooks",
            "Never do these: push to main; skip hooks",
        ),
        ("If CI fails, stop, and never retry", "If CI fails, stop, and never retry"),
        ("I'm not sure, but the limit is 30", "You are not sure, but the limit is 30"),
        ("Merge on green. Only if Mira agrees.", "Merge on green. Only if Mira agrees"),
    ],
)
def test_nothing_is_cut_off_from_what_governs_it(one, said, statement):
    assert one(said).statement == statement


@pytest.mark.parametrize(
    ("said", "kind", "certainty"),
    [
        ("We decided to drop the XML export", Kind.DECISION, Certainty.FIRM),
        ("We considered Survey B.", Kind.DECISION, Certainty.CONSIDERED),
        ("We looked at Adyen but haven't picked one", Kind.DECISION, Certainty.CONSIDERED),
        ("Maybe we should switch to Postgres", Kind.DECISION, Certainty.CONSIDERED),
        ("We will use Kafka. Nothing is decided.", Kind.DECISION, Certainty.CONSIDERED),
        ("A ceiling of 5,000 USD is proposed.", Kind.DECISION, Certainty.PROPOSED),
        ("The drought lasted 94 days. Needs checking.", Kind.OPEN_LOOP, Certainty.UNVERIFIED),
        ("Remind me to call the printer", Kind.OPEN_LOOP, Certainty.FIRM),
        ("Always flag figures that might be wrong", Kind.CONSTRAINT, Certainty.FIRM),
        ("The API must stay compatible", Kind.CONSTRAINT, Certainty.FIRM),
        ("I don't like long answers", Kind.PREFERENCE, Certainty.FIRM),
        ("We tried Redis but it was too slow", Kind.EPISODE, Certainty.FIRM),
        ("I got married on 4 May", Kind.FACT, Certainty.FIRM),
        ("I no longer need to renew the visa", Kind.FACT, Certainty.FIRM),
        ("Vi overvejer at skifte til Postgres", Kind.DECISION, Certainty.CONSIDERED),
        ("Zdecydowaliśmy, że przechodzimy na Postgres", Kind.DECISION, Certainty.FIRM),
    ],
)
def test_kinds_and_hedges(one, said, kind, certainty):
    proposal = one(said)
    assert (proposal.kind, proposal.certainty) == (kind, certainty)
    is_decided = (kind, certainty) == (Kind.DECISION, Certainty.FIRM)
    assert (proposal.authority is Authority.DECISION) == is_decided


@pytest.mark.parametrize(
    ("said", "rule", "cases"),
    [
        ("Use metric, except in the US edition.", "Use metric", ["in the US edition"]),
        ("Unless I say so, answer in Danish.", "Answer in Danish", ["unless you say so"]),
        ("All pages, except /health, need a login", "All pages need a login", ["/health"]),
        ("Never push to main. The only exception is hotfixes.", "Never push to main", ["hotfixes"]),
        ("Never use a bare except clause.", "Never use a bare except clause", []),
        ("Brug altid meter, undtagen i kundeudgaven.", "Brug altid meter", ["i kundeudgaven"]),
        ("Używaj metrów, chyba że klient prosi.", "Używaj metrów", ["chyba że klient prosi"]),
    ],
)
def test_exceptions_travel_with_the_rule(one, said, rule, cases):
    proposal = one(said)
    assert (proposal.statement, proposal.certainty) == (rule, Certainty.FIRM)
    assert [case.text for case in proposal.exceptions] == cases


def test_an_exception_just_after_the_passage_is_not_lost(around):
    text = "Never work late. Except this week."
    (found,) = candidates_in([Turn(text)], 0, 0, 16, around)
    assert found.end <= 16
    case = ExceptionCase("in the week of 2 November 2026", date(2026, 11, 8))
    assert found.proposal.exceptions == (case,)


@pytest.mark.parametrize(
    ("said", "amends"),
    [
        ("For this client edition, show both systems.", True),
        ("Just this once, skip the tests.", True),
        ("Only for the release branch, allow force pushes.", True),
        ("From now on use both.", False),
        ("For this project, use metric units.", False),
        ("Use mocks only for network calls.", False),
    ],
)
def test_a_narrower_case_amends_and_a_new_rule_does_not(read, said, amends):
    (found,) = read(said)
    assert (found.amends, found.proposal.statement) == (amends, said.rstrip("."))


def test_a_moved_date_has_the_attribute_of_the_first(one):
    first, moved = (
        one("The launch is on 15 November"),
        one("The launch moved from 15 to 29 November"),
    )
    assert (first.attribute, first.value) == ("launch date", "15 November")
    assert (moved.attribute, moved.value) == ("launch date", "29 November")
    assert one("The launch is not on 15 November").attribute is None
    assert one("The budget is 400 USD", project=None).attribute is None


def test_only_a_place_where_something_lives_is_a_link(one):
    assert one("The draft is at https://example.org/d.").link == "https://example.org/d"
    assert one("Never scrape https://example.org/d").link is None


@pytest.mark.parametrize(
    ("said", "expires", "milestone"),
    [
        ("I am on holiday next week", date(2026, 11, 15), None),
        ("Don't deploy until Friday", date(2026, 11, 6), None),
        ("Use the new logo from Monday", None, None),
        ("I walked 9,000 steps today", None, None),
        ("My birthday is on 9 December", None, None),
        ("We need to book a room for the launch", None, "Launch"),
        ("Until the outline is done, keep the old headings", None, "Outline"),
        ("Always start the outline with a summary", None, None),
    ],
)
def test_ends(one, said, expires, milestone):
    proposal = one(said)
    assert (proposal.expires, proposal.milestone) == (expires, milestone)


def test_there_is_no_milestone_without_a_project(one):
    assert one("I need a draft by Friday", project=None).milestone is None


@pytest.mark.parametrize(
    ("said", "triggers"),
    [
        ("Keep commits small", ("session start",)),
        ("I love spicy food", ("spicy food",)),
        ("I keep the spare key under the begonia", ("spare key", "begonia")),
        ("Mira leads the audit", ("session start", "mira", "audit")),
        ("The draft lives at docs/draft.md", ("session start", "docs/draft.md")),
        ("All *.sql files must be formatted", ("*.sql",)),
        ("Never edit anything in migrations/", ("session start", "migrations/*")),
        ("I need to call the printer tomorrow", ("session start", "2026-11-04")),
    ],
)
def test_triggers(one, said, triggers):
    assert one(said).triggers == triggers


@pytest.mark.parametrize(
    ("said", "project", "subject"),
    [
        ("I love spicy food", None, "You"),
        ("I'm allergic to nuts", None, "You"),
        ("I prefer short commit messages", "Cedar", "You"),
        ("For Heron, use SI units", "Heron", None),
        ("Never copy code from Heron", "Cedar", None),
        ("Mira manages the contract", "Cedar", "Mira Okafor"),
        ("Sarah Chen owns the billing", "Cedar", "Sarah Chen"),
        ("Postgres is our main database", "Cedar", None),
    ],
)
def test_links(one, said, project, subject):
    proposal = one(said)
    assert (proposal.project, proposal.subject and proposal.subject.name) == (project, subject)


def test_a_passage_that_stops_short_keeps_its_condition_and_halves_no_name(around):
    def statements(text, end):
        found = candidates_in([Turn(text)], 0, 0, end, around)
        return [candidate.proposal.statement for candidate in found]

    assert statements("Use tabs if the file has them.", 8) == ["Use tabs if the file has them"]
    assert statements("I really like J.R. Hartley.", 18) == []
