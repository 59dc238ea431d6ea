import random

import pytest

from app.exchange.transcript import Turn
from app.selection.scores import CARRIES
from app.selection.scoring import score_conversation
from app.selection.scoring.context import LOOKS_BACK
from app.selection.scoring.conversation import MOST_HIGHLIGHTS, STANDS_OUT
from tests.app.selection.scoring.labelled import TRANSCRIPTS, outcomes

HEATED = [
    "NO! never call it that, I told you, it must be user_id!!",
    "Why is it STILL userId?? Change it back!",
    "Wrong again. The name must be user_id everywhere!",
    "I said user_id. NOT uid. NEVER uid.",
    "How many times do I have to say it, we must use user_id!!",
    "Stop renaming the variable! We agreed on user_id!",
    "Damn it, never, ever shorten it again!",
    "That's wrong, I hate that name, I prefer user_id!!",
    "NEJ! Kald den aldrig det, den skal hedde user_id!!",
    "NIE! Nigdy tak jej nie nazywaj, mówiłem, to musi być user_id!!",
]


def assistant(text):
    return Turn(text, by_person=False)


def score(text, *before):
    return score_conversation([*before, Turn(text)])[-1]


def cards(text, *before):
    highlights = score(text, *before).highlights
    return [text[one.start : one.end] for one in highlights if one.carry.value >= CARRIES]


def test_a_quarrel_over_a_name_is_louder_than_a_lead_time_which_alone_carries():
    said = HEATED * 4
    said.insert(25, "The supplier needs two weeks.")
    turns = [turn for text in said for turn in (Turn(text), assistant("I have renamed it."))]

    scores = score_conversation(turns)[::2]
    calm = scores.pop(25)

    assert min(one.salience.value for one in scores) > calm.salience.value
    assert all(one.highlights for one in scores)
    assert max(mark.carry.value for one in scores for mark in one.highlights) < CARRIES
    assert calm.highlights[0].carry.value >= CARRIES
    assert calm.carry.reasons[0] == "Says how long something takes"


@pytest.mark.parametrize(
    "text",
    [
        "No, we always use pnpm in this repo",
        "I told you, the client's deadline is Friday!!",
        "NEVER force-push to a shared branch, I told you!!",
        "Nej, vi bruger altid pnpm i dette repo.",
        "Nie, w tym repo zawsze używamy pnpm.",
    ],
)
def test_a_correction_that_lasts_is_loud_and_carries_even_during_a_quarrel(text):
    (highlight,) = score(text, Turn(HEATED[0])).highlights
    assert highlight.salience.value >= STANDS_OUT
    assert highlight.salience.reasons[0] == "Corrects the assistant"
    assert highlight.carry.value >= CARRIES


def test_a_correction_is_louder_than_any_other_single_sign():
    said = [
        "That is wrong.",
        "This damn build is slow.",
        "This is very important.",
        "Leave THE rest as it is.",
        "Leave the rest as it is!",
        "Leave the rest as it is.",
    ]
    values = [score(text).salience.value for text in said]
    assert values == sorted(set(values), reverse=True)


def test_abbreviations_are_not_shouting():
    assert score("Export the JSON from the API as CSV.").salience.reasons == ("Said calmly",)


def test_no_corrects_unless_it_answers_a_question():
    text = "No, the second file."
    assert score(text, assistant("I edited the first.")).salience.value >= STANDS_OUT
    assert score(text, assistant("Is it the first?")).salience.value < STANDS_OUT


def test_a_repeat_is_louder_while_the_first_is_near():
    text = "Sort the table by price."
    assert score(text, Turn(text)).salience.reasons == ("Repeats an earlier message",)
    assert score(text, Turn(text), *[assistant("Done.")] * LOOKS_BACK) == score(text)


def test_words_taken_up_from_the_assistant_carry_less_unless_they_settle_something():
    told, settled = "I visited the harbour museum in March.", "Yes, always use metric units."
    assert score(told, assistant("Try the harbour museum.")).carry.value < score(told).carry.value
    assert cards(settled, assistant("I could always use metric units.")) == [settled]


def test_a_highlight_is_the_exact_sentence():
    text = "Thanks, looks good. 🙂\n- I need the draft by Friday.\n- What comes next?"
    assert cards(text) == ["I need the draft by Friday."]


@pytest.mark.parametrize(
    "passage",
    [
        "Always use metric units. Except for the US edition.",
        "Use metric units. The only exception is the US edition.",
        "Use metric units in Cedar's reports. For this client edition, show both systems.",
        "Never deploy on Fridays. Otherwise nobody is there to roll back.",
        "Brug altid metriske enheder. Undtagen i den amerikanske udgave.",
    ],
)
def test_a_rule_stays_with_its_exception_or_reason(passage):
    assert cards(f"Good morning. {passage} Now fix the chart.") == [passage]


