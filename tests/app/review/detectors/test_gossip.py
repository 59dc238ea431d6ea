import pytest

from app.review.detectors import About, is_gossip


@pytest.mark.parametrize(
    "text",
    [
        "Tom thinks Mira is lazy",
        "Jonas is useless at his job",
        "apparently she is having an affair",
        "I heard he's about to be fired",
        "My boss is a complete idiot",
        "Tom called Mira an idiot",
        "Tom finds Mira annoying",
        "Zbigniew is so arrogant",
        "Mira Okafor can’t be trusted",
        "Rumour has it that Tom is getting divorced",
        "The launch is in May. Between us, Priya is a nightmare to work with.",
        "Mette synes, at Lars er doven",
        "Han har vist en affære",
        "Tomek uważa, że Kasia jest leniwa",
        "Podobno Marek ma romans",
    ],
)
def test_remarks_about_a_person(text):
    assert is_gossip(text)


@pytest.mark.parametrize(
    "text",
    [
        "Tom thinks the API is slow",
        "Tom thinks Webpack is useless",
        "Tom's script is useless",
        "Use lazy loading for images",
        "Evaluation is lazy",
        "Haskell is lazy",
        "Sarcasm is rude",
        "Mira leads procurement",
        "Mira is difficult to reach on Fridays",
        "Tom is bad at remembering to water plants",
        "I am lazy about filing",
        "The user is careless with commas",
        "Mira is divorced",
        "I heard Mira is moving to Lyon",
        "Apparently the event is fired twice",
        "Mira is not lazy",
        "Tom finds Jira annoying",
        "My cat is lazy",
        "Mira hates long meetings",
        "Serveren er ubrugelig",
        "Ten skrypt jest beznadziejny",
    ],
)
def test_work_facts_and_opinions_of_things_pass(text):
    assert not is_gossip(text)


def test_the_subject_says_who_is_meant():
    assert is_gossip("Is unreliable and rude", About.OTHER)
    assert not is_gossip("Is unreliable and rude", About.OWNER)
    assert not is_gossip("Anna is lazy", About.OWNER)
    assert is_gossip("My brother is lazy", About.OWNER)
    assert not is_gossip("Thinks that Webpack is useless", About.OTHER)
