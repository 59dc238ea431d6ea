"""Gathers the names of a whole import: the vault's, those that clues show, and the owner's own."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from app.beliefs.names import is_owner, is_owner_name
from app.exchange.naming.clues import Reader, kind_listed_under
from app.exchange.naming.passages import Clue, plain
from app.exchange.naming.roster import Name, Roster, by_first_name
from app.exchange.naming.wordlists import Words, after, is_a
from app.exchange.reading import FreeText
from app.review.concerns import KeptOut
from app.review.limits import LONGEST_NAME
from app.review.proposal import EntityRef
from app.review.secrets import holds_secret
from store.transaction import Transaction
from store.vocabulary import EntityKind
from store.words import fold, identity

# Statements that must agree before a doubtful clue counts.
_AGREEING = 2


@dataclass(frozen=True, slots=True)
class Passage:
    text: str
    headings: tuple[str, ...]
    about_owner: bool
    likely: tuple[EntityRef, ...]
    clues: tuple[Clue, ...]
    # What it gives as the name of the owner, or of the one whom its section is about.
    own_name: str | None = None
    section_name: str | None = None


class Gatherer:
    def __init__(self, tx: Transaction, *, propose: bool) -> None:
        self.words = Words()
        self._tx, self._propose = tx, propose
        self._reader = Reader(self.words)
        self._kept_out = KeptOut(tx)
        self._sections: dict[tuple[str, ...], tuple[tuple[str, ...], EntityKind | None, bool]] = {}
        self._heading_clues: list[Clue] = []

    def read(self, statement: str, free: FreeText) -> Passage | None:
        """None for what the gate will refuse, since it names someone who is kept out."""
        if self._kept_out.spans_in(statement):
            return None
        text, reader = plain(statement), self._reader
        headings, listed, under_owner = self._section(free.headings)
        about_owner = free.about_owner or under_owner
        own_name = section_name = None
        if after("<name_label>|<own_name_in_profile>", text, 0):
            is_agents = not under_owner and any(is_a("self_headings", one) for one in headings)
            if about_owner and not listed and not (is_agents and self._has_owner_section()):
                own_name = reader.own_name_in(text, "own_name_in_profile")
            elif not is_agents:
                section_name = reader.own_name_in(text, "name_label")
        own_name = own_name or reader.own_name_in(text, "own_name")
        clues = tuple(reader.clues_in(text, listed))
        return Passage(text, headings, about_owner, free.likely, clues, own_name, section_name)

    def note_headings(self, headings: tuple[str, ...]) -> None:
        self._section(headings)

    def roster(self, passages: Sequence[Passage], declared: Sequence[EntityRef]) -> Roster:
        """`declared` are the names that readers have set."""
        roster = Roster(self.words)
        self._add_known(roster)
        own = _own_names(passages)
        found = [Name(one.name, one.kind) for one in declared]
        if self._propose:
            found += [Name(ref.name, ref.kind) for one in passages for ref in one.likely]
            found += self._shown_by_clues(passages)
        found = [Name(one, EntityKind.PERSON) for one in own] + found
        found = [one for one in dict.fromkeys(found) if self._may_propose(one.spelling)]
        found = [one for one in found if not roster.get(one.spelling)]
        full = by_first_name([*roster.names(), *{identity(o.spelling): o for o in found}.values()])
        # The owner may be "Maya" in one place and "Maya Chen" in another.
        own |= {full[one][0].spelling for one in own if len(full.get(one, ())) == 1}
        for one in found:
            if not (one.kind is EntityKind.PERSON and len(full.get(one.spelling, ())) == 1):
                roster.add(one.spelling, Name(one.spelling, one.kind, is_owner=one.spelling in own))
        roster.add_first_names()
        return roster

    def _has_owner_section(self) -> bool:
        return any(under_owner for _, _, under_owner in self._sections.values())

    def _section(self, raw: tuple[str, ...]) -> tuple[tuple[str, ...], EntityKind | None, bool]:
        if raw not in self._sections:
            headings, listed = tuple(map(plain, raw)), None
            for heading in headings:
                is_list = kind_listed_under(heading)
                if not is_list and (clue := self._reader.clue_in_heading(heading, listed)):
                    self._heading_clues.append(clue)
                listed = is_list
            under_owner = any(is_a("owner_headings", heading) for heading in headings)
            self._sections[raw] = headings, listed, under_owner
        return self._sections[raw]

    def _add_known(self, roster: Roster) -> None:
        entities = self._tx.entities.all()
        targets = self._tx.entities.resolve(one.id for one in entities)
        # A name goes before another's alias.
        forms = [(one.name, one) for one in entities]
        forms += [(alias, one) for one in entities for alias in one.aliases]
        for form, entity in forms:
            target = targets[entity.id]
            kept_out = target.id in self._kept_out.ids
            if is_owner(target) and not is_owner_name(form):
                roster.add(form, Name(form, target.kind, known=True, is_owner=True))
            elif not is_owner_name(form):
                roster.add(form, Name(target.name, target.kind, known=True, kept_out=kept_out))

    def _shown_by_clues(self, passages: Sequence[Passage]) -> Iterator[Name]:
        clues = [clue for one in passages for clue in dict.fromkeys(one.clues)]
        clues += [Clue(one.section_name, EntityKind.PERSON) for one in passages if one.section_name]
        weights: dict[str, Counter[EntityKind]] = defaultdict(Counter)
        spellings: dict[str, str] = {}
        for clue in (*clues, *self._heading_clues):
            spelling = spellings.setdefault(identity(clue.name), clue.name)
            weights[spelling][clue.kind] += _AGREEING * (1 + bool(clue.tie)) if clue.sure else 1
        for spelling, kinds in weights.items():
            [(kind, weight)] = kinds.most_common(1)
            # A thing is a pet: "Max needs a walk" must not make a person of it.
            is_pet = (
                EntityKind.THING in kinds
                and weight <= _AGREEING * kinds[EntityKind.THING]
                or kind is EntityKind.THING
            )
            if weight >= _AGREEING and not is_pet:
                yield Name(spelling, kind)

    def _may_propose(self, name: str) -> bool:
        usable = bool(fold(name)) and len(name) <= LONGEST_NAME and not is_owner_name(name)
        return usable and not holds_secret(name) and not self._kept_out.spans_in(name)


def _own_names(passages: Sequence[Passage]) -> set[str]:
    """Those that the text gives, or else the one with which a profile of the owner begins."""
    if given := [one.own_name for one in passages if one.own_name]:
        first = given[0].split()[0]
        return {name for name in given if name.split()[0] == first}
    profile = [one for one in passages if one.about_owner]
    leading = [_leading(one) for one in profile]
    if not (profile and (name := leading[0])) or kind_listed_under(
        "".join(profile[0].headings[-1:])
    ):
        return set()
    first = name.split()[0]
    counts = Counter(one.split()[0] for one in leading if one)
    introduced = any(
        clue.tie and clue.kind is EntityKind.PERSON and clue.name.split()[0] == first
        for one in profile
        for clue in one.clues
    )
    unnamed = sum(bool(after("<of_owner>|<of_writer>", one.text, 0)) for one in profile)
    is_main = counts[first] >= _AGREEING and counts[first] == max(counts.values())
    return {name} if is_main and not introduced and counts[first] > unnamed else set()


def _leading(passage: Passage) -> str | None:
    people = (clue.name for clue in passage.clues if clue.kind is EntityKind.PERSON)
    return next((name for name in people if passage.text.startswith(name)), None)
