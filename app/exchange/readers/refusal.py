"""A file of which nothing can be imported."""

from pathlib import Path

from app.translation import tr
from store.errors import InvalidInputError
from store.words import storable


class CannotImportError(InvalidInputError):
    def __init__(self, path: Path, cause: str) -> None:
        self.name, self.cause = storable(path.name or path), cause
        super().__init__(tr("Cannot import “{name}”. {cause}", name=self.name, cause=cause))
