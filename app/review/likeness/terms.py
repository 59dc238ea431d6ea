"""The index terms by which statements like a given one are fetched."""

from itertools import pairwise

from app.review.likeness.language import Language
from app.review.likeness.tokens import VALUES, Kind, Token
from store.words import stem, words

_MOST_TERMS = 8
_MOST_WORDS = 6  # Leaves room for other spellings.


def index_terms(text: str, tokens: list[Token], language: Language) -> list[str]:
    content = [
        token
        for token in tokens
        if token.kind in (Kind.WORD, Kind.LITERAL) and token.key not in language.minor
        if token.key not in language.currencies  # The index holds no "$".
    ]
    # Names and long words are the rarest.
    content.sort(key=lambda token: (not token.is_proper, -len(token.key)))
    own = list(dict.fromkeys(word for token in content for word in words(token.key)))
    spellings = [
        word for key in own[:_MOST_WORDS] for word in language.other_spellings.get(key, ())
    ]
    # The index keeps "Postgres16" as one word.
    attached = [
        word
        for token, following in pairwise(tokens)
        if token.kind is Kind.WORD and (token.capital or token.key in language.versioned)
        if following.kind is Kind.NUMBER
        for spelling in language.other_spellings.get(token.key, [token.key])[:2]
        for word in words(spelling + following.key)[:1]
    ]
    numbers = [token.key for token in tokens if token.kind in VALUES and token.key.isdecimal()]
    found = [*own[:_MOST_WORDS], *spellings, *attached, *own[_MOST_WORDS:], *numbers]
    if len(own) < 2:
        # The other may share nothing more: "Mira is married", "Mira is single".
        rest = (token.key for token in tokens if token.kind in (Kind.NAME, Kind.WORD))
        found += words(" ".join(rest))
    if not own:
        found += [word for word in words(text) if word not in language.grammar] or words(text)
    return list(dict.fromkeys(map(stem, found)))[:_MOST_TERMS]
