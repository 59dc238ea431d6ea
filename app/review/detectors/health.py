"""Finds statements about someone's health, and says whose."""

from enum import StrEnum
from typing import NamedTuple

from app.review.detectors.people import About, Mention, Mentions, Who, is_technical
from app.review.detectors.phrases import Hit, Phrases, places
from app.review.detectors.text import Sentence, read


class Health(StrEnum):
    OWN = "own"
    OTHER = "other"
    UNCLEAR = "unclear"


_CUES = Phrases("health", "plain", "everyday", "clinical", "hints")
_CONTEXT = Phrases("health", "harmless", "topic_before", "topic_after", "affairs")
_LINKS = Phrases("health", "verbs", "links")
_DOUBTFUL = ("clinical", "hints")
# How many characters may lie between a person and what is said of them.
_REACH = 80
_GRAVEST_FIRST = (Health.OTHER, Health.OWN, Health.UNCLEAR)


class _Ties(NamedTuple):
    """The places in a sentence that linking words cover, and those where a verb starts."""

    linking: set[int]
    verbs: set[int]

    def join(self, person: Mention, cue: Hit) -> bool:
        """True of "Mira has severe asthma", but not of "Mira asked about asthma"."""
        if person.who is Who.NAME and person.end not in self.verbs:
            return False
        between = range(person.end, cue.start)
        return len(between) <= _REACH and self.linking.issuperset(between)


def health_in(text: str, about: About = About.UNKNOWN) -> Health | None:
    """Whose health the text speaks of. Of several people's, another person's counts first."""
    found: set[Health | None] = set()
    for sentence in read(text):
        if cues := _CUES.find(sentence):
            found |= _in_sentence(sentence, cues, about)
    return next((whose for whose in _GRAVEST_FIRST if whose in found), None) if found else None


def has_health_cue(sentence: Sentence) -> bool:
    return bool(_CUES.find(sentence))


def _in_sentence(sentence: Sentence, cues: list[Hit], about: About) -> set[Health | None]:
    meant = _meant(cues, sentence)
    if not meant:
        return set()
    links = _LINKS.find(sentence)
    mentions = Mentions(sentence, cues + links)
    ties = _Ties(places(cues + links), {link.start for link in links if link.kind == "verbs"})
    return {_whose(cue, mentions.before(cue.start + 1), ties, about) for cue in meant}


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
    if any(hit.kind == "affairs" for hit in context):
        meant = [cue for cue in meant if cue.kind != "hints"]
    plain = [cue for cue in meant if cue.kind == "plain"]
    return plain if plain != meant and is_technical(sentence) else meant


def _whose(cue: Hit, person: Mention | None, ties: _Ties, about: About) -> Health | None:
    who = person.who if person else None
    tied = person is not None and ties.join(person, cue)
    if who is Who.ANIMAL and tied:
        return None
    if who is Who.OWNER or (about is About.OWNER and who is not Who.ANOTHER):
        return Health.OWN
    if cue.kind not in _DOUBTFUL and (tied or about is About.OTHER):
        return Health.OTHER
    return Health.UNCLEAR
