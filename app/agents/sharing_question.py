"""When the owner is asked which agents may read a memory, and what may go with the answer."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from app.agents.sharing import Sharing, sharing_of
from app.beliefs.editing import edit_memory
from app.beliefs.views import MemoryView, memory_views
from app.progress import Progress
from app.translation import tr
from store.vault import Vault
from store.vocabulary import Flag


@dataclass(frozen=True, slots=True)
class SharingQuestion:
    memories: tuple[MemoryView, ...]
    agents: tuple[Sharing, ...]


def is_sensitive(memory: MemoryView) -> bool:
    """Or will be, once it is approved."""
    return memory.sensitive or Flag.SECRET in memory.flags


def sharing_question(
    vault: Vault, ids: Sequence[str], progress: Progress | None = None
) -> SharingQuestion | None:
    """None when there is no agent to ask about, or none of these is sensitive."""
    if not sharing_of(vault, []):
        return None
    batches = (progress or Progress()).batches(tr("Looking for sensitive ones"), ids)
    found = tuple(one for part in batches for one in memory_views(vault, part) if is_sensitive(one))
    if not found:
        return None
    return SharingQuestion(found, tuple(sharing_of(vault, [one.id for one in found])))


def pin_asked_about(vault: Vault, question: SharingQuestion, progress: Progress) -> None:
    """By editing, as they may still wait for approval."""
    unpinned = [one.id for one in question.memories if not one.pinned]
    for memory in progress.over(tr("Pinning"), memory_views(vault, unpinned)):
        pinned = replace(memory.as_proposal(), pinned=True)
        edit_memory(vault, memory.id, pinned, seen_revision=memory.revision)
