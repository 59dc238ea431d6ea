"""Names found in free text, and what the owner makes of them."""

from dataclasses import dataclass

from store.vocabulary import EntityKind


@dataclass(frozen=True, slots=True)
class FoundName:
    name: str
    kind: EntityKind
    # How many items would be filed under it, and the first of them, with secrets masked.
    memories: int
    example: str
    # The vault has it already.
    known: bool = False
    # It was taken for the owner's own name, so its memories go under OWNER_NAME.
    is_owner: bool = False


@dataclass(frozen=True, slots=True)
class NameChoice:
    # As it was found. A name that was not found is looked for.
    found: str
    # None: it is no name.
    kind: EntityKind | None
    # Another spelling, or the name of someone who is the same. OWNER_NAME says "that is me".
    name: str | None = None
