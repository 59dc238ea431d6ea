"""Turning search by meaning on and off for a vault."""

from pathlib import Path

from app.meaning.files import files_in, standard_folder
from app.meaning.loading import load_model
from store.ids import new_id
from store.tables.vectors import ChosenModel
from store.vault import Vault


def turn_on(vault: Vault, folder: Path | None = None) -> None:
    """With the model in that folder, or else the one that was downloaded."""
    folder = folder.expanduser().resolve() if folder else None
    digest = files_in(folder or standard_folder()).digest()
    named = str(folder) if folder else None
    chosen = ChosenModel(id=new_id(), digest=digest, folder=named, created_at=vault.clock())
    load_model(chosen).vector("Does it work?")
    with vault.write() as tx:
        tx.meaning_models.choose(chosen)
        tx.activity.note_change()


def turn_off(vault: Vault) -> None:
    with vault.write() as tx:
        tx.meaning_models.choose(None)
        tx.activity.note_change()
