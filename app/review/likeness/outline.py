"""What a statement is about, apart from the values and the stance that it takes."""

from collections import defaultdict
from collections.abc import Set

from app.review.likeness.language import Language
from app.review.likeness.orders import Order
from app.review.likeness.tokens import SUBJECTS, VALUES, Kind, Token


class Outline:
    def __init__(
        self, tokens: Order, language: Language, *, adds: bool = False, replaces: bool = False
    ) -> None:
        self.language = language
        # It is said to hold beside what held before ("also"), or in its place ("from now on").
        self.adds, self.replaces = adds, replaces
        self.all_terms = [_term(token, language) for token in tokens]
        self.has_capitals = any(t.is_proper and t.kind is Kind.WORD for t in tokens)
        self.is_ranking = any(token.key in language.rankings for token in tokens)
        starts_with_subject = len(tokens) > 1 and tokens[0].kind in SUBJECTS
        self.subject = tokens[0].key if starts_with_subject and tokens[0].kind is Kind.NAME else ""
        self.tokens = tokens[starts_with_subject:]
        self.terms = self.all_terms[starts_with_subject:]

        self.others = {token.key for token in self.tokens if token.kind is Kind.NAME}
        self.matter: set[str] = set()
        self.proper: set[str] = set()
        self.sides: set[tuple[str, bool]] = set()
        self.negated: set[str] = set()  # The first term after each negation.
        self.bounds: set[str] = set()  # "Before 5" and "after 3" can both hold.
        self.labels: set[str] = set()  # Numbers that tell which thing is meant: ticket 12.
        self.values: set[str] = set()
        self.slots: dict[tuple[Kind, str], set[str]] = defaultdict(set)
        self.versions: dict[str, set[str]] = defaultdict(set)
        self._sort(starts_with_subject)

        # Its verb is too slight to be part of the matter: "has", "is".
        self.is_bare = any(t.kind is Kind.BE or t.key in language.minor for t in self.tokens[:1])
        keys = {token.key for token in self.tokens}
        past = any(self._is_past(at) for at in range(min(len(self.tokens), 4)))
        self.is_past = past and keys.isdisjoint(language.once)
        self.is_event = self.is_past and not keys & language.past_be
        # "Bought 2 books" can happen twice. "Paid 500 for the bike" is one occasion.
        self.is_particular = any(t.definite or t.kind is Kind.DATE for t in self.tokens)
        self.has_sole_purpose = not keys.isdisjoint(language.sole)
        self.setting = self.matter - {
            term
            for token, term in zip(self.tokens, self.terms, strict=True)
            if token.key in language.versioned or not token.forms.isdisjoint(language.using)
        }

    def words_of(self, terms: Set[str]) -> set[str]:
        pairs = zip(self.tokens, self.terms, strict=True)
        return {token.key for token, term in pairs if term in terms}

    def _sort(self, has_subject: bool) -> None:
        language = self.language
        denying = False
        for at, (token, term) in enumerate(zip(self.tokens, self.terms, strict=True)):
            if token.kind is Kind.NEGATION:
                denying = True
                continue
            if token.kind in VALUES:
                self._sort_value(at, has_subject)
            elif token.key in language.opposites and not token.is_proper:
                term = language.opposites[token.key][0]
                self.sides.add(language.opposites[token.key])
                self.matter.add(term)
            elif token.key in language.bounds:
                self.bounds.add(token.key)
            elif token.kind in (Kind.WORD, Kind.LITERAL) and token.key not in language.minor:
                self.matter.add(term)
                if token.is_proper:
                    self.proper.add(term)
            else:
                continue
            if denying:
                self.negated.add(term)
                denying = False
        if denying:
            self.negated.add("")

    def _sort_value(self, at: int, has_subject: bool) -> None:
        token = self.tokens[at]
        if self._is_label(at, has_subject):
            self.labels.add(token.key)
            return
        self.values.add(token.key)
        if token.kind is Kind.NUMBER and at and self.tokens[at - 1].key in self.language.versioned:
            self.versions[self.tokens[at - 1].key].add(token.key)
        elif token.kind is Kind.NUMBER:
            self.slots[Kind.NUMBER, ""].add(token.key)
        else:
            part, _, value = token.key.rpartition(" ")
            self.slots[Kind.DATE, part].add(value)
            if part == "day":
                self.slots[Kind.DATE, "month"].add(value.partition("-")[0])

    def _is_label(self, at: int, has_subject: bool) -> bool:
        token, language = self.tokens[at], self.language
        following = self.tokens[at + 1] if at + 1 < len(self.tokens) else None
        if token.key.endswith("th") and token.kind is Kind.NUMBER:
            return following is not None and following.kind is Kind.WORD  # The second child.
        if token.kind is Kind.DATE and token.definite and following and following.kind is Kind.WORD:
            return True  # The 2024 budget.
        if at == 0 or token.is_version or " " in token.key:
            return False
        before = self.tokens[at - 1]
        if before.key in language.labels:
            return True
        if before.kind is not Kind.WORD or before.key in language.versioned or "." in token.key:
            return False
        if not before.key.isascii():
            # In a script without word lists, an early number most likely names the subject.
            return 2 * at < len(self.tokens) - 1
        # Part of the subject: "Kiln 3 is hot".
        verb_follows = following is not None and (
            following.kind is Kind.BE
            or not following.forms.isdisjoint(language.verbs)
            # An unlisted verb, with the value straight after it: "Kiln 3 reaches 900 degrees".
            or (following.kind is Kind.WORD and self._is_value(at + 2))
        )
        return (
            at <= 2 and not has_subject and verb_follows and before.forms.isdisjoint(language.verbs)
        )

    def _is_value(self, at: int) -> bool:
        return at < len(self.tokens) and self.tokens[at].kind in VALUES

    def _is_past(self, at: int) -> bool:
        token = self.tokens[at]
        if token.kind is not Kind.WORD or token.is_proper:
            return False
        if token.key in self.language.past or token.key in self.language.past_be:
            return True
        # "Is closed" and "the proposed budget" are not in the past.
        describes = token.definite or any(one.kind is Kind.BE for one in self.tokens[:at])
        ends_so = len(token.key) > 3 and token.key.endswith(self.language.past_endings)
        describes = describes or token.key in self.language.not_past
        return ends_so and not describes and not token.key.endswith("eed")


def _term(token: Token, language: Language) -> str:
    """What a word's forms share. The index's stemmer is not used, because it keeps a cache."""
    if token.kind is not Kind.WORD:
        return token.key
    term = token.key
    for ending in language.loose_endings:
        if term.endswith(ending) and len(term) - len(ending) >= 2:
            term = term.removesuffix(ending)
    return term
