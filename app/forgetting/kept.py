"""Where forgotten words stay, and what can be done about each place. Ids only, and no text."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from enum import StrEnum, auto

from app import wording
from app.translation import Words, marked, tr
from app.wording import Noun
from store.ledger import Ledger

RECEIPT_ENTRY = "receipt"
_MOST_IDS = 10
# The sentences of a receipt that begin with an agent's name.
_OF_AN_AGENT = re.compile(
    r"(.+) (?:was given it, last on|searched your conversations, last on|suggested it;)"
)

FORGET_AGAIN = marked("add the name as a person and forget it again, which also cleans the backups")
RENAME_AGENT = marked("Rename it under Agents (“memlens agent rename”)")
RENAME_PAGE = marked("rename it, take the old name off its other names")
STOP_FILE = marked(
    "Choose “Stop…” on its project’s brief (“memlens index-file stop”), and write it to a folder "
    "without the name"
)
CHANGE_MODEL = marked(
    "Change the language model or turn it off under Rules (“memlens synthesis off”)"
)
MOVE_MODEL = marked(
    "Move the model to a folder without the name and choose it again, or turn search by meaning off"
)
NEW_VAULT = marked(
    "A signed receipt cannot be changed. Only a new vault is without it: export, import there, and "
    "destroy this one."
)


class KeptIn(StrEnum):
    # The owner was offered these two.
    MEMORY = auto()
    NAME = auto()
    INDEX_PATH = auto()
    LANGUAGE_MODEL = auto()
    MEANING_MODEL = auto()
    RECEIPT = auto()


@dataclass(frozen=True, slots=True)
class Kept:
    kind: KeptIn
    # A receipt is known by its number.
    id: str


_NOUNS = {
    KeptIn.MEMORY: Noun("memory", "memories"),
    KeptIn.NAME: Noun("other page’s name", "other pages’ names"),
    KeptIn.INDEX_PATH: Noun("INDEX.md path in use", "INDEX.md paths in use"),
    KeptIn.LANGUAGE_MODEL: Noun("language model setting", "language model settings"),
    KeptIn.MEANING_MODEL: Noun("model’s folder in use", "models’ folders in use"),
    KeptIn.RECEIPT: Noun("earlier receipt", "earlier receipts"),
}
_ADVICE = Words(
    {
        KeptIn.MEMORY: marked("Search for the words, and forget what should go too."),
        KeptIn.NAME: marked("Forget that page too. Or {rename_page}, then {forget_again}."),
        KeptIn.INDEX_PATH: marked("{stop_file}. Then {forget_again}."),
        KeptIn.LANGUAGE_MODEL: marked("{change_model}. Then {forget_again}."),
        KeptIn.MEANING_MODEL: marked("{move_model}. Then {forget_again}."),
        KeptIn.RECEIPT: marked("It is there as an agent’s name. {new_vault}"),
    }
)
_STEPS = Words(
    {
        "forget_again": FORGET_AGAIN,
        "rename_page": RENAME_PAGE,
        "stop_file": STOP_FILE,
        "change_model": CHANGE_MODEL,
        "move_model": MOVE_MODEL,
        "new_vault": NEW_VAULT,
    }
)
_UNASKED = (KeptIn.INDEX_PATH, KeptIn.LANGUAGE_MODEL, KeptIn.MEANING_MODEL, KeptIn.RECEIPT)


def exceptions_in_words(mentions: int, kept: Sequence[Kept]) -> str:
    """Such as "2 mentions that you kept and 1 INDEX.md path in use". `mentions` counts all."""
    counts = {kind: len(_ids(kept, kind)) for kind in _UNASKED}
    chosen = mentions - sum(counts.values())
    parts = (
        [tr("{mentions} that you kept", mentions=wording.counted(chosen, "mention"))]
        if chosen > 0
        else []
    )
    parts += [wording.counted(count, *_NOUNS[kind]) for kind, count in counts.items() if count]
    return wording.listed(parts)


def kept_sentences(kept: Sequence[Kept]) -> list[str]:
    return [
        f"{wording.counted(len(ids), *_NOUNS[kind])} ({some_ids(ids)}). "
        + _ADVICE[kind].format_map(_STEPS)
        for kind in KeptIn
        if (ids := _ids(kept, kind))
    ]


def some_ids(ids: Sequence[str]) -> str:
    return wording.listed_in_part(list(ids), _MOST_IDS)


def receipts_naming(ledger: Ledger, holds: Callable[[str], object]) -> list[Kept]:
    """An agent's name is the only text of the owner's that a receipt has."""
    numbers = {
        entry["number"]
        for entry in ledger.entries(RECEIPT_ENTRY)
        for sentence in entry["beyond_reach"]
        if (match := _OF_AN_AGENT.match(sentence)) and holds(match[1])
    }
    return [Kept(KeptIn.RECEIPT, f"No. {number}") for number in sorted(numbers)]


def _ids(kept: Sequence[Kept], kind: KeptIn) -> list[str]:
    return [one.id for one in kept if one.kind is kind]
