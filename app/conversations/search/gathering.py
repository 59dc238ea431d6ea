"""What the indexes tell of every message that the reader may search, with no text read."""

from typing import NamedTuple

import numpy as np

from app.conversations.gating import PassageGate
from app.conversations.search import scoring
from app.conversations.search.query import Query
from app.conversations.search.scoring import Scores, Signals
from app.meaning.access import meaning_of
from app.meaning.gist import without_names
from store.message_layout import Flags, Layout, layout_for
from store.tables.conditions import Readable
from store.tables.message_finder import MessageFinder
from store.transaction import Transaction
from store.vector_matrix import Vector
from store.words import locate_words

# What happened is mostly told within so many days.
_TOLD_WITHIN = 8


class Gathered(NamedTuple):
    layout: Layout
    signals: Signals
    # Of each word: the rarer among what the reader may see, the more.
    worth: Scores
    # The query's, if there is a model.
    vector: Vector | None
    # Which words name a speaker.
    is_speaker: Flags


def gather(tx: Transaction, query: Query, reader: Readable, gate: PassageGate | None) -> Gathered:
    """The owner has no `gate`."""
    finder, layout = MessageFinder(tx.connection), layout_for(tx, reader)
    speakers = finder.speakers()
    if kept_out := [one for one in speakers if gate and gate.keeps_out(one)]:
        layout = layout.only(~layout.among(finder.said_by(kept_out)))
    spoken = {
        word: theirs
        for word, whom in query.named_among(speakers).items()
        if (theirs := layout.among(finder.said_by(whom))).any()
    }
    strength = np.zeros((len(query.words), len(layout)), np.float32)
    worth = np.zeros(len(query.words), np.float32)
    for at, word in enumerate(query.words):
        if word.others:
            strength[at, layout.among(finder.holders(word.others, reader))] = scoring.OTHER_FORM
        strength[at, layout.among(finder.holders([word.own], reader))] = 1
        # A speaker's name is as common as if it stood in all that they said.
        count = np.count_nonzero((strength[at] > 0) | spoken.get(word.folded, False))
        worth[at] = word.weight * np.log((len(layout) + 1) / (count + 0.5))
    vector, closeness = _closeness(tx, _without(query.text, spoken), reader, layout)
    standing, timeliness = _standing(layout, query, spoken), _timeliness(layout, query)
    has_all = np.asarray((strength == 1).all(axis=0))
    signals = Signals(strength, has_all, closeness, standing, timeliness)
    is_speaker = np.array([word.folded in spoken for word in query.words], np.bool_)
    return Gathered(layout, signals, worth, vector, is_speaker)


def _without(text: str, names: dict[str, Flags]) -> str:
    """People seldom say their own names, so one would draw the model to those who greet them."""
    written = (text[word.start : word.end] for word in locate_words(text) if word.folded in names)
    return without_names(text, written)


def _closeness(
    tx: Transaction, text: str, reader: Readable, layout: Layout
) -> tuple[Vector | None, Scores]:
    meaning = meaning_of(tx) if len(layout) else None
    # In a language that the model does not know, any two texts come out close.
    vector = meaning.query_vector(text) if meaning else None
    if not meaning or vector is None:
        return None, np.zeros(len(layout), np.float32)
    found = meaning.messages(vector, reader).closeness
    by_seq = np.full(max(layout.seq.max(), found.seqs.max(initial=0)) + 1, np.nan, np.float32)
    by_seq[found.seqs] = found.scores
    return vector, by_seq[layout.seq]


def _standing(layout: Layout, query: Query, spoken: dict[str, Flags]) -> Scores:
    standing = np.zeros(len(layout), np.float32)
    # The first to be named is mostly the one who is asked about.
    for at, theirs in reversed(list(enumerate(spoken.values()))):
        standing[theirs] = scoring.SECOND_SPEAKER if at else scoring.NAMED_SPEAKER
    if query.about_asker and not spoken:
        standing[layout.by_person > 0] = scoring.BY_ASKER
    standing[layout.position == 0] += scoring.OPENS
    return standing


def _timeliness(layout: Layout, query: Query) -> Scores:
    timeliness = np.zeros(len(layout), np.float32)
    for later, score in ((_TOLD_WITHIN, scoring.SOON_AFTER), (0, scoring.IN_PERIOD)):
        for first, last in query.period.days:
            timeliness[(layout.day >= first) & (layout.day <= last + later)] = score
    return timeliness
