"""What sets a replacement apart from the memory that it replaces, beside its words."""

from datetime import date

from app.beliefs.views import MemoryView
from app.translation import tr
from app.vocabulary import Certainty, ExceptionCase, Kind
from ui.desktop import wording

_KINDS = {
    Kind.DECISION: tr("Kind: decision"),
    Kind.CONSTRAINT: tr("Kind: constraint"),
    Kind.OPEN_LOOP: tr("Kind: open loop"),
    Kind.PREFERENCE: tr("Kind: preference"),
    Kind.FACT: tr("Kind: fact"),
    Kind.EPISODE: tr("Kind: what happened"),
}


def differing_details(old: MemoryView, new: MemoryView, today: date) -> tuple[list[str], list[str]]:
    """Lines that only the old one has, and lines that only the new one has."""
    pairs = zip(_details(old, today), _details(new, today), strict=True)
    changed = [pair for pair in pairs if pair[0] != pair[1]]
    sides = [before for before, _ in changed], [after for _, after in changed]
    for lines, one, other in zip(sides, (old, new), (new, old), strict=True):
        lines += [
            tr("Exception: {text}", text=with_last_day(case, today))
            for case in one.exceptions
            if case not in other.exceptions
        ]
        if other.exceptions and not one.exceptions:
            lines.append(tr("No exceptions"))
    return sides


def _details(memory: MemoryView, today: date) -> list[str]:
    end, value = memory.expires, ": ".join(filter(None, (memory.attribute, memory.value)))
    return [
        tr("Ends {day}", day=wording.when_exactly(end, today)) if end else tr("No end date"),
        tr("Ends with {milestone}", milestone=memory.milestone)
        if memory.milestone
        else tr("Ends with no milestone"),
        wording.sentence_case(value) if value else tr("No value"),
        tr("Settled")
        if memory.certainty is Certainty.FIRM
        else wording.DOUBTS[memory.certainty].text,
        _KINDS[memory.kind],
        tr("In {project}", project=memory.project.name) if memory.project else tr("Personal"),
        tr("Comes up: {triggers}", triggers=", ".join(memory.triggers) or tr("session start")),
        tr("Link: {link}", link=memory.link) if memory.link else tr("No link"),
    ]


def with_last_day(case: ExceptionCase, today: date) -> str:
    if case.until:
        return tr("{text} (until {day})", text=case.text, day=wording.when(case.until, today))
    return case.text
