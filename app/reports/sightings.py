"""Which living records have a name, a part of it or something like it."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import partial

from app import wording
from app.progress import Progress
from app.reports.spellings import Spelling
from app.translation import tr
from app.wording import Noun
from store.columns import Erase
from store.needles import Matcher, Needles
from store.tables.eraser import Doomed, StoredText
from store.transaction import Transaction
from store.vocabulary import Consent
from store.words import normal_form, stem

PAGE = Noun("person’s or project’s page", "people’s or projects’ pages")
MARKER = Noun("“never store” marker", "“never store” markers")
MEMORY = Noun("memory", "memories")
MESSAGE = Noun("message", "messages")
CHECKPOINT = Noun("checkpoint", "checkpoints")
AGENT = Noun("agent’s name", "agents’ names")
PAGE_DETAILS = Noun("page’s note, folders or history", "pages’ notes, folders or history")
PATH = Noun("path of a saved file", "paths of saved files")
LIVE_INDEX_PATH = Noun("INDEX.md path in use", "INDEX.md paths in use")
MODEL = Noun("language model setting", "language model settings")
MEANING_MODEL = Noun("model’s folder in use", "models’ folders in use")
RECEIPT = Noun("receipt", "receipts")
OTHER = Noun("other record", "other records")
# What a table holds.
_NOUNS = {
    **dict.fromkeys(("entities", "entity_revisions"), PAGE_DETAILS),
    "exports": PATH,
    "sources": Noun("path of an imported file", "paths of imported files"),
    "brief_files": Noun("path of a stopped INDEX.md", "paths of stopped INDEX.md files"),
    "unclaimed_folders": Noun("folder that an agent worked in", "folders that agents worked in"),
    "language_models": MODEL,
    "meaning_models": MEANING_MODEL,
    "milestones": Noun("milestone", "milestones"),
    "messages": MESSAGE,
    "conversations": Noun(
        "conversation’s title or reference", "conversations’ titles or references"
    ),
    "checkpoints": CHECKPOINT,
    "agents": AGENT,
    "reads": Noun("question from an agent", "questions from agents"),
}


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
    written = {one.id for one in tx.brief_files.active()}
    texts: dict[tuple[str, Noun], list[str]] = defaultdict(list)
    tick = partial(progress.report, tr("Reading the records"))
    for hit in tx.eraser.surviving_texts(Doomed(), matcher, tick):
        id_ = hit.memory_id or hit.record_id
        noun = MARKER if id_ in markers else LIVE_INDEX_PATH if id_ in written else _noun_of(hit)
        texts[id_, noun] += map(normal_form, hit.texts)
    known = {normal_form(name) for one in tx.entities.all() for name in (one.name, *one.aliases)}
    sightings = [_sorted_out(spelling, texts, known) for spelling in spellings]
    return sightings, _leftovers(tx, spellings, {form for held in texts.values() for form in held})


def _noun_of(hit: StoredText) -> Noun:
    if hit.cell.table == "entities" and hit.erase is Erase.KEEP_NAME:
        return PAGE
    return MEMORY if hit.memory_id else _NOUNS.get(hit.cell.table, OTHER)


def _sorted_out(
    spelling: Spelling, texts: dict[tuple[str, Noun], list[str]], known: set[str]
) -> Sighting:
    # The Ann in Ann Lee, who has a page of her own, is no part of Ann Berg's name.
    others = [name for name in known - spelling.parts if spelling.parts_in(name)]
    sighting = Sighting()
    # A page's name is read before its details, and so decides what the page is listed as.
    for (id_, noun), held in texts.items():
        rest = [_without(others, form) for form in held]
        if any(map(spelling.is_whole_in, held)):
            sighting.whole.setdefault(id_, noun)
        elif any(map(spelling.parts_in, rest)):
            sighting.in_part.setdefault(id_, noun)
        elif any(map(spelling.is_inside, rest)):
            sighting.inside_words.setdefault(id_, noun)
    for id_ in sighting.whole:
        sighting.in_part.pop(id_, None)
    for id_ in (*sighting.whole, *sighting.in_part):
        sighting.inside_words.pop(id_, None)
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
