"""Which living records have a name, a part of it or something like it."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import partial

from app import wording
from app.progress import Progress
from app.reports.spellings import Spelling
from store.needles import Matcher, Needles
from store.tables.eraser import Doomed
from store.transaction import Transaction
from store.vocabulary import Consent
from store.words import normal_form, stem

PAGE = ("person’s or project’s page", "people’s or projects’ pages")
MARKER = ("“never store” marker", "“never store” markers")
MEMORY = ("memory", "memories")
MESSAGE = ("message", "messages")
CHECKPOINT = ("checkpoint", "checkpoints")
AGENT = ("agent’s name", "agents’ names")
PATH = ("path of a file", "paths of files")
OTHER = ("other record", "other records")
# One and several of what a table holds.
_NOUNS = {
    **dict.fromkeys(("entities", "entity_revisions"), PAGE),
    **dict.fromkeys(("sources", "exports", "brief_files", "unclaimed_folders"), PATH),
    "messages": MESSAGE,
    "conversations": ("conversation’s title", "conversations’ titles"),
    "checkpoints": CHECKPOINT,
    "agents": AGENT,
    "reads": ("question from an agent", "questions from agents"),
}

Noun = tuple[str, str]


@dataclass(slots=True)
class Sighting:
    """Of one name: the ids of the records, with what kind each is."""

    whole: dict[str, Noun] = field(default_factory=dict)
    in_part: dict[str, Noun] = field(default_factory=dict)
    inside_words: dict[str, Noun] = field(default_factory=dict)


class _AnywhereMatcher(Matcher):
    def found(self, text: str) -> set[str]:
        form = normal_form(text) if self.may_match(text) else ""
        return {needle for needle in self.needles.phrases if needle in form}


def described(records: dict[str, Noun]) -> str:
    """Such as "3 memories and 1 message"."""
    counts = Counter(records.values()).most_common()
    return wording.listed([wording.counted(count, *noun) for noun, count in counts])


def sight(
    tx: Transaction, spellings: Sequence[Spelling], progress: Progress
) -> tuple[list[Sighting], frozenset[str]]:
    """Also gives the parts and index terms that no record uses: anywhere, they are leftovers."""
    forms = (form for one in spellings for form in (*one.wholes, *one.parts, *one.fragments))
    matcher = _AnywhereMatcher(Needles(frozenset(form.strip() for form in forms)))
    markers = {one.id for one in tx.entities.with_consent(Consent.NEVER_STORE)}
    texts: dict[str, list[str]] = defaultdict(list)
    nouns: dict[str, Noun] = {}
    tick = partial(progress.report, "Reading the records")
    for hit in tx.eraser.surviving_texts(Doomed(), matcher, tick):
        id_ = hit.memory_id or hit.record_id
        texts[id_] += map(normal_form, hit.texts)
        noun = MEMORY if hit.memory_id else _NOUNS.get(hit.cell.table, OTHER)
        nouns[id_] = MARKER if id_ in markers else noun
    known = {normal_form(name) for one in tx.entities.all() for name in (one.name, *one.aliases)}
    sightings = [_sorted_out(spelling, texts, nouns, known) for spelling in spellings]
    return sightings, _leftovers(tx, spellings, {form for held in texts.values() for form in held})


def _sorted_out(
    spelling: Spelling, texts: dict[str, list[str]], nouns: dict[str, Noun], known: set[str]
) -> Sighting:
    # The Ann in Ann Lee, who has a page of her own, is no part of Ann Berg's name.
    others = [name for name in known - spelling.parts if spelling.parts_in(name)]
    sighting = Sighting()
    for id_, held in texts.items():
        rest = [_without(others, form) for form in held]
        if any(map(spelling.is_whole_in, held)):
            sighting.whole[id_] = nouns[id_]
        elif any(map(spelling.parts_in, rest)):
            sighting.in_part[id_] = nouns[id_]
        elif any(map(spelling.is_inside, rest)):
            sighting.inside_words[id_] = nouns[id_]
    return sighting


def _without(names: list[str], form: str) -> str:
    padded = f" {form} "
    for name in names:
        padded = padded.replace(f" {name} ", " | ")
    return padded.strip()


def _leftovers(tx: Transaction, spellings: Sequence[Spelling], stored: set[str]) -> frozenset[str]:
    used = {part for one in spellings for form in stored for part in one.parts_in(form)}
    unused = {part for one in spellings for part in one.parts} - used
    sought = unused.union(*(one.wholes for one in spellings))
    stems = {stem(word) for word in sought if word.isalpha()} - sought
    indexed = tx.index.document_counts(stems) | tx.message_index.document_counts(stems)
    return frozenset(unused | (stems - indexed.keys()))
