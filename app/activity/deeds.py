"""The words for each action in the log, and the kinds that they are filtered by."""

from enum import Enum, StrEnum, auto
from typing import NamedTuple

from app.translation import tr
from store.vocabulary import Action


class DeedKind(StrEnum):
    ADDED = "added"
    PROPOSED = "proposed"
    REVIEWED = "reviewed"
    CHANGED = "changed"
    ENDED = "ended"
    FORGOTTEN = "forgotten"
    READ = "read"
    REFUSED = "refused"
    ACCESS = "access"
    COPIED = "copied"
    VAULT = "vault"


KIND_WORDS = {
    DeedKind.ADDED: tr("Added or imported"),
    DeedKind.PROPOSED: tr("Proposed"),
    DeedKind.REVIEWED: tr("Reviewed"),
    DeedKind.CHANGED: tr("Changed"),
    DeedKind.ENDED: tr("Ended"),
    DeedKind.FORGOTTEN: tr("Forgotten"),
    DeedKind.READ: tr("Read by an agent"),
    DeedKind.REFUSED: tr("Refused"),
    DeedKind.ACCESS: tr("Access and rules"),
    DeedKind.COPIED: tr("Exports and reports"),
    DeedKind.VAULT: tr("Backups and keys"),
}


class Of(Enum):
    """What takes the place of {} in a deed's words."""

    # Or, with none, whatever else the entry names.
    MEMORIES = auto()
    # The entry never names anything else.
    ONLY_MEMORIES = auto()
    NAMES = auto()
    # A project or milestone if there is one, and else the memories.
    STAGE = auto()
    AGENT = auto()
    COUNT = auto()
    NOTHING = auto()


class Deed(NamedTuple):
    kind: DeedKind
    words: str
    of: Of = Of.MEMORIES
    # For `Of.COUNT`: one, and several.
    unit: tuple[str, str] = ("memory", "memories")


def _refused(one: str, several: str) -> Deed:
    return Deed(DeedKind.REFUSED, "offered {}, which Memlens refused", Of.COUNT, (one, several))


_K = DeedKind
_CHECKPOINTS = ("checkpoint", "checkpoints")
_COPIES = ("copy", "copies")
_FILES = (tr("deleted file"), tr("deleted files"))

