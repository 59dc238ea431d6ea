"""Finds remarks about another person: on their character, their competence, their private life."""

from app.review.detectors.people import About, Mentions, Who, is_technical
from app.review.detectors.phrases import Hit, Phrases, outside
from app.review.detectors.text import Sentence, read

_CUES = Phrases("gossip", "remarks", "loose_remarks", "private")
_CONTEXT = Phrases("gossip", "hearsay", "harmless")


def is_gossip(text: str, about: About = About.UNKNOWN) -> bool:
    return any(_in_sentence(sentence, about) for sentence in read(text))


def has_gossip_cue(sentence: Sentence) -> bool:
    return bool(_CUES.find(sentence))


def _in_sentence(sentence: Sentence, about: About) -> bool:
    cues = _CUES.find(sentence)
    if not cues:
        return False
    context = _CONTEXT.find(sentence)
    meant = outside(cues, [hit for hit in context if hit.kind == "harmless"])
    if not any(hit.kind == "hearsay" for hit in context):
        meant = [cue for cue in meant if cue.kind != "private"]
    mentions = Mentions(sentence, cues + context)
    technical = is_technical(sentence)
    return any(_is_of_another(cue, mentions, about, technical) for cue in meant)


def _is_of_another(cue: Hit, mentions: Mentions, about: About, technical: bool) -> bool:
    """The remark must follow its subject directly: "Tom's script is useless" is of a script."""
    person = mentions.before(cue.start)
    if person is None:
        return about is About.OTHER and cue.start == 1
    if person.end < cue.start or person.who in (Who.OWNER, Who.ANIMAL):
        return False
    if person.who is Who.ANOTHER:
        return True
    if about is About.OWNER:
        return False
    if person.who is Who.PERSON:
        return True
    return not technical and (cue.kind == "remarks" or about is About.OTHER)
