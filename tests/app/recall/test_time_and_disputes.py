from datetime import date, datetime, timedelta, timezone

import pytest

from app.agents.registry import register_agent
from app.beliefs.lifecycle import expire_due, retire
from app.recall import Question, recall
from app.recall.answering import Role
from app.review.inbox import propose, reject
from app.review.proposal import Proposal
from store.records import ExceptionCase
from store.vocabulary import Answer, Authority, Certainty, Status
from tests.support.vaults import add, import_rows, pass_time, view

NOW = datetime(2026, 10, 10, 12).astimezone()


@pytest.fixture(autouse=True)
def _fixed_day(vault):
    start = vault.clock()
    clock = vault.clock
    vault.clock = lambda: NOW + (clock() - start)


def ask(vault, text, **options):
    found = recall(vault, Question(text, **options))
    return found.outcome, [memory.value or memory.statement for memory in found.memories]


def review(vault, day, **fields):
    statement = f"The review is on {day}."
    return add(vault, statement, project="Cedar", attribute="review date", value=day, **fields)


def test_three_employers_in_turn(vault):
    last = None
    for month, name in ((1, "Alder"), (4, "Brook"), (8, "Cobalt")):
        fields = {"attribute": "employer", "value": name, "said_at": date(2026, month, 1)}
        last = add(vault, f"Mira works at {name}.", "Mira", replaces=last, **fields)
    for as_of, names in {
        None: ["Cobalt"],
        date(2026, 5, 15): ["Brook"],
        date(2026, 4, 1): ["Brook"],
        date(2026, 3, 31): ["Alder"],
        date(2025, 12, 31): [],
    }.items():
        outcome = Answer.CONFIRMED if names else Answer.NOT_FOUND
        assert ask(vault, "Where does Mira work?", as_of=as_of) == (outcome, names), as_of


def test_an_undated_change_counts_from_when_it_was_made(vault):
    old = review(vault, "3 March")
    pass_time(vault, days=5)
    review(vault, "5 March", replaces=old)
    assert ask(vault, "review date", as_of=date(2026, 10, 12)) == (Answer.CONFIRMED, ["3 March"])
    assert ask(vault, "review date", as_of=date(2026, 10, 15)) == (Answer.CONFIRMED, ["5 March"])
    assert ask(vault, "review date", as_of=date(2020, 1, 1)) == (Answer.UNCERTAIN, ["3 March"])


@pytest.mark.parametrize("tidied", [False, True])
def test_an_end_date_lasts_through_its_day_and_no_longer(vault, tidied):
    id_ = add(vault, "The lift is out of order.", expires=date(2026, 10, 11))
    pass_time(vault, days=1)
    assert ask(vault, "lift")[0] is Answer.CONFIRMED
    pass_time(vault, days=1)
    if tidied:
        expire_due(vault)
    assert view(vault, id_).status is (Status.EXPIRED if tidied else Status.CURRENT)
    assert ask(vault, "lift")[0] is Answer.NOT_FOUND
    assert ask(vault, "lift", as_of=date(2026, 10, 11))[0] is Answer.CONFIRMED
    assert ask(vault, "lift", as_of=date(2026, 10, 12))[0] is Answer.NOT_FOUND


def test_an_instant_ends_at_the_same_time_whatever_its_offset(vault):
    end = (NOW + timedelta(hours=2)).astimezone(timezone(timedelta(hours=13)))
    add(vault, "The lift is out of order.", expires=end)
    pass_time(vault, hours=1)
    assert ask(vault, "lift")[0] is Answer.CONFIRMED
    pass_time(vault, hours=2)
    assert ask(vault, "lift")[0] is Answer.NOT_FOUND


def test_what_was_retired_rejected_or_waits_was_never_true(vault):
    since = {"said_at": date(2026, 1, 1)}
    retire(vault, [add(vault, "The lift is red.", **since)])
    reject(vault, [add(vault, "The lift has a mirror.", review=True, **since)])
    add(vault, "The lift takes eight people.", review=True, **since)
    for as_of in (None, date(2026, 6, 1)):
        assert ask(vault, "lift", as_of=as_of) == (Answer.NOT_FOUND, [])


