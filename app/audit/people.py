"""Whom the vault holds something about, and whether they agreed."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from app import wording
from app.audit.findings import Case, Finding, Fix, Level, Question, Remedy, dotted
from app.beliefs.names import is_dismissed, is_owner
from app.review.consent import CONSENT_WORDS
from app.translation import Words, marked, tr, trn
from store.records import Entity
from store.tables.census import Census, Holding
from store.transaction import Transaction
from store.vocabulary import Consent, EntityKind, Status
from store.words import identity

# More ids than this make a command that nobody can read.
_MOST_IDS = 8
_KINDS = Words(
    {
        EntityKind.PERSON: marked("Person"),
        EntityKind.PROJECT: marked("Project"),
        EntityKind.ORGANISATION: marked("Organisation"),
        EntityKind.THING: marked("Thing"),
    }
)


@dataclass(frozen=True, slots=True, kw_only=True)
class Subject:
    """A person, project, organisation or thing, with all that was merged into it."""

    id: str
    name: str
    kind: EntityKind
    is_owner: bool
    # None for the owner, and for what is not a person.
    consent: Consent | None
    # Of any status.
    memories: int
    current: int
    sensitive: int
    # Stored messages that they wrote.
    messages: int

    @property
    def held(self) -> str:
        return dotted(
            wording.memories(self.memories),
            self.sensitive and tr("{sensitive:,} sensitive", sensitive=self.sensitive),
            self.messages and wording.counted(self.messages, "message"),
        )

    def as_case(self) -> Case:
        what = CONSENT_WORDS[self.consent] if self.consent else _KINDS[self.kind]
        fixes = [Fix(Remedy.OPEN_PERSON, tr("Open"), f"memlens entity show {self.id}", (self.id,))]
        if self.kind is EntityKind.PERSON:
            command = f"memlens report --person {self.id} report.html"
            fixes.append(Fix(Remedy.REPORT_ON_PERSON, tr("Report…"), command, (self.id,)))
        return Case(self.name, dotted(not self.is_owner and what, self.held), tuple(fixes))


def final_entities(entities: Sequence[Entity]) -> dict[str, Entity]:
    """For each id, the entity at the end of its redirects."""
    by_id, final = {one.id: one for one in entities}, {}
    for entity in entities:
        target = entity
        while target.merged_into in by_id:
            target = by_id[target.merged_into]
        final[entity.id] = target
    return final


def subjects_of(
    entities: Sequence[Entity], census: Census, holdings: Sequence[Holding]
) -> tuple[Subject, ...]:
    """People first, and of each kind the one with the most memories."""
    final = final_entities(entities)
    stored, current, sensitive = Counter[str](), Counter[str](), Counter[str]()
    for one in holdings:
        about = (one.subject_id, one.object_id, one.project_id)
        for id_ in {final[id_].id for id_ in about if id_ in final}:
            stored[id_] += one.memories
            current[id_] += one.memories * (one.status is Status.CURRENT)
            sensitive[id_] += one.memories * one.sensitive
    written = _messages_written(entities, final, census)
    subjects = [
        Subject(
            id=one.id,
            name=one.name,
            kind=one.kind,
            is_owner=is_owner(one),
            consent=one.consent if one.kind is EntityKind.PERSON and not is_owner(one) else None,
            memories=stored[one.id],
            current=current[one.id],
            sensitive=sensitive[one.id],
            messages=written[one.id],
        )
        for one in entities
        if not one.merged_into and (stored[one.id] or not is_dismissed(one))
    ]
    order = list(EntityKind)
    subjects.sort(key=lambda one: (order.index(one.kind), -one.memories, one.name.casefold()))
    return tuple(subjects)


def consent_findings(tx: Transaction, subjects: Sequence[Subject]) -> Iterator[Finding]:
    held = [one for one in subjects if one.memories or one.messages]
    if barred := [one for one in held if one.consent is Consent.NEVER_STORE]:
        yield Finding(
            code="never_store_held",
            question=Question.SENSITIVE,
            level=Level.PROBLEM,
            count=len(barred),
            title=tr(
                "The vault still holds something about {people} marked “Never store”",
                people=_people(barred),
            ),
            advice=tr(
                "That mark refuses only what is new. Forget what came before it, rejected and "
                "retired memories too, or change the mark."
            ),
            cases=tuple(Case(one.name, one.held, (_clear(tx, one), _agree(one))) for one in barred),
        )
    if unasked := [one for one in held if one.consent is Consent.NOT_ASKED]:
        yield Finding(
            code="consent_not_asked",
            question=Question.SENSITIVE,
            level=Level.NOTE,
            count=len(unasked),
            title=trn(
                "{people} has no consent on record",
                "{people} have no consent on record",
                len(unasked),
                people=_people(unasked),
            ),
            advice=tr("Record that they may be remembered, or that they must not be."),
            cases=tuple(
                Case(one.name, one.held, (_agree(one), _never(one), _forget(one)))
                for one in unasked
            ),
        )


def _messages_written(
    entities: Sequence[Entity], final: dict[str, Entity], census: Census
) -> Counter[str]:
    by_speaker = Counter[str]()
    for speaker, count in census.messages_by_speaker().items():
        by_speaker[identity(speaker)] += count
    people = (one for one in entities if one.kind is EntityKind.PERSON) if by_speaker else ()
    names = {(final[one.id].id, identity(n)) for one in people for n in (one.name, *one.aliases)}
    written = Counter[str]()
    for id_, name in names:
        written[id_] += by_speaker[name]
    return written


def _people(subjects: Sequence[Subject]) -> str:
    return wording.counted(len(subjects), "person", "people")


def _agree(person: Subject) -> Fix:
    command = f"memlens consent {person.id} agreed"
    return Fix(Remedy.AGREE, CONSENT_WORDS[Consent.AGREED], command, (person.id,))


def _never(person: Subject) -> Fix:
    command = f"memlens consent {person.id} never-store"
    return Fix(Remedy.NEVER_STORE, CONSENT_WORDS[Consent.NEVER_STORE], command, (person.id,))


def _forget(person: Subject) -> Fix:
    command = f"memlens forget --person {person.id}"
    return Fix(Remedy.FORGET_PERSON, tr("Forget…"), command, (person.id,))


def _clear(tx: Transaction, person: Subject) -> Fix:
    """Forgetting the person would erase the mark too, so that is only for what they wrote."""
    if person.messages:
        return _forget(person)
    ids = tuple(tx.memories.ids_about(tx.entities.family_ids([person.id])))
    command = (
        f"memlens forget {' '.join(ids)}" if len(ids) <= _MOST_IDS else _forget(person).command
    )
    return Fix(Remedy.FORGET_MEMORIES, tr("Forget what is stored…"), command, ids)
