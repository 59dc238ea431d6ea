"""Lets an erasure keep the database in its page cache, as it reads every page several times."""

from contextlib import AbstractContextManager

from store.page_caches import resized_in_pool
from store.vault import Vault

_ROOMY_KIB = 256 * 1024


def roomy_cache(vault: Vault) -> AbstractContextManager[None]:
    return resized_in_pool(vault.connect, _ROOMY_KIB)