DEEDS = {
    Action.ADD: Deed(_K.ADDED, "added {}"),
    Action.IMPORT: Deed(_K.ADDED, "imported {}"),
    Action.SAVE_CHECKPOINT: Deed(_K.ADDED, "saved {}", Of.COUNT, _CHECKPOINTS),
    Action.PROPOSE: Deed(_K.PROPOSED, "proposed {}"),
    Action.REQUEST: Deed(_K.PROPOSED, "asked for a change to {}", Of.ONLY_MEMORIES),
    Action.RENEW: Deed(_K.PROPOSED, "brought new evidence for {}"),
    Action.APPROVE: Deed(_K.REVIEWED, "approved {}"),
    Action.REJECT: Deed(_K.REVIEWED, "rejected {}", Of.ONLY_MEMORIES),
    Action.SNOOZE: Deed(_K.REVIEWED, "put off {} until later", Of.ONLY_MEMORIES),
    Action.WAKE: Deed(_K.REVIEWED, "brought {} back for review", Of.ONLY_MEMORIES),
    Action.CONFIRM: Deed(_K.REVIEWED, "marked {} as still true", Of.ONLY_MEMORIES),
    Action.PROMOTE: Deed(_K.REVIEWED, "kept {} by a rule of yours"),
    Action.ACCEPT_PERSON: Deed(_K.REVIEWED, "agreed to remember {}", Of.NAMES),
    Action.GRANT_REQUEST: Deed(_K.REVIEWED, "changed {} at an agent’s request"),
    Action.SETTLE: Deed(_K.REVIEWED, "settled a doubt about {}"),
    Action.EDIT: Deed(_K.CHANGED, "edited {}"),
    Action.SUPERSEDE: Deed(_K.CHANGED, "replaced {}"),
    Action.JOIN: Deed(_K.CHANGED, "joined {} as duplicates", Of.ONLY_MEMORIES),
    Action.PIN: Deed(_K.CHANGED, "pinned {}", Of.ONLY_MEMORIES),
    Action.UNPIN: Deed(_K.CHANGED, "unpinned {}", Of.ONLY_MEMORIES),
    Action.REINSTATE: Deed(_K.CHANGED, "reinstated {}", Of.STAGE),
    Action.REOPEN: Deed(_K.CHANGED, "reopened {}", Of.STAGE),
    Action.RENAME: Deed(_K.CHANGED, "changed the name or details of {}", Of.NAMES),
    Action.MERGE: Deed(_K.CHANGED, "merged {}", Of.NAMES),
    Action.UNMERGE: Deed(_K.CHANGED, "split off {} again", Of.NAMES),
    Action.CHANGE_KIND: Deed(_K.CHANGED, "changed the kind of {}", Of.NAMES),
    Action.DISMISS_NAME: Deed(_K.CHANGED, "marked {} as not a name", Of.NAMES),
    Action.FILE_CONVERSATION: Deed(
        _K.CHANGED, "changed how {} should be kept", Of.COUNT, ("conversation", "conversations")
    ),
    Action.UNDO: Deed(_K.CHANGED, "undid a change to {}"),
    Action.RETIRE: Deed(_K.ENDED, "retired {}", Of.ONLY_MEMORIES),
    Action.RETIRE_ENTITY: Deed(_K.ENDED, "retired {}", Of.STAGE),
    Action.EXPIRE: Deed(_K.ENDED, "ended {}, whose time had run out", Of.ONLY_MEMORIES),
    Action.COMPLETE: Deed(_K.ENDED, "marked {} as done", Of.STAGE),
    Action.CLOSE: Deed(_K.ENDED, "closed {}", Of.STAGE),
    Action.END_WITH_MILESTONE: Deed(_K.ENDED, "ended {} with a milestone", Of.ONLY_MEMORIES),
    Action.FORGET: Deed(_K.FORGOTTEN, "forgot {}", Of.COUNT, ("record", "records")),
    Action.LAPSE: Deed(
        _K.FORGOTTEN,
        "erased {} that had waited too long",
        Of.COUNT,
        (tr("sensitive proposal"), tr("sensitive proposals")),
    ),
    Action.ERASE_CHECKPOINT: Deed(_K.FORGOTTEN, "erased {}", Of.COUNT, _CHECKPOINTS),
    Action.EXPIRE_MESSAGES: Deed(
        _K.FORGOTTEN, "erased {}", Of.COUNT, (tr("old message"), tr("old messages"))
    ),
    Action.READ: Deed(_K.READ, "read {}", Of.ONLY_MEMORIES),
    Action.REFUSE_SECRET: _refused(tr("password or key"), tr("passwords or keys")),
    Action.REFUSE_HEALTH: _refused(tr("health detail"), tr("health details")),
    Action.REFUSE_GOSSIP: _refused(tr("remark about someone"), tr("remarks about someone")),
    Action.REFUSE_PERSON: _refused(
        tr("note about someone not to be stored"), tr("notes about people not to be stored")
    ),
    Action.REFUSE_INSTRUCTION: _refused(tr("order from outside"), tr("orders from outside")),
    Action.GRANT: Deed(_K.ACCESS, "set what {} may read and propose", Of.AGENT),
    Action.PAUSE: Deed(_K.ACCESS, "paused {}", Of.AGENT),
    Action.RESUME: Deed(_K.ACCESS, "resumed {}", Of.AGENT),
    Action.REVOKE: Deed(_K.ACCESS, "revoked {}", Of.AGENT),
    Action.RENAME_AGENT: Deed(_K.ACCESS, "gave {} a new name", Of.AGENT),
    Action.SHARE: Deed(_K.ACCESS, "chose which agents may read {}", Of.ONLY_MEMORIES),
    Action.CONSENT: Deed(_K.ACCESS, "chose whether to remember {}", Of.NAMES),
    Action.MARK_AGREED: Deed(_K.ACCESS, "marked {} as “May be remembered”", Of.NAMES),
    Action.MARK_NOT_ASKED: Deed(_K.ACCESS, "marked {} as “Not asked”", Of.NAMES),
    Action.MARK_NEVER_STORE: Deed(_K.ACCESS, "marked {} as “Never store”", Of.NAMES),
    Action.SET_RULE: Deed(_K.ACCESS, tr("changed a rule"), Of.NOTHING),
    Action.START_MEANING: Deed(_K.ACCESS, tr("turned on search by meaning"), Of.NOTHING),
    Action.STOP_MEANING: Deed(_K.ACCESS, tr("turned off search by meaning"), Of.NOTHING),
    Action.EXPORT: Deed(_K.COPIED, "exported {}", Of.COUNT),
    Action.REPORT: Deed(_K.COPIED, tr("made a report"), Of.NOTHING),
    Action.START_FILE: Deed(_K.COPIED, "started writing an INDEX.md for {}", Of.NAMES),
    Action.STOP_FILE: Deed(_K.COPIED, "stopped writing an INDEX.md for {}", Of.NAMES),
    Action.DELETE_COPY: Deed(_K.COPIED, "deleted {} outside the vault", Of.COUNT, _COPIES),
    Action.UNLIST_COPY: Deed(_K.COPIED, "took {} off the list of copies", Of.COUNT, _FILES),
    Action.BACK_UP: Deed(_K.VAULT, tr("made a backup"), Of.NOTHING),
    Action.RESTORE: Deed(_K.VAULT, tr("restored a backup"), Of.NOTHING),
    Action.REPLACE_KEY: Deed(_K.VAULT, tr("replaced the database key"), Of.NOTHING),
    Action.REPAIR: Deed(_K.VAULT, tr("repaired the vault"), Of.NOTHING),
}


def actions_of(kind: DeedKind) -> list[Action]:
    return [action for action, deed in DEEDS.items() if deed.kind is kind]
