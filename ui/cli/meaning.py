"""A command has no background, so it reads for search by meaning as it goes."""

from contextlib import suppress

from app.errors import CancelledError, MemlensError
from app.meaning.errors import ModelError
from app.meaning.indexing import Shelf, catch_up, prepare
from app.vault import Vault
from ui.cli import console
from ui.cli.progress import cancellable, progress_bar

# A few seconds' work.
_MODEST = {Shelf.MEMORIES: 1000, Shelf.MESSAGES: 300}
_LATER = "“memlens model index” reads the rest, as do the window and “memlens serve”."


def make_ready(vault: Vault, shelf: Shelf) -> None:
    """Whatever goes wrong here, the command goes on by words."""
    try:
        waiting = prepare(vault, [shelf]).get(shelf, 0)
        if waiting > _MODEST[shelf]:
            unread = f"{waiting:,} {shelf.name.lower()}"
            console.tell(f"Not yet read for search by meaning: {unread}. {_LATER}")
        elif waiting:
            with progress_bar() as progress:
                catch_up(vault, progress, [shelf])
    except MemlensError as error:
        console.tell(f"Warning: search by meaning is not working. {error}")


def load_ahead(vault: Vault) -> None:
    """The gate would load the model while agents wait to write."""
    with suppress(ModelError):
        prepare(vault, [])


def read_what_came_in(vault: Vault) -> None:
    """After a change that is already saved, and must not seem to have failed."""
    try:
        with cancellable() as progress:
            catch_up(vault, progress)
    except CancelledError:
        console.tell(f"It is all saved, but not all read for search by meaning. {_LATER}")
    except MemlensError as error:
        console.tell(f"It is all saved, but not all read for search by meaning. {error}")
