"""Gathers the names of a whole import: the vault's, those that clues show, and the owner's own."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence

from app.beliefs.names import is_dismissed, is_owner, is_owner_name
from app.exchange.naming.clues import kind_listed_under
from app.exchange.naming.passages import Clue, Passage
from app.exchange.naming.roster import Name, Roster, by_first_name
from app.exchange.naming.wordlists import Words, after
from app.review.concerns import KeptOut
from app.review.limits import LONGEST_NAME
from app.review.proposal import EntityRef
from app.review.secrets import holds_secret
from store.transaction import Transaction
from store.vocabulary import EntityKind
from store.words import fold, identity

PERSON = EntityKind.PERSON
# Statements that must agree before a doubtful clue counts.
_AGREEING = 2


class Gatherer:
    def __init__(self, tx: Transaction, kept_out: KeptOut, words: Words) -> None:
        self.roster = Roster(words)
        self._kept_out = kept_out
        self._dismissed: set[str] = set()
        self._add_known(tx)

    def gather(
        self, passages: Sequence[Passage], declared: Iterable[EntityRef], *, propose: bool
    ) -> None:
        """`declared` are the names that readers have set."""
        roster, own = self.roster, _own_names(passages)
        found = [*(EntityRef(name) for name in own), *declared]
        if propose:
            found += [ref for one in passages for ref in one.likely]
            found += _shown_by_clues(passages)
        new: dict[str, Name] = {}
        for ref in dict.fromkeys(found):
            if self._may_propose(ref.name) and not roster.get(ref.name):
                new.setdefault(identity(ref.name), Name(ref.name, ref.kind))
        full = by_first_name([*roster.names(), *new.values()])
        # The owner may be "Maya" in one place and "Maya Chen" in another.
        own += [full[name][0].spelling for name in own if len(full.get(name, ())) == 1]
        ties = {clue.name: clue.tie for one in passages for clue in one.clues if clue.tie}
        for name in new.values():
            fuller = full.get(name.spelling, []) if name.kind is PERSON else []
            # "My sister Maya" need not be the Maya Chen of the team.
            tie = ties.get(name.spelling)
            if all(tie not in (None, ties.get(one.spelling)) for one in fuller):
                roster.add(name.spelling, name._replace(is_owner=name.spelling in own))
        roster.add_first_names()

    def _add_known(self, tx: Transaction) -> None:
        entities = tx.entities.all()
        targets = tx.entities.resolve(one.id for one in entities)
        # A name goes before another's alias.
        forms = [(one.name, one) for one in entities]
        forms += [(alias, one) for one in entities for alias in one.aliases]
        for form, entity in forms:
            target = targets[entity.id]
            if is_dismissed(target):
                self._dismissed.add(identity(form))
            elif not is_owner_name(form):
                spelling = form if is_owner(target) else target.name
                kept_out = target.id in self._kept_out.ids
                self.roster.add(form, Name(spelling, target.kind, True, is_owner(target), kept_out))

    def _may_propose(self, name: str) -> bool:
        if not fold(name) or len(name) > LONGEST_NAME or identity(name) in self._dismissed:
            return False
        return not (is_owner_name(name) or holds_secret(name) or self._kept_out.spans_in(name))


def _shown_by_clues(passages: Sequence[Passage]) -> Iterator[EntityRef]:
    weights: dict[str, Counter[EntityKind]] = defaultdict(Counter)
    spellings: dict[str, str] = {}
    clues = [clue for one in passages for clue in dict.fromkeys(one.clues)]
    clues += [Clue(one.section_name, PERSON) for one in passages if one.section_name]
    clues += dict.fromkeys(clue for one in passages for clue in one.section.clues)
    for clue in clues:
        spelling = spellings.setdefault(identity(clue.name), clue.name)
        weights[spelling][clue.kind] += _AGREEING * (1 + bool(clue.tie)) if clue.sure else 1
    introduced = {clue.name for clue in clues if clue.tie}
    for spelling, kinds in weights.items():
        [(kind, weight)] = kinds.most_common(1)
        # A thing is a pet or a character: "Oscar needs a walk" must not make a person of it.
        is_thing = kind is EntityKind.THING or (
            EntityKind.THING in kinds and spelling not in introduced
        )
        if weight >= _AGREEING and not is_thing:
            yield EntityRef(spelling, kind)


def _own_names(passages: Sequence[Passage]) -> list[str]:
    """Those that the text gives, or else the one with which a profile of the owner begins."""
    if given := [one.own_name for one in passages if one.own_name]:
        return list(dict.fromkeys(name for name in given if _first(name) == _first(given[0])))
    profile = [one for one in passages if one.about_owner]
    leading = [_leading(one) for one in profile]
    name = leading[0] if profile else None
    if not name or any(map(kind_listed_under, profile[0].section.headings)):
        return []
    counts = Counter(_first(one) for one in leading if one)
    introduced = {_first(clue.name) for one in profile for clue in one.clues if clue.tie}
    unnamed = sum(bool(after("<of_owner>|<of_writer>", one.text, 0)) for one in profile)
    is_main = counts[_first(name)] >= max(_AGREEING, unnamed + 1, *counts.values())
    return [name] if is_main and _first(name) not in introduced else []


def _leading(passage: Passage) -> str | None:
    people = (clue.name for clue in passage.clues if clue.kind is PERSON)
    return next((name for name in people if passage.text.startswith(name)), None)


def _first(name: str) -> str:
    return name.split()[0]
