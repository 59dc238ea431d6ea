"""Checks that each entry of the log still follows from the one before it."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from app.progress import Progress
from app.translation import tr
from store.errors import InvalidInputError
from store.tables.activity import Link, chained
from store.vault import Vault

SHORTEST_HEAD = 16
WHAT_IT_SHOWS = tr(
    "The chain shows that no entry was changed, removed or moved while later ones stayed. It "
    "cannot show that the newest entries were cut off, and whoever has the key can rewrite it "
    "whole. To catch both, note down the head away from this computer and check it later. "
    "Restoring a backup goes back to that backup’s log, which lacks any head noted since."
)

_BATCH = 5000
_HEAD = re.compile(f"[0-9a-f]{{{SHORTEST_HEAD},64}}")


@dataclass(frozen=True, slots=True)
class ChainCheck:
    ok: bool
    entries: int
    # The number of the first entry that does not follow from those before it.
    broken_at: int | None
    # The newest entry's hash, in hex; "" for an empty log.
    head: str
    sentence: str
    # The number of the entry that the noted head belongs to, if it is before any break.
    noted_at: int | None = None


def check_chain(
    vault: Vault, progress: Progress | None = None, *, noted_head: str | None = None
) -> ChainCheck:
    """With `noted_head`, it is `ok` only if the log still leads through that head."""
    noted = None if noted_head is None else read_head(noted_head)
    entries, previous, problem = 0, b"", ""
    broken_at = noted_at = None
    for link in _links(vault, progress or Progress()):
        entries += 1
        if broken_at is None:
            if problem := _problem(link, entries, previous):
                broken_at = entries
            elif noted and link.chain.hex().startswith(noted):
                noted_at = entries
        previous = link.chain
    sentences = [problem or _intact(entries)]
    if noted:
        sentences.append(_about_noted(noted_at, broken=bool(problem)))
    ok = not problem and not (noted and noted_at is None)
    return ChainCheck(ok, entries, broken_at, previous.hex(), " ".join(sentences), noted_at)


def read_head(text: str) -> str:
    """As it was noted down: in either case, with or without spaces, whole or its beginning."""
    head = "".join(text.split()).replace("-", "").lower()
    if not _HEAD.fullmatch(head):
        raise InvalidInputError(
            tr(
                "A head has 64 characters, each 0 to 9 or a to f. Give at least its first "
                "{shortest_head}.",
                shortest_head=SHORTEST_HEAD,
            )
        )
    return head


def in_groups(head: str) -> str:
    return " ".join(head[start : start + 8] for start in range(0, len(head), 8))


def _links(vault: Vault, progress: Progress) -> Iterator[Link]:
    """In short reads, so that an erasure need not wait. The log only ever grows at its end."""
    after = None
    while True:
        with vault.read() as tx:
            total, links = tx.activity.last_number(), tx.activity.links(after, _BATCH)
        progress.report(tr("Checking the chain"), after or 0, total)
        yield from links
        if len(links) < _BATCH:
            return
        after = links[-1].number


def _problem(link: Link, number: int, previous: bytes) -> str:
    if link.number > number:
        cause = tr("it is missing")
    elif link.number < number or not link.covered or chained(previous, link.covered) != link.chain:
        cause = tr("it was changed or moved after it was written")
    else:
        return ""
    breaks = tr("The chain breaks at entry {number:,}: {cause}.", number=number, cause=cause)
    before = tr("The entries before it fit together.")
    return f"{breaks} {before}" if number > 2 else breaks


def _intact(entries: int) -> str:
    if entries < 2:
        return tr(
            "The chain is intact: the log has {value}.",
            value=tr("one entry") if entries else tr("no entries"),
        )
    return tr(
        "The chain is intact: each of its {entries:,} entries follows from the one before.",
        entries=entries,
    )


def _about_noted(noted_at: int | None, *, broken: bool) -> str:
    if noted_at:
        return tr(
            "The noted head is that of entry {noted_at:,}, and nothing up to there has changed.",
            noted_at=noted_at,
        )
    if broken:
        return tr("The noted head is not among the entries before the break.")
    return tr(
        "But the noted head is not in it: the log was cut short or rewritten, an earlier backup "
        "was restored, or the head is mistyped or another vault’s."
    )
