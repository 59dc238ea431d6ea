"""A statement or a heading as names are sought in it, and the words in it that may be names."""

from collections.abc import Iterator
from typing import NamedTuple

import regex

from app.exchange.naming.wordlists import Words, is_first_name
from app.review.proposal import EntityRef
from app.review.secrets import mask_secrets
from store.vocabulary import EntityKind

_LONGEST = 1_000  # characters that are read
_MARKUP = regex.compile(r"\*\*|__|\[\[|\]\]|\]\([^()\s]*+\)")
# A date, a tag, a bullet or an emoji.
_OPENING = regex.compile(r"(?:\[[^\[\]]{0,30}\] |\d{4}-\d\d-\d\d[:.]? |[^\w`\"“]){0,12}")
_WORD = r"(?:\p{Lu}')?\p{Lu}[\p{L}\p{M}\p{N}]*+(?:-[\p{L}\p{N}]++)?"
_TITLE = r"(?:Dr|Mr|Mrs|Ms|Mx|Prof|St)\. "
_JOINT = r" (?:(?:van|von|der|den|de|da|di|del|al|bin|la|&|\p{Lu}\.) ){0,2}"
_CAPITALS = regex.compile(
    rf"(?<![\w@/.#-])(?:{_TITLE})?{_WORD}(?:(?:{_JOINT}|(?<=University|Institute|Bank) of ){_WORD})"
    r"{0,5}+(?![\w@/+#]|\.\w)"
)
_SENTENCE_END = regex.compile(r"(?:^|[.!?:;] )[\"“(]?", regex.REVERSE)


class Clue(NamedTuple):
    name: str
    kind: EntityKind
    # One that is not sure counts when a second statement agrees.
    sure: bool = True
    # What they are to the one whom the statement is about: "sister", "works at".
    tie: str | None = None


class Section(NamedTuple):
    headings: tuple[str, ...]
    # What the last heading says that the entries under it are.
    listed: EntityKind | None
    clues: tuple[Clue, ...]
    # Under "About the user", "About me", and "Family" or "Pets".
    of_owner: bool
    of_writer: bool
    of_others: bool


class Passage(NamedTuple):
    text: str
    section: Section
    about_owner: bool
    likely: tuple[EntityRef, ...]
    clues: tuple[Clue, ...]
    # What it gives as the name of the owner, or of the one whom its section is about.
    own_name: str | None
    section_name: str | None


class Run(NamedTuple):
    """Words with capitals, one after the other."""

    name: str
    start: int
    end: int


def plain(text: str) -> str:
    """Without secrets and markup, and from its first word on."""
    text = " ".join(_MARKUP.sub("", mask_secrets(text)[:_LONGEST]).replace("’", "'").split())
    opening = _OPENING.match(text)
    return text[opening.end() if opening else 0 :]


def opens_sentence(text: str, place: int) -> bool:
    return _SENTENCE_END.match(text, 0, place) is not None


def runs_in(text: str, words: Words) -> Iterator[Run]:
    """Without a first word that has its capital from the sentence, as in "Ask Priya"."""
    for found in _CAPITALS.finditer(text):
        parts, start = found[0].split(" "), found.start()
        while parts and _is_lead_in(parts, words, opens_sentence(text, start)):
            start += len(parts.pop(0)) + 1
        while len(parts) > 1 and (words.is_a("<times>|i", parts[-1]) or parts[-1].islower()):
            parts.pop()
        if name := " ".join(parts):
            yield Run(name, start, start + len(name))


def _is_lead_in(parts: list[str], words: Words, opens: bool) -> bool:
    first, *rest = parts
    if is_first_name(first) or words.is_a("titles", first):
        return False
    if not first[0].isupper() or words.is_a("<family>|project|user|i", first):
        return True
    if not opens:
        return False
    is_verb = bool(rest) and first.endswith(("ed", "ing", "s", "ly")) and is_first_name(rest[0])
    return is_verb or words.is_ordinary(first)
