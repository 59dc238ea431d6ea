"""What the words around a name say that it is the name of."""

from collections.abc import Iterator
from functools import cache

import regex

from app.exchange.naming.passages import Clue, Run, opens_sentence, runs_in
from app.exchange.naming.wordlists import (
    Words,
    after,
    before,
    is_a,
    is_doubtful,
    is_first_name,
    within,
)
from app.review.detectors import leading_person
from store.vocabulary import EntityKind

PERSON, PROJECT, ORGANISATION = EntityKind.PERSON, EntityKind.PROJECT, EntityKind.ORGANISATION

_MOST_WORDS = 4
_PERSONAL = regex.compile(r"(?:\p{Lu}')?\p{Lu}\p{Ll}[\p{L}\p{M}]*(?:-\p{L}+)?|\p{Ll}+|\p{Lu}\.")
# A project is often called as its folder is: tidyfs, ledger-sync.
_HANDLE = regex.compile(r"(?<![\w@/.-])\p{Ll}[\p{L}\d]++(?:[-_.][\p{L}\d]++){0,3}+(?![\w@/'])")
_BEFORE_HANDLE = regex.compile(
    r"(?i)(?:^|\b(?:building|builds|developing|develops|maintain(?:s|ing)?|on|of|called|named"
    r"|project[:,]?|project is|the) )[`\"“]?"
)
_TIES = {"studying": "studies at", "employed": "works at", "founding": "founded"}
_AND = regex.compile(r"(?: \([^()]{0,20}\))?(?:,| and|, and| &) ")


