import itertools

import pytest

from app.review.likeness import Claim, clash, same_claim

NAMES = ("Mira", "Mira Chen", "Tom", "Atlas")

SAME = [
    (
        "I prefer short answers with bullet points",
        "I prefer answers that are short, with bullet points",
    ),
    ("The review is on 15 November", "the review is November 15th."),
    ("The review is on 15 November 2026", "The review is on 2026-11-15"),
    ("The review is on the fifteenth of November", "The review is on Nov 15"),
    ("On Friday the shop closes early", "The shop closes early on Fridays"),
    ("Standup is at 3 p.m.", "Standup is at 15:00"),
    ("The budget is 5,000 USD", "Budget: $5000"),
    ("The budget is five thousand dollars", "The budget is USD 5k"),
    ("Has twenty-one plants", "Has 21 plants"),
    ("I prefer dark mode", "The user prefers dark mode"),
    ("You prefer dark mode", "Prefers dark mode"),
    ("The user said that I'm allergic to nuts", "Allergic to nuts"),
    ("My editor is Vim", "The user's editor is vim"),
    ("Mira doesn't eat meat", "She does not eat meat"),
    ("Mira Chen works at Acme", "Mira is currently working at Acme"),
    ("Mira reports to Tom", "She reports to Tom"),
    ("Mira knows Python and Rust", "Mira knows Rust and Python"),
    ("Mira's manager is Tom", "Tom is the manager of Mira"),
    ("The database is Postgres 16", "Postgres 16 is the database"),
    ("The database for Atlas is Postgres 16", "The database is Postgres 16"),
    ("Moved from Oslo to Rome", "Moved to Rome from Oslo"),
    ("Backups run nightly", "Backup runs nightly"),
    ("Prefers a quiet restaurant", "Prefers a quiet restuarant"),
    ("The database is large", "The databse is large"),
    ("We use Postgres 16", "Note - using `Postgres 16`"),
    ("Has 100 000 users", "Has 100,000 users"),
    ("Mira har to børn", "Mira har 2 børn"),
    ("Prefers e-mail", "Prefers email"),
    ("Ticket #12 is closed", "ticket 12 is closed"),
    ("Lives in Kraków", "Lives in Krakow"),
    ("Husk, at budgettet er 5.000 kr.", "Budgettet er 5000 kroner"),
    ("Jeg bor i Aarhus", "Brugeren bor i øjeblikket i Aarhus"),
    ("Pamiętaj, że budżet wynosi 5 000 zł", "Budżet obecnie wynosi pięć tysięcy złotych"),
    ("Мира живёт в Москве.", "мира живёт в москве"),
    ("米拉住在北京。", "米拉 住在北京"),
]

