# ruff: noqa: F811
from dataclasses import replace

import pytest

from app.beliefs.editing import add_memory, edit_memory
from app.beliefs.undo import undo
from app.conversations.keeping import remove_messages
from app.errors import CancelledError, VaultLockedError
from app.forgetting.erase import forget
from app.forgetting.target import Target
from app.progress import Progress
from app.review.inbox import reject
from app.review.proposal import Proposal
from app.selection.offering import suggest_more
from app.selection.synthesis import running
from app.selection.synthesis.checking import Fault
from app.selection.synthesis.passages import MOST_PER_BATCH
from app.selection.synthesis.running import MOST_USELESS, synthesise
from app.selection.synthesis.setting import language_model, turn_off, use_model
from app.vocabulary import Kind, SourceType, Status
from tests.support.commands import run
from tests.support.model_server import (  # noqa: F401
    CLEAR,
    UNCLEAR,
    cards,
    echo,
    server,
    silence,
    take_in,
    talk,
)
from tests.support.transcripts import chatgpt, chatgpt_node, plain

FRIDAYS = "Never run the migrations on a Friday. Except when Ida is on call."
THINGS = "invoices recipes sermons tickets manuals lyrics essays slides memos poems".split()  # noqa: SIM905
MANY = [UNCLEAR.replace("pull requests", thing) for thing in THINGS]


@pytest.fixture(autouse=True)
def _named(vault, server):
    use_model(vault, server.address, "wren")


def clarify(request):
    return "\n".join(
        f"[{number}] " + CLEAR.replace("pull requests", text.rstrip(".").split("mean the ")[1])
        for number, text in enumerate(request.passages, 1)
    )


def unseen(vault):
    return language_model(vault).unseen


def test_what_passes_waits_as_inferred_and_is_undone_in_one_step(vault, server):
    talk(vault, "Hello there!", *MANY, project="Atlas")
    assert (server.requests, cards(vault)) == ([], [])
    server.answers = [clarify]
    report = synthesise(vault)
    assert [len(one.passages) for one in server.requests] == [MOST_PER_BATCH, 2]
    assert server.shown == MANY
    assert (len(report.memory_ids), report.left, unseen(vault)) == (10, 0, 0)
    [card] = [one for one in cards(vault) if "invoices" in one.statement]
    assert (card.status, card.source_type) == (Status.PENDING, SourceType.INFERRED)
    assert (card.kind, card.triggers) == (Kind.CONSTRAINT, ("session start",))
    assert card.as_proposal().project == "Atlas"
    assert [(one.source_ref, one.quote) for one in card.evidence] == [("talk:1", MANY[0])]
    undo(vault, report.undo_step)
    assert cards(vault) == []


def test_after_undo_only_a_run_on_the_conversation_reads_it_again(vault, server):
    conversation = talk(vault, UNCLEAR)
    server.answers = [clarify]
    synthesise(vault)
    undone = run(vault, "undo", plain=True).out
    assert undone == "Undid the last suggestions. That removed 1 memory.\n"
    assert (unseen(vault), synthesise(vault).memory_ids) == (0, ())
    assert len(synthesise(vault, conversation).memory_ids) == 1


def test_a_card_has_its_end_and_every_passage_that_it_rests_on(vault, server):
    due = "I need to send them to Tomas by 12 March."
    talk(vault, UNCLEAR, due)
    server.answers = ["I need to send the pull requests to Tomas by 12 March. [1][2]"]
    synthesise(vault)
    [card] = cards(vault)
    assert (card.kind, str(card.expires)) == (Kind.OPEN_LOOP, "2026-03-12")
    assert {one.quote for one in card.evidence} == {UNCLEAR, due}


def test_discarded_sentences_are_counted_by_reason(vault, server):
    talk(vault, UNCLEAR, FRIDAYS)
    server.answers = [
        f"Sure, here are notes.\n[9] {CLEAR}\n[1] {CLEAR.replace('400', '500')}\n"
        f"[2] Never run the migrations on a Friday.\n[1] {CLEAR}"
    ]
    report = synthesise(vault)
    assert report.discarded == {Fault.UNCITED: 2, Fault.NEW_NUMBER: 1, Fault.LOST_EXCEPTION: 1}
    assert len(report.memory_ids) == report.passed == 1


def test_a_restatement_makes_no_second_card_even_after_a_rejection(vault, server):
    conversation_id = talk(vault, FRIDAYS, UNCLEAR)
    server.answers = [
        "[1] Do not run migrations on Fridays unless Ida is on call.\n"
        f"[2] {CLEAR}\n[2] Pull requests must always stay under 400 lines."
    ]
    report = synthesise(vault)
    assert (len(report.memory_ids), report.repeats) == (1, 2)
    reject(vault, [one.id for one in cards(vault)])
    assert synthesise(vault, conversation_id).repeats == 3
    assert len(cards(vault)) == 2


def test_what_was_held_back_is_not_suggested_twice(vault, server):
    talk(vault, *(f"Never print the {thing} on glossy paper." for thing in THINGS))
    assert len(cards(vault)) == 8
    server.answers = [lambda request: echo(request).replace("Never print the", "Do not print")]
    assert len(synthesise(vault).memory_ids) == 2
    assert suggest_more(vault).memory_ids == ()


