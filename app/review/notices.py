"""When the owner is told that proposals wait. A notice holds counts, and no text or name."""

from dataclasses import dataclass
from datetime import datetime, timedelta
from enum import StrEnum

from app import wording
from app.review.inbox import InboxTab, tab_condition
from app.translation import tr, trn
from app.wording import Noun
from store.tables.conditions import AllOf, ProposedBy
from store.transaction import Transaction
from store.vault import Vault

# A burst has settled once nothing has come for this long.
QUIET = timedelta(seconds=5)
# One that never settles is told of all the same.
LONGEST_WAIT = timedelta(minutes=5)


class Frequency(StrEnum):
    DAILY = "daily"
    WEEKLY = "weekly"
    NEVER = "never"


DEFAULT_FREQUENCY = Frequency.DAILY
FREQUENCY_WORDS = {
    Frequency.DAILY: tr("At most once a day"),
    Frequency.WEEKLY: tr("At most once a week"),
    Frequency.NEVER: tr("Never"),
}
_PERIODS = {Frequency.DAILY: timedelta(days=1), Frequency.WEEKLY: timedelta(weeks=1)}


@dataclass(frozen=True, slots=True)
class InboxNotice:
    # To be passed as `last_notice` from now on.
    at: datetime
    proposals: int
    requests: int

    @property
    def text(self) -> str:
        counts = {
            Noun("proposal", "proposals"): self.proposals,
            Noun("request", "requests"): self.requests,
        }
        parts = [wording.counted(count, *name) for name, count in counts.items() if count]
        return trn(
            "{what} waits for you",
            "{what} wait for you",
            self.proposals + self.requests,
            what=wording.listed(parts),
        )


def notice_due(
    vault: Vault, frequency: Frequency, last_notice: datetime | None
) -> InboxNotice | None:
    """Only when something that an agent sent since the last notice still waits."""
    now = vault.clock()
    if last_notice and last_notice > now:
        # The clock was set back, which must not silence notices until it has caught up.
        last_notice = None
    period = _PERIODS.get(frequency)
    if period is None or (last_notice and now - last_notice < period):
        return None
    with vault.read() as tx:
        new = [at for at in _arrivals(vault, tx) if not last_notice or at > last_notice]
        # Read again: what came while we were looking is part of a burst, not of the future.
        now = vault.clock()
        new = [at for at in new if at <= now]
        if not new or (now - max(new) < QUIET and now - min(new) < LONGEST_WAIT):
            return None
        proposals = tx.listing.count(tab_condition(vault, InboxTab.WAITING))
        return InboxNotice(now, proposals, tx.requests.count_waiting())


def _arrivals(vault: Vault, tx: Transaction) -> list[datetime]:
    """When each first came. Said again, by any agent, it is not new."""
    waiting = tab_condition(vault, InboxTab.WAITING)
    ids = {
        id_
        for account in tx.accounts.all()
        for id_, _ in tx.listing.find(AllOf((waiting, ProposedBy(account.id))))
    }
    proposed = [first.created_at for first, *_ in tx.proposals.of(ids).values()]
    return proposed + [request.requested_at for request in tx.requests.waiting()]
