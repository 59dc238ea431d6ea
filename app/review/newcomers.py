"""The people whom a card names for the first time, and answering it with “never”."""

from dataclasses import replace

from app.beliefs.change import Done
from app.beliefs.directory import entity_page
from app.beliefs.views import EntityLabel, MemoryView
from app.progress import Progress
from app.review.consent import set_consent
from app.review.inbox import reject
from app.search.browse import Selection, browse
from store.vault import Vault
from store.vocabulary import Consent, EntityKind, Flag, Status


def new_people(vault: Vault, memory: MemoryView) -> tuple[EntityLabel, ...]:
    """Those whom approving it would let be remembered. Of a relation's ends, one may be known."""
    if memory.status is not Status.PENDING or Flag.NEW_PERSON not in memory.flags:
        return ()

    def is_new(person: EntityLabel) -> bool:
        known = entity_page(vault, person.id).entity
        return not (known.is_owner or known.current) and known.consent is Consent.NOT_ASKED

    ends = (memory.subject, memory.object)
    return tuple(one for one in ends if one and one.kind is EntityKind.PERSON and is_new(one))


def reject_and_never_store(vault: Vault, person_id: str, progress: Progress | None = None) -> Done:
    """It offers no undo step: these are two changes, and a step would take back only one."""
    done = set_consent(vault, person_id, Consent.NEVER_STORE)
    waiting = browse(vault, Selection(entity_ids=(person_id,), status=Status.PENDING)).ids
    return replace(reject(vault, waiting, progress) if waiting else done, undo_step=None)
