"""What came of asking the language model."""

from collections import Counter
from dataclasses import dataclass, field

from app.selection.synthesis.checking import FAULT_WORDS, Fault
from app.translation import tr, trn
from app.wording import counted, listed
from store.errors import CancelledError, MemlensError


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

    @property
    def failure(self) -> MemlensError | None:
        """What stopped it, unless that was the owner."""
        return None if isinstance(self.stopped_by, CancelledError) else self.stopped_by

    def headline(self) -> str:
        if self.memory_ids:
            cards = counted(len(self.memory_ids), "suggestion")
            return tr("The language model put {cards} in the inbox.", cards=cards)
        if self.stopped_by or self.discarded:
            return tr("The language model added nothing.")
        if self.highlights:
            return tr("The language model found nothing new.")
        return tr("There are no highlights for the language model to read.")

    def why_nothing(self) -> str:
        """In brief, what became of its sentences when they made no card."""
        fates = []
        if self.repeats:
            fates.append(tr("{repeats:,} repeated what you have been shown", repeats=self.repeats))
        if discarded := self.discarded.total():
            fates.append(
                tr(
                    "{were} discarded for failing the checks",
                    were=counted(discarded, "was", "were"),
                )
            )
        if self.memory_ids or not fates:
            return ""
        written = counted(self.passed + discarded, "sentence")
        return tr("It wrote {written}: {names}.", written=written, names=listed(fates))

    def details(self) -> list[str]:
        lines = []
        if self.highlights:
            written = counted(self.passed + self.discarded.total(), "sentence")
            lines.append(
                tr(
                    "It read {highlights} and wrote {written}.",
                    highlights=counted(self.highlights, "highlight"),
                    written=written,
                )
            )
        if self.repeats:
            lines.append(
                tr("{repeats:,} repeated what you have been shown already.", repeats=self.repeats)
            )
        if self.discarded:
            reasons = [f"{n:,} {FAULT_WORDS[fault]}" for fault, n in self.discarded.most_common()]
            lines.append(tr("Discarded: {names}.", names=listed(reasons)))
        if self.left:
            lines.append(
                trn(
                    "{count} conversation is still to be read.",
                    "{count} conversations are still to be read.",
                    self.left,
                )
            )
        return lines
