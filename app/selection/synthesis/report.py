"""What came of asking the language model."""

from collections import Counter
from dataclasses import dataclass, field

from app.selection.synthesis.checking import FAULT_WORDS, Fault
from app.wording import counted, listed
from store.errors import MemlensError


@dataclass(slots=True)
class Report:
    # The new cards.
    memory_ids: tuple[str, ...] = ()
    undo_step: int | None = None
    highlights: int = 0
    # Sentences that passed the check, and those of them that the vault had already.
    passed: int = 0
    repeats: int = 0
    discarded: Counter[Fault] = field(default_factory=Counter)
    # Of the conversations that it was given, those that are still to be done.
    left: int = 0
    # Why it ended early. What it had found by then is stored, unless this says otherwise.
    stopped_by: MemlensError | None = None

    def headline(self) -> str:
        if self.memory_ids:
            cards = counted(len(self.memory_ids), "suggestion")
            return f"The language model put {cards} in the inbox."
        if self.stopped_by or self.discarded:
            return "The language model added nothing."
        if self.highlights:
            return "The language model found nothing new."
        return "There are no highlights for the language model to read."

    def why_nothing(self) -> str:
        """In brief, what became of its sentences when they made no card."""
        fates = []
        if self.repeats:
            fates.append(f"{self.repeats:,} repeated what you have been shown")
        if discarded := self.discarded.total():
            fates.append(f"{counted(discarded, 'was', 'were')} discarded for failing the checks")
        if self.memory_ids or not fates:
            return ""
        written = counted(self.passed + discarded, "sentence")
        return f"It wrote {written}: {listed(fates)}."

    def details(self) -> list[str]:
        lines = []
        if self.highlights:
            written = counted(self.passed + self.discarded.total(), "sentence")
            lines.append(f"It read {counted(self.highlights, 'highlight')} and wrote {written}.")
        if self.repeats:
            lines.append(f"{self.repeats:,} repeated what you have been shown already.")
        if self.discarded:
            reasons = [f"{n:,} {FAULT_WORDS[fault]}" for fault, n in self.discarded.most_common()]
            lines.append(f"Discarded: {listed(reasons)}.")
        if self.left:
            verb = "is" if self.left == 1 else "are"
            lines.append(f"{counted(self.left, 'conversation')} {verb} still to be read.")
        return lines
