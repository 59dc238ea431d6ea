"""Where an entry leads."""

from enum import Enum, auto

from app.activity.log import EntryView
from app.translation import tr
from app.vocabulary import Action


class Lead(Enum):
    MEMORY = auto()
    MEMORIES = auto()
    ENTITY = auto()
    AGENTS = auto()
    RECEIPTS = auto()
    RULES = auto()
    BACKUPS = auto()


LEAD_WORDS = {
    Lead.MEMORY: tr("Show the memory"),
    Lead.MEMORIES: tr("Show the memories"),
    Lead.ENTITY: tr("Show the page"),
    Lead.AGENTS: tr("Show agents"),
    Lead.RECEIPTS: tr("Show receipts"),
    Lead.RULES: tr("Show rules"),
    Lead.BACKUPS: tr("Show backups"),
}

_BY_ACTION = {
    Action.FORGET: Lead.RECEIPTS,
    Action.SET_RULE: Lead.RULES,
    Action.BACK_UP: Lead.BACKUPS,
    Action.RESTORE: Lead.BACKUPS,
}


def lead_of(entry: EntryView) -> Lead | None:
    if entry.action in _BY_ACTION:
        return _BY_ACTION[entry.action]
    if entry.memory_ids:
        return Lead.MEMORY if len(entry.memory_ids) == 1 else Lead.MEMORIES
    if entry.entity_ids:
        return Lead.ENTITY
    return Lead.AGENTS if entry.agent_ids else None
