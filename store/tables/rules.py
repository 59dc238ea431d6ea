"""The owner's settings for the gate, and the rules that approve without asking."""

from dataclasses import dataclass
from datetime import datetime

from sqlalchemy import select

from store.schema import promotion_rules, rules
from store.tables.base import Tables, select_records, to_row
from store.tables.prepared import Prepared
from store.vocabulary import Kind, Rule, Setting

_SETTINGS = Prepared(select(rules.c.rule, rules.c.setting))


@dataclass(frozen=True, slots=True, kw_only=True)
class PromotionRule:
    id: str
    agent_id: str
    # None is any.
    kind: Kind | None
    project_id: str | None
    created_at: datetime
    enabled: bool = True
    removed: bool = False


_PROMOTIONS = Prepared(
    select_records(PromotionRule, promotion_rules).order_by(
        promotion_rules.c.created_at, promotion_rules.c.id
    )
)


class Rules(Tables):
    def changed_settings(self) -> dict[Rule, Setting]:
        return dict(_SETTINGS.rows(self._connection))

    def set(self, rule: Rule, setting: Setting) -> None:
        self._connection.execute(rules.delete().where(rules.c.rule == rule))
        self._insert(rules, [{"rule": rule, "setting": setting}])

    def promotions(self) -> list[PromotionRule]:
        return self._load_prepared(PromotionRule, _PROMOTIONS)

    def save_promotion(self, rule: PromotionRule) -> None:
        self._connection.execute(promotion_rules.delete().where(promotion_rules.c.id == rule.id))
        self._insert(promotion_rules, [to_row(rule)])

    def remove_promotions_of(self, agent_id: str) -> None:
        own = promotion_rules.update().where(promotion_rules.c.agent_id == agent_id)
        self._connection.execute(own.values(enabled=False, removed=True))
