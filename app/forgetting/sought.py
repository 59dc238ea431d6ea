"""The texts by which the doomed records could be recognised elsewhere, in normal form."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cache

from app.beliefs.names import OWNER_NAME
from app.forgetting.passages import said_in
from resources.words import word_lists
from store.records import Evidence, Memory
from store.tables.eraser import Doomed
from store.transaction import Transaction
from store.vocabulary import EntityKind
from store.words import normal_form, stem

# A shorter quote or exception, such as "yes please", is too common to count as a copy.
_SHORTEST_PASSAGE_WORDS = 4
_SHORTEST_NAME_PART = 3
# As in a file's name. A shorter one may be a word: "Al So".
_SHORTEST_RUN_TOGETHER = 10
# Such as a booking number or a telephone number, but not a date.
_CODE = re.compile(r"(?=.*[a-z])(?=(?:\D*\d){3}).{6,}|(?!\d{4} \d\d \d\d$)(?:\D*\d){7}.*")


@dataclass(frozen=True, slots=True)
class Sought:
    names: frozenset[str]
    # Names, statements and passages: a copy wherever they stand.
    phrases: frozenset[str]
    # Codes, values and parts of a person's name: a copy unless a surviving memory uses them.
    details: frozenset[str]
    # Words and index terms that no surviving memory is indexed by.
    words: frozenset[str]


@dataclass(frozen=True, slots=True, repr=False)
class Known:
    """What the vault sought, for a copy of it that may not have the records themselves."""

    names: frozenset[str] = frozenset()
    phrases: frozenset[str] = frozenset()
    details: frozenset[str] = frozenset()
    words: frozenset[str] = frozenset()
    # As they were written.
    statements: tuple[str, ...] = ()
    # The INDEX.md files and the language model that the vault used; None if that is not known.
    in_use: frozenset[str] | None = None


@cache
def everyday_names() -> frozenset[str]:
    return frozenset(normal_form(word) for one in word_lists("names") for word in one["everyday"])


def find_sought(
    tx: Transaction,
    doomed: Doomed,
    wordings: Sequence[Memory],
    evidence: Sequence[Evidence],
    shared_quotes: set[str],
    known: Known | None = None,
) -> Sought:
    known = known or Known()
    entities = [*tx.entities.get(doomed.entities).values(), *tx.entities.earlier(doomed.entities)]
    names = _forms(name for one in entities for name in (one.name, *one.aliases))
    names = names.union(known.names) - {normal_form(OWNER_NAME)}
    exceptions = _forms(case.text for memory in wordings for case in memory.exceptions)
    passages = exceptions | _forms(one.quote for one in evidence) - shared_quotes
    phrases = names | _forms(memory.statement for memory in wordings)
    phrases |= {one for one in passages if len(one.split()) >= _SHORTEST_PASSAGE_WORDS}
    phrases |= known.phrases - shared_quotes
    words = _unshared_words(tx, doomed, known.words)
    people = _forms(one.name for one in entities if one.kind is EntityKind.PERSON) & names
    parts = {part for name in people for part in name.split() if len(part) >= _SHORTEST_NAME_PART}
    chunks = _chunks(text for memory in wordings for text in said_in(memory))
    details = parts - everyday_names() | set(filter(_CODE.fullmatch, chunks))
    details |= {one for one in exceptions | _forms(m.value for m in wordings) if " " in one}
    # "29 November" is a value too, but only one with a word of its own tells on this memory.
    telling = {one for one in details if not words.isdisjoint(one.split())}
    together = (name.replace(" ", "") for name in people if " " in name)
    telling.update(one for one in together if len(one) >= _SHORTEST_RUN_TOGETHER)
    return Sought(names, phrases, (known.details | telling) - phrases, words - phrases)


def _forms(texts: Iterable[str | None]) -> frozenset[str]:
    return frozenset(normal_form(text) for text in set(texts) if text) - {""}


def _chunks(texts: Iterable[str]) -> frozenset[str]:
    """What stands between spaces: "QUILL-4471" is one chunk of two words."""
    return _forms(chunk for text in texts for chunk in text.split())


def _unshared_words(tx: Transaction, doomed: Doomed, more: frozenset[str]) -> frozenset[str]:
    chunks = _chunks(tx.eraser.doomed_texts(doomed))
    own = Counter(term for terms in tx.index.terms_of(doomed.memories) for term in terms)
    single = {word for chunk in chunks for word in chunk.split()}
    terms = single | set(map(stem, single)) | own.keys() | more
    overall = tx.index.document_counts(terms)
    unshared = {term for term in terms if overall.get(term, 0) <= own[term]}
    return frozenset(unshared | {chunk for chunk in chunks if " " in chunk})
