"""Forgetting and verifying, against decrypting and reading the vault's files once."""

import random
from contextlib import contextmanager
from unittest.mock import patch

from cryptography.hazmat.primitives.ciphers import Cipher, algorithms, modes

from app.forgetting.erase import forget, forget_chosen
from app.forgetting.target import Target
from app.progress import Progress
from app.search.browse import Selection, browse
from app.vault import database_key, unlock_vault
from store.folder import VaultFolder
from store.tables.full_text import FullTextIndex
from tests.benchmarks.side_by_side.bench import timed
from tests.support.vaults import PASSPHRASE

_PAGE, _CONTENT, _IV = 4096, 4016, 16
_MANY = 1000


def measure(bench):
    # While the vault is closed: closing a file drops the locks that this process has on it.
    key = bytes.fromhex(database_key(bench.vault, PASSPHRASE))
    readings = [timed(_read_once, VaultFolder(bench.vault), key) for _ in range(3)]
    assert all(found for _, found in readings), "The pages were not decrypted."
    bench.record("decrypt and read the files", [spent for spent, _ in readings])
    with unlock_vault(bench.vault, PASSPHRASE) as vault:
        ids = browse(vault, Selection()).ids
        random.Random(1).shuffle(ids)
        times = {False: [], True: []}
        for _ in range(3 if bench.size <= 100_000 else 1):
            spent, rebuilt = _forget(vault, [ids.pop()])
            times[rebuilt].append(spent)
        if times[False]:
            bench.record("forget one", times[False])
        bench.record_peak("forget one")
        if not times[True]:
            spent, rebuilt = _forget(vault, [ids.pop()], rebuilding=True)
            assert rebuilt, "The index was not rebuilt."
            times[True].append(spent)
        bench.record("forget one, with an index rebuild", times[True])
        # As the window and the command do it. That file is no part of the vault.
        spent, receipt = timed(forget, vault, Target((ids.pop(),)))
        assert receipt.verified and receipt.source_checks, receipt.reason
        bench.record("forget one, and look in the imported file", [spent])
        bench.record("forget 1,000", [_forget(vault, ids[:_MANY])[0]])
        bench.record_peak("forget 1,000")


def _read_once(folder, key):
    """Decrypts each page and counts a word in it. It checks no page's signature."""
    aes, found = algorithms.AES(key), 0
    with folder.database.open("rb") as stream:
        while page := stream.read(_PAGE):
            cipher = Cipher(aes, modes.CBC(page[_CONTENT : _CONTENT + _IV]))
            found += cipher.decryptor().update(page[:_CONTENT]).count(b"report")
    for path in folder.path.rglob("*"):
        if path.is_file() and path != folder.database:
            path.read_bytes()
    return found


def _forget(vault, ids, *, rebuilding=False):
    """Milliseconds, and whether the search index had to be rebuilt."""
    with _rebuilds(forced=rebuilding) as rebuilds:
        spent, receipt = timed(forget_chosen, vault, lambda _: Target(tuple(ids)), Progress())
    assert receipt.verified and receipt.memories >= len(ids), receipt.reason
    return spent, bool(rebuilds)


@contextmanager
def _rebuilds(*, forced):
    """One is needed only when a forgotten word happens to begin a page of the index."""
    rebuilds, rebuild, stale = [], FullTextIndex.rebuild, FullTextIndex.stale_page_keys

    def noted(index, *arguments, **options):
        rebuilds.append(index)
        return rebuild(index, *arguments, **options)

    def stale_keys(index, *arguments, **options):
        return stale(index, *arguments, **options) or [b"stale"] * (forced and not rebuilds)

    with patch.multiple(FullTextIndex, rebuild=noted, stale_page_keys=stale_keys):
        yield rebuilds
