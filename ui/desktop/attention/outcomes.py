"""What the toast says once an item is settled."""

from app.attention.settling import PUT_OFF_DAYS
from app.beliefs.change import Done
from app.translation import tr, trn
from app.wording import counted, memories
from ui.desktop.attention.choices import Choice


def of_old(choice: Choice, count: int | None) -> str:
    """`count` is None when a single memory was selected."""
    days, several = counted(PUT_OFF_DAYS, "day"), memories(count or 0)
    of_one, of_several = {
        Choice.CONFIRM: (
            tr("Marked as still true."),
            tr("Marked {memories} as still true.", memories=several),
        ),
        Choice.PIN: (
            tr("Pinned. It will not fade."),
            tr("Pinned {memories}. They will not fade.", memories=several),
        ),
        Choice.DONE: (tr("Marked as done."), tr("Marked {memories} as done.", memories=several)),
        Choice.RETIRE: (
            tr("Retired, but still stored."),
            tr("Retired {memories}, still stored.", memories=several),
        ),
        Choice.LATER: (
            tr("Put off for {days}.", days=days),
            tr("Put {memories} off for {days}.", memories=several, days=days),
        ),
    }[choice]
    return of_one if count is None else of_several


def kept(done: Done) -> str:
    if copies := len(done.memory_ids) - 2:
        return trn(
            "Settled. The other and {count} copy of it are replaced.",
            "Settled. The other and {count} copies of it are replaced.",
            copies,
        )
    return tr("Settled. The other is replaced.")


def joined(_: Done) -> str:
    return tr("Joined the two into one.")


def retired(done: Done) -> str:
    if (count := len(done.memory_ids)) == 2:
        return tr("Retired both. They are still stored.")
    return tr("Retired {memories}. They are still stored.", memories=memories(count))
