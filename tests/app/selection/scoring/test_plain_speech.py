import pytest

from app.exchange.transcript import Turn
from app.selection.scores import CARRIES
from app.selection.scoring import score_conversation
from app.selection.scoring.conversation import STANDS_OUT
from tests.app.selection.scoring.labelled import (
    MESSAGES,
    TRANSCRIPTS,
    gets_a_card,
    precision_and_recall,
    read_turns,
)


@pytest.mark.parametrize(
    ("name", "least_precision", "least_recall"),
    [("worked_on", 0.97, 0.94), ("fresh", 0.9, 0.75), ("danish", 0.9, 0.9), ("polish", 0.9, 0.9)],
)
def test_what_is_plainly_said_gets_a_card(name, least_precision, least_recall):
    precision, recall = precision_and_recall(MESSAGES / f"{name}.txt")
    assert precision >= least_precision
    assert recall >= least_recall


@pytest.mark.parametrize("reply", [[], [Turn("Sorry, I have changed it.", by_person=False)]])
def test_every_wording_of_a_quarrel_is_louder_than_a_calm_line_and_none_carries(reply):
    _, said = read_turns(TRANSCRIPTS / "quarrel.txt")
    said.insert(20, Turn("The supplier needs two weeks."))
    scores = [*filter(None, score_conversation([one for turn in said for one in (turn, *reply)]))]
    calm = scores.pop(20)

    assert min(one.salience.value for one in scores) > calm.salience.value
    assert max(one.carry.value for one in scores) < CARRIES <= calm.carry.value


@pytest.mark.parametrize(
    "text", ["You must be kidding me, it's broken again!", "I hate this variable name!"]
)
def test_exasperation_stands_out_and_does_not_carry(text):
    [scored] = score_conversation([Turn(text)])
    assert scored.salience.value >= STANDS_OUT
    assert scored.carry.value < CARRIES


@pytest.mark.parametrize(
    ("lasting", "passing"),
    [
        ("I prefer tabs over spaces.", "I prefer the first one."),
        ("The job runs on Sundays.", "The job runs twice."),
        ("Use metric units.", "Use the list."),
        ("Keep the flag on until the audit.", "Keep trying until it passes."),
        ("The notes are in the wiki.", "The error is in the parser."),
        ("we alwasy squash", "we got 200 results back"),
    ],
)
def test_like_wordings_are_told_apart(lasting, passing):
    assert (gets_a_card([Turn(lasting)]), gets_a_card([Turn(passing)])) == (True, False)


def test_a_short_answer_carries_only_after_a_question_that_lasts():
    def after(question):
        return gets_a_card([Turn(question, by_person=False), Turn("Two weeks.")])

    assert after("How long does the supplier need?")
    assert not after("What do you see now?")
    assert not after("Who is the supplier? How long do they need?")


def test_a_plain_fact_carries_although_its_subject_was_just_spoken_of():
    before = Turn("I have read the draft and the notes.", by_person=False)
    assert gets_a_card([before, Turn("The draft lives at docs/draft.md.")])
