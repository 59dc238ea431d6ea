"""How something arrives at intake, and how it fares."""

from dataclasses import dataclass
from enum import StrEnum

from store.records import Evidence, Memory
from store.tables.conditions import Readable
from store.vocabulary import Action, Flag, Status


class Verdict(StrEnum):
    SAVED = "saved"
    PENDING = "pending"
    SET_ASIDE = "set_aside"
    DUPLICATE = "duplicate"
    FORGOTTEN = "forgotten"
    SECRET = "secret"
    # By a rule about health, gossip or orders from outside.
    REFUSED = "refused"
    NEVER_STORE = "never_store"
    INBOX_FULL = "inbox_full"
    INVALID = "invalid"


@dataclass(frozen=True, slots=True)
class Outcome:
    verdict: Verdict
    memory_id: str | None = None
    reason: str | None = None
    # Stored although it was once forgotten, because the owner asked for it.
    brought_back: bool = False
    # What the gate counts in place of the text.
    refusal: Action | None = None
    flags: tuple[Flag, ...] = ()
    # Of the memory that it repeats.
    status: Status | None = None


@dataclass(frozen=True, slots=True)
class Route:
    """How something arrives. The default is the owner, by hand."""

    source_id: str | None = None
    agent_id: str | None = None
    review: bool = False
    keep_sensitive: bool = False
    bring_back: bool = False
    # An agent learns of no duplicate outside what it may read. None sets no bounds.
    reader: Readable | None = None
    # Memlens picked it out of a conversation, so it always waits for the owner.
    selected: bool = False

    @property
    def by_hand(self) -> bool:
        return self.source_id is None and self.agent_id is None


@dataclass(frozen=True, slots=True)
class Exported:
    """A memory from our own export. It keeps its id, status and history."""

    memory: Memory
    history: tuple[Memory, ...]
    evidence: tuple[Evidence, ...]
    # Of what it is about, for recognising what was forgotten.
    names: tuple[str, ...] = ()
    about_forgotten: bool = False
