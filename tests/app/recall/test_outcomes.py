from datetime import date

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from app.beliefs.editing import add_memory
from app.beliefs.lifecycle import confirm
from app.recall import Question, recall
from app.review.proposal import Proposal
from store.errors import InvalidInputError
from store.records import ExceptionCase
from store.vocabulary import Answer, Authority, Certainty, Kind
from tests.support.vaults import add, import_rows, pass_time

LAUNCH = "Cedar launches on 29 November."
UNITS = "Reports use metric units."
BUDGET = "A budget ceiling of 5,000 USD is proposed."
SURVEY = "We considered Survey B."
DATABASE = "The database is Postgres 16."
ROLE = "Mira is the lead designer."
HOME = "Mira lives in Oslo."
EDITOR = "You prefer the Helix editor."
DRAFT = "Send the draft to the client by Friday."


def ask(vault, text, **options):
    found = recall(vault, Question(text, **options))
    return found.outcome, [memory.statement for memory in found.memories]


@pytest.fixture
def cedar(vault):
    add(vault, LAUNCH, project="Cedar", attribute="launch date", value="29 November")
    both = (ExceptionCase("The client edition shows both systems."),)
    add(vault, UNITS, project="Cedar", kind=Kind.CONSTRAINT, exceptions=both)
    add(vault, BUDGET, project="Cedar", certainty=Certainty.PROPOSED)
    add(vault, SURVEY, project="Cedar")
    add(vault, DATABASE, project="Cedar")
    add(vault, "The word limit is 3,000.", project="Cedar")
    add(vault, DRAFT, project="Cedar", kind=Kind.OPEN_LOOP)
    add(vault, ROLE, "Mira Okafor", attribute="role", value="lead designer")
    add(vault, HOME, "Mira Okafor")
    add(vault, "Tom enjoys sailing with Mira.", "Tom Berg")
    add(vault, EDITOR, "You", kind=Kind.PREFERENCE)
    return vault


def test_questions_and_keywords_that_a_firm_memory_answers_are_confirmed(cedar):
    for question, statement in {
        "launch date": LAUNCH,
        "When does Cedar launch?": LAUNCH,
        "What's the launch date for Cedar?": LAUNCH,
        "Postgres": DATABASE,
        "Which database do we use?": DATABASE,
        "postgresql": DATABASE,
        "What units should reports use?": UNITS,
        "client edition": UNITS,
        "Cedar constraints": UNITS,
        "What is Mira's role?": ROLE,
        "mira okafor job": ROLE,
        "Who is the lead designer?": ROLE,
        "Where does Mira live?": HOME,
        "What is my favourite editor?": EDITOR,
        "Which editor does the user prefer?": EDITOR,
        "user preferences": EDITOR,
        "What do you know about me?": EDITOR,
        "When is the draft due?": DRAFT,
        "What is the deadline for the draft?": DRAFT,
        "open loops": DRAFT,
    }.items():
        outcome, statements = ask(cedar, question)
        assert (outcome, statements[:1]) == (Answer.CONFIRMED, [statement]), question


def test_a_name_alone_gives_that_persons_memories_first(cedar):
    for question in ("Mira", "Who is Mira Okafor?", "Tell me about Mira"):
        outcome, statements = ask(cedar, question)
        assert (outcome, set(statements[:2])) == (Answer.CONFIRMED, {ROLE, HOME}), question


def test_what_only_comes_near_is_uncertain_and_says_why(cedar):
    for question, reason in {
        "What is the approved budget?": "only proposed",
        "budget": "only proposed",
        "Which survey did we choose?": "only considered",
        "What budget do we have available?": "only proposed",
        "database conventions testing workflow": "“testing”",
        "Postgres 17": "“17”",
        "When did Mira live in Oslo?": "does not say when",
        "Where does Cedar launch?": "does not say where",
        "Why do reports use metric units?": "does not say why",
        "Who lives with Mira?": "does not say who",
        "Does Mira enjoy sailing?": "someone or something else",
        "Where do I live?": "someone or something else",
        "Which database was approved?": "approved or chosen",
    }.items():
        found = recall(cedar, Question(question))
        assert found.outcome is Answer.UNCERTAIN, question
        assert found.memories and reason in found.note, (question, found.note)


