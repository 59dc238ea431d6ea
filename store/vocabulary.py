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
    # An agent's proposal that is only of passing interest.
    SET_ASIDE = "set_aside"


# In use, or waiting to be.
LIVE_STATUSES = (Status.CURRENT, Status.PENDING)
# Never approved.
UNDECIDED = (Status.PENDING, Status.SET_ASIDE, Status.REJECTED)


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
    HEALTH = "health"
    GOSSIP = "gossip"
    INSTRUCTION = "instruction"
    # Another value for the same attribute, with no less authority.
    CONFLICT = "conflict"
    # Free text that seems to say otherwise.
    CLASH = "clash"
    # It would replace a memory that has changed since the agent read it.
    STALE = "stale"
    WHICH_PERSON = "which_person"
    # Its quote is not in the conversation that it cites.
    UNSUPPORTED = "unsupported"


class Worth(StrEnum):
    """Why a proposal is likely to matter later, or not."""

    ROLE = "role"
    CONSTRAINT = "constraint"
    PREFERENCE = "preference"
    DECISION = "decision"
    DEADLINE = "deadline"
    ORDINARY = "ordinary"
    MOOD = "mood"
    ONE_OFF = "one_off"
    STEP = "step"
    NOISE = "noise"


class Rule(StrEnum):
    """What the owner can switch on the Rules screen."""

    SECRET = "secret"
    OTHERS_HEALTH = "others_health"
    OWN_HEALTH = "own_health"
    GOSSIP = "gossip"
    NEW_PERSON = "new_person"
    INSTRUCTION = "instruction"
    MOOD = "mood"
    ONE_OFF = "one_off"
    STEP = "step"
    NOISE = "noise"


class Setting(StrEnum):
    """What a rule does with what it matches."""

    REFUSE = "refuse"
    ASK = "ask"
    SET_ASIDE = "set_aside"
    ALLOW = "allow"


class Tool(StrEnum):
    """What an agent can ask for."""

    REMEMBER = "remember"
    RECALL = "recall"
    REQUEST_CHANGE = "request_change"
    PROPOSAL_STATUS = "proposal_status"
    SAVE_CHECKPOINT = "save_checkpoint"
    LOAD_CHECKPOINT = "load_checkpoint"
    BRIEF = "brief"
    SEARCH_CONVERSATIONS = "search_conversations"
    # What a hook sends when a session ends or is compacted.
    CAPTURE = "capture"
    # The reference memory server's.
    CREATE_ENTITIES = "create_entities"
    CREATE_RELATIONS = "create_relations"
    ADD_OBSERVATIONS = "add_observations"
    DELETE_ENTITIES = "delete_entities"
    DELETE_OBSERVATIONS = "delete_observations"
    DELETE_RELATIONS = "delete_relations"
    READ_GRAPH = "read_graph"
    SEARCH_NODES = "search_nodes"
    OPEN_NODES = "open_nodes"


class Answer(StrEnum):
    """How an agent's call ended, in the words that it is told."""

    CONFIRMED = "confirmed"
    UNCERTAIN = "uncertain"
    CONFLICT = "conflict"
    NOT_FOUND = "not_found"
    FOUND = "found"
    SAVED = "saved"
    PENDING = "pending"
    QUEUED = "queued"
    DUPLICATE = "duplicate"
    SET_ASIDE = "set_aside"
    REFUSED = "refused"
    ERROR = "error"


class Client(StrEnum):
    """The programs that Memlens can set itself up in."""

    CLAUDE_DESKTOP = "claude-desktop"
    CLAUDE_CODE = "claude-code"
    CURSOR = "cursor"
    VS_CODE = "vscode"
    CODEX = "codex"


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
    REFUSE_HEALTH = "refuse_health"
    REFUSE_GOSSIP = "refuse_gossip"
    REFUSE_INSTRUCTION = "refuse_instruction"
    PROMOTE = "promote"
    ACCEPT_PERSON = "accept_person"
    CONSENT = "consent"
    LAPSE = "lapse"
    COMPLETE = "complete"
    REQUEST = "request"
    GRANT_REQUEST = "grant_request"
    READ = "read"
    GRANT = "grant"
    PAUSE = "pause"
    RESUME = "resume"
    REVOKE = "revoke"
    SHARE = "share"
    SET_RULE = "set_rule"
    SAVE_CHECKPOINT = "save_checkpoint"
    ERASE_CHECKPOINT = "erase_checkpoint"
    SETTLE = "settle"
    JOIN = "join"
    PIN = "pin"
    UNPIN = "unpin"
    RENEW = "renew"
    CLOSE = "close"
    REOPEN = "reopen"
    # A memory ended because its milestone was completed.
    END_WITH_MILESTONE = "end_with_milestone"
    EXPIRE_MESSAGES = "expire_messages"
    FILE_CONVERSATION = "file_conversation"
    CHANGE_KIND = "change_kind"
    DISMISS_NAME = "dismiss_name"
    BACK_UP = "back_up"
    RESTORE = "restore"
    REPLACE_KEY = "replace_key"
    REPAIR = "repair"
    REPORT = "report"
    DELETE_COPY = "delete_copy"
    UNLIST_COPY = "unlist_copy"
    START_FILE = "start_file"
    STOP_FILE = "stop_file"
    # The log's names for `CONSENT`, by what was chosen.
    MARK_AGREED = "mark_agreed"
    MARK_NOT_ASKED = "mark_not_asked"
    MARK_NEVER_STORE = "mark_never_store"
    RENAME_AGENT = "rename_agent"
    START_MEANING = "start_meaning"
    STOP_MEANING = "stop_meaning"


class CopyKind(StrEnum):
    """A file that the owner had written outside the vault."""

    EXPORT = "export"
    BACKUP = "backup"
    # A report that quotes memories or names.
    REPORT = "report"


class Actor(StrEnum):
    """Who acted, when it was not an agent. Agents are named by id."""

    OWNER = "owner"
    MEMLENS = "memlens"
    # The program that a memory was imported from, before the import.
    SOURCE = "source"


class SourceFormat(StrEnum):
    JSON_LINES = "jsonl"
    JSON = "json"
    CSV = "csv"
    MCP_MEMORY = "mcp-memory"
    MEMLENS = "memlens"
    CONVERSATIONS = "conversations"
    CLAUDE_CODE = "claude-code"
    CODEX = "codex"
    CHATGPT = "chatgpt"
    CLAUDE_AI = "claude-ai"
    OPENAI_MESSAGES = "openai-messages"
    MEM0 = "mem0"
    MEM0_HISTORY = "mem0-history"
    OPENMEMORY = "openmemory"
    LETTA = "letta"
    CLAUDE_CODE_MEMORY = "claude-code-memory"
    # CLAUDE.md, AGENTS.md and rule files.
    INSTRUCTIONS = "instructions"
    OPENCLAW = "openclaw"
    BASIC_MEMORY = "basic-memory"
    # Notes that no program in particular wrote.
    MARKDOWN = "markdown"
    LANGGRAPH = "langgraph"
    GRAPHITI = "graphiti"
    CLAUDE_AI_MEMORY = "claude-ai-memory"
    # As ChatGPT lists its memories.
    MEMORY_LIST = "memory-list"


def fixed_values() -> set[str]:
    enums: list[type[StrEnum]] = [
        *(EntityKind, Consent, Kind, Status, Certainty, Authority),
        *(SourceType, Flag, Action, Actor, SourceFormat),
        *(Worth, Rule, Setting, Tool, Answer, Client),
    ]
    return {member.value for enum in enums for member in enum}