def test_what_was_forgotten_does_not_return(vault, server):
    forget(vault, Target(memory_ids=add_memory(vault, Proposal(CLEAR)).memory_ids))
    talk(vault, UNCLEAR)
    server.answers = [f"[1] {CLEAR}"]
    assert synthesise(vault).memory_ids == ()


def test_nothing_guarded_is_shown(vault, server):
    health = "Remember that I was diagnosed with diabetes, so never suggest sweets."
    secret = "From now on always log in with the password: Xk29!vnq83Lw"
    marked = "Never book the harbour hotel again."
    talk(vault, f"{health} {FRIDAYS}", secret, marked, keep_sensitive=True)
    [card] = [one for one in cards(vault) if "harbour" in one.statement]
    edit_memory(vault, card.id, replace(card.as_proposal(), sensitive=True))
    for ref, text, off in (("on", MANY[0], False), ("off", MANY[1], True)):
        nodes = {ref: chatgpt_node(None, "user", text)}
        take_in(vault, [chatgpt(nodes, ref, is_do_not_remember=off)])
    synthesise(vault)
    assert sorted(server.shown) == [MANY[0], FRIDAYS]


def test_only_what_is_new_is_shown_unless_one_conversation_is_asked_for(vault, server):
    conversation_id = talk(vault, MANY[0])
    assert synthesise(vault).headline() == "The language model found nothing new."
    assert synthesise(vault).highlights == 0
    talk(vault, *MANY[:2])
    synthesise(vault)
    synthesise(vault, conversation_id)
    assert [one.passages for one in server.requests] == [MANY[:1], MANY[1:2], MANY[:2]]


def test_cards_are_capped_and_the_rest_stays_to_be_done(vault, server, monkeypatch):
    monkeypatch.setattr(running, "MOST_CARDS", 6)
    talk(vault, *MANY)
    server.answers = [clarify]
    report = synthesise(vault)
    assert (len(report.memory_ids), report.left, len(server.requests)) == (6, 1, 1)
    assert (len(synthesise(vault).memory_ids), unseen(vault)) == (4, 0)


@pytest.mark.parametrize(
    ("failure", "cause"),
    [
        (silence, "within 1 seconds"),
        (lambda request: request.send(b"", 500), "error 500"),
        ("La la la. [1] Dragons hoard gold.", "did not cite"),
        ("", "did not cite"),
    ],
)
def test_a_failure_keeps_earlier_batches_and_leaves_the_rest(vault, server, failure, cause):
    talk(vault, *MANY)
    server.answers = [clarify, failure, clarify]
    report = synthesise(vault, seconds=1 if failure is silence else 30)
    assert cause in str(report.stopped_by)
    assert (len(cards(vault)), report.left, unseen(vault)) == (8, 1, 1)
    assert synthesise(vault).stopped_by is None
    assert (server.requests[-1].passages, len(cards(vault))) == (MANY[8:], 10)


def test_a_babbling_model_is_given_up_on(vault, server):
    take_in(vault, [plain(f"talk{n}", text) for n, text in enumerate(MANY)])
    server.answers = ["and and and and"]
    assert synthesise(vault).left == unseen(vault) == 10
    assert len(server.requests) == MOST_USELESS


def test_cancelling_ends_the_wait_and_keeps_what_there_is(vault, server):
    talk(vault, *MANY)
    progress = Progress()
    server.answers = [clarify, lambda request: progress.cancel() or silence(request)]
    report = synthesise(vault, progress=progress, seconds=30)
    assert isinstance(report.stopped_by, CancelledError)
    assert (len(report.memory_ids), unseen(vault)) == (8, 1)


def test_turning_it_off_sends_nothing_more(vault, server):
    talk(vault, *MANY)
    server.answers = [lambda request: turn_off(vault) or clarify(request)]
    assert "turned off" in str(synthesise(vault).stopped_by)
    assert len(server.requests) == 1


def test_locking_ends_the_wait(vault, server):
    talk(vault, UNCLEAR)
    server.answers = [lambda request: vault.close() or silence(request)]
    with pytest.raises(VaultLockedError):
        synthesise(vault, seconds=30)


def test_an_erasure_meanwhile_is_not_held_up_and_drops_every_answer(vault, server):
    doomed = Target(
        memory_ids=add_memory(vault, Proposal("The gate code is on a slate")).memory_ids
    )
    talk(vault, *MANY)
    receipts = []
    server.answers = [clarify, lambda _: receipts.append(forget(vault, doomed)) or "NONE"]
    report = synthesise(vault)
    server.shutdown()
    server.server_close()
    assert "erased" in str(report.stopped_by)
    assert receipts[0].verified
    assert (cards(vault), unseen(vault)) == ([], 1)


def test_a_message_that_expired_meanwhile_gives_no_card(vault, server):
    conversation_id = talk(vault, *MANY[:2])

    def expire_first(request):
        with vault.write() as tx:
            remove_messages(tx, [tx.messages.of(conversation_id)[0].id])
        return clarify(request)

    server.answers = [expire_first]
    synthesise(vault)
    assert [one.evidence[0].quote for one in cards(vault)] == [MANY[1]]
