"""Shortlists messages by the indexes, then reads those and puts them in order."""

import numpy as np

from app.conversations.search import scoring
from app.conversations.search.gathering import gather
from app.conversations.search.likeness import likeness_of
from app.conversations.search.manner import manner_of
from app.conversations.search.query import Query
from app.conversations.search.scoring import Scored, Scores, Signals
from app.conversations.search.showing import Showing
from app.conversations.search.wording import Wording, wording_of
from store.message_layout import Flags, Layout, Numbers
from store.tables.conditions import Readable
from store.tables.message_finder import MessageFinder
from store.transaction import Transaction
from store.words import stems

# Shortlisted beyond those that were asked for.
_SPARE = 70
# Characters of a message's stems in which words are counted. Further on, each counts once.
_LONGEST_READ = 10_000
# With fewer, and none of the query's, a message says something only as a reply to a question.
_FEWEST_WORDS = 4


class Shortlist:
    """The best messages by the indexes, with the turns around them."""

    def __init__(self, tx: Transaction, query: Query, reader: Readable, limit: int) -> None:
        self._query, self._limit = query, limit
        self.showing = Showing(tx, reader)
        gathered = gather(tx, query, reader, self.showing.gate)
        layout, signals, self._worth, self.vector, is_speaker = gathered
        rough = scoring.scored(layout, signals, self._worth)
        best = _best(layout, signals, rough, query, limit + _SPARE)
        places = _with_turns_around(layout, best)
        # A copy, which is corrected as the messages are read.
        self._layout, self._signals = layout.only(places), signals.only(places)
        seqs = self._layout.seq.tolist()
        entries = MessageFinder(tx.connection).entries(seqs, reader, _LONGEST_READ)
        self.ids = [entries[seq].id for seq in seqs]
        self._indexed = [entries[seq].stems for seq in seqs]
        self._shares = (self._worth / (self._worth.sum() or 1)).tolist()
        self._wordings = [self._wording(at, text) for at, text in enumerate(self._indexed)]
        self._usual = max(sum(one.length for one in self._wordings) / max(len(seqs), 1), 1)
        self._bonus = np.zeros(len(seqs), np.float32)
        for at, wording in enumerate(self._wordings):
            self._take(at, wording, is_whole=len(self._indexed[at]) < _LONGEST_READ)
        self._checked: set[int] = set()
        self._topic = self._worth * ~is_speaker
        self._likeness = np.zeros_like(self._signals.strength)
        if query.is_question and self.vector is not None:
            sought = [word.folded for word in query.words]
            self._likeness = likeness_of(tx, sought, self._topic, seqs, reader)
        speakers = {one.speaker or "" for one in entries.values()}
        self._speakers = {name for one in speakers for name in one.lower().split()}
        self._manners = [manner_of(entries[seq].text, self._speakers) for seq in seqs]

    def best(self) -> list[str]:
        """Ids. It ranks again until nothing that the reader may not see has had a say."""
        passed_over = np.zeros(len(self.ids), np.bool_)
        while True:
            signals = self._signals
            scored = scoring.scored(self._layout, signals, self._worth)
            scored.total[:] += self._bonus
            if self._query.is_question:
                scored.total[:] += self._as_answers(scored)
            best = _best(self._layout, signals, scored, self._query, self._limit, passed_over)
            lenders = self._lenders(best, scored)
            self.showing.load(self.ids[at] for at in lenders.union(best.tolist()))
            doubted = {at for at in lenders if self.showing.may_hide_more(self.ids[at])}
            corrected = [at for at in doubted.union(best.tolist()) if self._correct(at)]
            idle = [at for at in best.tolist() if self._says_nothing(at)]
            passed_over[idle] = True
            if not (corrected or idle):
                return [self.ids[at] for at in best]

    def is_by_meaning_alone(self, id_: str) -> bool:
        scored = scoring.scored(self._layout, self._signals, self._worth)
        return not _by_words_or_date(self._signals, scored, self._query)[self.ids.index(id_)]

    def _as_answers(self, scored: Scored) -> Scores:
        layout, signals = self._layout, self._signals
        gained = np.array([one.bonus for one in self._manners], np.float32)
        if self.vector is not None:
            has = np.maximum(self._likeness, signals.strength > 0)
            asks = np.array([one.asks for one in self._manners], np.bool_)
            gained += scoring.for_covering(layout, scored, has, self._topic)
            gained += scoring.for_replying(layout, signals.closeness, asks)
        return gained

    def _wording(self, at: int, stemmed: str) -> Wording:
        return wording_of(stemmed, int(self._layout.day[at]), self._query, self._shares)

    def _take(self, at: int, wording: Wording, *, is_whole: bool) -> None:
        signals = self._signals
        if not is_whole:
            counts = np.maximum(wording.counts, signals.strength[:, at]).tolist()
            wording = wording._replace(counts=counts, has_all=bool(signals.has_all[at]))
        signals.strength[:, at] = wording.strength(self._usual)
        signals.has_all[at] = wording.has_all
        late = scoring.IN_PERIOD - signals.timeliness[at] if wording.looks_back else 0
        self._wordings[at], self._bonus[at] = wording, wording.bonus + late

    def _lenders(self, best: Numbers, scored: Scored) -> set[int]:
        """The turns around these, and the strongest of their conversations."""
        lenders = set(_with_turns_around(self._layout, best).tolist())
        for conversation in set(self._layout.conversation[best].tolist()):
            inside = np.flatnonzero(self._layout.conversation == conversation)
            for scores in (scored.own, np.nan_to_num(self._signals.closeness)):
                lenders.add(int(inside[scores[inside].argmax()]))
        return lenders

    def _correct(self, at: int) -> bool:
        """True if the index had more of it than may be shown. Its vector is then unfit too."""
        if at in self._checked or not self.showing.is_cut(self.ids[at]):
            return False
        self._checked.add(at)
        text = self.showing.shown(self.ids[at]).text
        shown, indexed = stems(text), self._indexed[at]
        if len(indexed) < _LONGEST_READ and indexed.split() == shown:
            return False
        self._take(at, self._wording(at, " ".join(shown)), is_whole=True)
        self._signals.closeness[at], self._likeness[:, at] = np.nan, 0
        self._manners[at] = manner_of(text, self._speakers)
        return True

    def _says_nothing(self, at: int) -> bool:
        wording, layout = self._wordings[at], self._layout
        if any(wording.counts) or wording.length >= _FEWEST_WORDS:
            return False
        if not wording.length:
            return True
        if self._signals.closeness[at] >= scoring.CLOSE_ENOUGH:
            return False
        follows = at > 0 and layout.in_a_row(1)[at - 1]
        return not (follows and "?" in self.showing.shown(self.ids[at - 1]).text)


