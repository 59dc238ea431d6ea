"""Finds the rule to which a passage such as "for this edition, show both" is an exception."""

from dataclasses import replace

from app.beliefs.change import Change
from app.beliefs.lookup import match_entity
from app.beliefs.views import describe
from app.review.proposal import Proposal
from app.search.meaningful import meaningful_stems
from app.selection.ranking import Pick
from store.records import ExceptionCase, Memory
from store.tables.conditions import AllOf, AnyOf, InScope
from store.transaction import Transaction
from store.vocabulary import EntityKind, Kind, Status

_RULES_WEIGHED = 200
# The share of a rule's words that the passage or the turns around it must have.
_CLOSE_ENOUGH = 0.4
_RULE_KINDS = AnyOf((Kind.CONSTRAINT, Kind.PREFERENCE, Kind.DECISION))


def as_exception(change: Change, pick: Pick) -> Proposal:
    """The rule with this case added. With no rule in sight, the case stands as it was worded."""
    case, rule = pick.proposal, _rule_for(change.tx, pick)
    if rule is None:
        return case
    [view] = describe(change.tx, [rule], change.now)
    added = (ExceptionCase(case.statement, case.expires), *case.exceptions)
    return replace(
        view.as_proposal(),
        exceptions=(*rule.exceptions, *added),
        **{name: getattr(case, name) for name in ("said_at", "source_ref", "speaker", "quote")},
        heard=case.heard,
    )


def _rule_for(tx: Transaction, pick: Pick) -> Memory | None:
    name = pick.proposal.project
    project = match_entity(tx, name, EntityKind.PROJECT) if name else None
    scope = InScope(frozenset(tx.entities.family_ids([project.id] if project else [])))
    standing = AllOf((AnyOf((Status.CURRENT, Status.PENDING)), _RULE_KINDS, scope))
    found = tx.memories.get(id_ for id_, _ in tx.listing.find(standing, limit=_RULES_WEIGHED))
    # A card that would replace a rule speaks for that rule.
    replaced = {one.replaces_id for one in found.values() if one.status is Status.PENDING}
    rules = [one for one in found.values() if one.id not in replaced and not one.sensitive]
    named = meaningful_stems([name or ""])
    own = meaningful_stems([pick.proposal.statement]) - named
    around = meaningful_stems([pick.context]) - named

    def closeness(rule: Memory) -> float:
        stems = meaningful_stems([rule.statement]) - named
        return (2 * len(stems & own) + len(stems & around)) / max(len(stems), 1)

    ranked = sorted(rules, key=closeness, reverse=True)
    if ranked and closeness(ranked[0]) >= _CLOSE_ENOUGH:
        tied = len(ranked) > 1 and closeness(ranked[1]) == closeness(ranked[0])
        return None if tied else ranked[0]
    constraints = [rule for rule in rules if rule.kind is Kind.CONSTRAINT]
    return constraints[0] if project and len(constraints) == 1 else None
