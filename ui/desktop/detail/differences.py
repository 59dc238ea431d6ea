"""What sets a replacement apart from the memory that it replaces, beside its words."""

from datetime import date

from app.beliefs.views import MemoryView
from app.vocabulary import Certainty, ExceptionCase
from ui.desktop import wording


def differing_details(old: MemoryView, new: MemoryView, today: date) -> tuple[list[str], list[str]]:
    """Lines that only the old one has, and lines that only the new one has."""
    pairs = zip(_details(old, today), _details(new, today), strict=True)
    changed = [pair for pair in pairs if pair[0] != pair[1]]
    sides = [before for before, _ in changed], [after for _, after in changed]
    for lines, one, other in zip(sides, (old, new), (new, old), strict=True):
        lines += [
            _exception(case, today) for case in one.exceptions if case not in other.exceptions
        ]
        if other.exceptions and not one.exceptions:
            lines.append("No exceptions")
    return sides


def _details(memory: MemoryView, today: date) -> list[str]:
    end, value = memory.expires, ": ".join(filter(None, (memory.attribute, memory.value)))
    return [
        f"Ends {wording.when_exactly(end, today)}" if end else "No end date",
        f"Ends with {memory.milestone}" if memory.milestone else "Ends with no milestone",
        wording.sentence_case(value) if value else "No value",
        "Settled" if memory.certainty is Certainty.FIRM else wording.DOUBTS[memory.certainty].text,
        f"Kind: {wording.KINDS[memory.kind].lower()}",
        f"In {memory.project.name}" if memory.project else "Personal",
        f"Comes up: {', '.join(memory.triggers) or 'session start'}",
        f"Link: {memory.link}" if memory.link else "No link",
    ]


def _exception(case: ExceptionCase, today: date) -> str:
    until = f" (until {wording.when(case.until, today)})" if case.until else ""
    return f"Exception: {case.text}{until}"
