"""Naming a language model, trying it, and turning it off. A new vault has none."""

from dataclasses import dataclass

from app.progress import Progress
from app.selection.synthesis.address import Address, read_address
from app.translation import tr
from store.errors import InvalidInputError
from store.ids import new_id
from store.tables.language_models import NamedModel
from store.vault import Vault

LONGEST_MODEL_NAME = 500


@dataclass(frozen=True, slots=True)
class LanguageModel:
    address: Address
    name: str
    # Conversations with messages that it has not seen.
    unseen: int


def language_model(vault: Vault) -> LanguageModel | None:
    with vault.read() as tx:
        if not (named := tx.language_models.named()):
            return None
        unseen = len(tx.language_models.unseen_ids())
    return LanguageModel(read_address(named.endpoint), named.model, unseen)


def models_at(address: str, progress: Progress | None = None) -> list[str]:
    """Tries the connection. Nothing from the vault is sent."""
    from app.selection.synthesis.client import Client

    return Client(read_address(address), (progress or Progress()).stop_if_cancelled).models()


def use_model(vault: Vault, address: str, name: str, *, may_leave: bool = False) -> None:
    """`may_leave` is the owner's yes to the address's warning."""
    place, name = read_address(address), name.strip()
    if not name:
        raise InvalidInputError(tr("Name the model, as its server lists it."))
    if len(name) > LONGEST_MODEL_NAME or not name.isprintable():
        raise InvalidInputError(
            tr(
                "A model’s name is one line of at most {longest_model_name} characters.",
                longest_model_name=LONGEST_MODEL_NAME,
            )
        )
    if place.warning and not may_leave:
        raise InvalidInputError(
            tr("{warning} That needs your yes, so nothing was changed.", warning=place.warning)
        )
    with vault.write() as tx:
        tx.language_models.name(
            NamedModel(id=new_id(), endpoint=place.url, model=name, created_at=vault.clock())
        )
        tx.activity.note_change()


def turn_off(vault: Vault) -> None:
    with vault.write() as tx:
        tx.language_models.name(None)
        tx.activity.note_change()
