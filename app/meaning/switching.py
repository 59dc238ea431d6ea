"""Turning search by meaning on and off for a vault."""

from contextlib import suppress
from pathlib import Path

from app.backups.turns import between_erasures
from app.meaning.access import let_go_of_dropped_vectors
from app.meaning.errors import ModelError
from app.meaning.files import standard_folder
from app.meaning.loading import load_folder
from app.progress import Progress
from app.translation import tr
from store.compaction import compact
from store.errors import CancelledError, StorageError, VaultBusyError
from store.ids import new_id
from store.tables.vectors import ChosenModel
from store.vault import Vault
from store.vocabulary import Action, Actor


def turn_on(vault: Vault, folder: Path | None = None, progress: Progress | None = None) -> None:
    """With the model in that folder, or else the one that was downloaded."""
    progress = progress or Progress()
    folder = folder.expanduser().resolve() if folder else None
    named = str(folder) if folder else None
    if named and any("\ud800" <= letter <= "\udfff" for letter in named):
        raise ModelError(tr("The folder’s name is not valid text. Rename it and try again."))
    progress.report(tr("Checking the model"))
    digest = load_folder(folder or standard_folder())
    progress.stop_if_cancelled()
    chosen = ChosenModel(id=new_id(), digest=digest, folder=named, created_at=vault.clock())
    with vault.write() as tx:
        before = tx.meaning_models.chosen()
        if not (before and (before.digest, before.folder) == (digest, named)):
            tx.meaning_models.choose(chosen)
            tx.activity.log(vault.clock(), Actor.OWNER, Action.START_MEANING)


def turn_off(vault: Vault, progress: Progress | None = None) -> None:
    """Erases every vector, also from the unused parts of the files."""
    progress = progress or Progress()
    with vault.write() as tx:
        if not tx.meaning_models.chosen():
            return
        tx.meaning_models.choose(None)
        tx.activity.log(vault.clock(), Actor.OWNER, Action.STOP_MEANING)
    with vault.read() as tx:
        let_go_of_dropped_vectors(tx)
    # It is off whatever happens here, and the next erasure rewrites the file too.
    with suppress(CancelledError, StorageError, VaultBusyError), between_erasures(vault, progress):
        progress.report(tr("Erasing the index"))
        compact(vault)
