"""How the owner wants a file imported, and what came of it."""

from dataclasses import dataclass, field

from app.exchange.reading import Problem
from store.vocabulary import Action, EntityKind, Flag, SourceFormat

EXAMPLES = 5
HELD_FLAGS = frozenset({Flag.HEALTH, Flag.GOSSIP, Flag.INSTRUCTION})


@dataclass(frozen=True, slots=True)
class ImportOptions:
    # For the memories and conversations that name no project themselves.
    project: str | None = None
    # Everything waits in the inbox.
    review: bool = False
    # What the gate would hold or mask comes in as it is, marked sensitive.
    keep_sensitive: bool = False
    # What was forgotten may return.
    bring_back: bool = False
    # Each folder that an agent worked in becomes a project. None: only when importing a folder.
    by_folder: bool | None = None


@dataclass(frozen=True, slots=True, kw_only=True)
class ImportReport:
    format: SourceFormat
    # New memories, of which `pending` wait in the inbox, and `masked` had a secret hidden.
    memories: int
    pending: int
    masked: int
    duplicates: int
    # Left out because the owner had them forgotten.
    forgotten: int
    # The lines that were left out for another reason, in order.
    problems: tuple[Problem, ...]
    notes: tuple[str, ...]
    new_entities: dict[EntityKind, int]
    examples: tuple[str, ...]
    source_id: str | None
    undo_step: int | None
    # Of those that wait: health details, remarks about people, and orders from outside.
    sensitive: int = 0
    # Those that are new or have grown, and their new messages. For these formats, `duplicates`
    # and `forgotten` count conversations.
    conversations: int = 0
    messages: int = 0
    conversation_ids: tuple[str, ...] = ()
    # Passages that the gate blanked or masked, by cause.
    blanked: dict[Action, int] = field(default_factory=dict)
    # Messages with more to suggest, for which the inbox was not filled further.
    held_back: int = 0

    @property
    def skipped(self) -> int:
        return self.duplicates + self.forgotten + len(self.problems)
