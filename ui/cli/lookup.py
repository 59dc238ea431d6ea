"""Finds the imported file or the agents that arguments name."""

from collections.abc import Iterable
from os.path import expanduser, realpath

from app.agents.registry import AgentState, find_agent
from app.errors import InvalidInputError, NotFoundError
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


def find_reader_ids(vault: Vault, names: Iterable[str]) -> set[str]:
    """Of agents to share with."""
    agents = [find_agent(vault, name) for name in names]
    for agent in agents:
        if agent.state in (AgentState.REVOKED, AgentState.NOT_CONNECTED):
            raise InvalidInputError(
                f"{agent.name} has no working token, so nothing can be shared with it. "
                "Nothing was changed."
            )
    return {agent.id for agent in agents}
