"""The plain words in which the window speaks of memories."""

from app.review.flags import FLAG_REASONS
from ui.desktop.wording.dates import days_left, short_day, today_in, when, when_exactly
from ui.desktop.wording.entities import ENTITY_KINDS, ENTITY_WORDS, in_sentence
from ui.desktop.wording.labels import (
    DOUBTS,
    FLAG_TAGS,
    KINDS,
    SOURCE_TYPES,
    STATUSES,
    UNDECIDED,
    Tag,
    kind_heading,
    replaces_nothing,
    since,
    tags,
)
from ui.desktop.wording.origins import (
    PROGRAMS,
    attribution,
    origin_line,
    quote_caution,
    repeats,
    source_of,
    source_title,
)
from ui.desktop.wording.phrases import (
    QUOTATION_MARKS,
    dotted,
    quoted,
    sentence_case,
    sentences,
    shortened,
)
from ui.desktop.wording.scores import LOUD, USEFUL, confidence_words, score_words

__all__ = [
    "DOUBTS",
    "ENTITY_KINDS",
    "ENTITY_WORDS",
    "FLAG_REASONS",
    "FLAG_TAGS",
    "KINDS",
    "LOUD",
    "PROGRAMS",
    "QUOTATION_MARKS",
    "SOURCE_TYPES",
    "STATUSES",
    "UNDECIDED",
    "USEFUL",
    "Tag",
    "attribution",
    "confidence_words",
    "days_left",
    "dotted",
    "in_sentence",
    "kind_heading",
    "origin_line",
    "quote_caution",
    "quoted",
    "repeats",
    "replaces_nothing",
    "score_words",
    "sentence_case",
    "sentences",
    "short_day",
    "shortened",
    "since",
    "source_of",
    "source_title",
    "tags",
    "today_in",
    "when",
    "when_exactly",
]
