"""Whether the clock can be trusted with what cannot be undone."""

from datetime import timedelta

from store.tables.past import Past
from store.vault import Vault

LEAP_YEARS = 5
WAIT_DAYS = 7


def is_doubtful(vault: Vault) -> bool:
    """After a leap of years, until a week after the first change under the new date.

    A shorter leap cannot be told from a vault that lay unused.
    """
    now = vault.clock()
    with vault.read() as tx:
        settled = Past(tx.connection).last_write(not_after=now - timedelta(days=WAIT_DAYS))
    return settled is not None and now - settled > timedelta(days=366 * LEAP_YEARS)
