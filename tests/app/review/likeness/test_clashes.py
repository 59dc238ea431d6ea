import pytest

from app.review.likeness import Clash, clash

NAMES = ("Mira", "Tom", "Atlas")

CLASHES = [
    ("Atlas uses Postgres 16", "Uses PostgreSQL 17", Clash.NUMBER),
    ("Postgres 16 is the database", "Postgres 17 is the database", Clash.NUMBER),
    ("The budget is 5,000 USD", "The budget ceiling is $6000", Clash.NUMBER),
    ("We use Postgres 16", "We upgraded to Postgres 17", Clash.NUMBER),
    ("Paid 500 for the bike", "Paid 600 for the bike", Clash.NUMBER),
    ("The review is scheduled for 15 May", "The review was moved to 20 May", Clash.DATE),
    ("Mira works at Acme as an engineer", "Mira works at Initech", Clash.NAME),
    ("Mira passed the exam", "Mira did not pass the exam", Clash.NEGATION),
    ("Mira has two children", "She has 3 children", Clash.NUMBER),
    ("Costs must not exceed 500 EUR", "Costs must not exceed 700 EUR", Clash.NUMBER),
    ("Mira works in Lab 204", "Mira works in Lab 205", Clash.NUMBER),
    ("The review is on 15 November", "The review date is November 20th", Clash.DATE),
    ("The review is on 15 November", "The review is in December", Clash.DATE),
    ("Standup is on Monday", "Standup is on Tuesday", Clash.DATE),
    ("Standup is at 9 am", "Standup is at 10:30", Clash.DATE),
    ("Mira was born in 1990", "Mira was born in 1991", Clash.DATE),
    ("Mira works at Acme", "She works at Initech", Clash.NAME),
    ("Lives in New York", "Mira lives in New Delhi", Clash.NAME),
    ("lives in oslo", "lives in rome", Clash.NAME),
    ("Mira's manager is Tom", "Her manager is Ann", Clash.NAME),
    ("Ann is the project lead", "Bo is the project lead", Clash.NAME),
    ("The database is Postgres", "The database is MySQL", Clash.NAME),
    ("My favourite colour is green", "My favorite color is blue", Clash.NAME),
    ("Mira eats meat", "Mira doesn't eat meat", Clash.NEGATION),
    ("Mira works at Acme", "Mira no longer works at Acme", Clash.NEGATION),
    ("Loves sushi", "Does not like sushi", Clash.NEGATION),
    ("Mira is learning German", "Mira is not currently learning German", Clash.NEGATION),
    ("Always use tabs", "Never use tabs", Clash.NEGATION),
    ("Likes tea, not coffee", "Likes coffee, not tea", Clash.NEGATION),
    ("Loves sushi", "hates sushi", Clash.OPPOSITE),
    ("Ticket 12 is closed", "Ticket 12 is open", Clash.OPPOSITE),
    ("Mira is available", "Mira is unavailable", Clash.OPPOSITE),
    ("Prefers tea over coffee", "Prefers coffee over tea", Clash.OPPOSITE),
    ("Mira reports to Tom", "Tom reports to Mira", Clash.OPPOSITE),
    ("Mira bor i Aarhus", "Mira bor i Odense", Clash.NAME),
    ("Mødet er på mandag", "Mødet er på fredag", Clash.DATE),
    ("Mira lubi sushi", "Mira nie lubi sushi", Clash.NEGATION),
    ("Mira pracuje w Acme", "Mira pracuje w Initech", Clash.NAME),
    ("Бюджет составляет 5000 рублей", "Бюджет составляет 6000 рублей", Clash.NUMBER),
    ("米拉喜欢寿司", "米拉不喜欢寿司", Clash.NEGATION),
]

COMPATIBLE = [
    ("Lab 204 has a fume hood", "Lab 205 has a fume hood"),
    ("Kiln 3 is hot", "Kiln 4 is hot"),
    ("Kiln 3 reaches 900 degrees", "Kiln 4 reaches 900 degrees"),
    ("Ticket 12 is closed", "Ticket 13 is closed"),
    ("Ticket 12 is closed", "Ticket 13 is open"),
    ("Survey A is cheap", "Survey B is cheap"),
    ("likes sushi", "likes ramen"),
    ("Loves sushi", "Hates ramen"),
    ("Hates sushi", "Does not like sushi"),
    ("Mira knows Python", "Mira knows Rust"),
    ("Mira is Danish", "Mira is Catholic"),
    ("Mira's friend is Ann", "Mira's friend is Bo"),
    ("Mira is 30", "Tom is 40"),
    ("Mira likes tea", "Tom does not like tea"),
    ("Mira likes Tom", "Tom likes Mira"),
    ("Ann works at Acme", "Bo works at Acme"),
    ("Uses Postgres 16", "Uses Postgres 16.2"),
    ("Uses Postgres 16", "Uses Python 3.12"),
    ("Uses Postgres 16 in staging", "Uses Postgres 17 in production"),
    ("The 2024 budget is approved", "The 2025 budget is approved"),
    ("Works in Oslo on Mondays", "Works in Rome on Fridays"),
    ("Has 2 cats", "Wants 3 cats"),
    ("Mira owes Tom $5", "Mira owes Atlas $6"),
    ("Mira likes Tom", "Mira does not like Atlas"),
    ("Bought 2 books", "Bought 3 books"),
    ("Mira does not run", "Mira runs the shop"),
    ("Лаборатория 204 имеет вытяжку", "Лаборатория 205 имеет вытяжку"),
    ("房间204有通风柜", "房间205有通风柜"),
    ("Has 2 cats", "Has 3 dogs"),
    ("Lives in Oslo", "Used to live in Rome"),
    ("Lives in Oslo", "Lived in Rome"),
    ("Lives in Oslo", "Lives in a flat"),
    ("Does not live in Oslo", "Does not live in Rome"),
    ("Went hiking on 3 May", "Went hiking on 9 May"),
    ("Runs 5 km on Monday", "Runs 8 km on Friday"),
    ("Eats meat", "Does not eat meat on Fridays"),
    ("The review is on 15 November", "The review is in November"),
    ("The review is on 15 November", "The launch is on 20 November"),
    ("Arrives after 3 pm", "Arrives before 5 pm"),
    ("", ""),
]


@pytest.mark.parametrize(("one", "other", "kind"), CLASHES)
def test_statements_that_cannot_both_hold_clash(one, other, kind):
    assert clash(one, other, NAMES) is kind
    assert clash(other, one, NAMES) is kind


@pytest.mark.parametrize(("one", "other"), COMPATIBLE)
def test_statements_that_can_both_hold_do_not(one, other):
    assert clash(one, other, NAMES) is None
    assert clash(other, one, NAMES) is None
