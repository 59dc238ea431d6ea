"""The fixed values that records can take. They are part of the vault and export formats."""

from enum import StrEnum


class EntityKind(StrEnum):
    PERSON = "person"
    PROJECT = "project"
    ORGANISATION = "organisation"
    THING = "thing"


class Consent(StrEnum):
    AGREED = "agreed"
    NOT_ASKED = "not_asked"
    NEVER_STORE = "never_store"


class Kind(StrEnum):
    """In the order in which a page lists them."""

    DECISION = "decision"
    CONSTRAINT = "constraint"
    OPEN_LOOP = "open_loop"
    PREFERENCE = "preference"
    FACT = "fact"
    EPISODE = "episode"


class Status(StrEnum):
    PENDING = "pending"
    CURRENT = "current"
    SUPERSEDED = "superseded"
    RETIRED = "retired"
    EXPIRED = "expired"
    REJECTED = "rejected"


class Certainty(StrEnum):
    FIRM = "firm"
    PROPOSED = "proposed"
    CONSIDERED = "considered"
    UNVERIFIED = "unverified"


class Authority(StrEnum):
    POLICY = "policy"
    DECISION = "decision"
    STATEMENT = "statement"
    DRAFT = "draft"


class SourceType(StrEnum):
    EXPLICIT = "explicit"
    OBSERVED = "observed"
    INFERRED = "inferred"
    EXTERNAL = "external"


class Flag(StrEnum):
    """Why a waiting memory needs the owner's judgement."""

    SECRET = "secret"
    SENSITIVE = "sensitive"
    REPLACES = "replaces"
    EXTERNAL = "external"
    NEW_PERSON = "new_person"


class Action(StrEnum):
    """What was done, as history, undo and the activity log name it."""

    ADD = "add"
    PROPOSE = "propose"
    IMPORT = "import"
    EDIT = "edit"
    CONFIRM = "confirm"
    APPROVE = "approve"
    REJECT = "reject"
    SNOOZE = "snooze"
    WAKE = "wake"
    RETIRE = "retire"
    RETIRE_ENTITY = "retire_entity"
    REINSTATE = "reinstate"
    SUPERSEDE = "supersede"
    EXPIRE = "expire"
    RENAME = "rename"
    MERGE = "merge"
    UNMERGE = "unmerge"
    UNDO = "undo"
    FORGET = "forget"
    EXPORT = "export"
    REFUSE_SECRET = "refuse_secret"
    REFUSE_PERSON = "refuse_person"


class Actor(StrEnum):
    """Who acted, when it was not an agent. Agents are named by id."""

    OWNER = "owner"
    MEMLENS = "memlens"


class SourceFormat(StrEnum):
    JSON_LINES = "jsonl"
    JSON = "json"
    CSV = "csv"
    MCP_MEMORY = "mcp-memory"
    MEMLENS = "memlens"


def fixed_values() -> set[str]:
    enums: list[type[StrEnum]] = [
        *(EntityKind, Consent, Kind, Status, Certainty, Authority),
        *(SourceType, Flag, Action, Actor, SourceFormat),
    ]
    return {member.value for enum in enums for member in enum}