def test_what_holds_only_from_next_year_is_uncertain(vault):
    add(vault, "The office is in Bergen.", valid_from=date(2027, 1, 1))
    assert ask(vault, "office")[0] is Answer.UNCERTAIN
    assert ask(vault, "office", as_of=date(2027, 1, 2))[0] is Answer.CONFIRMED


def test_an_exception_that_has_ended_matches_nothing(vault):
    until = (ExceptionCase("Imperial for the Texas edition.", date(2026, 10, 11)),)
    add(vault, "Reports use metric units.", exceptions=until)
    assert ask(vault, "Texas")[0] is Answer.CONFIRMED
    pass_time(vault, days=3)
    assert ask(vault, "Texas") == (Answer.NOT_FOUND, [])


def test_two_dates_of_equal_weight_conflict_beyond_the_limit_until_one_goes(vault):
    first = review(vault, "3 March")
    review(vault, "5 March")
    for question in ("When is the review?", "The review is on 3 March."):
        outcome, values = ask(vault, question, limit=1)
        assert (outcome, set(values)) == (Answer.CONFLICT, {"3 March", "5 March"})
    retire(vault, [first])
    assert ask(vault, "When is the review?") == (Answer.CONFIRMED, ["5 March"])


def test_values_that_the_owner_lets_stand_together_do_not_conflict(vault):
    first = review(vault, "3 March")
    review(vault, "5 March")
    with vault.write() as tx:
        tx.conflicts.settle([pair.id for pair in tx.conflicts.involving([first])], vault.clock())
    assert ask(vault, "review date")[0] is Answer.CONFIRMED


def test_imported_sentences_that_disagree_conflict(vault, tmp_path):
    rows = [{"statement": f"The review is on {day} March."} for day in (3, 5)]
    import_rows(vault, tmp_path / "a.jsonl", rows)
    assert ask(vault, "When is the review?")[0] is Answer.CONFLICT


@pytest.mark.parametrize(
    "weaker", [{"authority": Authority.DRAFT}, {"certainty": Certainty.PROPOSED}]
)
def test_a_newer_weaker_note_does_not_unseat_a_policy(vault, weaker):
    review(vault, "3 March", authority=Authority.POLICY)
    review(vault, "5 March", **weaker)
    for question in ("review date", "The review is on 5 March."):
        found = recall(vault, Question(question))
        assert found.outcome is Answer.CONFIRMED
        assert [one.value for one in found.memories] == ["3 March", "5 March"]
        assert found.roles == (Role.ANSWER, Role.OUTRANKED)


def test_a_waiting_rival_changes_nothing(vault):
    review(vault, "3 March")
    review(vault, "5 March", review=True)
    assert ask(vault, "review date") == (Answer.CONFIRMED, ["3 March"])


@pytest.mark.parametrize("fields", [{}, {"attribute": "launch date"}])
def test_many_old_mentions_do_not_outvote_one_change(vault, tmp_path, fields):
    def launch(day, **more):
        value = {"value": f"{day} November"} if fields else {}
        statement = f"The launch is on {day} November."
        return add(vault, statement, project="Cedar", **fields, **value, **more)

    old = launch(15)
    mentions = [f"Note {n} says that the launch is on 15 November." for n in range(38)]
    mentions.append("The launch is scheduled for 15 November.")
    rows = [{"statement": one, "project": "Cedar"} for one in mentions]
    import_rows(vault, tmp_path / "a.jsonl", rows)
    new = launch(29, replaces=old)
    found = recall(vault, Question("When is the launch?"))
    assert (found.outcome, found.memories[0].id) == (Answer.CONFIRMED, new)
    assert Role.ANSWER not in found.roles[1:]


def test_a_lesson_follows_the_answers_and_confirms_nothing(vault):
    agent_id = register_agent(vault, "Scout")
    tried = propose(vault, agent_id, Proposal("Use pie charts in the report.")).memory_id
    reject(vault, [tried], reason="Slices are hard to compare.")
    alone = recall(vault, Question("pie charts"))
    assert (alone.outcome, alone.roles) == (Answer.UNCERTAIN, (Role.LESSON,))
    for colour in ("blue axes", "a grey grid", "short titles"):
        add(vault, f"Charts in the report have {colour}.")
    found = recall(vault, Question("charts in the report", limit=3))
    assert found.roles == (Role.ANSWER, Role.ANSWER, Role.LESSON)
    assert ask(vault, "travel") == (Answer.NOT_FOUND, [])
