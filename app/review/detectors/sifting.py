"""A quick first look, which spares most sentences of a long text the closer one."""

from app.review.detectors.gossip import has_gossip_cue
from app.review.detectors.health import has_health_cue
from app.review.detectors.text import Sentence


def may_be_delicate(one_sentence: str) -> bool:
    """False only when it is neither about health nor gossip."""
    sentence = Sentence(one_sentence)
    return has_health_cue(sentence) or has_gossip_cue(sentence)
