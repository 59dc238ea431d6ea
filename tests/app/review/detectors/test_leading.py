import pytest

from app.review.detectors import leading_person

PEOPLE = [
    ("Marek Nowak is the new accountant", "Marek Nowak"),
    ("Sofia Berg is our new lawyer and lives at Elm Street 4", "Sofia Berg"),
    ("Hans Berg lives at 4 Elm Street", "Hans Berg"),
    ("Jonas Wirth's office is upstairs", "Jonas Wirth"),
    ("  Anna prefers tea. Tom does not.", "Anna"),
    ("Ngozi Okafor is a senior engineer at Acme", "Ngozi Okafor"),
    ("Thandiwe is married to a pilot", "Thandiwe"),
    ("Joost van der Meer lives on Canal Street", "Joost van der Meer"),
    ("Sean O'Brien takes the minutes", "Sean O'Brien"),
    ("Hans Berg lives in Oslo", "Hans Berg"),
    ("Marek Nowak is the accountant for the company", "Marek Nowak"),
    ("Mark is my brother", "Mark"),
    ("Łukasz Żak lubi kawę", "Łukasz Żak"),
    ("Torben Holm bor i Aarhus", "Torben Holm"),
]
NOBODY = [
    "Google Cloud is our host",
    "Visual Studio crashes",
    "Cedar launches in May",
    "Acme Corp works with us",
    "The user lives in Oslo",
    "User is married",
    "She is married",
    "My Sister lives in Oslo",
    "Mum is vegetarian",
    "Dinner is vegetarian",
    "Max retries is 3",
    "Mark the ticket as done",
    "Bill is due on Friday",
    "Hans kone bor i Aarhus",
    "Config lives in the home folder",
    "Brand Assets lives in Figma",
    "Release Train lives in Jenkins",
    "Martin guitars are loud",
    "Sublime Text is our editor",
    "Deloitte is our accountant",
    "Thomas Cook is our travel agency",
    "Victor Street is closed",
    "Oliver is our dog",
    "Everyone is married",
    "Anna",
    "",
    " \n",
]


@pytest.mark.parametrize(("text", "name"), PEOPLE)
def test_a_name_that_is_plainly_a_persons_is_found(text, name):
    assert leading_person(text) == name


@pytest.mark.parametrize("text", NOBODY)
def test_other_openings_name_nobody(text):
    assert leading_person(text) is None
