"""Agents by name, so that a memory can say who proposed it."""

from app.review.limits import tidy_name
from store.ids import new_id
from store.records import Agent
from store.vault import Vault


def register_agent(vault: Vault, name: str) -> str:
    """Returns its id. It has no token, and may read nothing."""
    agent = Agent(id=new_id(), name=tidy_name(name), created_at=vault.clock())
    with vault.write() as tx:
        tx.provenance.add_agent(agent)
    return agent.id
