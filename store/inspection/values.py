"""Judges one stored value, whether it came from SQL or from a decrypted page."""

import json
import re
from collections.abc import Collection, Sequence
from functools import cached_property

from store.needles import Matcher
from store.vector_marks import MarkFinder
from store.words import normal_form

_MOMENT = re.compile(r"\d{4}-\d\d-\d\d(T[\d:.]+[+-][\d:]+)?")


class Judge:
    """Leaves out what Memlens itself writes: "current" as a status is nobody's text."""

    def __init__(self, matcher: Matcher, own_values: Collection[str]) -> None:
        self.matcher = matcher
        self.vectors = MarkFinder(matcher.needles.vectors)
        self._own_values = set(own_values)
        self._own_text = f" {normal_form(' '.join(own_values))} "

    def suspects(self, pieces: Sequence[bytes]) -> list[bool]:
        """A quick first look at each. It never misses, but often errs."""
        by_text = self.matcher.may_match_each(pieces)
        if not self.vectors:
            return by_text
        both = zip(by_text, pieces, strict=True)
        return [matches or self.vectors.may_be_in(piece) for matches, piece in both]

    def still_suspects(self, values: bytes) -> bool:
        """A closer look, at whole values with line breaks between. It never misses either."""
        return self.vectors.may_be_in(values) or self.matcher.may_be_found(values)

    def in_value(self, value: object) -> bool:
        if isinstance(value, bytes):
            return self.in_bytes(value)
        if not isinstance(value, str) or not self.matcher.found(value):
            return False
        if items := _list_items(value):
            # Two items side by side are not a phrase.
            return any(map(self.in_value, items))
        is_own = value in self._own_values or self._own_values.issuperset(value.split(" "))
        return not (is_own or _MOMENT.fullmatch(value))

    def in_bytes(self, raw: bytes) -> bool:
        if self.vectors.found(raw):
            return True
        return any(f" {one} " not in self._own_text for one in self.matcher.found_in_bytes(raw))

    def in_term(self, term: bytes) -> bool:
        return term in self.terms

    @cached_property
    def terms(self) -> frozenset[bytes]:
        """The index terms that give a needle away."""
        needles = self.matcher.needles.phrases | self.matcher.needles.words
        return frozenset(one.encode() for one in needles if self.matcher.is_term(one))


def _list_items(value: str) -> list[str]:
    """The texts in a JSON list of texts, or of lists of them; otherwise none."""
    try:
        items = json.loads(value) if value.startswith(('["', '[["')) else []
    except (ValueError, RecursionError):
        return []
    texts = [text for item in items for text in (item if isinstance(item, list) else [item])]
    return texts if all(isinstance(text, str) for text in texts) else []
