"""What a text is about, judged from word lists alone: no model and no database."""

from app.review.detectors.gossip import is_gossip
from app.review.detectors.health import Health, health_in
from app.review.detectors.instructions import is_injection, is_instruction
from app.review.detectors.leading import leading_person
from app.review.detectors.people import About
from app.review.detectors.text import sentences
from app.review.detectors.worth import judge

__all__ = [
    "About",
    "Health",
    "health_in",
    "is_gossip",
    "is_injection",
    "is_instruction",
    "judge",
    "leading_person",
    "sentences",
]
