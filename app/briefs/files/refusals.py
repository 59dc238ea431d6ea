"""Lines by hand that the gate refused. Only their categories are known, never their text."""

from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import replace

from app import wording
from app.briefs.files.lines import Hasher
from app.translation import tr
from store.tables.brief_files import Role, SeenLine
from store.vocabulary import Action

_CATEGORIES = {
    Action.REFUSE_SECRET: ("secret", tr("with a password or key")),
    Action.REFUSE_HEALTH: ("health", tr("about health")),
    Action.REFUSE_GOSSIP: ("gossip", tr("with a remark about someone")),
    Action.REFUSE_PERSON: ("person", tr("about someone not to be stored")),
    Action.REFUSE_INSTRUCTION: ("instruction", tr("with an order from outside")),
}


def as_refused(line: SeenLine, refusal: Action, hasher: Hasher) -> SeenLine:
    """A line by hand is no line of the brief, so its slot is free to hold the category."""
    return replace(line, slot=_slot(refusal, hasher))


def count_refused(lines: Iterable[SeenLine], hasher: Hasher) -> dict[str, int]:
    slots = Counter(line.slot for line in lines if line.role is Role.BY_HAND)
    counts = {name: slots[_slot(one, hasher)] for one, (name, _) in _CATEGORIES.items()}
    return {name: count for name, count in counts.items() if count}


def refused_in_words(counts: Mapping[str, int]) -> str | None:
    if not (total := sum(counts.values())):
        return None
    parts = [f"{counts[name]:,} {what}" for name, what in _CATEGORIES.values() if name in counts]
    return tr(
        "Your rules kept {lines} written by hand out of the inbox: {names}. {value} still in the "
        "file.",
        lines=wording.counted(total, "line"),
        names=wording.listed(parts),
        value=tr("It is") if total == 1 else tr("They are"),
    )


def _slot(refusal: Action, hasher: Hasher) -> bytes:
    return hasher.of_label(f"refused {refusal}")