class ClueFinder:
    def __init__(self, words: Words) -> None:
        self._words = words
        self.may_be_person = cache(self._may_be_person)

    def clues_in(self, text: str, listed: EntityKind | None) -> Iterator[Clue]:
        """`listed` is what the heading above says that its entries are."""
        last: tuple[Run, Clue] | None = None
        for run in runs_in(text, self._words):
            clue = self._clue(text, run, listed)
            if last and not (clue and clue.tie) and self._continues(text, *last, run):
                clue = last[1]._replace(name=run.name)
            if clue:
                last = run, clue
                yield clue
        for opening in _BEFORE_HANDLE.finditer(text):
            handle = _HANDLE.match(text, opening.end())
            if handle and self._is_handle(text, Run(handle[0], *handle.span()), listed):
                yield Clue(handle[0], PROJECT)

    def person_after(self, cue: str, text: str) -> str | None:
        runs = runs_in(text, self._words)
        named = (run.name for run in runs if before(cue, text, run.start))
        return next(filter(self.may_be_person, named), None)

    def clue_in_heading(self, heading: str, listed: EntityKind | None) -> Clue | None:
        """Capitals say little in a heading, so it must be a name and no more."""
        name = regex.split(r" ?[(:,]| [-–—] ", heading)[0]
        if opening := after("project_heading_before", heading, 0):
            name, listed = (
                regex.split(r" ?[(,]| [-–—] ", heading[opening.end() :].strip())[0],
                PROJECT,
            )
        elif ending := before("project_heading_after", heading, len(heading)):
            name, listed = heading[: len(heading) - len(ending[0])], PROJECT
        name = name.strip('`"“” ')
        if self.may_be_person(name) and listed in (None, PERSON):
            first, *others = name.split()
            certain = is_first_name(first) and (bool(others) or not is_doubtful(first))
            return Clue(name, PERSON) if listed or certain else None
        return (
            Clue(name, listed) if listed and listed is not PERSON and self._is_own(name) else None
        )

    def _may_be_person(self, name: str) -> bool:
        parts, words = name.split(), self._words
        if parts and words.is_a("titles", parts[0].rstrip(".")):
            parts = parts[1:]
        if not (0 < len(parts) <= _MOST_WORDS and parts[0][0].isupper()):
            return False
        if not all(map(_PERSONAL.fullmatch, parts)) or not parts[-1][0].isupper():
            return False
        unknown = [part for part in parts[is_first_name(parts[0]) :] if part[0].isupper()]
        return not any(
            words.is_ordinary(part)
            or words.is_public(part)
            or words.is_a("<things>|<organisation_endings>", part)
            for part in unknown
        )

    def _clue(self, text: str, run: Run, listed: EntityKind | None) -> Clue | None:
        if before("pets", text, run.start):
            return Clue(run.name, EntityKind.THING)
        is_entry = run.start == 0 and after("entry_after", text, run.end) is not None
        entry = listed if is_entry else None
        return (
            self._introduced(text, run)
            or self._organisation(text, run, entry)
            or self._project(text, run, entry)
            or self._person(text, run, entry)
        )

    def _introduced(self, text: str, run: Run) -> Clue | None:
        if not self.may_be_person(run.name):
            return None
        cue = before("person_before", text, run.start) or after("person_after", text, run.end)
        if cue or self._words.is_a("titles", run.name.split()[0].rstrip(".")):
            cue = cue or before("person_likely_before", text, run.start)
            return Clue(run.name, PERSON, tie=_tie(cue, text, run))
        return None

    def _person(self, text: str, run: Run, entry: EntityKind | None) -> Clue | None:
        if not self.may_be_person(run.name) or before("no_person_before", text, run.start):
            return None
        first, *others = run.name.split()
        given, opens = is_first_name(first), opens_sentence(text, run.start)
        is_label = text.startswith(":", run.end) and not after(": (?:\\w+ )?<jobs>", text, run.end)
        if entry is PERSON and (given or others or not is_label):
            return Clue(run.name, PERSON)
        cue = before("person_likely_before", text, run.start)
        if cue or after("person_likely_after", text, run.end):
            return Clue(run.name, PERSON, given or bool(others), _tie(cue, text, run))
        if not opens:
            return None
        if given and not is_doubtful(first):
            is_thing = after("described", text, run.end) or after(" (?:are|were)", text, run.end)
            return None if is_thing else Clue(run.name, PERSON)
        if given and after("acting", text, run.end):
            return Clue(run.name, PERSON, sure=bool(others))
        is_led = run.start == 0 and bool(others) and leading_person(text) == run.name
        return Clue(run.name, PERSON) if is_led else None

    def _organisation(self, text: str, run: Run, entry: EntityKind | None) -> Clue | None:
        words, parts = self._words, run.name.split()
        if all(words.is_ordinary(part) or words.is_a("places", part) for part in parts):
            return None
        has_ending = len(parts) > 1 and words.is_a("organisation_endings", parts[-1])
        is_person = is_first_name(parts[0]) and self.may_be_person(run.name)
        if cue := before("<organisation_before>(?: the)?", text, run.start):
            if is_person and cue[0].endswith("for"):
                return None
            return Clue(run.name, ORGANISATION, tie=_tie(cue, text, run))
        if entry is ORGANISATION or before("organisation_likely_before", text, run.start):
            if words.is_public(parts[0]):
                return None
            return Clue(run.name, PERSON if is_person else ORGANISATION)
        return Clue(run.name, ORGANISATION) if has_ending and run.start == 0 else None

    def _project(self, text: str, run: Run, entry: EntityKind | None) -> Clue | None:
        if before("project_named", text, run.start) and not self._words.is_public(run.name):
            return Clue(run.name, PROJECT)
        if not self._is_own(run.name):
            return None
        found = (
            entry is PROJECT
            or text.endswith("Project ", 0, run.start)
            or (before("project_before", text, run.start) and after("project_ends", text, run.end))
            or (after("project_after", text, run.end) and before("definite", text, run.start))
            or after("own_work", text, run.end)
        )
        return Clue(run.name, PROJECT) if found else None

    def _is_handle(self, text: str, run: Run, listed: EntityKind | None) -> bool:
        """Any word may stand where it does, so it takes more to show that this one is a name."""
        if not self._is_own(run.name):
            return False
        stands_out = not run.name.isalpha() or text.endswith(("`", '"', "“"), 0, run.start)
        if run.start <= 1:
            is_entry = listed is PROJECT and after("entry_after", text, run.end)
            return bool(is_entry or after("own_work", text, run.end))
        if after("project_after", text, run.end):
            return stands_out and not run.name.endswith(("-source", "ed", "-time", "-end", "-term"))
        ends = after("project_ends", text, run.end)
        if before("project_named", text, run.start):
            return bool(ends or stands_out)
        if before("project_label", text, run.start):
            return bool(after("described", text, run.end) or (ends and stands_out))
        if not before("making", text, run.start):
            return False
        return bool(after("described", text, run.end) or (ends and text[run.start - 1] == "`"))

    def _is_own(self, name: str) -> bool:
        """Not a word for anything, nor something that everybody knows."""
        parts, words = name.split(), self._words
        if not (0 < len(parts) <= _MOST_WORDS and any(map(str.isalpha, name[:2]))):
            return False
        return not all(words.is_ordinary(part) or words.is_public(part) for part in parts)

    def _continues(self, text: str, earlier: Run, clue: Clue, run: Run) -> bool:
        """Tom in "two sons, Eli and Tom"."""
        if not (clue.kind is PERSON and _AND.fullmatch(text, earlier.end, run.start)):
            return False
        is_plural = before("(?:<family>s|kids|children)(?:<introducing>)?", text, earlier.start)
        return self.may_be_person(run.name) and bool(is_plural)


def kind_listed_under(heading: str) -> EntityKind | None:
    lists = {"people": PERSON, "project": PROJECT, "organisation": ORGANISATION}
    return next((kind for name, kind in lists.items() if is_a(f"{name}_headings", heading)), None)


def _tie(cue: regex.Match[str] | None, text: str, run: Run) -> str | None:
    """None where it is denied, wished for or over."""
    if not (cue and cue.groupdict().get("tie")) or within("ended", text[: run.start]):
        return None
    tie = str(cue["tie"]).lower()
    return next((label for name, label in _TIES.items() if is_a(name, tie)), tie)
