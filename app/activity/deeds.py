"""The words for each action in the log, and the kinds that they are filtered by."""

from enum import Enum, StrEnum, auto
from typing import NamedTuple

from app.translation import marked, tr
from app.wording import Noun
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
    """What takes the place of {what} in a deed's words."""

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
    # For `Of.COUNT`.
    unit: Noun = Noun("memory", "memories")


def _refused(unit: Noun) -> Deed:
    return Deed(DeedKind.REFUSED, marked("offered {what}, which Memlens refused"), Of.COUNT, unit)


_K = DeedKind
_CHECKPOINTS = Noun("checkpoint", "checkpoints")
_COPIES = Noun("copy", "copies")
_FILES = Noun("deleted file", "deleted files")

DEEDS = {
    Action.ADD: Deed(_K.ADDED, marked("added {what}")),
    Action.IMPORT: Deed(_K.ADDED, marked("imported {what}")),
    Action.SAVE_CHECKPOINT: Deed(_K.ADDED, marked("saved {what}"), Of.COUNT, _CHECKPOINTS),
    Action.PROPOSE: Deed(_K.PROPOSED, marked("proposed {what}")),
    Action.REQUEST: Deed(_K.PROPOSED, marked("asked for a change to {what}"), Of.ONLY_MEMORIES),
    Action.RENEW: Deed(_K.PROPOSED, marked("brought new evidence for {what}")),
    Action.APPROVE: Deed(_K.REVIEWED, marked("approved {what}")),
    Action.REJECT: Deed(_K.REVIEWED, marked("rejected {what}"), Of.ONLY_MEMORIES),
    Action.SNOOZE: Deed(_K.REVIEWED, marked("put off {what} until later"), Of.ONLY_MEMORIES),
    Action.WAKE: Deed(_K.REVIEWED, marked("brought {what} back for review"), Of.ONLY_MEMORIES),
    Action.CONFIRM: Deed(_K.REVIEWED, marked("marked {what} as still true"), Of.ONLY_MEMORIES),
    Action.PROMOTE: Deed(_K.REVIEWED, marked("kept {what} by a rule of yours")),
    Action.ACCEPT_PERSON: Deed(_K.REVIEWED, marked("agreed to remember {what}"), Of.NAMES),
    Action.GRANT_REQUEST: Deed(_K.REVIEWED, marked("changed {what} at an agent’s request")),
    Action.SETTLE: Deed(_K.REVIEWED, marked("settled a doubt about {what}")),
    Action.EDIT: Deed(_K.CHANGED, marked("edited {what}")),
    Action.SUPERSEDE: Deed(_K.CHANGED, marked("replaced {what}")),
    Action.JOIN: Deed(_K.CHANGED, marked("joined {what} as duplicates"), Of.ONLY_MEMORIES),
    Action.PIN: Deed(_K.CHANGED, marked("pinned {what}"), Of.ONLY_MEMORIES),
    Action.UNPIN: Deed(_K.CHANGED, marked("unpinned {what}"), Of.ONLY_MEMORIES),
    Action.REINSTATE: Deed(_K.CHANGED, marked("reinstated {what}"), Of.STAGE),
    Action.REOPEN: Deed(_K.CHANGED, marked("reopened {what}"), Of.STAGE),
    Action.RENAME: Deed(_K.CHANGED, marked("changed the name or details of {what}"), Of.NAMES),
    Action.MERGE: Deed(_K.CHANGED, marked("merged {what}"), Of.NAMES),
    Action.UNMERGE: Deed(_K.CHANGED, marked("split off {what} again"), Of.NAMES),
    Action.CHANGE_KIND: Deed(_K.CHANGED, marked("changed the kind of {what}"), Of.NAMES),
    Action.DISMISS_NAME: Deed(_K.CHANGED, marked("marked {what} as not a name"), Of.NAMES),
    Action.FILE_CONVERSATION: Deed(
        _K.CHANGED,
        marked("changed how {what} should be kept"),
        Of.COUNT,
        Noun("conversation", "conversations"),
    ),
    Action.UNDO: Deed(_K.CHANGED, marked("undid a change to {what}")),
    Action.RETIRE: Deed(_K.ENDED, marked("retired {what}"), Of.ONLY_MEMORIES),
    Action.RETIRE_ENTITY: Deed(_K.ENDED, marked("retired {what}"), Of.STAGE),
    Action.EXPIRE: Deed(_K.ENDED, marked("ended {what}, whose time had run out"), Of.ONLY_MEMORIES),
    Action.COMPLETE: Deed(_K.ENDED, marked("marked {what} as done"), Of.STAGE),
    Action.CLOSE: Deed(_K.ENDED, marked("closed {what}"), Of.STAGE),
    Action.END_WITH_MILESTONE: Deed(
        _K.ENDED, marked("ended {what} with a milestone"), Of.ONLY_MEMORIES
    ),
    Action.FORGET: Deed(_K.FORGOTTEN, marked("forgot {what}"), Of.COUNT, Noun("record", "records")),
    Action.LAPSE: Deed(
        _K.FORGOTTEN,
        marked("erased {what} that had waited too long"),
        Of.COUNT,
        Noun("sensitive proposal", "sensitive proposals"),
    ),
    Action.ERASE_CHECKPOINT: Deed(_K.FORGOTTEN, marked("erased {what}"), Of.COUNT, _CHECKPOINTS),
    Action.EXPIRE_MESSAGES: Deed(
        _K.FORGOTTEN, marked("erased {what}"), Of.COUNT, Noun("old message", "old messages")
    ),
    Action.READ: Deed(_K.READ, marked("read {what}"), Of.ONLY_MEMORIES),
    Action.REFUSE_SECRET: _refused(Noun("password or key", "passwords or keys")),
    Action.REFUSE_HEALTH: _refused(Noun("health detail", "health details")),
    Action.REFUSE_GOSSIP: _refused(Noun("remark about someone", "remarks about someone")),
    Action.REFUSE_PERSON: _refused(
        Noun("note about someone not to be stored", "notes about people not to be stored")
    ),
    Action.REFUSE_INSTRUCTION: _refused(Noun("order from outside", "orders from outside")),
    Action.GRANT: Deed(_K.ACCESS, marked("set what {what} may read and propose"), Of.AGENT),
    Action.PAUSE: Deed(_K.ACCESS, marked("paused {what}"), Of.AGENT),
    Action.RESUME: Deed(_K.ACCESS, marked("resumed {what}"), Of.AGENT),
    Action.REVOKE: Deed(_K.ACCESS, marked("revoked {what}"), Of.AGENT),
    Action.RENAME_AGENT: Deed(_K.ACCESS, marked("gave {what} a new name"), Of.AGENT),
    Action.SHARE: Deed(_K.ACCESS, marked("chose which agents may read {what}"), Of.ONLY_MEMORIES),
    Action.CONSENT: Deed(_K.ACCESS, marked("chose whether to remember {what}"), Of.NAMES),
    Action.MARK_AGREED: Deed(_K.ACCESS, marked("marked {what} as “May be remembered”"), Of.NAMES),
    Action.MARK_NOT_ASKED: Deed(_K.ACCESS, marked("marked {what} as “Not asked”"), Of.NAMES),
    Action.MARK_NEVER_STORE: Deed(_K.ACCESS, marked("marked {what} as “Never store”"), Of.NAMES),
    Action.SET_RULE: Deed(_K.ACCESS, marked("changed a rule"), Of.NOTHING),
    Action.START_MEANING: Deed(_K.ACCESS, marked("turned on search by meaning"), Of.NOTHING),
    Action.STOP_MEANING: Deed(_K.ACCESS, marked("turned off search by meaning"), Of.NOTHING),
    Action.EXPORT: Deed(_K.COPIED, marked("exported {what}"), Of.COUNT),
    Action.REPORT: Deed(_K.COPIED, marked("made a report"), Of.NOTHING),
    Action.START_FILE: Deed(_K.COPIED, marked("started writing an INDEX.md for {what}"), Of.NAMES),
    Action.STOP_FILE: Deed(_K.COPIED, marked("stopped writing an INDEX.md for {what}"), Of.NAMES),
    Action.DELETE_COPY: Deed(
        _K.COPIED, marked("deleted {what} outside the vault"), Of.COUNT, _COPIES
    ),
    Action.UNLIST_COPY: Deed(
        _K.COPIED, marked("took {what} off the list of copies"), Of.COUNT, _FILES
    ),
    Action.BACK_UP: Deed(_K.VAULT, marked("made a backup"), Of.NOTHING),
    Action.RESTORE: Deed(_K.VAULT, marked("restored a backup"), Of.NOTHING),
    Action.REPLACE_KEY: Deed(_K.VAULT, marked("replaced the database key"), Of.NOTHING),
    Action.REPAIR: Deed(_K.VAULT, marked("repaired the vault"), Of.NOTHING),
}


def actions_of(kind: DeedKind) -> list[Action]:
    return [action for action, deed in DEEDS.items() if deed.kind is kind]
