"""How one memory fits a question, and how it falls short."""

from dataclasses import dataclass

from app.recall.lexicon import Sort
from store.records import Memory


# Not frozen, which would take longer than the judging.
@dataclass(slots=True, kw_only=True, repr=False)
class Match:
    memory: Memory
    # As the question writes them.
    matched: tuple[str, ...]
    missing: tuple[str, ...]
    # The sort of answer that was asked for and that it does not give.
    lacks: Sort | None
    # A decision was asked for, and it tells of none.
    undecided: bool
    # The question asks what is not so, and it only says what is.
    only_affirms: bool
    # It has the words, and speaks of something else by them.
    only_mentions: bool
    # About another person or project; or filed under another, and only mentioning this one.
    elsewhere: bool
    in_passing: bool
    # Its attribute is what was asked for.
    exact: bool
    # The question is the statement itself.
    verbatim: bool
    # It has a telling word of the question, or some of its meaning; and enough of either to be
    # returned on its own.
    touches: bool
    relevant: bool
    score: float
    # Its words alone would not have brought it this far.
    by_meaning: bool = False
    # It has none of the question's telling words.
    in_other_words: bool = False
    # It has the question's words among many others; and the question's topic is a single word.
    rambles: bool = False
    on_one_word: bool = False

    @property
    def covers(self) -> bool:
        gaps = self.missing or self.lacks or self.undecided or self.only_mentions
        return self.relevant and not (
            gaps or self.only_affirms or self.elsewhere or self.in_passing or self.by_meaning
        )
