"""Reads a statement into tokens, leaving out what does not change its meaning."""

from collections import Counter
from collections.abc import Collection, Sequence

from app.review.likeness.language import Language, Phrases
from app.review.likeness.pieces import Piece, phrase
from app.review.likeness.tokens import OWNER, SUBJECTS, Kind, Token
from app.review.likeness.values import read_value

_PAUSES = frozenset(",;:")
_SHORTEST_BASE = 3


def name_phrases(names: Collection[str]) -> Phrases:
    """Each name stands for its fullest form: "Mira" for "Mira Chen", unless there are two."""
    given = {words for name in names if (words := phrase(name))}
    starts = Counter(words[0] for words in given if len(words) > 1)
    fullest = {words: words for words in given}
    for words in given:
        if len(words) > 1 and starts[words[0]] == 1 and words[:1] in given:
            fullest[words[:1]] = words
    return Phrases(fullest)


def read(pieces: Sequence[Piece], names: Phrases, language: Language) -> list[Token]:
    return _Reader(respelt(pieces, language), names, language).read()


def respelt(pieces: Sequence[Piece], language: Language) -> list[Piece]:
    """With contractions written out, and one spelling for words that have several."""
    words = [piece.folded for piece in pieces]
    result: list[Piece] = []
    at = 0
    while at < len(pieces):
        piece = pieces[at]
        length, usual = language.spellings.at(words, at)
        if length:
            result += (piece._replace(folded=word, written=_cased(word, piece)) for word in usual)
        elif piece.kind == "word" and piece.folded.endswith("'s"):
            result.append(piece._replace(folded=piece.folded[:-2], written=piece.written[:-2]))
            if at + 1 < len(words) and words[at + 1] in language.articles | language.negations:
                result.append(Piece("is", _cased("is", piece), "word", False))
        else:
            result.append(piece)
        at += length or 1
    return result


def _cased(word: str, like: Piece) -> str:
    if like.written.isupper():
        return word.upper()
    return word.capitalize() if like.written[0].isupper() else word


