"""Finds the records that arguments name."""

from collections.abc import Iterable, Mapping
from os.path import expanduser, realpath

from app.agents.registry import find_agent
from app.beliefs.directory import find_entity
from app.errors import InvalidInputError, NotFoundError
from app.exchange.sources import list_sources
from app.vault import Vault
from app.vocabulary import EntityKind


def find_project_id(vault: Vault, name: str | None) -> str | None:
    return None if name is None else find_entity(vault, name, EntityKind.PROJECT).id


def find_entity_ids(vault: Vault, names: Mapping[str, str | None]) -> tuple[str, ...]:
    """`names` is by option. One that is called after a kind, as --person is, finds only that."""
    kinds = {kind.value: kind for kind in EntityKind}
    given = ((name, kinds.get(option)) for option, name in names.items() if name is not None)
    return tuple(find_entity(vault, name, kind).id for name, kind in given)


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


def find_reader_ids(vault: Vault, names: Iterable[str]) -> set[str]:
    """Of agents to share with."""
    agents = [find_agent(vault, name) for name in names]
    for agent in agents:
        if not agent.state.can_call:
            raise InvalidInputError(
                f"{agent.name} has no working token, so nothing can be shared with it. "
                "Nothing was changed."
            )
    return {agent.id for agent in agents}
