"""Loads the model that a vault has chosen, once in each process."""

import threading
from pathlib import Path
from typing import TYPE_CHECKING

from app.meaning.errors import ModelError
from app.meaning.files import files_in, standard_folder
from store.tables.vectors import ChosenModel

if TYPE_CHECKING:
    from app.meaning.model import Model

_lock = threading.Lock()
_loaded: dict[bytes, "Model"] = {}


def load_model(chosen: ChosenModel) -> "Model":
    with _lock:
        if chosen.digest not in _loaded:
            from app.meaning.model import Model

            folder = Path(chosen.folder) if chosen.folder else standard_folder()
            files = files_in(folder)
            if files.digest() != chosen.digest:
                raise ModelError(f"The model in {folder} has changed since it was chosen.")
            _loaded.clear()
            _loaded[chosen.digest] = Model(files)
        return _loaded[chosen.digest]