def test_what_nothing_answers_is_not_found_with_no_memories(cedar):
    for question in (
        "What travel limit was approved?",
        "What travel limit was approved for Cedar?",
        "What limit on travel was approved?",
        "What is the memory limit?",
        "What is Tom's role?",
        "What is Zed's role?",
        "What is my role?",
        "What is the launch date of Birch?",
        "Does Mira have a cat?",
        "review date",
        "?!",
    ):
        assert ask(cedar, question) == (Answer.NOT_FOUND, []), question


@pytest.mark.parametrize(
    ("statement", "kind", "question"),
    [
        ("The budget was not approved.", Kind.FACT, "What is the approved budget?"),
        ("The budget must be approved by Mira.", Kind.FACT, "What is the approved budget?"),
        ("We rejected Survey B.", Kind.DECISION, "Which survey did we choose?"),
        ("We decided against Survey B.", Kind.DECISION, "Which survey did we choose?"),
        ("Choose a survey.", Kind.FACT, "Which survey did we choose?"),
        ("Ask Mira about the budget.", Kind.OPEN_LOOP, "What is the budget?"),
        ("The budget review is on 3 March.", Kind.DECISION, "What is the approved budget?"),
        ("The tickets go on sale on 3 March.", Kind.FACT, "How many tickets are on sale?"),
        ("The review is on 3 March at 10.", Kind.FACT, "Where is the review?"),
        ("Long walks along the coast calm nervous, restless young pets.", Kind.FACT, "Which pets?"),
        ("The dog needs a daily walk.", Kind.FACT, "What is the dog's name?"),
        ("The server is probably in Frankfurt.", Kind.FACT, "Where is the server?"),
        ("The parser is written in C++.", Kind.FACT, "parser C#"),
        ("We ran Survey B in a school.", Kind.FACT, "Did we run Survey A?"),
    ],
)
def test_having_the_words_is_not_enough(vault, statement, kind, question):
    add(vault, statement, kind=kind)
    assert ask(vault, question) == (Answer.UNCERTAIN, [statement])


def test_a_choice_is_confirmed_beside_what_was_only_considered(cedar):
    add(cedar, "We picked Survey A.", project="Cedar")
    assert ask(cedar, "Which survey did we choose?") == (
        Answer.CONFIRMED,
        ["We picked Survey A.", SURVEY],
    )


def test_a_draft_confirms_nothing(vault):
    add(vault, "Refunds take 14 days.", authority=Authority.DRAFT)
    assert ask(vault, "refunds")[0] is Answer.UNCERTAIN


def test_a_faded_memory_is_uncertain_until_the_owner_confirms_it(vault):
    id_ = add(vault, DATABASE)
    pass_time(vault, days=900)
    assert ask(vault, "database")[0] is Answer.UNCERTAIN
    confirm(vault, [id_])
    assert ask(vault, "database")[0] is Answer.CONFIRMED


def test_an_imported_guess_is_uncertain_until_the_owner_confirms_it(vault, tmp_path):
    import_rows(vault, tmp_path / "a.jsonl", [{"statement": DATABASE, "source_type": "inferred"}])
    found = recall(vault, Question("database"))
    assert found.outcome is Answer.UNCERTAIN
    confirm(vault, [found.memories[0].id])
    assert ask(vault, "database")[0] is Answer.CONFIRMED


def test_a_name_that_two_people_share_is_uncertain(vault):
    add(vault, "Sam Lee plays the cello.", "Sam Lee")
    add(vault, "Sam Ortiz plays chess.", "Sam Ortiz")
    for question in (Question("What does Sam play?"), Question("plays", person="Sam")):
        found = recall(vault, question)
        assert found.outcome is Answer.UNCERTAIN
        assert "Sam Lee" in found.note and "Sam Ortiz" in found.note
    assert ask(vault, "What does Sam Ortiz play?") == (Answer.CONFIRMED, ["Sam Ortiz plays chess."])


def test_a_value_that_differs_by_project_needs_the_project(cedar):
    birch = "Birch launches on 2 May."
    add(cedar, birch, project="Birch", attribute="launch date", value="2 May")
    assert ask(cedar, "launch date")[0] is Answer.UNCERTAIN
    assert ask(cedar, "launch date", project="birch") == (Answer.CONFIRMED, [birch])
    assert ask(cedar, "Cedar launch date") == (Answer.CONFIRMED, [LAUNCH])


