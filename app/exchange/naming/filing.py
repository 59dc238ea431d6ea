"""Files free text under the people and projects that it names."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from app.beliefs.names import OWNER_NAME, is_owner_name, references
from app.exchange.naming.gathering import Gatherer
from app.exchange.naming.passages import Passage
from app.exchange.naming.placing import OWNER, Place, Placer
from app.exchange.naming.roster import Name, Roster
from app.exchange.naming.scanning import Scanner
from app.exchange.naming.shapes import FoundName, NameChoice
from app.exchange.naming.wordlists import Words
from app.exchange.reading import Item
from app.progress import Progress
from app.review.concerns import KeptOut
from app.review.gate import SecretRefusedError, has_secret
from app.review.limits import tidy_name
from app.review.proposal import EntityRef, Proposal
from app.review.secrets import mask_secrets
from store.transaction import Transaction
from store.vocabulary import EntityKind
from store.words import identity

_STAGE = "Looking for people and projects"
_LONGEST_EXAMPLE = 200


@dataclass(frozen=True, slots=True)
class Filed:
    # One for each item, in their order.
    proposals: list[Proposal]
    # Most used first, with those that a choice dropped or renamed.
    names: tuple[FoundName, ...]


def file_under_names(
    tx: Transaction,
    items: Sequence[Item],
    choices: Sequence[NameChoice],
    progress: Progress,
    *,
    propose: bool = True,
) -> Filed:
    """Without `propose`, only the owner, the vault's names and the chosen ones are used."""
    proposals = [item.proposal for item in items]
    free = [(at, item.free_text) for at, item in enumerate(items) if item.free_text]
    if not free:
        return Filed(proposals, ())
    words, kept_out = Words(), KeptOut(tx)
    scanner = Scanner(words, (text for _, text in free))
    passages = {
        at: scanner.scan(proposals[at].statement, text)
        for at, text in progress.over(_STAGE, free)
        # The gate will refuse these, so they must not show as examples either.
        if not kept_out.spans_in(proposals[at].statement)
    }
    declared = (ref for one in proposals for ref in references(one).values() if ref)
    gatherer = Gatherer(tx, kept_out, words)
    gatherer.gather(list(passages.values()), declared, propose=propose)
    roster = gatherer.roster
    chosen = _Chosen(roster, choices)
    places = _places(passages, proposals, Placer(roster, chosen.kind_of), progress)
    uses = _uses(places)
    if choices:
        # What a choice took away stays in the list, so that the owner can bring it back.
        as_found = Placer(roster, lambda name: name.kind)
        uses = _uses(_places(passages, proposals, as_found, progress)) | uses
    names = _listed(tx, uses, chosen.added, proposals)
    for at, place in places.items():
        proposals[at] = _filed(proposals[at], place, chosen)
    return Filed(proposals, names)


class _Chosen:
    """What each name has become by the owner's choices."""

    def __init__(self, roster: Roster, choices: Sequence[NameChoice]) -> None:
        self.added: list[Name] = []
        self._refs: dict[Name, EntityRef | None] = {}
        for choice in choices:
            found, spelling = tidy_name(choice.found), tidy_name(choice.name or choice.found)
            if has_secret((found, spelling)):
                raise SecretRefusedError
            name = OWNER if is_owner_name(found) else roster.get(found)
            if name and name.kept_out:
                continue
            if not name or (name is not OWNER and identity(name.spelling) != identity(found)):
                name = Name(found, choice.kind or EntityKind.PERSON)
                roster.claim(name)
                self.added += [name] if choice.kind else []
            is_me = choice.kind is EntityKind.PERSON and is_owner_name(spelling)
            spelling = OWNER_NAME if is_me else spelling if choice.name else name.spelling
            self._refs[name] = EntityRef(spelling, choice.kind) if choice.kind else None
        if self.added:
            roster.add_first_names()

    def ref(self, name: Name | None) -> EntityRef | None:
        if name is None or name in self._refs:
            return self._refs[name] if name else None
        return EntityRef(OWNER_NAME if name.is_owner else name.spelling, name.kind)

    def kind_of(self, name: Name) -> EntityKind | None:
        ref = self.ref(name)
        return ref.kind if ref else None


def _places(
    passages: dict[int, Passage], proposals: list[Proposal], placer: Placer, progress: Progress
) -> dict[int, Place]:
    """Only as far as the reader has left it open."""
    places = {}
    for at in progress.over(_STAGE, list(passages)):
        proposal = proposals[at]
        place = placer.place(passages[at], proposal.subject)
        if proposal.relation or proposal.object:
            place = place._replace(other=None)
        places[at] = place._replace(project=None) if proposal.project else place
    return places


def _uses(places: dict[int, Place]) -> dict[Name, list[int]]:
    uses: dict[Name, list[int]] = {}
    for at, place in places.items():
        for name in filter(None, (place.subject, place.project, place.other)):
            uses.setdefault(name, []).append(at)
    return uses


def _listed(
    tx: Transaction, uses: dict[Name, list[int]], added: list[Name], proposals: list[Proposal]
) -> tuple[FoundName, ...]:
    unused: dict[Name, list[int]] = {name: [] for name in added}
    names = [
        FoundName(
            name.spelling,
            name.kind,
            len(used),
            _example(proposals[used[0]].statement) if used else "",
            known=name.known or (name == OWNER and bool(tx.entities.named(OWNER_NAME))),
            is_owner=name.is_owner,
        )
        for name, used in (unused | uses).items()
        if not name.kept_out
    ]
    return tuple(sorted(names, key=lambda one: (-one.memories, identity(one.name))))


def _example(statement: str) -> str:
    return " ".join(mask_secrets(statement).split())[:_LONGEST_EXAMPLE]


def _filed(proposal: Proposal, place: Place, chosen: _Chosen) -> Proposal:
    subject, project, other = map(chosen.ref, (place.subject, place.project, place.other))
    subject = proposal.subject or subject
    if subject and other and other != subject:
        proposal = replace(proposal, relation=place.tie, object=other)
    return replace(
        proposal,
        subject=subject,
        project=proposal.project or (project.name if project else None),
    )
