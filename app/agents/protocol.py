"""What an agent's client hands to the vault. Clients import this, so it stays light."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import StrEnum
from typing import Any, TypeAlias

from store.errors import MemlensError
from store.ids import new_id
from store.vocabulary import Tool

TOKEN_VARIABLE = "MEMLENS_TOKEN"
LARGEST_REQUEST_BYTES = 256 * 1024

Reply: TypeAlias = dict[str, Any]


@dataclass(frozen=True, slots=True, repr=False)
class Request:
    token: str
    tool: Tool
    arguments: Mapping[str, Any]
    # Where the agent works, which can choose among the projects that it was granted.
    folder: str | None = None
    # A write that is sent twice under one id is carried out once.
    id: str = field(default_factory=new_id)


class HookEvent(StrEnum):
    """When Claude Code runs a hook of ours, by the names that it uses."""

    START = "SessionStart"
    END = "SessionEnd"
    COMPACT = "PreCompact"

    @property
    def word(self) -> str:
        """On the command line."""
        return {"START": "session-start", "END": "session-end", "COMPACT": "pre-compact"}[self.name]


class NotAllowedError(MemlensError):
    """The token is unknown, paused or revoked, or its grant does not reach this far."""

    code = "not_allowed"


class LimitError(MemlensError):
    code = "limit"