def test_person_narrows_by_first_name_or_to_the_owner(cedar):
    add(cedar, "Mira prefers the Zed editor.", "Mira Okafor")
    add(cedar, "The user wants an editor with tabs.")
    assert ask(cedar, "editor", person="mira")[1] == ["Mira prefers the Zed editor."]
    assert set(ask(cedar, "editor", person="me")[1]) == {
        EDITOR,
        "The user wants an editor with tabs.",
    }


def test_an_unknown_project_or_person_is_not_found_with_a_note(cedar):
    for question in (Question("editor", project="Oak"), Question("editor", person="Nadia")):
        found = recall(cedar, question)
        assert (found.outcome, found.memories) == (Answer.NOT_FOUND, ())
        assert found.note


def test_the_owner_is_told_of_proposals_that_wait(vault):
    add_memory(vault, Proposal(DATABASE), review=True)
    found = recall(vault, Question("database"))
    assert (found.outcome, found.memories, found.waiting) == (Answer.NOT_FOUND, (), 1)
    assert recall(vault, Question("launch")).waiting == 0


def test_other_scripts_and_languages(vault):
    cases = {
        "林小雨负责用户身份验证": ("用户", "谁负责用户身份验证？"),
        "来月は京都に行きます": ("京都",),
        "ฉันชอบดื่มกาแฟตอนเช้า": ("กาแฟ",),
        "वह हिन्दी बोलती है": ("हिन्दी",),
        "Zoë Müller moved to Łódź": ("zoe muller", "lodz"),
        "The office is on Lange Straße": ("strasse",),
        "Ирина ведёт проект": ("ирина",),
        "Lanceringen er den 29. november": ("Hvornår er lanceringen?", "Hvornår er der lancering?"),
        "Ola mieszka w Krakowie": ("Gdzie mieszka Ola?", "Kto mieszka w Krakowie?"),
        "Budżet wynosi 5000 zł": ("Ile wynosi budżet?", "Co wiesz o budżecie?"),
    }
    for statement in cases:
        add(vault, statement)
    for statement, questions in cases.items():
        for question in questions:
            assert ask(vault, question) == (Answer.CONFIRMED, [statement]), question
    assert ask(vault, "户用") == (Answer.NOT_FOUND, [])


def test_an_old_memory_is_found_under_hundreds_with_its_words(vault, tmp_path):
    wanted = "The weekly report goes to the board."
    noise = [f"{word} item{n}" for word in ("Weekly", "Report", "Board") for n in range(310)]
    import_rows(vault, tmp_path / "a.jsonl", [{"statement": one} for one in (wanted, *noise)])
    assert ask(vault, "weekly report board", limit=1) == (Answer.CONFIRMED, [wanted])
    assert len(ask(vault, "weekly", limit=5_000)[1]) == 100


def test_bad_questions_are_refused_by_name(vault):
    for question, cause in (
        (Question("  "), "empty"),
        (Question("x" * 2_001), "2,000"),
        (Question("a\x00"), "not valid text"),
        (Question("launch", limit=0), "limit"),
    ):
        with pytest.raises(InvalidInputError, match=cause):
            recall(vault, question)


_PIECES = ['"', "'", "AND ((", "%", "*", "NEAR(", "-", "^", ":", "\\", " ", "launch", "Mira", "用"]
_TEXT = st.text(st.characters(exclude_categories=["Cs"], exclude_characters="\x00"), max_size=12)


@settings(max_examples=60)
@given(st.lists(st.sampled_from(_PIECES) | _TEXT, max_size=8), _TEXT)
def test_any_text_is_a_question(cedar, pieces, person):
    text = "".join(pieces) + "?"
    for question in (Question(text, as_of=date(2031, 1, 1)), Question(text, person=person)):
        found = recall(cedar, question)
        assert (found.outcome is Answer.NOT_FOUND) == (not found.memories)


