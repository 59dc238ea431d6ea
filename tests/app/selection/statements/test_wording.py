from datetime import UTC, date, datetime

import pytest

from app.exchange.transcript import Turn
from app.selection.statements import candidates_in, draft_of
from store.vocabulary import Kind, SourceType


@pytest.mark.parametrize(
    ("said", "statement"),
    [
        ("Oh, by the way, the supplier needs two weeks.", "The supplier needs two weeks"),
        ("No, I told you, NEVER mock the database!!!", "Never mock the database"),
        ("STOP USING SEMICOLONS IN THE JSON FILES", "Stop using semicolons in the JSON files"),
        ("Please remember that I'm allergic to nuts.", "You are allergic to nuts"),
        ("I was a nurse and am now a baker.", "You were a nurse and are now a baker"),
        ("I prefer pytest over unittest", "You prefer pytest over unittest"),
        ("My car is electric, can you find chargers?", "Your car is electric"),
        ("I want you to always ask before you push.", "Always ask before pushing"),
        ("I told you not to touch the lockfile", "Do not touch the lockfile"),
        ("Can you always use British spelling?", "Always use British spelling"),
        ("Never sign in my name.", "Never sign in your name"),
        ("I hate it when you add comments.", "You hate it when the agent adds comments"),
        ("Let's use uv instead of pip.", "We will use uv instead of pip"),
        ('I love the song "Tell me I am yours".', 'You love the song "Tell me I am yours"'),
        ("Use `my_list[i]` for lookups", "Use `my_list[i]` for lookups"),
        ("I study World War I at night.", "You study World War I at night"),
        ("TODO: we still need to move the invoices", "We still need to move the invoices"),
        ("The soil claim is unverified too.", "The soil claim is unverified"),
        ("im vegan btw", "You are vegan"),
        ("Always ask me before merging.", "The agent should always ask you before merging"),
        ("You can find the deeds in the safe.", "The deeds are in the safe"),
        ("I sold the van, and it got me thinking about life.", "You sold the van"),
        ("Bins go out on Tuesday nights.", "Bins go out on Tuesday nights"),
        ("Never force-push to main!", "Never force-push to main"),
        ("Forresten, jeg kan godt lide lakrids.", "Jeg kan godt lide lakrids"),
        ("Przy okazji, wolę krótkie odpowiedzi.", "Wolę krótkie odpowiedzi"),
    ],
)
def test_a_statement_reads_alone(one, said, statement):
    assert one(said).statement == statement


@pytest.mark.parametrize(
    "said",
    [
        "What is the capital of France?",
        "how do I rebase",
        "If I move to Oslo, should I sell the car?",
        "The limit is 30, right?",
        "yes do that",
        "Thanks, that looks great!",
        "It is broken.",
        "She prefers mornings.",
        "Do it the same way as before.",
        "My password is […]",
        "Never share […] with the client.",
        "It's lovely when you can see the sea.",
        "```\nYou must never call this twice\n```",
        "My taste in music has changed a bit.",
        "It makes me think how small choices, like the tea I had, involve habit.",
        "3.11",
        "Hvorfor virker det ikke?",
    ],
)
def test_what_makes_no_sense_alone_gives_nothing(read, said):
    assert read(said) == []


def test_a_named_speaker_is_spoken_of(one):
    proposal = one("I teach piano and swim with my sister.", speaker="Ida")
    assert proposal.statement == "Ida teaches piano and swims with their sister"
    assert proposal.subject.name == proposal.speaker == "Ida"


def test_a_pronoun_is_filled_in_only_when_one_person_fits(around):
    def last(text):
        found = candidates_in([Turn(text)], 0, text.index("She"), len(text), around)
        return [candidate.proposal.statement for candidate in found]

    assert last("Talk to Mira. She signs the invoices.") == ["Mira signs the invoices"]
    assert last("Mira met Helen. She signs the invoices.") == []


@pytest.mark.parametrize(
    ("said", "statement"),
    [
        ("I need the map by Friday", "You need the map by 6 November 2026"),
        ("I need the map by Tuesday", "You need the map by 10 November 2026"),
        ("The audit is next Friday", "The audit is on 13 November 2026"),
        ("I ran a 5K on Sunday", "You ran a 5K on 1 November 2026"),
        ("I sold the van yesterday", "You sold the van on 2 November 2026"),
        ("I am in Oslo next week", "You are in Oslo in the week of 9 November 2026"),
        ("I sold the van two months ago", "You sold the van around September 2026"),
        ("I sold the van a while ago", "You sold the van a while before 3 November 2026"),
        ("I read the manual in two days", "You read the manual in two days"),
        ("Refunds must arrive in 5 days", "Refunds must arrive in 5 days"),
        ("On Sunday I sold the van", "On 1 November 2026 you sold the van"),
        ("Never deploy on Friday", "Never deploy on Friday"),
        ("We close in the last week of May", "We close in the last week of May"),
        ("Jeg skal sende kortet i morgen", "Jeg skal sende kortet den 4. november 2026"),
        ("Muszę wysłać mapę do piątku", "Muszę wysłać mapę do 6 listopada 2026"),
    ],
)
def test_relative_dates_are_written_out(one, said, statement):
    assert one(said).statement == statement


