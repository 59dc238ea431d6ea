"""Keeping a statement in step with its value or its relation, where the way is evident."""

import re
from collections.abc import Sequence

from store.words import locate_words


def value_in(statement: str, old_statement: str, old_value: str) -> str | None:
    """What stands in the old value's place, if it has as many words and nothing else changed."""
    found = _only_place(old_value, old_statement)
    if found is None:
        return None
    new = locate_words(statement)
    before, value, after = (
        [word.folded for word in locate_words(part)]
        for part in (old_statement[: found.start()], old_value, old_statement[found.end() :])
    )
    start, stop = len(before), len(before) + len(value)
    folded = [word.folded for word in new]
    if not value or len(new) < stop or (folded[:start], folded[stop:]) != (before, after):
        return None
    # Signs, such as that of a currency, belong to the value.
    head, tail = old_statement[: found.start()], old_statement[found.end() :].rstrip(" .")
    text = statement.strip().rstrip(".")
    if not (text.startswith(head) and text.endswith(tail)):
        return None
    typed = text[len(head) : len(text) - len(tail)].strip()
    return typed if typed != found.group() else None


def with_parts(statement: str, old: Sequence[str], new: Sequence[str]) -> str | None:
    """The statement with each changed part exchanged. None unless it has each exactly once."""
    places = []
    for before, after in zip(old, new, strict=True):
        if before != after:
            if (found := _only_place(before, statement)) is None:
                return None
            places.append((*found.span(), after))
    text, done = "", 0
    for start, stop, after in sorted(places):
        if start < done:
            return None
        text, done = text + statement[done:start] + after, stop
    return text + statement[done:]


def _only_place(part: str, text: str) -> re.Match[str] | None:
    found = list(re.finditer(rf"(?<!\w){re.escape(part)}(?!\w)", text, re.IGNORECASE))
    return found[0] if len(found) == 1 else None