def test_a_firm_fact_in_its_own_words_is_confirmed(cedar):
    extra = (
        "When the tests fail, rerun them once.",
        "It is what it is.",
        "Will leads the US team.",
    )
    for statement in extra:
        add(cedar, statement)
    for statement in (LAUNCH, UNITS, DATABASE, ROLE, HOME, EDITOR, DRAFT, *extra):
        outcome, statements = ask(cedar, statement)
        assert (outcome, statements[0]) == (Answer.CONFIRMED, statement)


@pytest.mark.parametrize(
    ("statement", "question", "outcome"),
    [
        ("The ferry leaves at seven", "When does the ferry leave?", Answer.CONFIRMED),
        ("The review is at 3 in the annex", "When is the review?", Answer.CONFIRMED),
        ("The ferry stops at two islands", "When does the ferry stop?", Answer.UNCERTAIN),
        ("Tomas is the head of field operations", "What is Tomas's role?", Answer.CONFIRMED),
        ("Tomas keeps bees", "What is Tomas's role?", Answer.NOT_FOUND),
    ],
)
def test_an_hour_gives_a_time_and_a_position_a_role(vault, statement, question, outcome):
    add(vault, statement, "Tomas" if "Tomas" in statement else None)
    assert ask(vault, question)[0] is outcome


@pytest.mark.parametrize(
    ("question", "affirming", "denying"),
    [
        ("What does Anna not like?", "Anna likes coffee", "Anna doesn't like fish"),
        ("What doesn’t Anna eat?", "Anna eats rice", "Anna never eats fish"),
        ("Czego Anna nie lubi?", "Anna lubi kawę", "Anna nie lubi ryb"),
        ("Hvad spiser Anna ikke?", "Anna spiser ris", "Anna spiser ikke fisk"),
    ],
)
def test_a_negated_question_is_confirmed_only_by_a_denial(vault, question, affirming, denying):
    add(vault, affirming, "Anna")
    found = recall(vault, Question(question))
    assert found.outcome is Answer.UNCERTAIN and "asks what is not" in found.note
    add(vault, denying, "Anna")
    outcome, statements = ask(vault, question)
    assert (outcome, statements[0]) == (Answer.CONFIRMED, denying)


def test_an_amount_is_not_found_in_a_memory_that_speaks_of_none(vault):
    question = "What travel limit was approved?"
    add(vault, "Tomas approves travel requests", "Tomas")
    assert ask(vault, question) == (Answer.NOT_FOUND, [])
    add(vault, "Travel is approved up to 500 EUR")
    outcome, statements = ask(vault, question)
    assert (outcome, statements[0]) == (Answer.UNCERTAIN, "Travel is approved up to 500 EUR")


def test_a_long_statement_must_count_what_was_asked_about(vault):
    question = "How many bicycles does Ana keep?"
    add(vault, "Ana keeps bicycles oiled, polished and ready for races held twice a year", "Ana")
    assert ask(vault, question)[0] is Answer.UNCERTAIN
    counted = "Ana keeps three bicycles locked in the cellar under her parents' old bakery"
    add(vault, counted, "Ana")
    outcome, statements = ask(vault, question)
    assert (outcome, statements[0]) == (Answer.CONFIRMED, counted)


def test_words_far_apart_in_a_long_statement_confirm_nothing(vault):
    add(vault, "Ana sells honey at weekend markets, partly to fund repairs to her boat", "Ana")
    assert ask(vault, "Does Ana sell honey?")[0] is Answer.CONFIRMED
    assert ask(vault, "Does Ana sell boats?")[0] is Answer.UNCERTAIN


def test_one_word_does_not_pick_an_answer_from_several_long_statements(vault):
    add(vault, "Ana bakes to unwind after hard shifts, sharing results with grateful nurses", "Ana")
    add(vault, "Ana baked through the winter, hoping to win a place at the county fair", "Ana")
    found = recall(vault, Question("What does Ana bake?"))
    assert found.outcome is Answer.UNCERTAIN and "Several memories" in found.note
    add(vault, "Ana bakes rye bread", "Ana")
    assert ask(vault, "What does Ana bake?")[0] is Answer.CONFIRMED


def test_a_date_in_the_question_does_not_hide_an_undated_memory(vault):
    add(vault, "Ana repaired the roof", "Ana")
    assert ask(vault, "What did Ana repair on Monday 3 June 2024?") == (
        Answer.UNCERTAIN,
        ["Ana repaired the roof"],
    )
