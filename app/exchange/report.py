"""How the owner wants a file imported, and what came of it."""

from dataclasses import dataclass, field

from app.exchange.naming.shapes import FoundName, NameChoice
from app.exchange.reading import Problem
from store.vocabulary import Action, EntityKind, Flag, SourceFormat

EXAMPLES = 5
MOST_LISTED = 200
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
    # Free text is filed under the people and projects that it names, as corrected by `names`.
    find_names: bool = True
    names: tuple[NameChoice, ...] = ()
    # What the other program had marked deleted comes in too, retired.
    include_deleted: bool = False
    # The source is read again at each unlock.
    link: bool = False
    # For a path that holds both.
    with_memories: bool = True
    with_conversations: bool = True


@dataclass(frozen=True, slots=True)
class Flagged:
    """An item that looks sensitive. A secret in it is masked."""

    statement: str
    flags: tuple[Flag, ...]


@dataclass(frozen=True, slots=True)
class StoreSummary:
    """One of the places in which memories were found."""

    format: SourceFormat
    path: str
    items: int
    counts: dict[str, int]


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
    stores: tuple[StoreSummary, ...] = ()
    names: tuple[FoundName, ...] = ()
    # The first MOST_LISTED of those that wait because of the gate.
    flagged: tuple[Flagged, ...] = ()
    # Marked deleted by the other program but still in its files, and the first MOST_LISTED.
    deleted: int = 0
    deleted_statements: tuple[str, ...] = ()
    # Of the deleted, those that were left out.
    deleted_left_out: int = 0
    # Of `memories`, those that the other program no longer used: they are retired or expired.
    ended: int = 0
    # Whether `ImportOptions.link` has an effect.
    linkable: bool = False
    # Those of the memories. `source_id` is set when there is only one.
    source_ids: tuple[str, ...] = field(default=(), compare=False)

    @property
    def skipped(self) -> int:
        return self.duplicates + self.forgotten + self.deleted_left_out + len(self.problems)
