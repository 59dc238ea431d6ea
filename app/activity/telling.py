"""One entry of the log as a sentence."""

from app.activity.deeds import Deed, Of
from app.activity.naming import Named, Names
from app.beliefs.names import is_owner
from app.translation import tr, translated, trn
from app.wording import counted, listed, listed_in_part, memories
from store.records import Entity
from store.tables.activity_search import Logged
from store.vocabulary import Action

_LONGEST_QUOTE = 160
_MOST_NAMES = 3


def sentence(entry: Logged, deed: Deed, named: Named, names: Names) -> str:
    told = translated(deed.words).format(what=_object(entry, deed, named, names))
    told = tr("{who} {did}", who=names.actor(entry.actor), did=told)
    return _with_ending(told, entry, named, names)


def _object(entry: Logged, deed: Deed, named: Named, names: Names) -> str:
    if entry.action == Action.FORGET and (receipt := names.receipt_at(entry.at)):
        return receipt.what_in_brief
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
        return tr("items")
    gone = tr("something that is no longer stored")
    if deed.of is Of.ONLY_MEMORIES:
        gone = trn(
            "a memory that is no longer stored",
            "memories that are no longer stored",
            len(entry.record_ids) or 1,
        )
    return _names(named) or listed(named.files) or gone


def _memories(entry: Logged, deed: Deed, named: Named, names: Names) -> str:
    ids, forgotten = named.memory_ids, len(named.forgotten)
    parts = (
        [_quoted(names.statement(ids[0])) if len(ids) == 1 else memories(len(ids))] if ids else []
    )
    # An erased id does not say what it was, but a proposal of one thing is of a memory.
    alone = len(entry.record_ids) == 1 and entry.action in (Action.PROPOSE, Action.APPROVE)
    if forgotten and (all(named.forgotten) or alone or deed.of is Of.ONLY_MEMORIES):
        parts += [trn("a forgotten memory", "{count} forgotten memories", forgotten)]
    elif forgotten and ids:
        parts += [tr("something that is forgotten")]
    elif forgotten:
        parts += [trn("a forgotten memory or name", "forgotten memories or names", forgotten)]
    return listed(parts)


def _names(named: Named) -> str:
    stages = [tr("the milestone {quoted}", quoted=_quoted(name)) for name in named.milestones]
    return listed_in_part([*stages, *map(_name, named.entities)], _MOST_NAMES)


def _name(entity: Entity) -> str:
    return tr("yourself") if is_owner(entity) else entity.name


def _with_ending(told: str, entry: Logged, named: Named, names: Names) -> str:
    if entry.action == Action.IMPORT and named.files:
        return tr("{told} from {files}", told=told, files=listed_in_part(named.files, _MOST_NAMES))
    if entry.action == Action.RESTORE:
        return tr(
            "{told}: entries made between that backup and this restore are not in this log",
            told=told,
        )
    if entry.action == Action.SET_RULE and named.agent_ids:
        return tr("{told} for {agent}", told=told, agent=names.actor(named.agent_ids[0]))
    if entry.action == Action.MERGE and len(named.entities) == 1:
        target = names.merged_into(named.entities[0])
        into = _name(target) if target else tr("another name")
        return tr("{told} into {name}", told=told, name=into)
    return told


def _quoted(text: str) -> str:
    line = " ".join(text.split())
    return f"“{line if len(line) <= _LONGEST_QUOTE else line[: _LONGEST_QUOTE - 1].rstrip() + '…'}”"
