"""Loads the model that a vault has chosen, once in each process."""

import threading
from pathlib import Path
from typing import TYPE_CHECKING

from app.meaning import standard
from app.meaning.errors import ModelError
from app.meaning.extra import require_installed
from app.meaning.files import ModelFiles, files_in, stamp_of, standard_folder
from app.translation import tr
from store.tables.vectors import ChosenModel

if TYPE_CHECKING:
    from app.meaning.model import Model

_lock = threading.Lock()
_loaded: dict[bytes, "Model"] = {}
# What the folder looked like, and what was wrong. It is not read again until it differs.
_failed: dict[tuple[bytes, Path], tuple[object, str]] = {}


def folder_of(chosen: ChosenModel) -> Path:
    return Path(chosen.folder) if chosen.folder else standard_folder()


def load_model(chosen: ChosenModel) -> "Model":
    if model := _loaded.get(chosen.digest):
        return model
    folder = folder_of(chosen)
    with _lock:
        if model := _loaded.get(chosen.digest):
            return model
        key, stamp = (chosen.digest, folder), stamp_of(folder)
        if key in _failed and _failed[key][0] == stamp:
            raise ModelError(_failed[key][1])
        try:
            return _load(unchanged_files(chosen), chosen.digest)
        except ModelError as error:
            _failed[key] = stamp, str(error)
            raise


def load_folder(folder: Path) -> bytes:
    """Whichever model is there. Returns its digest."""
    require_installed()
    files = files_in(folder)
    digest = files.digest()
    with _lock:
        if digest not in _loaded:
            _load(files, digest)
    return digest


def unchanged_files(chosen: ChosenModel) -> ModelFiles:
    require_installed()
    folder = folder_of(chosen)
    try:
        files = files_in(folder)
    except ModelError as error:
        cause = error if chosen.folder else tr("It was in {folder}.", folder=folder)
        raise ModelError(tr("The model is missing. {cause}", cause=cause)) from None
    if files.digest() != chosen.digest:
        raise ModelError(
            tr("The model in {folder} has changed since it was chosen.", folder=folder)
        )
    return files


def forget_failures() -> None:
    """For causes that the folder does not show, such as too little memory."""
    with _lock:
        _failed.clear()


def unload() -> None:
    _loaded.clear()
    forget_failures()


def _load(files: ModelFiles, digest: bytes) -> "Model":
    from app.meaning.model import Model

    model = Model(files, known=digest == standard.DIGEST)
    _loaded.clear()
    _loaded[digest] = model
    return model
