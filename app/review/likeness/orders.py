"""The other orders in which a statement's tokens say the same."""

from collections.abc import Iterator
from typing import TypeAlias

from app.review.likeness.language import Language
from app.review.likeness.tokens import SUBJECTS, VALUES, Kind, Token

Order: TypeAlias = list[Token]

# In a longer statement it is too uncertain what a moved phrase belongs to.
_MOST_TOKENS = 24


def usual_order(tokens: Order, language: Language) -> Order:
    """With an opening phrase moved to the end, and no "on" before a day."""
    if 2 < len(tokens) <= _MOST_TOKENS and tokens[0].kind is Kind.LINK:
        end = 2
        while end < len(tokens) and tokens[end - 1].kind is tokens[end].kind is Kind.DATE:
            end += 1
        if tokens[1].kind is not Kind.DATE:
            commas = (at for at, token in enumerate(tokens) if token.after_comma)
            end = next(commas, 2 if tokens[1].kind is Kind.NAME else 0)
        if not any(token.kind is Kind.GRAMMAR for token in tokens):
            tokens = tokens[end:] + tokens[:end]
    return [
        token
        for token, following in zip(tokens, [*tokens[1:], None], strict=False)
        if not (
            token.key in language.day_links
            and following
            and following.key.startswith(("day ", "weekday "))
        )
    ]


def orders(tokens: Order, language: Language) -> list[Order]:
    if len(tokens) > _MOST_TOKENS:
        return [tokens]
    found = [tokens]
    for change in (_quality_first, _owner_first, _sides_swapped, _phrases_swapped, _pair_swapped):
        found += [changed for order in found for changed in change(order, language)]
    return found


def without_subject(tokens: Order, language: Language) -> Iterator[tuple[Token, Order]]:
    """What is left when the person or project goes without saying."""
    if len(tokens) > 1 and tokens[0].kind in SUBJECTS:
        yield tokens[0], tokens[1:]
        if len(tokens) > 2 and tokens[1].kind is Kind.BE:
            yield tokens[0], tokens[2:]
    if len(tokens) > _MOST_TOKENS:
        return
    for at in range(1, len(tokens) - 1):
        name = tokens[at + 1]
        if tokens[at].key in language.scope_links and name.kind is Kind.NAME:
            rest = tokens[at + 2 :]
            # "Uses Postgres for Atlas" is whole without its end. "Works for Acme" is not.
            if rest[0].kind is Kind.BE if rest else _is_whole(tokens[:at]):
                yield name, tokens[:at] + rest


def _is_whole(tokens: Order) -> bool:
    return len(tokens) > 2 and (tokens[-1].kind in VALUES or tokens[-1].is_proper)


def _places(tokens: Order, *kinds: Kind) -> list[int]:
    return [at for at, token in enumerate(tokens) if token.kind in kinds]


def _quality_first(tokens: Order, language: Language) -> Iterator[Order]:
    """Answers that are short: short answers. But "that are short of money" is another matter."""
    for at in _places(tokens[:-1], Kind.BE)[:1]:
        if at < 2 or tokens[at - 1].key not in language.relatives or tokens[at - 1].after_comma:
            return
        noun, quality, rest = tokens[at - 2], tokens[at + 1], tokens[at + 2 :]
        ends = not rest or (rest[0].after_comma and rest[0].kind is Kind.LINK)
        if ends and noun.kind is Kind.WORD and quality.key in language.opposites:
            yield [*tokens[: at - 2], quality, noun, *rest]


def _owner_first(tokens: Order, language: Language) -> Iterator[Order]:
    """The manager of Mira is Tom: Mira's manager is Tom."""
    for at in _places(tokens[:-1], Kind.LINK)[:1]:
        owner = tokens[at + 1]
        if tokens[at].key in language.of and (owner.is_proper or owner.definite):
            rest = tokens[at + 2 :]
            start = max((place + 1 for place in _places(tokens[:at], Kind.BE)), default=0)
            if tokens[start].definite and (not rest or rest[0].kind is Kind.BE):
                yield [*tokens[:start], owner, *tokens[start:at], *rest]


def _sides_swapped(tokens: Order, language: Language) -> Iterator[Order]:
    """The database is Postgres: Postgres is the database. But not every square is a shape."""
    places = _places(tokens, Kind.BE)
    if len(places) != 1 or _places(tokens, Kind.NEGATION, Kind.GRAMMAR):
        return
    left, right = tokens[: places[0]], tokens[places[0] + 1 :]
    if left and right and _is_particular(left) and _is_particular(right):
        yield [*right, tokens[places[0]], *left]


def _is_particular(side: Order) -> bool:
    first = side[0]
    return first.definite or first.is_proper or first.kind in (*SUBJECTS, *VALUES)


def _phrases_swapped(tokens: Order, language: Language) -> Iterator[Order]:
    """From Oslo to Rome: to Rome from Oslo. With a third phrase, it matters what it follows."""
    if _places(tokens, Kind.NEGATION, Kind.GRAMMAR):
        return
    starts = [
        at
        for at, token in enumerate(tokens)
        if token.kind is Kind.LINK
        or (token.kind is Kind.DATE and at and tokens[at - 1].kind not in (Kind.LINK, Kind.DATE))
    ]
    if len(starts) != 2 or starts[0] == 0:
        return
    first, second = starts
    keys = {tokens[first].key, tokens[second].key}
    if len(keys) < 2 or keys & (language.of | language.comparisons):
        return
    if _places(tokens, Kind.DATE)[:2] != starts and not _places(tokens[first:], Kind.BE):
        yield [*tokens[:first], *tokens[second:], *tokens[first:second]]


def _pair_swapped(tokens: Order, language: Language) -> Iterator[Order]:
    """Knows Python and Rust: knows Rust and Python."""
    if len(tokens) < 3 or _places(tokens, Kind.NEGATION):
        return
    if tokens[1].key in language.both and tokens[2].is_proper:
        yield [tokens[2], tokens[1], tokens[0], *tokens[3:]]
    # Only straight after the verb: "likes green tea and coffee" has no green coffee.
    start = len(tokens) - 3
    if start > 0 and tokens[-2].key in language.both:
        before = tokens[start - 1]
        after_verb = start == 1 + (tokens[0].kind in SUBJECTS) or before.key in language.opposites
        listed = after_verb or before.kind in (Kind.LINK, Kind.BE)
        if listed and tokens[-1].kind is tokens[start].kind:
            yield [*tokens[:start], tokens[-1], tokens[-2], tokens[start]]
