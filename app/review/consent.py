"""The owner says, once per person, whether they may be remembered."""

from app import wording
from app.beliefs.change import Done, changing
from app.beliefs.lookup import load_resolved_entity, match_entity
from app.beliefs.names import NameBook, is_owner, is_owner_name
from app.review.approving import stop_asking_about
from app.review.gate import SecretRefusedError, has_secret
from app.review.limits import tidy_name
from app.review.proposal import EntityRef
from app.translation import Words, marked, tr
from store.errors import InvalidInputError
from store.vault import Vault
from store.vocabulary import Action, Consent, EntityKind

CONSENT_WORDS = Words(
    {
        Consent.AGREED: marked("May be remembered"),
        Consent.NOT_ASKED: marked("Not asked"),
        Consent.NEVER_STORE: marked("Never store"),
    }
)
_LOGGED_AS = {
    Consent.AGREED: Action.MARK_AGREED,
    Consent.NOT_ASKED: Action.MARK_NOT_ASKED,
    Consent.NEVER_STORE: Action.MARK_NEVER_STORE,
}
_NOT_YOURSELF = tr("Consent is recorded for people other than yourself.")


def set_consent(vault: Vault, person_id: str, consent: Consent) -> Done:
    """“Never store” refuses what comes from now on. It erases nothing: forgetting does that."""
    with changing(vault, Action.CONSENT) as change:
        change.logged_as = _LOGGED_AS[consent]
        person = load_resolved_entity(change.tx, person_id)
        if person.kind is not EntityKind.PERSON or is_owner(person):
            raise InvalidInputError(_NOT_YOURSELF)
        if consent is not person.consent:
            change.revise(person, consent=consent)
        if consent is Consent.AGREED:
            stop_asking_about(change, [person.id])
        stored = len(change.tx.memories.ids_about(change.tx.entities.family_ids([person.id])))
    notice = None
    if consent is Consent.NEVER_STORE and stored:
        notice = tr(
            "Nothing new that names {name} will be stored. The vault still holds {memories} about "
            "them: forget or retire those to end their use.",
            name=person.name,
            memories=wording.memories(stored),
        )
    return change.done((), notice)


def set_consent_by_name(vault: Vault, name: str, consent: Consent) -> Done:
    """Someone whom the vault does not know yet is added, so as to be recognised."""
    name = tidy_name(name)
    if has_secret(name):
        raise SecretRefusedError
    if is_owner_name(name):
        raise InvalidInputError(_NOT_YOURSELF)
    with vault.read() as tx:
        known = match_entity(tx, name, EntityKind.PERSON)
    if known:
        return set_consent(vault, known.id, consent)
    with changing(vault, Action.CONSENT) as change:
        change.logged_as = _LOGGED_AS[consent]
        change.revise(NameBook(change).ensure(EntityRef(name)), consent=consent)
    return change.done()
