"""What a restore did, and how the owner is told."""

from dataclasses import dataclass
from datetime import datetime
from pathlib import Path

from app import wording
from app.backups.carrying import Agents
from app.backups.replaced import Replaced
from app.forgetting.receipts import Receipt

CHECK_NAMES = (
    "The record of what was forgotten holds no names, so a memory that only mentions one can come "
    "back unnoticed. To be sure, use “Check that a name is gone” under Privacy."
)


@dataclass(frozen=True, slots=True, kw_only=True)
class Restored:
    # The backup, and when it was made, if it says so.
    path: Path
    taken_at: datetime | None
    memories: int
    # How many agents.
    paused: int
    # The state that was replaced.
    kept: Path | None
    # For what the backup still held although it was forgotten.
    receipt: Receipt | None
    # They end with the warnings.
    sentences: tuple[str, ...]
    warnings: tuple[str, ...]


def opening_sentence(taken_at: datetime | None, memories: int) -> str:
    when = f" of {wording.local_day(taken_at)}, {taken_at.astimezone():%H:%M}" if taken_at else ""
    return f"Restored the backup{when}. The vault holds {wording.memories(memories)}."


def about_forgetting(receipt: Receipt | None, erasures: int, *, doubts: bool) -> list[str]:
    """`erasures` are those on record. With `doubts`, a warning follows, so nothing is promised."""
    if receipt:
        found = (
            f"The backup still held {receipt.what} that you had forgotten, now erased again: see "
            f"receipt {receipt.number}."
        )
    elif erasures:
        found = (
            f"It recognised nothing in the backup from the {wording.counted(erasures, 'erasure')} "
            "on record."
        )
    else:
        return []
    if doubts:
        return [found] if receipt else []
    return [f"What you had forgotten stays forgotten, as far as Memlens can recognise it. {found}"]


def about_unverified(receipt: Receipt | None) -> list[str]:
    if receipt is None or receipt.verified:
        return []
    which = f"receipt {receipt.number}"
    return [f"The restore itself is done, but {which} is not verified. {receipt.reason}"]


def about_replaced(replaced: Replaced) -> list[str]:
    if replaced.kept is None:
        return []
    if not replaced.ruined:
        return ["The state that it replaced is kept as a backup. Restore that one to undo this."]
    return [
        f"The database that it replaced was damaged. It is kept as {replaced.kept}. Forgetting "
        "cannot clean it, so delete it under Backups once you miss nothing."
    ]


def about_agents(agents: Agents, replaced: Replaced) -> list[str]:
    said = []
    if agents.paused:
        are = "is" if agents.paused == 1 else "are"
        said.append(
            f"{wording.counted(agents.paused, 'agent')} {are} paused, with the access of that "
            "time. Look it over under Agents before you resume any."
        )
        if replaced.carried.agents is None:
            said.append("An agent that you revoked after the backup was made needs revoking again.")
    if agents.kept_revoked:
        stay = "stays" if agents.kept_revoked == 1 else "stay"
        revoked = wording.counted(agents.kept_revoked, "agent")
        said.append(f"{revoked} that you revoked since {stay} revoked.")
    if agents.unknown:
        said.append(
            f"{wording.counted(agents.unknown, 'agent')} that you connected since must be "
            "connected again."
        )
    return said
