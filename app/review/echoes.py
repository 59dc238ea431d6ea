"""Is an agent's proposal something that the vault has already, in whatever spelling?"""

from app.beliefs.ageing import in_force
from app.beliefs.names import OWNER_NAME
from app.forgetting.tombstones import names_itself
from app.review.proposal import Proposal
from app.review.rivals import Comparer, same_attribute, same_value
from app.review.route import Route
from store.records import ExceptionCase, Memory
from store.tables.conditions import AllOf, AnyOf, Condition, InScope, ProposedBy, WithId
from store.transaction import Transaction
from store.vocabulary import Status
from store.words import identity

# Where several match, this is the one that the agent is told of.
_PRECEDENCE = (
    *(Status.CURRENT, Status.PENDING, Status.REJECTED, Status.SET_ASIDE),
    *(Status.RETIRED, Status.SUPERSEDED, Status.EXPIRED),
)


def visible_to(route: Route) -> Condition:
    if route.reader is None or route.agent_id is None:
        return AllOf()
    return AnyOf((route.reader, ProposedBy(route.agent_id)))


def find_echoed(
    tx: Transaction, comparer: Comparer, draft: Memory, proposal: Proposal, route: Route
) -> Memory | None:
    """The memory that it repeats. One that has all of its exceptions is preferred."""
    visible = visible_to(route)
    # An earlier wording counts too: the owner may have corrected it since.
    states = [
        *tx.memories.worded_like([draft.statement], ever=True),
        *comparer.possible_twins(draft, visible),
    ]
    ids = {state.id for state in states if _repeats(comparer, draft, state)}
    ids |= {one.id for one in comparer.with_same_value(draft) if one.certainty is draft.certainty}
    if not ids:
        return None
    within = AllOf((visible, _scopes(tx, draft)))
    ids = {id_ for id_, _ in tx.listing.find(AllOf((WithId(frozenset(ids)), within)))}
    found = [one for one in tx.memories.get(ids).values() if _still_counts(one, draft, proposal)]
    return min(
        found,
        key=lambda one: (bool(new_exceptions(draft, one)), _PRECEDENCE.index(one.status), one.id),
        default=None,
    )


def new_exceptions(draft: Memory, stored: Memory) -> list[str]:
    """One that has ended is new again only with an end of its own, so no echo revives it."""
    holding = {_key(case) for case in in_force(stored.exceptions, draft.created_at)}
    ended = {_key(case) for case in stored.exceptions} - holding
    return [
        case.text
        for case in in_force(draft.exceptions, draft.created_at)
        if _key(case) not in holding and (case.until or _key(case) not in ended)
    ]


def _key(case: ExceptionCase) -> str:
    return identity(case.text).rstrip(".")


def _scopes(tx: Transaction, draft: Memory) -> Condition:
    """What is recalled in a project is often proposed back without one, and the reverse."""
    if draft.project_id is None:
        return AllOf()
    family = frozenset(tx.entities.family_ids([draft.project_id]))
    return AnyOf((InScope(family), InScope(frozenset())))


def _repeats(comparer: Comparer, draft: Memory, state: Memory) -> bool:
    if same_attribute(draft, state) and not same_value(draft, state):
        return False
    if draft.subject_id and not state.subject_id:
        # That Ida "keeps bees" is news, even if someone does already.
        names = comparer.names([draft.subject_id])
        if not (OWNER_NAME in names or names_itself(state.statement, names)):
            return False
    claims = comparer.claims(draft, state)
    return claims is not None and claims[0].same_as(claims[1])


def _still_counts(stored: Memory, draft: Memory, proposal: Proposal) -> bool:
    if stored.id == proposal.replaces:
        return (stored.certainty, stored.expires) == (draft.certainty, draft.expires)
    if stored.status is Status.EXPIRED and proposal.expires:
        return False
    # Naming what it replaces is how an agent says that an old value holds again.
    ended = stored.status in (Status.RETIRED, Status.SUPERSEDED, Status.EXPIRED)
    return not (proposal.replaces and ended)
