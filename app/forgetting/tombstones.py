"""What keeps forgotten memories from coming back: ids and keyed fingerprints in the ledger."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping
from typing import Any

from app.review.detectors import sentences
from app.review.secrets import mask_secrets
from app.search.meaningful import meaningful_words, signs
from store.records import Memory
from store.vault import Vault
from store.words import Span, identity, locate_words, normal_form

LEDGER_KIND = "forgotten"
# Fewer words recur by chance, and each length costs a fingerprint for every word of the text.
_FEWEST_WORDS, _MOST_WORDS = 4, 24


class Tombstones:
    def __init__(
        self,
        vault: Vault,
        erasure_id: str | None = None,
        entries: list[dict[str, Any]] | None = None,
    ) -> None:
        """Those of one erasure, or of all. With `entries`, the ledger is not read again."""
        self._ledger = vault.ledger
        laid = self._ledger.entries(LEDGER_KIND) if entries is None else entries
        entries = [entry for entry in laid if erasure_id in (None, entry["erasure"])]
        self.ids: set[str] = {id_ for entry in entries for id_ in entry["ids"]}
        self._fingerprints = {one for entry in entries for one in entry["fingerprints"]}
        # What was laid later may stand for words that the erasure itself did not have.
        self.were_added_to = len(entries) > 1

    @classmethod
    def joined(cls, vault: Vault, parts: Iterable["Tombstones"]) -> "Tombstones":
        joined = cls(vault, entries=[])
        for part in parts:
            joined.ids |= part.ids
            joined._fingerprints |= part._fingerprints
            joined.were_added_to = True
        return joined

    @classmethod
    def unlaid(
        cls,
        vault: Vault,
        ids: Collection[str],
        wordings: Iterable[Memory],
        names: Mapping[str, Collection[str]],
        imported: Iterable[str],
        keys: Iterable[bytes] = (),
    ) -> "Tombstones":
        """Those that an erasure would lay, for a dry run."""
        unlaid = cls(vault, erasure_id="")
        unlaid.ids = set(ids)
        unlaid._fingerprints = set(map(vault.ledger.fingerprint, _texts(wordings, names, imported)))
        unlaid._fingerprints.update(map(bytes.hex, keys))
        return unlaid

    def was_imported(self, text: str) -> bool:
        """Whether this came from a source and was forgotten, whoever it was about."""
        return self._ledger.fingerprint(_as_imported(text)) in self._fingerprints

    def covers(self, statement: str, names: Iterable[str]) -> bool:
        return bool(self._fingerprints) and any(
            self._ledger.fingerprint(text) in self._fingerprints
            for text in _fingerprinted(statement, ("", *names))
        )

    def spans_in(self, text: str) -> list[Span]:
        """Where a longer text repeats a forgotten statement word for word."""
        if not self._fingerprints:
            return []
        located = locate_words(text)
        folded = [word.folded for word in located]
        return [
            (located[first].start, located[last - 1].end)
            for first in range(len(located))
            for last in range(first + _FEWEST_WORDS, min(first + _MOST_WORDS, len(located)) + 1)
            if self._ledger.fingerprint("\n" + " ".join(folded[first:last])) in self._fingerprints
        ]

    def buries(self, key: bytes) -> bool:
        """Whether the conversation or message with this key was forgotten."""
        return key.hex() in self._fingerprints

    def sentences_in(self, text: str) -> list[Span]:
        """The sentences that were cut from a message, or are a forgotten statement."""
        if not self._fingerprints:
            return []
        return [
            (start, end)
            for start, end in sentences(text)
            if self._ledger.fingerprint("\n" + normal_form(text[start:end])) in self._fingerprints
        ]


def lay_tombstones(
    vault: Vault,
    erasure_id: str,
    ids: Collection[str],
    wordings: Iterable[Memory],
    names: Mapping[str, Collection[str]],
    *,
    keys: Iterable[bytes] = (),
    cut_sentences: Iterable[str] = (),
    imported: Iterable[str] = (),
    beside: Mapping[str, Any] | None = None,
) -> None:
    """`names` gives all names of each entity that the memories are about.

    `keys` are those of the erased conversations, and of the messages that were cut.
    `beside` goes into the same entry, so that a crash cannot part the two.
    """
    ledger = vault.ledger
    texts = _texts(wordings, names, imported)
    forms = map(normal_form, cut_sentences)
    texts |= {"\n" + form for form in forms if form.count(" ") + 1 >= _FEWEST_WORDS}
    entry = {
        "erasure": erasure_id,
        "ids": sorted(ids),
        "fingerprints": sorted({*map(ledger.fingerprint, texts), *map(bytes.hex, keys)}),
        **(beside or {}),
    }
    ledger.append(LEDGER_KIND, entry)


def erased_ids_by_erasure(vault: Vault) -> dict[str, set[str]]:
    erased = defaultdict(set)
    for entry in vault.ledger.entries(LEDGER_KIND):
        erased[entry["erasure"]].update(entry["ids"])
    return erased


def names_itself(statement: str, names: Iterable[str]) -> bool:
    """Whether the statement says who it is about, by a name or a part of one."""
    return any(len(word) > 2 for word in meaningful_words(names) & meaningful_words([statement]))


def _texts(
    wordings: Iterable[Memory], names: Mapping[str, Collection[str]], imported: Iterable[str]
) -> set[str]:
    return {
        text
        for memory in wordings
        for text in _fingerprinted(memory.statement, _telling_names(memory, names))
    }.union(map(_as_imported, imported))


def _as_imported(text: str) -> str:
    """It serves only to look in sources, so it must differ from all that keeps a memory out."""
    return "\0".join(["imported", *_fingerprinted(text, [""])])


def _telling_names(memory: Memory, names: Mapping[str, Collection[str]]) -> Collection[str]:
    """Forgetting that Ida "keeps bees" must not stop anyone else from keeping bees."""
    own = names.get(memory.subject_id or "", ())
    return own if own and not names_itself(memory.statement, own) else [""]


def _fingerprinted(statement: str, names: Iterable[str]) -> list[str]:
    # Masked, so that it is known again whether or not an import hides its secret.
    text = mask_secrets(statement)
    wording = " ".join([normal_form(text), *signs(text)])
    return [f"{identity(name)}\n{wording}" for name in names]
