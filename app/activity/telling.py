"""One entry of the log as a sentence."""

from app.activity.deeds import Deed, Of
from app.activity.naming import Named, Names
from app.beliefs.names import is_owner
from app.translation import tr
from app.wording import counted, listed, listed_in_part, memories
from store.records import Entity
from store.tables.activity_search import Logged
from store.vocabulary import Action

_LONGEST_QUOTE = 160
_MOST_NAMES = 3


def sentence(entry: Logged, deed: Deed, named: Named, names: Names) -> str:
    told = deed.words.format(_object(entry, deed, named, names))
    return f"{names.actor(entry.actor)} {told}{_ending(entry, named, names)}"


def _object(entry: Logged, deed: Deed, named: Named, names: Names) -> str:
    if entry.action == Action.FORGET and (receipt := names.receipt_at(entry.at)):
        return receipt.what.removeprefix("0 memories and ").removeprefix("0 memories, ")
    if deed.of in (Of.COUNT, Of.NOTHING):
        return counted(entry.quantity, *deed.unit)
    if deed.of is Of.AGENT:
        return listed([names.actor(id_) for id_ in named.agent_ids]) or tr("an agent")
    if deed.of is Of.NAMES:
        gone = tr("a forgotten name") if named.forgotten else tr("a name that is no longer stored")
        return _names(named) or gone
    found = _memories(entry, deed, named, names)
    if deed.of is Of.STAGE and (stage := _names(named)):
        return tr("{stage} with {found}", stage=stage, found=found) if found else stage
    talks = counted(named.conversations, "conversation") if named.conversations else ""
    if found or talks:
        return listed([one for one in (talks, found) if one])
    if entry.action == Action.IMPORT and named.files:
        return "items"
    gone = tr("a memory that is") if deed.of is Of.ONLY_MEMORIES else tr("something that is")
    if len(entry.record_ids) > 1 and deed.of is Of.ONLY_MEMORIES:
        gone = tr("memories that are")
    return _names(named) or listed(named.files) or tr("{gone} no longer stored", gone=gone)


def _memories(entry: Logged, deed: Deed, named: Named, names: Names) -> str:
    ids, forgotten = named.memory_ids, len(named.forgotten)
    parts = (
        [_quoted(names.statement(ids[0])) if len(ids) == 1 else memories(len(ids))] if ids else []
    )
    # An erased id does not say what it was, but a proposal of one thing is of a memory.
    alone = len(entry.record_ids) == 1 and entry.action in (Action.PROPOSE, Action.APPROVE)
    if forgotten and (all(named.forgotten) or alone or deed.of is Of.ONLY_MEMORIES):
        parts += [
            tr("a forgotten memory")
            if forgotten == 1
            else tr("{forgotten:,} forgotten memories", forgotten=forgotten)
        ]
    elif forgotten:
        parts += [
            tr("a forgotten memory or name")
            if forgotten == 1
            else tr("forgotten memories or names")
        ]
    return listed(parts)


def _names(named: Named) -> str:
    stages = [tr("the milestone {quoted}", quoted=_quoted(name)) for name in named.milestones]
    return listed_in_part([*stages, *map(_name, named.entities)], _MOST_NAMES)


def _name(entity: Entity) -> str:
    return "yourself" if is_owner(entity) else entity.name


def _ending(entry: Logged, named: Named, names: Names) -> str:
    if entry.action == Action.IMPORT and named.files:
        return tr(" from {names}", names=listed_in_part(named.files, _MOST_NAMES))
    if entry.action == Action.RESTORE:
        return tr(": entries made between that backup and this restore are not in this log")
    if entry.action == Action.SET_RULE and named.agent_ids:
        return tr(" for {actor}", actor=names.actor(named.agent_ids[0]))
    if entry.action == Action.MERGE and len(named.entities) == 1:
        target = names.merged_into(named.entities[0])
        return tr(" into {name}", name=_name(target)) if target else tr(" into another name")
    return ""


def _quoted(text: str) -> str:
    line = " ".join(text.split())
    return f"“{line if len(line) <= _LONGEST_QUOTE else line[: _LONGEST_QUOTE - 1].rstrip() + '…'}”"