def test_a_message_is_dated_by_its_own_time_and_cited(around):
    turn = Turn("Hi! I sold the van today.", ref="m7", said_at=datetime(2025, 3, 1, tzinfo=UTC))
    (found,) = candidates_in([turn], 0, 4, len(turn.text), around)
    proposal = found.proposal
    assert proposal.statement == "You sold the van on 1 March 2025"
    assert (proposal.said_at, proposal.source_ref, proposal.speaker) == (turn.said_at, "m7", "You")
    assert proposal.quote == turn.text[found.start : found.end] == "I sold the van today"


def test_a_choice_is_completed_from_the_question(one):
    asked = "Both work. Shall we use Postgres or SQLite for the cache?"
    assert one("Let's go with Postgres", asked=asked).statement == "Use Postgres for the cache"
    second = one("The second one.", asked=asked)
    assert (second.statement, second.kind) == ("Use SQLite for the cache", Kind.DECISION)


@pytest.mark.parametrize(
    ("asked", "said", "statement"),
    [
        ("How long does the supplier need?", "Two weeks.", "The supplier needs two weeks"),
        ("Who approves the expenses?", "Helen does.", "Helen approves the expenses"),
        ("When is the bid due?", "12 March", "The bid is due on 12 March"),
        ("Which Python do you target?", "3.11", "The Python that you target is 3.11"),
        ("Where do you deploy?", "Hetzner", "Where do you deploy? Hetzner"),
        ("Shall we keep logs in S3 or on disk?", "disk", "Keep logs on disk"),
        ("Do you want the bid in English or Danish?", "Danish", "You want the bid in Danish"),
        ("Should I use Go or C for this?", "Go, we know Go", "Use Go, we know Go"),
        ("Hvem godkender fakturaer?", "Henrik.", "Hvem godkender fakturaer? Henrik"),
    ],
)
def test_a_short_answer_is_joined_to_its_question(one, asked, said, statement):
    assert one(said, asked=asked).statement == statement


@pytest.mark.parametrize(
    ("said", "statements"),
    [
        ("My key is in the shed and I cycle a lot", ["Your key is in the shed", "You cycle a lot"]),
        ("I live in Oslo and work as a nurse", ["You live in Oslo", "You work as a nurse"]),
        ("I sold the van and I regret the sale", ["You sold the van and you regret the sale"]),
    ],
)
def test_two_facts_are_two_statements_but_a_story_is_one(read, said, statements):
    assert [found.proposal.statement for found in read(said)] == statements


def test_a_bare_yes_is_marked_as_inferred_since_the_words_are_the_agents(one):
    proposal = one("yes do that", asked="Want me to pin numpy in your lockfile?")
    assert proposal.statement == "Pin numpy in your lockfile"
    assert proposal.source_type is SourceType.INFERRED


@pytest.mark.parametrize(
    ("asked", "said"),
    [
        ("Shall we use Postgres or SQLite?", "yes"),
        ("Shall I pin numpy? Shall I drop pandas?", "yes"),
        ("Shall I pin numpy?", "no"),
        ("How long does it take?", "Two weeks."),
        ("Who approves the expenses?", "not sure"),
        ("Shall I pin numpy?", "thanks"),
        ("Shall I delete the branch?", "Yes. But only after the release."),
    ],
)
def test_an_unclear_answer_accepts_nothing(read, asked, said):
    assert read(said, asked=asked) == []


def test_a_draft_of_the_agents_words_turns_the_pronouns_round(around):
    text = "I noticed that you review on Mondays."
    draft = draft_of([Turn(text, by_person=False)], 0, 0, len(text), around)
    assert draft.statement == "The agent noticed that you review on Mondays"
    assert (draft.source_type, draft.speaker) == (SourceType.INFERRED, None)


@pytest.mark.parametrize(
    ("text", "statement"),
    [
        ("It is broken.", "It is broken"),
        ("I keep bees. I sell the honey.", "You keep bees. You sell the honey"),
        ("Thanks!", "Thanks!"),
    ],
)
def test_a_draft_holds_the_whole_passage(around, text, statement):
    draft = draft_of([Turn(text)], 0, 0, len(text), around)
    assert (draft.statement, draft.quote) == (statement, text)


def test_the_last_year_of_the_calendar_is_no_trouble(one):
    assert one("I fly to Oslo next year", today=date.max).expires is None
