"""Finds the imported file that an argument names."""

from os.path import expanduser, realpath

from app.errors import NotFoundError
from app.exchange.sources import list_sources
from app.vault import Vault


def find_source_id(vault: Vault, id_or_path: str) -> str:
    sources = list_sources(vault)
    for source in sources:
        if id_or_path in (source.id, source.path):
            return source.id
    wanted = realpath(expanduser(id_or_path))  # noqa: PTH111
    for source in sources:
        if realpath(source.path) == wanted:
            return source.id
    raise NotFoundError(
        f"No imported file has the id or path “{id_or_path}”. “memlens sources” lists them."
    )
