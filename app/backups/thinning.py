"""Which managed backups go. Few are kept, as forgetting has to clean each."""

from collections.abc import Sequence
from datetime import datetime, timedelta

from store.backups import Backup, Occasion

ALWAYS_KEPT = 3
_WEEKLY_FOR = timedelta(weeks=5)


def surplus(backups: Sequence[Backup], now: datetime, days: int) -> list[Backup]:
    """Age counts both ways, so that what a wrong clock dated ahead does not stay for ever."""

    def age(backup: Backup) -> timedelta:
        return abs(now - backup.taken_at)

    recent = sorted(backups, key=age)
    in_time = [backup for backup in recent if age(backup) <= timedelta(days=days)]
    automatic = [backup for backup in in_time if backup.occasion is Occasion.AUTOMATIC]
    # The first of each period, which stays the first as days pass.
    firsts = {
        _period(backup.taken_at, age(backup)): backup
        for backup in sorted(automatic, key=lambda backup: backup.taken_at, reverse=True)
    }
    kept = {*recent[:ALWAYS_KEPT], *automatic[:ALWAYS_KEPT], *firsts.values()}
    kept.update(backup for backup in in_time if backup.occasion is not Occasion.AUTOMATIC)
    return [backup for backup in backups if backup not in kept]


def _period(taken_at: datetime, age: timedelta) -> str:
    return f"{taken_at:%G week %V}" if age <= _WEEKLY_FOR else f"{taken_at:%Y month %m}"
