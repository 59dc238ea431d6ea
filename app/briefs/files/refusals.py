"""Lines by hand that the gate refused. Only their categories are known, never their text."""

from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import replace

from app import wording
from app.briefs.files.lines import Hasher
from store.tables.brief_files import Role, SeenLine
from store.vocabulary import Action

_CATEGORIES = {
    Action.REFUSE_SECRET: ("secret", "with a password or key"),
    Action.REFUSE_HEALTH: ("health", "about health"),
    Action.REFUSE_GOSSIP: ("gossip", "with a remark about someone"),
    Action.REFUSE_PERSON: ("person", "about someone not to be stored"),
    Action.REFUSE_INSTRUCTION: ("instruction", "with an order from outside"),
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
    return (
        f"Your rules kept {wording.counted(total, 'line')} written by hand out of the inbox: "
        f"{wording.listed(parts)}. {'It is' if total == 1 else 'They are'} still in the file."
    )


def _slot(refusal: Action, hasher: Hasher) -> bytes:
    return hasher.of_label(f"refused {refusal}")
