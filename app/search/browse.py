"""Lists of memories: all of them, one page's, the inbox, or a search. They hold only ids."""

from collections import Counter
from dataclasses import dataclass, replace
from functools import partial

from app.beliefs.lookup import load_resolved_entity
from app.beliefs.then import Then
from app.review.inbox import InboxTab, only_from, tab_condition
from app.search.marks import match_spans
from app.search.query import ParsedQuery, parse_query
from app.search.similar import similar_ids
from app.search.spelling import corrected_query
from store.days import start_of
from store.tables.conditions import BelievedAt, TrueAt
from store.tables.listing import About, AllOf, Condition, FromSource, InboxGroup, Order, Terms
from store.transaction import Transaction
from store.vault import Vault
from store.vocabulary import EntityKind, Kind, Status
from store.words import Span, normal_form


@dataclass(frozen=True, slots=True, kw_only=True)
class Selection:
    text: str = ""
    # None is every status. `status:` in the text overrides it.
    status: Status | None = Status.CURRENT
    # Memories about every one of these.
    entity_ids: tuple[str, ...] = ()
    source_id: str | None = None
    # Ignored in a search for words, which is best first.
    group_by_kind: bool = False
    # The last word may be unfinished.
    typing: bool = False
    limit: int | None = None
    # What held then. A status other than current narrows that to those which have it today.
    then: Then | None = None
    # After a few matches or none, also what is close in meaning, if the owner has that on.
    by_meaning: bool = False


@dataclass(frozen=True, slots=True)
class Group:
    """A run of a listing: one kind of memory, or one part of the inbox."""

    start: int
    count: int
    kind: Kind | None = None
    flagged: bool = False
    # Out of conversations, and with no flag.
    picked: bool = False
    # Close in meaning to a search, whose words they lack.
    similar: bool = False

    @property
    def safe(self) -> bool:
        return not (self.kind or self.flagged or self.picked or self.similar)


@dataclass(frozen=True, slots=True)
class Listing:
    ids: list[str]
    # Empty when the list is not grouped.
    groups: tuple[Group, ...] = ()
    # A corrected query that does find something, when this one found nothing.
    suggestion: str | None = None
    # How many more would match with every status, when this one found nothing.
    in_other_statuses: int = 0
    sought: tuple[Terms, ...] = ()
    # To pass on to `memory_views`.
    then: Then | None = None

    @property
    def similar_ids(self) -> list[str]:
        """They end the list."""
        return next((self.ids[one.start :] for one in self.groups if one.similar), [])

    def marks(self, text: str) -> list[Span]:
        """Where the search matches in a text."""
        return match_spans(text, self.sought)


def browse(vault: Vault, selection: Selection) -> Listing:
    if then := selection.then:
        selection = replace(selection, then=replace(then, moment=then.instant(vault.clock())))
    with vault.read() as tx:
        parsed, condition = _condition(tx, selection)
        if selection.group_by_kind and not parsed.sought:
            rows = tx.listing.find(condition, Order.BY_KIND, selection.limit)
            ids, groups = [id_ for id_, _ in rows], _by_kind(rows)
        else:
            ids, groups = tx.listing.ids(condition, selection.limit), ()
        if ids:
            found = Listing(ids, groups, sought=tuple(parsed.sought), then=then)
        else:
            elsewhere = tx.listing.count(_condition(tx, replace(selection, status=None))[1])
            found = Listing([], (), _suggestion(tx, selection, parsed), elsewhere, then=then)
        # A vector stands for today's wording, and not for what the vault held then.
        if selection.by_meaning and not (then and then.believed):
            return _with_similar(found, similar_ids(tx, parsed, condition, ids), selection.limit)
        return found


def browse_inbox(
    vault: Vault, tab: InboxTab = InboxTab.WAITING, conversation_id: str | None = None
) -> Listing:
    """What waits is grouped: what needs judgement, what looks safe, what conversations gave."""
    grouped = tab is InboxTab.WAITING
    with vault.read() as tx:
        rows = tx.listing.find(
            tab_condition(vault, tab), Order.FLAGGED_FIRST if grouped else Order.NEWEST
        )
        rows = only_from(tx, rows, conversation_id)
    groups = [
        Group(start, count, flagged=part == InboxGroup.FLAGGED, picked=part == InboxGroup.PICKED)
        for part, start, count in _runs(rows)
    ]
    return Listing([id_ for id_, _ in rows], tuple(groups) if grouped else ())


def _by_kind(rows: list[tuple[str, int]]) -> tuple[Group, ...]:
    kinds = list(Kind)
    return tuple(Group(start, count, kinds[number]) for number, start, count in _runs(rows))


def _with_similar(found: Listing, similar: list[str], limit: int | None) -> Listing:
    ids, matches = [*found.ids, *similar][:limit], len(found.ids)
    if len(ids) == matches:
        return found
    return replace(found, ids=ids, groups=(Group(matches, len(ids) - matches, similar=True),))


def _runs(rows: list[tuple[str, int]]) -> list[tuple[int, int, int]]:
    runs, start = [], 0
    for number, count in Counter(number for _, number in rows).items():
        runs.append((number, start, count))
        start += count
    return runs


def _condition(tx: Transaction, selection: Selection) -> tuple[ParsedQuery, Condition]:
    parsed = parse_query(selection.text, partial(_entities_called, tx), typing=selection.typing)
    parts = [parsed.condition]
    status = None if parsed.names_status else selection.status
    if then := selection.then:
        at, any_status = start_of(then.moment), status is not Status.CURRENT
        parts.append(BelievedAt(at) if then.believed else TrueAt(at, retired=any_status))
        status = status if any_status else None
    if status:
        parts.append(status)
    for entity_id in selection.entity_ids:
        target = load_resolved_entity(tx, entity_id)
        parts.append(About(frozenset(tx.entities.family_ids([target.id]))))
    if selection.source_id:
        parts.append(FromSource(selection.source_id))
    return parsed, AllOf(tuple(parts))


def _entities_called(tx: Transaction, kind: EntityKind, name: str) -> frozenset[str]:
    """An exact name wins; otherwise any name with a word that starts this way."""
    matches = [entity for entity in tx.entities.named(name) if entity.kind is kind]
    if not matches:
        start = " " + normal_form(name)
        matches = [
            entity
            for entity in tx.entities.all()
            if entity.kind is kind
            and any(start in " " + normal_form(one) for one in (entity.name, *entity.aliases))
        ]
    targets = tx.entities.resolve(entity.id for entity in matches).values()
    return frozenset(tx.entities.family_ids(target.id for target in targets))


def _suggestion(tx: Transaction, selection: Selection, parsed: ParsedQuery) -> str | None:
    corrected = corrected_query(tx.index, selection.text, parsed.typed_words)
    if corrected and tx.listing.count(_condition(tx, replace(selection, text=corrected))[1]):
        return corrected
    return None