class _Reader:
    def __init__(self, pieces: list[Piece], names: Phrases, language: Language) -> None:
        self.names, self.language = names, language
        words = [piece.folded for piece in pieces]
        start = 0
        while (length := language.openings.at(words, start)[0]) and start + length < len(words):
            start += length + (words[start + length] in _PAUSES)
        self.pieces, self.words = pieces[start:], words[start:]
        written = [piece.written for piece in self.pieces if piece.kind == "word"]
        self.shouts = all(word.isupper() for word in written)
        self.tokens: list[Token] = []
        self.marks: set[str] = set()  # What dropped words say about the next token.
        self.currency: Token | None = None

    def read(self) -> list[Token]:
        at = 0
        while at < len(self.words):
            at = self._step(at)
        if self.currency:
            self.tokens.append(self.currency)
        self._unite_owner()
        return self.tokens

    def _unite_owner(self) -> None:
        """I, you and the user are one person, except side by side: "I owe you"."""
        owner = [t for t in self.tokens if t.kind is Kind.PRONOUN and t.key in self.language.owner]
        if len({token.key for token in owner}) == 1:
            for token in owner:
                token.key = OWNER

    def _step(self, at: int) -> int:
        piece, language = self.pieces[at], self.language
        length, name = self.names.at(self.words, at)
        if length and (piece.folded not in language.grammar or piece.written[0].isupper()):
            self._add(Token(Kind.NAME, " ".join(name), piece.written))
            return at + length
        if piece.kind == "code":
            self._add(Token(Kind.LITERAL, piece.written, piece.written))
        elif found := read_value(self.words, at, language):
            self._add(*found[0])
            return found[1]
        elif piece.folded in _PAUSES:
            self._pause(piece.folded)
        elif not self._drop(at):
            token = self._token(at)
            before_amount = self._next(at)[:1].isdecimal() and not self._follows(Kind.NUMBER)
            if before_amount and token.key in language.currencies:
                self.currency = token
            else:
                self._add(token)
        return at + 1

    def _next(self, at: int) -> str:
        return self.words[at + 1] if at + 1 < len(self.words) else ""

    def _follows(self, *kinds: Kind) -> bool:
        return bool(self.tokens) and self.tokens[-1].kind in kinds

    def _add(self, *tokens: Token) -> None:
        first = tokens[0]
        first.definite = "definite" in self.marks
        first.after_comma = "comma" in self.marks
        first.is_version = "version" in self.marks
        first.follows_number = self._follows(Kind.NUMBER)
        self.marks.clear()
        self.tokens += tokens
        if self.currency:
            self.tokens.append(self.currency)
            self.currency = None

    def _pause(self, sign: str) -> None:
        """A colon after a heading reads as "is": "Database: Postgres"."""
        heading = 0 < len(self.tokens) <= 4 and not self._follows(Kind.BE, Kind.LINK, *SUBJECTS)
        if sign == ":" and heading and all(token.kind is not Kind.BE for token in self.tokens):
            self._add(Token(Kind.BE, "be"))
        else:
            self.marks.add("comma")

    def _drop(self, at: int) -> bool:
        word, following, language = self.words[at], self._next(at), self.language
        if word in language.articles and self._is_article(at):
            if word in language.definite_articles:
                self.marks.add("definite")
            return True
        if word in language.version_words and following[:1].isdecimal():
            self.marks.add("version")
            return True
        if word == "#":
            return following[:1].isdecimal() and not (at and self.pieces[at].attached)
        if word in language.helpers:
            return following in language.negations or following in language.fillers
        # "Not really" and "not currently" say less than "not".
        is_filler = word in language.fillers or (word in language.inner_fillers and following != "")
        return is_filler and not self._follows(Kind.NEGATION)

    def _is_article(self, at: int) -> bool:
        """Not the letter in "Plan A", "plan a is late", "A reports to B" or "room 12a"."""
        piece, following = self.pieces[at], self._next(at)
        if not following[:1].isalnum() and following not in self.language.currencies:
            return False
        if self.pieces[at + 1].attached:
            return False
        if len(piece.folded) > 1:
            return True
        is_letter = piece.written.isupper() and bool(self.tokens) and not self.shouts
        labelled = at > 0 and self.words[at - 1] in self.language.labels
        grammar = following in self.language.grammar and following not in self.language.pronouns
        acts = following not in self.language.verbs and not self.language.verbs.isdisjoint(
            self._forms(following, self.language.endings)
        )
        return not (is_letter or labelled or grammar or acts or piece.attached)

    def _token(self, at: int) -> Token:
        piece, language = self.pieces[at], self.language
        word, written = piece.folded, piece.written
        if word in language.negations:
            return Token(Kind.NEGATION, word)
        # "US" and "IT" are not "us" and "it".
        if self.shouts or len(written) == 1 or not written.isupper() or word in language.be:
            if word in language.pronouns:
                return Token(Kind.PRONOUN, language.pronouns[word])
            if word in language.be:
                return Token(Kind.BE, "be")
        if word in language.links:
            return Token(Kind.LINK, word)
        if word in language.conjunctions:
            return Token(Kind.GRAMMAR, word)
        if not word[0].isalpha():
            return Token(Kind.LITERAL, word, written)
        capital = written[0].isupper() and not self.shouts
        forms = self._forms(word, language.endings)
        ongoing = self._forms(word, language.ongoing_endings)
        if len(ongoing) > 1 and not (capital and ongoing.isdisjoint(language.verbs)):
            forms |= self._ongoing(ongoing)
        return Token(Kind.WORD, word, written, forms, capital, opens=not self.tokens and at == 0)

    def _ongoing(self, forms: frozenset[str]) -> frozenset[str]:
        """Reads "is using" as "uses". Elsewhere the ending counts: fishing is not fish."""
        if not self.tokens and not forms.isdisjoint(self.language.verbs):
            return forms
        back = 2 if self._follows(Kind.NEGATION) else 1
        if len(self.tokens) < back or self.tokens[-back].kind is not Kind.BE:
            return frozenset()
        del self.tokens[-back]
        return forms

    def _forms(self, word: str, endings: list[tuple[str, str]]) -> frozenset[str]:
        if word in self.language.exact:
            return frozenset([word])
        bases = (
            word.removesuffix(ending) + base for ending, base in endings if word.endswith(ending)
        )
        return frozenset([word, *(base for base in bases if len(base) >= _SHORTEST_BASE)])
