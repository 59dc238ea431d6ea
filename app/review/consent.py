"""The owner says, once per person, whether they may be remembered."""

from app import wording
from app.beliefs.change import Done, changing
from app.beliefs.lookup import load_resolved_entity
from app.beliefs.names import is_owner
from app.review.approving import stop_asking_about
from store.errors import InvalidInputError
from store.vault import Vault
from store.vocabulary import Action, Consent, EntityKind

CONSENT_WORDS = {
    Consent.AGREED: "May be remembered",
    Consent.NOT_ASKED: "Not asked",
    Consent.NEVER_STORE: "Never store",
}


def set_consent(vault: Vault, person_id: str, consent: Consent) -> Done:
    """“Never store” refuses what comes from now on. It erases nothing: forgetting does that."""
    with changing(vault, Action.CONSENT) as change:
        person = load_resolved_entity(change.tx, person_id)
        if person.kind is not EntityKind.PERSON or is_owner(person):
            raise InvalidInputError("Consent is recorded for people other than yourself.")
        if consent is not person.consent:
            change.revise(person, consent=consent)
        if consent is Consent.AGREED:
            stop_asking_about(change, [person.id])
        stored = len(change.tx.memories.ids_about(change.tx.entities.family_ids([person.id])))
    notice = None
    if consent is Consent.NEVER_STORE and stored:
        notice = (
            f"Nothing new about {person.name} will be stored. The vault still holds "
            f"{wording.memories(stored)} about them: forget or retire those to end their use."
        )
    return change.done((), notice)
