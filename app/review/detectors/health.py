"""Finds statements about someone's health, and says whose."""

from enum import StrEnum

from app.review.detectors.people import About, Mention, Mentions, Who, is_technical
from app.review.detectors.phrases import Hit, Phrases, outside
from app.review.detectors.text import Sentence, read


class Health(StrEnum):
    OWN = "own"
    OTHER = "other"
    UNCLEAR = "unclear"


_CUES = Phrases("health", "plain", "everyday", "hints")
_HARMLESS = Phrases("health", "harmless")
_LINKS = Phrases("health", "links")
# How many characters may lie between a person and what is said of them.
_REACH = 60


def health_in(text: str, about: About = About.UNKNOWN) -> Health | None:
    """Whose health the text speaks of. Of several people's, another person's counts first."""
    found = {whose for sentence in read(text) for whose in _in_sentence(sentence, about)}
    return next((one for one in (Health.OTHER, Health.OWN, Health.UNCLEAR) if one in found), None)


def _in_sentence(sentence: Sentence, about: About) -> set[Health]:
    cues = _CUES.find(sentence)
    if not cues:
        return set()
    meant = outside(cues, _HARMLESS.find(sentence))
    if any(cue.kind != "plain" for cue in meant) and is_technical(sentence):
        meant = [cue for cue in meant if cue.kind == "plain"]
    if not meant:
        return set()
    mentions = Mentions(sentence, cues)
    links = {link.start for link in _LINKS.find(sentence)}
    return {_whose(cue, mentions, links, about) for cue in meant}


def _whose(cue: Hit, mentions: Mentions, links: set[int], about: About) -> Health:
    person = mentions.before(cue.start + 1)
    if person and person.who is Who.OWNER:
        return Health.OWN
    if about is About.OWNER and not (person and person.who is Who.RELATION):
        return Health.OWN
    if cue.kind == "hints":
        return Health.UNCLEAR
    if about is About.OTHER or (person and _is_said_of(person, cue, links)):
        return Health.OTHER
    return Health.UNCLEAR


def _is_said_of(person: Mention, cue: Hit, links: set[int]) -> bool:
    """True of "Mira has asthma", but not of "Mira read about asthma"."""
    if cue.start - person.end > _REACH:
        return False
    if person.who is Who.NAME:
        return cue.kind == "plain" and person.end in links
    return cue.start <= person.end or not links.isdisjoint(range(person.start, cue.start + 1))
