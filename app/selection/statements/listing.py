"""Finds the items of a list, in a sentence or in the lines under a heading."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from app.selection.statements.kinds import certainty_of
from app.selection.statements.lexicon import Lexicon
from app.selection.statements.shield import BULLET
from app.selection.statements.trimming import WORD, opening_of, without_ending
from store.vocabulary import Certainty
from store.words import Span

_NUMBERED = re.compile(r"(?:[,;] )?(?:and )?(?<!\S)\(?(?:\d|[a-e])\) ")
# With no colon before them, fewer parts are as likely a clause and a remark.
_SHORTEST_LIST = 3


class OpenItems(NamedTuple):
    items: list[Span]
    unverified: bool
    # Words that belong before each item.
    lead: str = ""


def items_under(text: str, following: Sequence[Span], words: Lexicon) -> list[Span]:
    """The bullets, or the sentences that begin "First," and so on."""
    items: list[Span] = []
    for start, end in following:
        if text.startswith(BULLET, start) or words.opens("<ordinals>[,:]", text[start:end]):
            items.append((start, end))
        elif items and text[items[-1][0]] == BULLET and "\n" not in text[items[-1][1] : start]:
            items[-1] = (items[-1][0], end)
        else:
            break
    return items


def is_mere_heading(sentence: str, words: Lexicon) -> bool:
    """Its items mean the same without it, as those under "Never do these:" do not."""
    binding = "<negations>|<conditions>|<standing>|<narrowing>|only|avoid"
    is_plain = not words.find(binding, sentence) and certainty_of(sentence, words) is Certainty.FIRM
    return is_plain and words.find("headings", sentence) is not None


def open_items(start: int, sentence: str, under: list[Span], words: Lexicon) -> OpenItems | None:
    """Things to do or to verify, under the sentence that begins at `start`, or within it."""
    heading, colon, rest = sentence.partition(": ")
    checking = words.find("checking", heading)
    if not checking and (not words.find("tasks", heading) or words.find("negations", heading)):
        return None
    if under:
        return OpenItems(under, bool(checking))
    sentence, lead = without_ending(sentence, words), ""
    if sentence.endswith("?") or not (rest or checking):
        return None
    at: int | None
    if rest:
        at = len(heading) + len(colon)
    elif ending := words.find("<still_unchecked>$", sentence):
        sentence, at = sentence[: ending.start()], opening_of(sentence, words).length
        if about := words.opens("claims_about", sentence[at:]):
            at, lead = at + about.end(), words.text("one_claim").format(**about.groupdict())
    else:
        at = checking.end() if checking and sentence[checking.end() :].startswith(" ") else None
    items = [] if at is None else _items_in(sentence, at, words)
    if len(items) < (1 if rest else _SHORTEST_LIST):
        return None
    return OpenItems([(start + a, start + b) for a, b in items], bool(checking), lead)


def _items_in(sentence: str, start: int, words: Lexicon) -> list[Span]:
    """From `start` on. Commas count only where there is no surer mark."""
    last = words.pattern("last_item").pattern
    marks = (
        _NUMBERED.pattern,
        rf"; (?:{last} )?",
        rf", (?!which\b|but\b|so\b|because\b)(?:{last} )?",
    )
    for mark in marks:
        if cuts := [one.span() for one in re.compile(mark).finditer(sentence, start)]:
            break
    else:
        return [(start, len(sentence))]
    closing = list(words.pattern("last_item").finditer(sentence, cuts[-1][1]))
    if mark == marks[-1] and closing and cuts[-1][1] - cuts[-1][0] == len(", "):
        cuts.append(closing[0].span())
    starts, ends = (start, *(end for _, end in cuts)), (*(at for at, _ in cuts), len(sentence))
    return [
        (at, end) for at, end in zip(starts, ends, strict=True) if WORD.search(sentence[at:end])
    ]
