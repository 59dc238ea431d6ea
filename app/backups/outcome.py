"""What a restore did, and how the owner is told."""

from dataclasses import dataclass
from datetime import datetime
from pathlib import Path

from app import wording
from app.backups.carrying import Agents
from app.backups.replaced import Replaced
from app.forgetting.receipts import Receipt
from app.translation import tr, trn

CHECK_NAMES = tr(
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
    holds = tr("The vault holds {memories}.", memories=wording.memories(memories))
    restored = tr("Restored the backup.")
    if taken_at:
        restored = tr(
            "Restored the backup of {day}, {time}.",
            day=wording.local_day(taken_at),
            time=f"{taken_at.astimezone():%H:%M}",
        )
    return f"{restored} {holds}"


def about_forgetting(receipt: Receipt | None, erasures: int, *, doubts: bool) -> list[str]:
    """`erasures` are those on record. With `doubts`, a warning follows, so nothing is promised."""
    if receipt:
        found = tr(
            "The backup still held {what} that you had forgotten, now erased again: see receipt "
            "{number}.",
            what=receipt.what,
            number=receipt.number,
        )
    elif erasures:
        found = tr(
            "It recognised nothing in the backup from the {erasures} on record.",
            erasures=wording.counted(erasures, "erasure"),
        )
    else:
        return []
    if doubts:
        return [found] if receipt else []
    return [
        tr(
            "What you had forgotten stays forgotten, as far as Memlens can recognise it. {found}",
            found=found,
        )
    ]


def about_unverified(receipt: Receipt | None) -> list[str]:
    if receipt is None or receipt.verified:
        return []
    which = tr("receipt {number}", number=receipt.number)
    return [
        tr(
            "The restore itself is done, but {which} is not verified. {reason}",
            which=which,
            reason=receipt.reason,
        )
    ]


def about_replaced(replaced: Replaced) -> list[str]:
    if replaced.kept is None:
        return []
    if not replaced.ruined:
        return [
            tr("The state that it replaced is kept as a backup. Restore that one to undo this.")
        ]
    return [
        tr(
            "The database that it replaced was damaged. It is kept as {kept}. Forgetting cannot "
            "clean it, so delete it under Backups once you miss nothing.",
            kept=replaced.kept,
        )
    ]


def about_agents(agents: Agents, replaced: Replaced) -> list[str]:
    said = []
    if agents.paused:
        said.append(
            trn(
                "{count} agent is paused, with the access of that time. Look it over under "
                "Agents before you resume any.",
                "{count} agents are paused, with the access of that time. Look it over under "
                "Agents before you resume any.",
                agents.paused,
            )
        )
        if replaced.carried.agents is None:
            said.append(
                tr("An agent that you revoked after the backup was made needs revoking again.")
            )
    if agents.kept_revoked:
        said.append(
            trn(
                "{count} agent that you revoked since stays revoked.",
                "{count} agents that you revoked since stay revoked.",
                agents.kept_revoked,
            )
        )
    if agents.unknown:
        said.append(
            tr(
                "{agents} that you connected since must be connected again.",
                agents=wording.counted(agents.unknown, "agent"),
            )
        )
    return said