def test_separate_matters_are_separate_highlights():
    said = [
        "Always use pnpm.",
        "Never push to main except for hotfixes.",
        "The audit is due on 3 May.",
    ]
    assert cards(" ".join(said)) == said


def test_a_wrapped_sentence_is_one_highlight():
    text = "We decided to keep the invoices of the old shop in the archive, and in\nthe safe."
    assert cards(text) == [text]


def test_no_highlight_holds_a_blanked_passage():
    assert cards("Always use pnpm. […] But ask first.") == ["Always use pnpm."]
    assert score("[…]").carry.reasons == ("Holds only pasted or hidden text",)


@pytest.mark.parametrize(
    "frame",
    [
        "```\n{}\n```",
        "```text\n{}",
        "> {}",
        "    {}",
        "// {}",
        "2026-01-05 10:00:00 WARN {}",
        "Here is the email:\n\n{}",
        "Summarise this:\n{}\n\nKeep it short.",
        "From: Ida Holm\nSubject: Terms\n\n{}\n\nBest regards,\nIda",
        'Translate "{}" for me.',
        "# Handbook\n\n" + "Some words on the office. " * 70 + "\n\n{}\n\nAny typos?",
    ],
)
def test_pasted_text_does_not_carry(frame):
    rule = "We always pay invoices within 30 days."
    assert cards(rule) == [rule]
    assert cards(frame.replace("{}", rule)) == []


def test_own_words_around_a_huge_log_are_read():
    log = "2026-01-05 10:00:00 ERROR worker must never restart\n" * 20_000
    rule, deadline = "Never restart the workers by hand.", "The fix is due on Monday."
    assert cards(f"{rule}\n{log}{deadline}") == [rule, deadline]


@pytest.mark.parametrize("unit", ["a", " ", "!", "\n", "'a ", "a_", "`", "1.", "NO ", "[…]", "*a"])
def test_a_megabyte_of_anything_is_scored(unit):
    assert score(unit * (1_000_000 // len(unit))).carry.value < CARRIES


def test_a_message_has_a_limited_number_of_highlights():
    text = " ".join(f"Never touch server {number}." for number in range(40))
    assert len(cards(text)) == MOST_HIGHLIGHTS


def test_numbers_dates_and_questions_count_in_a_language_without_lists():
    said = ["Lieferung: 2026-03-14, Kosten 400 €.", "Schönes Wetter.", "Schönes Wetter?"]
    values = [score(text).carry.value for text in said]
    assert values == sorted(set(values), reverse=True)


@pytest.mark.parametrize(
    "name", ["coding", "long_session", "office", "near_misses", "danish", "polish"]
)
def test_cards_go_to_the_messages_that_deserve_them(name):
    found = outcomes(TRANSCRIPTS / f"{name}.txt")
    deserved = {text for text, deserves, _ in found if deserves}
    given = {text for text, _, gets in found if gets}
    assert len(given - deserved) <= len(given) // 10, given - deserved
    assert len(deserved - given) <= len(deserved) // 10, deserved - given


@pytest.mark.parametrize("seed", range(10))
def test_scores_are_well_formed_and_stay_as_a_conversation_grows(seed):
    chance = random.Random(seed)
    pieces = [text for text, _, _ in outcomes(TRANSCRIPTS / "office.txt")] + HEATED
    pieces += ["", "[…]", "```", "\r\n", "日本語！", "\x00", "İß", "- ", "Dear Bo,", "\ud83d"]
    turns = [
        Turn(
            chance.choice([" ", "\n", "\n\n", ""]).join(
                chance.choices(pieces, k=chance.randrange(6))
            ),
            by_person=chance.random() < 0.7,
        )
        for _ in range(40)
    ]

    scores = score_conversation(turns)

    cut = chance.randrange(LOOKS_BACK, len(turns))
    assert score_conversation(turns[:cut]) == scores[:cut]
    assert score_conversation(turns[cut - LOOKS_BACK :])[LOOKS_BACK:] == scores[cut:]
    assert [one is not None for one in scores] == [turn.by_person for turn in turns]
    for turn, scored in zip(turns, scores, strict=True):
        if scored:
            assert_well_formed(turn.text, scored)


def assert_well_formed(text, scored):
    for one in (scored, *scored.highlights):
        assert 0 <= one.salience.value <= 1 and one.salience.reasons
        assert 0 <= one.carry.value <= 1 and one.carry.reasons
    end = 0
    for highlight in scored.highlights:
        assert end <= highlight.start < highlight.end <= len(text)
        end = highlight.end
        passage = text[highlight.start : end]
        assert passage == passage.strip() and "[…]" not in passage
