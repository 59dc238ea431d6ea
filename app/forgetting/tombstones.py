"""What keeps forgotten memories from coming back: ids and keyed fingerprints in the ledger."""

from collections.abc import Collection, Iterable, Mapping

from store.records import Memory
from store.vault import Vault
from store.words import identity, normal_form

_LEDGER_KIND = "forgotten"


class Tombstones:
    def __init__(self, vault: Vault, erasure_id: str | None = None) -> None:
        """Those of one erasure, or of all."""
        self._ledger = vault.ledger
        laid = self._ledger.entries(_LEDGER_KIND)
        entries = [entry for entry in laid if erasure_id in (None, entry["erasure"])]
        self.ids: set[str] = {id_ for entry in entries for id_ in entry["ids"]}
        self._fingerprints = {one for entry in entries for one in entry["fingerprints"]}

    def covers(self, statement: str, names: Iterable[str]) -> bool:
        return bool(self._fingerprints) and any(
            self._ledger.fingerprint(_fingerprinted(statement, name)) in self._fingerprints
            for name in ("", *names)
        )


def lay_tombstones(
    vault: Vault,
    erasure_id: str,
    ids: Collection[str],
    wordings: Iterable[Memory],
    names: Mapping[str, Collection[str]],
) -> None:
    """`names` gives all names of each entity that the memories are about."""
    ledger = vault.ledger
    texts = {
        _fingerprinted(memory.statement, name)
        for memory in wordings
        for name in _telling_names(memory.statement, names.get(topic_of(memory) or "", ()))
    }
    entry = {
        "erasure": erasure_id,
        "ids": sorted(ids),
        "fingerprints": sorted(map(ledger.fingerprint, texts)),
    }
    ledger.append(_LEDGER_KIND, entry)


def topic_of(memory: Memory) -> str | None:
    return memory.subject_id or memory.project_id


def names_itself(statement: str, names: Iterable[str]) -> bool:
    """Whether the statement says who it is about, by a name or a part of one."""
    said = set(normal_form(statement).split())
    return any(
        word in said and len(word) > 2 for name in names for word in normal_form(name).split()
    )


def _telling_names(statement: str, names: Collection[str]) -> Collection[str]:
    """Forgetting that Ida "keeps bees" must not stop anyone else from keeping bees."""
    return names if names and not names_itself(statement, names) else [""]


def _fingerprinted(statement: str, name: str) -> str:
    return f"{identity(name)}\n{normal_form(statement)}"
