"""Finds the items of a list, in a sentence or in the lines under a heading."""

import re
from collections.abc import Sequence

from app.selection.statements.lexicon import Lexicon
from app.selection.statements.shield import BULLET
from app.selection.statements.trimming import WORD
from store.words import Span

_NUMBERED = re.compile(r"(?:[,;] )?(?:and )?(?<!\S)\(?(?:\d|[a-e])\) ")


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


def items_in(sentence: str, start: int, words: Lexicon) -> list[Span]:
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
