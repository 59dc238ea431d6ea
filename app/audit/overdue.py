"""What should have been erased, reviewed or backed up by now."""

from collections.abc import Iterator, Sequence
from datetime import datetime, timedelta

from dateutil.relativedelta import relativedelta

from app import wording
from app.attention.items import Reason
from app.attention.looking import attention_counts
from app.audit.findings import Case, Finding, Fix, Level, Question, Remedy
from app.conversations.keeping import UNCITED_DAYS, erase_uncited
from app.forgetting.receipts import Receipt
from app.forgetting.retention import apply_retention, overdue, retention
from app.progress import Progress
from app.review.lapses import erase_lapsed, lapses_at
from app.translation import Words, marked, tr
from app.wording import Noun
from store.backups import Backup
from store.tables.census import Census
from store.vault import Vault

RECENT_BACKUP_DAYS = 7

_AGED = Words(
    {
        Reason.DUE: marked("Past their review date"),
        Reason.FADING: marked("Not confirmed for so long that they fade"),
        Reason.UNTOUCHED: marked("Untouched for a year"),
    }
)


def overdue_findings(vault: Vault, backups: Sequence[Backup]) -> Iterator[Finding]:
    yield from _retention(vault)
    yield from _lapses(vault)
    yield from _reviews(vault)
    yield from _backups(vault, backups)


def erase_overdue(vault: Vault, progress: Progress | None = None) -> Receipt | None:
    """What the next unlock would erase by itself. Only the owner's limits leave a receipt."""
    erase_lapsed(vault)
    erase_uncited(vault)
    return apply_retention(vault, progress)


def _retention(vault: Vault) -> Iterator[Finding]:
    due = overdue(vault)
    if count := len(due.ids):
        yield _finding(
            "retention_overdue",
            Level.PROBLEM,
            count,
            tr("{memories_are} kept past your limit", memories_are=_memories_are(count)),
            tr("You set a limit on how long memories that have ended are kept."),
            _erase_now(),
        )
    if due.held_back and (held := _held_back(vault, due.ids)):
        yield _finding(
            "retention_held_back",
            Level.NOTE,
            len(held),
            tr(
                "{memories_are} past your limit, but held back",
                memories_are=_memories_are(len(held)),
            ),
            tr("Erasing would take or alter a memory that is not due, so it needs your decision."),
            Fix(Remedy.FORGET_MEMORIES, tr("Forget…"), f"memlens forget {' '.join(held)}", held),
        )


def _held_back(vault: Vault, due: Sequence[str]) -> tuple[str, ...]:
    limits, now = retention(vault), vault.clock()
    with vault.read() as tx:
        past = {
            id_
            for status, months in limits.items()
            if months
            for id_ in tx.upkeep.unchanged_since(status, now - relativedelta(months=months))
        }
    return tuple(sorted(past.difference(due)))


def _lapses(vault: Vault) -> Iterator[Finding]:
    now = vault.clock()
    with vault.read() as tx:
        ends = map(lapses_at, tx.memories.unapproved())
        counts = {
            Noun("unapproved proposal", "unapproved proposals"): sum(
                1 for end in ends if end and end <= now
            ),
            Noun("checkpoint", "checkpoints"): len(tx.checkpoints.ended_by(now)),
            Noun("message", "messages"): len(
                tx.messages.uncited_before(now - timedelta(days=UNCITED_DAYS))
            ),
        }
    if total := sum(counts.values()):
        what = wording.listed([wording.counted(n, *noun) for noun, n in counts.items() if n])
        yield _finding(
            "lapsed",
            Level.PROBLEM,
            total,
            tr("{what} should have been erased by now", what=what),
            tr(
                "They are kept only for a while. Memlens erases them at each unlock, and from time "
                "to time while it runs."
            ),
            _erase_now(),
        )


def _reviews(vault: Vault) -> Iterator[Finding]:
    counts = attention_counts(vault)
    if total := sum(counts[reason] for reason in _AGED):
        yield Finding(
            code="review_due",
            question=Question.OVERDUE,
            level=Level.NOTE,
            count=total,
            title=tr("{memories_are} due for a review", memories_are=_memories_are(total)),
            advice=tr("Confirm what still holds, and retire or forget the rest."),
            cases=tuple(
                Case(words, wording.memories(counts[reason]), (_review(reason),))
                for reason, words in _AGED.items()
                if counts[reason]
            ),
        )


def _review(reason: Reason) -> Fix:
    return Fix(Remedy.REVIEW, tr("Review"), f"memlens look --reason {reason}", (reason,))


def _backups(vault: Vault, backups: Sequence[Backup]) -> Iterator[Finding]:
    with vault.read() as tx:
        changed = Census(tx.connection).last_change()
    newest = backups[0].taken_at if backups else None
    if changed and not (newest and _is_recent(newest, changed, vault.clock())):
        yield _finding(
            "no_recent_backup",
            Level.NOTE,
            1,
            tr("The last backup is from {day}", day=wording.local_day(newest))
            if newest
            else tr("The vault has no backup"),
            tr("What has changed since would be lost if the database were damaged.")
            if newest
            else tr("Your memories would be lost if the database were damaged."),
            _back_up(),
        )


def _is_recent(backup: datetime, changed: datetime, now: datetime) -> bool:
    """A backup's time is in whole seconds."""
    return changed - backup < timedelta(seconds=1) or (now - backup).days < RECENT_BACKUP_DAYS


def _memories_are(count: int) -> str:
    return wording.counted(count, "memory is", "memories are")


def _finding(code: str, level: Level, count: int, title: str, advice: str, fix: Fix) -> Finding:
    return Finding(
        code=code,
        question=Question.OVERDUE,
        level=level,
        count=count,
        title=title,
        advice=advice,
        fixes=(fix,),
    )


def _erase_now() -> Fix:
    return Fix(Remedy.ERASE_OVERDUE, tr("Erase now…"), "memlens retention run")


def _back_up() -> Fix:
    return Fix(Remedy.BACK_UP, tr("Back up now"), "memlens backup")