DIFFERENT = [
    ("I prefer long answers", "I prefer answers that are short"),
    ("Avoids short teams of staff", "Avoids teams that are short of staff"),
    ("Lives in Roman", "Lives in Oman"),
    ("Lab 204 has a fume hood", "Lab 205 has a fume hood"),
    ("Knows C++", "Knows C#"),
    ("Knows C", "Knows C#"),
    ("Uses Python 3.1", "Uses Python 3.10"),
    ("It is -5 outside", "It is 5 outside"),
    ("The dose is .5 mg", "The dose is 5 mg"),
    ("The dose is 1.500 mg", "The dose is 1,500 mg"),
    ("Blood type is O-", "Blood type is O"),
    ("The limit is < 5", "The limit is > 5"),
    ("The budget is $5000", "The budget is €5000"),
    ("Takes vitamin A daily", "Takes vitamin daily"),
    ("Sits in room 12a today", "Sits in room 12 today"),
    ("Standup is at 3 am", "Standup is at 3 pm"),
    ("Due on Friday", "Due by Friday"),
    ("Mira reports to Tom", "Tom reports to Mira"),
    ("A reports to B", "Mira reports to B"),
    ("I manage Mira", "Mira manages me"),
    ("I owe you 50 USD", "You owe me 50 USD"),
    ("Mira likes me", "Mira likes Tom"),
    ("No, dogs are allowed", "No dogs are allowed"),
    ("The rent is due now", "The rent is due"),
    ("The limit is 5 Mb", "The limit is 5 MB"),
    ("The file is a.py", "The file is py"),
    ("Mira likes tea", "Tom likes tea"),
    ("He likes tea", "She likes tea"),
    ("Mira's sister likes tea", "Mira likes tea"),
    ("Tom said Mira likes tea", "Mira likes tea"),
    ("Moved from Oslo to Rome", "Moved from Rome to Oslo"),
    ("Moved from Monday at 3 to Tuesday", "Moved from Monday to Tuesday at 3"),
    ("Prefers tea over coffee", "Prefers coffee over tea"),
    ("Likes green tea and coffee", "Likes green coffee and tea"),
    ("Has 2 cats and 3 dogs", "Has 3 cats and 2 dogs"),
    ("Squares are rectangles", "Rectangles are squares"),
    ("Lives in Oslo", "Lived in Oslo"),
    ("Lives in Oslo", "Used to live in Oslo"),
    ("Mira is a nurse", "Mira was a nurse"),
    ("Mira is a nurse", "Mira is probably a nurse"),
    ("Mira is a nurse", "Mira is a nurse?"),
    ("Mira works for Atlas", "Mira works"),
    ("Has few friends", "Has a few friends"),
    ("Likes fishing", "Likes fish"),
    ("Likes the university", "Likes the universe"),
    ("Mira is an employer", "Mira is an employee"),
    ("Has hypertension", "Has hypotension"),
    ("Needs a vacation", "Needs a vocation"),
    ("Enjoys painting", "Enjoys panting"),
    ("Mira is symptomatic", "Mira is asymptomatic"),
    ("Roberts runs the shop", "Robert runs the shop"),
    ("Met Christina", "Met Christiana"),
    ("Mail ana.li@example.org", "Mail ana-li@example.org"),
    ("The folder is ana_li", "The folder is ana-li"),
    ("Run it with -f", "Run it with -F"),
    ("Mood is 🙂", "Mood is 🙁"),
    ("Anna lubi Tomka", "Annę lubi Tomek"),
    ("Мира любит суши", "Мира не любит суши"),
    ("米拉喜欢汤姆", "汤姆喜欢米拉"),
    ("...", "!!!"),
]


@pytest.mark.parametrize(("one", "other"), SAME)
def test_another_spelling_is_the_same_claim(one, other):
    assert same_claim(one, other, NAMES)
    assert same_claim(other, one, NAMES)
    assert clash(one, other, NAMES) is None


@pytest.mark.parametrize("names", [NAMES, ()])
@pytest.mark.parametrize(("one", "other"), DIFFERENT)
def test_another_meaning_is_not(one, other, names):
    assert not same_claim(one, other, names)
    assert not same_claim(other, one, names)


def test_many_spellings_of_one_fact_are_all_alike():
    openings = ["", "Note that ", "Remember: ", "The user said "]
    frames = ["Atlas uses {}.", "atlas is currently using {}", "uses {}!", "ATLAS USES {}"]
    products = ["Postgres 16", "PostgreSQL 16", "postgres v16", "Postgres16", "Postgres version 16"]
    claims = [
        Claim(opening + frame.format(product), ["Atlas"])
        for opening, frame, product in itertools.product(openings, frames, products)
    ]
    newer = Claim("Atlas uses Postgres 17", ["Atlas"])

    assert all(one.same_as(other) for one, other in itertools.combinations(claims, 2))
    assert all(claim.clash_with(newer) == "number" for claim in claims)


def test_a_first_name_that_two_people_share_stands_for_neither():
    assert not same_claim("Ana likes tea", "Ana Li likes tea", ["Ana", "Ana Li", "Ana Lind"])


def test_the_end_of_a_long_statement_counts():
    start = "The kiln is fired on Monday and cools for 3 days. " * 400

    assert same_claim(start + "It is red.", start.lower() + "it is red")
    assert not same_claim(start + "It is red.", start + "It is blue.")
