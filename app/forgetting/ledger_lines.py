"""Which erasures the lines of a ledger speak of, also when some of it is damaged."""

from collections.abc import Iterable
from typing import NamedTuple

from app.forgetting.kept import RECEIPT_ENTRY
from app.forgetting.tombstones import LEDGER_KIND
from store.files import explained
from store.ledger import Ledger
from store.vault import Vault


class Named(NamedTuple):
    # Those that can be made again.
    on_record: set[str]
    with_receipt: set[str]
    # Those that only made others again.
    replays: set[str]


def erasures_named(ledger: Ledger, readable: Iterable[bytes]) -> Named:
    named = Named(set(), set(), set())
    for kind, entry in map(ledger.open_line, readable):
        if kind == LEDGER_KIND:
            named.on_record.add(entry["erasure"])
            named.replays.update([entry["erasure"]] if entry.get("replays") else ())
        elif kind == RECEIPT_ENTRY:
            named.with_receipt.add(entry["id"])
    return named


def missed_by_readable_lines(vault: Vault) -> set[str]:
    """A receipt still shows that there was an erasure whose own line is damaged."""
    path = vault.folder.ledger
    with explained("read", path):
        content = path.read_bytes() if path.is_file() else b""
    named = erasures_named(vault.ledger, vault.ledger.sift(content)[0])
    with vault.read() as tx:
        return (named.on_record | named.with_receipt) - named.replays - tx.eraser.recorded()
