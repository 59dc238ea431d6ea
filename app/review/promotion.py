"""Rules that approve an agent's proposals without asking. Only the owner makes them."""

from dataclasses import dataclass, replace
from datetime import timedelta

from app.beliefs.change import Change
from app.beliefs.lookup import match_entity
from app.translation import tr
from store.errors import MemlensError, NotFoundError
from store.ids import new_id
from store.records import Memory
from store.tables.rules import PromotionRule
from store.transaction import Transaction
from store.vault import Vault
from store.vocabulary import Action, Actor, EntityKind, Kind, SourceType

MOST_PROMOTIONS_A_DAY = 200

SUGGESTED = tr("Keep its ordinary proposals without asking me")
WHAT_STILL_WAITS = tr(
    "Anything that seems sensitive, guessed, taken from a web page or document, about someone new, "
    "or at odds with another memory still waits for you. These checks can miss things."
)
IF_DECLINED = tr(
    "Otherwise every proposal waits in your inbox, and no agent can use it until you approve it."
)

_KINDS = {
    None: tr("ordinary proposals"),
    Kind.DECISION: "decisions",
    Kind.CONSTRAINT: "constraints",
    Kind.OPEN_LOOP: tr("open loops"),
    Kind.PREFERENCE: "preferences",
    Kind.FACT: "facts",
    Kind.EPISODE: tr("notes of what happened"),
}


@dataclass(frozen=True, slots=True)
class PromotionView:
    id: str
    agent_id: str
    agent: str
    kind: Kind | None
    project: str | None
    enabled: bool

    @property
    def sentence(self) -> str:
        kind = _KINDS[self.kind]
        if not self.project:
            return tr("Keep {kind} from {agent} without asking", kind=kind, agent=self.agent)
        return tr(
            "Keep {kind} from {agent} in {project} without asking",
            kind=kind,
            agent=self.agent,
            project=self.project,
        )


def add_promotion_rule(
    vault: Vault, agent_id: str, kind: Kind | None = None, project: str | None = None
) -> PromotionView:
    """Adding one that is there already switches it on."""
    with vault.write() as tx:
        account = tx.accounts.get(agent_id)
        if account is None or account.revoked_at:
            raise MemlensError(tr("A rule needs an agent that has not been revoked."))
        entity = match_entity(tx, project, EntityKind.PROJECT) if project else None
        if project and entity is None:
            raise NotFoundError(tr("There is no project called “{project}”.", project=project))
        wanted = (agent_id, kind, entity and entity.id)
        same = (
            one.id
            for one in tx.rules.promotions()
            if (one.agent_id, one.kind, one.project_id) == wanted
        )
        rule = PromotionRule(
            id=next(same, new_id()),
            agent_id=agent_id,
            kind=kind,
            project_id=entity.id if entity else None,
            created_at=vault.clock(),
        )
        _save(vault, tx, rule)
        return _view(tx, rule)


def switch_promotion_rule(vault: Vault, rule_id: str, *, enabled: bool) -> None:
    with vault.write() as tx:
        _save(vault, tx, replace(_load(tx, rule_id), enabled=enabled))


def remove_promotion_rule(vault: Vault, rule_id: str) -> None:
    with vault.write() as tx:
        _save(vault, tx, replace(_load(tx, rule_id), enabled=False, removed=True))


def promotion_rules(vault: Vault) -> list[PromotionView]:
    with vault.read() as tx:
        return [_view(tx, rule) for rule in tx.rules.promotions() if not rule.removed]


def is_promoted(vault: Vault, agent_id: str) -> bool:
    return any(rule.enabled and rule.agent_id == agent_id for rule in promotion_rules(vault))


def stop_promoting(vault: Vault, agent_id: str) -> None:
    """Switches off each of its rules."""
    with vault.write() as tx:
        for rule in tx.rules.promotions():
            if rule.enabled and rule.agent_id == agent_id:
                _save(vault, tx, replace(rule, enabled=False))


def rule_names(tx: Transaction) -> dict[str, str]:
    """By id, as a memory's history names them."""
    return {
        rule.id: tr("Your rule “{sentence}”", sentence=_view(tx, rule).sentence)
        for rule in tx.rules.promotions()
    }


def promoting_rule(change: Change, agent_id: str, memory: Memory) -> PromotionRule | None:
    if memory.flags or memory.sensitive:
        return None
    if memory.source_type in (SourceType.EXTERNAL, SourceType.INFERRED):
        return None
    tx = change.tx
    fitting = [
        rule
        for rule in tx.rules.promotions()
        if rule.enabled
        and rule.agent_id == agent_id
        and rule.kind in (None, memory.kind)
        and (not rule.project_id or memory.project_id in _same_project(tx, rule.project_id))
    ]
    if not fitting:
        return None
    # A rule must not let a flood past the owner.
    today = tx.proposals.promoted_since(agent_id, change.now - timedelta(days=1))
    today += sum(one.promoted for one in change.proposed)
    return fitting[0] if today < MOST_PROMOTIONS_A_DAY else None


def _same_project(tx: Transaction, project_id: str) -> set[str]:
    return {project.id for project in tx.entities.resolve([project_id]).values()}


def _load(tx: Transaction, rule_id: str) -> PromotionRule:
    for rule in tx.rules.promotions():
        if rule.id == rule_id and not rule.removed:
            return rule
    raise NotFoundError(tr("There is no rule with the id “{rule_id}”.", rule_id=rule_id))


def _save(vault: Vault, tx: Transaction, rule: PromotionRule) -> None:
    tx.rules.save_promotion(rule)
    tx.activity.log(vault.clock(), Actor.OWNER, Action.SET_RULE, [rule.id])


def _view(tx: Transaction, rule: PromotionRule) -> PromotionView:
    projects = tx.entities.resolve([rule.project_id] if rule.project_id else []).values()
    return PromotionView(
        rule.id,
        rule.agent_id,
        tx.provenance.agents()[rule.agent_id].name,
        rule.kind,
        next((project.name for project in projects), None),
        rule.enabled,
    )
