"""Which of the names in and above a statement it is filed under."""

from collections.abc import Callable, Iterable
from typing import NamedTuple

from app.beliefs.names import OWNER_NAME, is_owner_name
from app.exchange.naming.passages import Passage, runs_in
from app.exchange.naming.roster import Mention, Name, Roster
from app.exchange.naming.wordlists import after, before, within
from app.review.detectors import health_in
from app.review.proposal import EntityRef
from store.vocabulary import EntityKind

OWNER = Name(OWNER_NAME, EntityKind.PERSON, is_owner=True)


class Place(NamedTuple):
    subject: Name | None = None
    project: Name | None = None
    # Someone named in passing, and what they are to the subject.
    other: Name | None = None
    tie: str | None = None


class Placer:
    """`kind_of` gives the kind that the owner has left a name with, or None if they dropped it."""

    def __init__(self, roster: Roster, kind_of: Callable[[Name], EntityKind | None]) -> None:
        self._roster, self._kind_of = roster, kind_of
        self._words = roster.words
        self._above: dict[tuple[str, ...], list[Name]] = {}
        self._sections: dict[tuple[str, ...], Name] = {}
        self._last: tuple[tuple[str, ...] | None, Name | None] = (None, None)

    def place(self, passage: Passage, given: EntityRef | None) -> Place:
        """In order, since "she" is whoever came before. `given` is the reader's subject."""
        mentions = [
            one for one in self._roster.mentions_in(passage.text) if self._kind_of(one.name)
        ]
        likely = [name for ref in passage.likely if (name := self._roster.get(ref.name))]
        around = [*self._named_above(passage.section.headings), *filter(self._kind_of, likely)]
        if passage.section_name and (named := self._roster.get(passage.section_name)):
            self._sections[passage.section.headings] = named
        if (named := self._sections.get(passage.section.headings)) and self._kind_of(named):
            around.insert(0, named)
        others = [one for one in mentions if not self._is_project(one.name)]
        subject = self._subject(passage, others, [n for n in around if not self._is_project(n)])
        self._last = passage.section.headings, subject
        project = self._project(passage, (one.name for one in mentions), around)
        if given:
            subject = OWNER if is_owner_name(given.name) else self._roster.get(given.name)
        tied = self._tied(passage, subject, others) if subject else Place()
        return tied._replace(subject=None if given else subject, project=project)

    def _is_project(self, name: Name) -> bool:
        return self._kind_of(name) is EntityKind.PROJECT

    def _named_above(self, headings: tuple[str, ...]) -> list[Name]:
        """Innermost first. "Meeting with Raj and Lena" is about neither of them."""
        if headings not in self._above:
            self._above[headings] = [
                one.name
                for heading in reversed(headings)
                for mentions in [self._roster.mentions_in(heading)]
                for one in mentions
                if self._kind_of(one.name)
                and len(mentions) == 1
                and (self._is_project(one.name) or _heads(heading, one))
            ]
        return self._above[headings]

    def _subject(self, passage: Passage, named: list[Mention], around: list[Name]) -> Name | None:
        text = passage.text
        if kept_out := next((name for name in around if name.kept_out), None):
            # So that the gate refuses what stands under their name.
            return kept_out
        if named and (named[0].start == 0 or before("lead_in", text, named[0].start)):
            is_pair = after(" (?:and|&) (?:<owner_words>)", text, named[0].end)
            return OWNER if is_pair and passage.about_owner else named[0].name
        if passage.own_name:
            return self._roster.get(passage.own_name) or OWNER
        if self._opens_with_another(passage):
            return None
        if after("of_owner", text, 0) or (passage.about_owner and after("of_writer", text, 0)):
            return OWNER
        headings, last = self._last
        if headings == passage.section.headings and after("going_on", text, 0):
            return last
        if around:
            return around[0]
        if passage.about_owner:
            return None if self._opens_with_stranger(text) else OWNER
        people = {one.name for one in named if not one.name.is_owner}
        return people.pop() if len(people) == 1 else None

    def _opens_with_another(self, passage: Passage) -> bool:
        """What is said of a sister, or of a name that is not in use, is not said of the owner."""
        text = passage.text
        return bool(after("someone_unnamed", text, 0)) or any(
            text.startswith(clue.name) and clue.kind is not EntityKind.PROJECT
            for clue in passage.clues
        )

    def _opens_with_stranger(self, text: str) -> bool:
        """“Thaddeus has asthma” must not pass for the owner's own health."""
        run = next(runs_in(text, self._words), None)
        if run is None or run.start or self._words.is_a("<adverbs>|<past>|\\w+ing", run.name):
            return False
        return after("said_of_it", text, run.end) is not None

    def _project(self, passage: Passage, named: Iterable[Name], around: list[Name]) -> Name | None:
        """A project's agents may read its memories, so a mention is not always enough."""
        if above := next(filter(self._is_project, around), None):
            return above
        projects = set(filter(self._is_project, named))
        if len(projects) != 1 or within("private", passage.text) or health_in(passage.text):
            return None
        return projects.pop()

    def _tied(self, passage: Passage, subject: Name, named: list[Mention]) -> Place:
        """The first one whom the statement names after its subject, if it says what they are."""
        start = next((one.end for one in named[:1] if one.name == subject), 0)
        other = next((one for one in named if one.name != subject and not one.name.is_owner), None)
        if other is None:
            return Place(subject)
        written = passage.text[other.start : other.end]
        tie = next((clue.tie for clue in passage.clues if clue.name == written and clue.tie), None)
        cue = before("<person_before>|<organisation_before>", passage.text, other.start)
        between = passage.text[start : other.start - (len(cue[0]) if cue else 0)]
        if not tie or within("someone_else", between):
            return Place(subject)
        return Place(subject, other=other.name, tie=tie)


def _heads(heading: str, mention: Mention) -> bool:
    opens = mention.start == 0 or before("^about|<lead_in>", heading, mention.start)
    return bool(opens and after("entry_after", heading, mention.end))
