"""Reads each statement, with the headings above it, for clues to names."""

from collections.abc import Iterable

from app.exchange.naming.clues import ClueFinder, kind_listed_under
from app.exchange.naming.passages import Passage, Section, plain
from app.exchange.naming.wordlists import Words, after, is_a, is_first_name, within
from app.exchange.reading import FreeText
from store.vocabulary import EntityKind


class Scanner:
    def __init__(self, words: Words, texts: Iterable[FreeText]) -> None:
        self._finder = ClueFinder(words)
        outlines = dict.fromkeys(one.headings for one in texts)
        self._sections = {headings: self._section(headings) for headings in outlines}
        # Notes that have a section on "the human" are an agent's, and "About me" is about it.
        self._by_agent = any(one.of_owner for one in self._sections.values())

    def scan(self, statement: str, free: FreeText) -> Passage:
        text, section, finder = plain(statement), self._sections[free.headings], self._finder
        is_agents = self._by_agent and section.of_writer and not section.of_owner
        about_owner = (free.about_owner or section.of_owner) and not is_agents
        own_name = section_name = None
        if about_owner and not section.of_others:
            own_name = self._own_name(text, "own_name_in_profile", "maybe_own_name_in_profile")
        elif not section.of_writer:
            section_name = self._section_name(text, section)
        own_name = own_name or self._own_name(text, "own_name", "maybe_own_name")
        clues = tuple(finder.clues_in(text, section.listed))
        return Passage(text, section, about_owner, free.likely, clues, own_name, section_name)

    def _own_name(self, text: str, cue: str, doubtful_cue: str) -> str | None:
        if not within("own_name_hints", text):
            return None
        doubtful = self._finder.person_after(doubtful_cue, text)
        likely = doubtful if doubtful and is_first_name(doubtful.split()[0]) else None
        return self._finder.person_after(cue, text) or likely

    def _section_name(self, text: str, section: Section) -> str | None:
        heading = "".join(section.headings[-1:])
        if after("name_label", text, 0):
            name = self._finder.person_after("name_label", text)
            is_likely = name and (" " in name or is_first_name(name) or section.of_others)
            return name if is_likely and not within("animals", heading) else None
        is_headed = " " in heading and after("of_a_person", text, 0)
        return heading if is_headed and self._finder.may_be_person(heading) else None

    def _section(self, raw: tuple[str, ...]) -> Section:
        headings, clues = tuple(map(plain, raw)), []
        listed: EntityKind | None = None
        for heading in headings:
            above, listed = listed, kind_listed_under(heading)
            if not listed and (clue := self._finder.clue_in_heading(heading, above)):
                clues.append(clue)
        return Section(
            headings,
            listed,
            tuple(clues),
            of_owner=any(is_a("owner_headings", one) for one in headings),
            of_writer=any(is_a("self_headings", one) for one in headings),
            of_others=bool(listed) or any(within("others_headings", one) for one in headings[-1:]),
        )
