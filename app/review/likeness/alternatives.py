"""Whether two statements put different things in a place that has room for one."""

from collections.abc import Sequence
from typing import NamedTuple

from app.review.likeness.language import Language
from app.review.likeness.orders import Order
from app.review.likeness.outline import Outline
from app.review.likeness.tokens import Kind, Token


class _Choice(NamedTuple):
    """What is chosen, and the terms on each side of it."""

    chosen: frozenset[str]
    before: list[str]
    after: list[str]


def are_alternatives(one: Outline, other: Outline) -> bool:
    if any(side.negated or side.is_event or side.adds for side in (one, other)):
        return False
    replaces = one.replaces or other.replaces
    for members in one.language.classes:
        mine, theirs = _of_class(one, members), _of_class(other, members)
        if mine and theirs and (mine.before, mine.after) == (theirs.before, theirs.after):
            # "Metric and imperial" agrees with "metric", unless it is said to be a change.
            differs = replaces and mine.chosen != theirs.chosen
            return differs or mine.chosen.isdisjoint(theirs.chosen)
    mine, theirs = _used(one), _used(other)
    if not (mine and theirs and (mine.before, mine.after) == (theirs.before, theirs.after)):
        return False
    # Without a purpose, "uses Jira from now on" says nothing against "uses Python".
    single = (replaces and bool(mine.after)) or one.has_sole_purpose
    return single and mine.chosen.isdisjoint(theirs.chosen)


def _of_class(outline: Outline, members: dict[str, str]) -> _Choice | None:
    """ "The logo is blue" chooses a colour. "Likes blue" and "is a blue car" do not."""
    tokens, language = outline.tokens, outline.language
    places = [at for at, token in enumerate(tokens) if token.key in members]
    if not places:
        return None
    start, end = places[0], places[-1] + 1
    if any(t.key not in members and t.key not in language.both for t in tokens[start:end]):
        return None
    if end < len(tokens) and tokens[end - 1].key in language.versioned:
        end += tokens[end].kind is Kind.NUMBER
    following = tokens[end] if end < len(tokens) else None
    if start and tokens[start].key in language.currencies and tokens[start].follows_number:
        if any(not token.forms.isdisjoint(language.holding) for token in tokens):
            return None
    elif not _leads_to_choice(tokens[:start], language) or (
        following and following.kind is Kind.WORD and following.key not in language.class_nouns
    ):
        return None
    return _choice(outline, start, end, [members[tokens[at].key] for at in places])


def _leads_to_choice(before: Order, language: Language) -> bool:
    slight = (language.minor | language.choice_links) - {"be"}
    last = next((token for token in reversed(before) if token.key not in slight), None)
    return last is not None and (last.kind is Kind.BE or _is_using(last, language))


def _used(outline: Outline) -> _Choice | None:
    """The name in "uses Stripe for payments"."""
    tokens = outline.tokens
    for start in range(1, len(tokens)):
        if tokens[start].is_proper and _is_using(tokens[start - 1], outline.language):
            end = start
            while end < len(tokens) and tokens[end].is_proper:
                end += 1
            if end == len(tokens) or tokens[end].key in outline.language.purpose_links:
                return _choice(outline, start, end, outline.terms[start:end])
    return None


def _is_using(token: Token, language: Language) -> bool:
    return not token.forms.isdisjoint(language.choosing)


def _choice(outline: Outline, start: int, end: int, chosen: Sequence[str]) -> _Choice:
    language = outline.language
    terms = [
        "" if token.key in language.minor or token.key in language.class_nouns else term
        for token, term in zip(outline.tokens, outline.terms, strict=True)
    ]
    before, after = (list(filter(None, side)) for side in (terms[:start], terms[end:]))
    return _Choice(frozenset(chosen), before, after)
