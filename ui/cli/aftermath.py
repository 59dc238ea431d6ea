"""What the owner should know once memories are approved: who reads them, and what still clashes."""

from collections.abc import Iterator, Sequence

from app import wording
from app.agents.sharing import readers_of
from app.beliefs.detail import open_rivals
from app.beliefs.views import MemoryView, memory_views
from app.progress import Progress
from app.vault import Vault

_MOST_NAMED = 20
# Comparing takes a look-up for each. Approving everything puts the flagged ones first.
_MOST_COMPARED = 200


def readers_in_words(names: list[str]) -> str:
    return f"only {wording.listed(names)} may read it" if names else "no agent may read it"


def sensitive_among(vault: Vault, ids: Sequence[str]) -> list[str]:
    batches = Progress().batches("", ids)
    return [one.id for batch in batches for one in memory_views(vault, batch) if one.sensitive]


def reader_lines(vault: Vault, sensitive_ids: Sequence[str]) -> Iterator[str]:
    for id_ in sensitive_ids[:_MOST_NAMED]:
        yield f"{id_} is sensitive: {readers_in_words(readers_of(vault, id_))}."
    if (more := len(sensitive_ids) - _MOST_NAMED) > 0:
        yield f"Also sensitive: {more:,} more."


def open_conflicts(vault: Vault, ids: Sequence[str]) -> dict[str, list[MemoryView]]:
    """By id, the current memories that still say otherwise."""
    return {id_: rivals for id_ in ids[:_MOST_COMPARED] if (rivals := open_rivals(vault, id_))}


def conflict_lines(
    conflicts: dict[str, list[MemoryView]], *, quoting: bool = True
) -> Iterator[str]:
    for id_, rivals in list(conflicts.items())[:_MOST_NAMED]:
        yield f"The conflict stays open, so agents get both sides. {id_} disagrees with:"
        yield from (f"  {one.id}  {one.statement if quoting else ''}" for one in rivals)
