"""How search by meaning stands in a vault."""

from dataclasses import dataclass
from pathlib import Path

from app.meaning import standard
from app.meaning.download import is_downloaded
from app.meaning.errors import ModelError
from app.meaning.extra import is_installed
from app.meaning.indexing import backlog
from app.meaning.loading import folder_of, unchanged_files
from store.vault import Vault


@dataclass(frozen=True, slots=True, kw_only=True)
class Standing:
    installed: bool
    # The standard model is on this computer, whichever one the vault uses.
    downloaded: bool
    # None while it is off.
    folder: Path | None = None
    own_model: bool = False
    # Memories and messages. Those that failed also wait.
    waiting: int = 0
    failed: int = 0
    # Why the model cannot be used.
    trouble: str | None = None

    @property
    def on(self) -> bool:
        return self.folder is not None

    @property
    def model(self) -> str | None:
        if self.folder is None:
            return None
        return self.folder.name if self.own_model else standard.NAME


def standing(vault: Vault | None, *, check: bool = True) -> Standing:
    """Contacts nothing. To `check` is to read the whole of the model in use."""
    installed, downloaded = is_installed(), is_downloaded()
    if vault is None:
        return Standing(installed=installed, downloaded=downloaded)
    with vault.read() as tx:
        chosen, due = tx.meaning_models.chosen(), backlog(tx)
    trouble = None
    try:
        if chosen and check:
            unchanged_files(chosen)
    except ModelError as error:
        trouble = str(error)
    return Standing(
        installed=installed,
        downloaded=downloaded,
        folder=folder_of(chosen) if chosen else None,
        own_model=bool(chosen and chosen.folder),
        waiting=due.due,
        failed=due.failed,
        trouble=trouble,
    )