def _with_turns_around(layout: Layout, places: Numbers) -> Numbers:
    steps = np.arange(-scoring.REACH, scoring.REACH + 1)
    around = (places[:, None] + steps).clip(0, max(len(layout) - 1, 0))
    return np.unique(around[layout.conversation[around] == layout.conversation[places, None]])


def _by_words_or_date(signals: Signals, scored: Scored, query: Query) -> Flags:
    if query.is_question:
        return (scored.around > 0) | (signals.timeliness >= scoring.IN_PERIOD)
    return scored.own > 0


def _best(
    layout: Layout,
    signals: Signals,
    scored: Scored,
    query: Query,
    most: int,
    passed_over: Flags | None = None,
) -> Numbers:
    """Places, best first and of equals the newest."""
    fit = _by_words_or_date(signals, scored, query) | (signals.closeness >= scoring.CLOSE_ENOUGH)
    places = np.flatnonzero(fit if passed_over is None else fit & ~passed_over)
    scores = scored.total[places]
    if not query.is_question:
        # Those with every word, then those with any, then the rest.
        rank = signals.has_all[places].astype(np.float32) + (scored.own[places] > 0)
        scores = scores + rank * (np.ptp(scored.total) + 1 if len(places) else 0)
    if most < len(places):
        enough = scores >= np.partition(scores, -most)[-most]
        places, scores = places[enough], scores[enough]
    return places[np.lexsort((-layout.seq[places], -scores))[:most]]
