"""Finds statements about someone's health, and says whose."""

from enum import StrEnum

from app.review.detectors.people import About, Mention, Mentions, Who, is_technical
from app.review.detectors.phrases import Hit, Phrases, places
from app.review.detectors.text import Sentence, read


class Health(StrEnum):
    OWN = "own"
    OTHER = "other"
    UNCLEAR = "unclear"


_CUES = Phrases("health", "plain", "everyday", "hints", "faint")
_CONTEXT = Phrases("health", "harmless", "topic_before", "topic_after", "study", "affairs")
_LINKS = Phrases("health", "links")
_DOUBTFUL = ("hints", "faint")
# What else a sentence may be about, and the cues that this accounts for.
_EXPLAINS = {"study": _DOUBTFUL, "affairs": ("faint",)}
# How many characters may lie between a person and what is said of them.
_REACH = 80
_GRAVEST_FIRST = (Health.OTHER, Health.OWN, Health.UNCLEAR)


def health_in(text: str, about: About = About.UNKNOWN) -> Health | None:
    """Whose health the text speaks of. Of several people's, another person's counts first."""
    found: set[Health | None] = set()
    for sentence in read(text):
        if cues := _CUES.find(sentence):
            found |= _in_sentence(sentence, cues, about)
    return next((whose for whose in _GRAVEST_FIRST if whose in found), None) if found else None


def _in_sentence(sentence: Sentence, cues: list[Hit], about: About) -> set[Health | None]:
    meant = _meant(cues, sentence)
    if not meant:
        return set()
    known = cues + _LINKS.find(sentence)
    mentions = Mentions(sentence, known)
    linking = places(known)
    return {_whose(cue, mentions.before(cue.start + 1), linking, about) for cue in meant}


def _meant(cues: list[Hit], sentence: Sentence) -> list[Hit]:
    """Without figures of speech, talk of software, and topics such as "cancer research"."""
    context = _CONTEXT.find(sentence)
    topics = [hit for hit in context if hit.kind == "harmless"]
    starts = {hit.end for hit in context if hit.kind == "topic_before"}
    ends = {hit.start for hit in context if hit.kind == "topic_after"}
    for cue in cues:
        if cue.start in starts:
            starts.add(cue.end)
            topics.append(cue)
    for cue in reversed(cues):
        if cue.end in ends:
            ends.add(cue.start)
            topics.append(cue)
    covered = places(topics)
    meant = [cue for cue in cues if not covered.issuperset(range(cue.start, cue.end))]
    explained = {kind for hit in context for kind in _EXPLAINS.get(hit.kind, ())}
    meant = [cue for cue in meant if cue.kind not in explained]
    plain = [cue for cue in meant if cue.kind == "plain"]
    return plain if plain != meant and is_technical(sentence) else meant


def _whose(cue: Hit, person: Mention | None, linking: set[int], about: About) -> Health | None:
    who = person.who if person else None
    tied = person is not None and _is_tied(person, cue, linking)
    if who is Who.ANIMAL and tied:
        return None
    if who is Who.OWNER or (about is About.OWNER and who is not Who.ANOTHER):
        return Health.OWN
    if cue.kind not in _DOUBTFUL and (tied or about is About.OTHER):
        return Health.OTHER
    return Health.UNCLEAR


def _is_tied(person: Mention, cue: Hit, linking: set[int]) -> bool:
    """True of "Mira has severe asthma", but not of "Mira asked about asthma"."""
    between = range(person.end, cue.start)
    if person.who is Who.NAME and not between:
        return False
    return len(between) <= _REACH and linking.issuperset(between)
