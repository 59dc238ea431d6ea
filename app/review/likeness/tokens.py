"""The parts that a statement is read into."""

from dataclasses import dataclass
from enum import Enum, auto


class Kind(Enum):
    WORD = auto()
    NUMBER = auto()
    DATE = auto()
    NAME = auto()  # Of a person or project that the statement is filed under.
    PRONOUN = auto()
    BE = auto()
    LINK = auto()
    GRAMMAR = auto()
    NEGATION = auto()
    LITERAL = auto()


@dataclass(slots=True)
class Token:
    kind: Kind
    key: str
    written: str = ""
    forms: frozenset[str] = frozenset()  # The word, and what it may be an inflection of.
    capital: bool = False
    opens: bool = False  # It is the first word, so a capital says little.
    definite: bool = False
    after_comma: bool = False
    is_version: bool = False
    follows_number: bool = False

    @property
    def is_proper(self) -> bool:
        return self.kind is Kind.NAME or (self.capital and not self.opens)


OWNER = "<owner>"  # The key of "I", "you" and "the user".
SUBJECTS = (Kind.NAME, Kind.PRONOUN)
VALUES = (Kind.NUMBER, Kind.DATE)
