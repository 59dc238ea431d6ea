"""Every kind of record that a vault holds, and how many there are of each."""

from collections import Counter
from dataclasses import dataclass

from app import wording
from app.agents.log import KEPT_CALLS
from app.audit.findings import dotted
from app.conversations.keeping import UNCITED_DAYS
from app.translation import Words, marked, tr, translated
from app.wording import Noun
from store.drop import Drop
from store.tables.census import Census, Holding
from store.vault import Vault
from store.vocabulary import Status

STATUS_WORDS = Words(
    {
        Status.CURRENT: marked("current"),
        Status.PENDING: marked("waiting"),
        Status.SUPERSEDED: marked("replaced"),
        Status.RETIRED: marked("retired"),
        Status.EXPIRED: marked("ended"),
        Status.REJECTED: marked("rejected"),
        Status.SET_ASIDE: marked("set aside"),
    }
)
# By key: the label, the tables whose rows are counted, and what is good to know.
KINDS = {
    "memories": (marked("Memories"), ("memories",), ""),
    "earlier_versions": (
        marked("Earlier versions"),
        ("memory_revisions", "entity_revisions"),
        marked("Of memories and names, from before each change"),
    ),
    "evidence": (
        marked("Quotes and origins"),
        ("evidence",),
        marked("Who said it, where and in which words"),
    ),
    "names": (marked("Names"), ("entities",), marked("People, projects, organisations and things")),
    "milestones": (marked("Milestones"), ("milestones",), marked("The stages of projects")),
    "conversations": (marked("Conversations"), ("conversations",), ""),
    "messages": (
        marked("Messages"),
        ("messages",),
        marked("Erased after {uncited_days} days, unless a memory cites them or you keep them"),
    ),
    "agents": (
        marked("Agents"),
        ("agents",),
        marked("Names and access, also of those that were revoked"),
    ),
    "checkpoints": (
        marked("Checkpoints"),
        ("checkpoints",),
        marked("The progress that agents saved"),
    ),
    "proposals": (marked("Proposals"), ("proposals",), marked("Which agent proposed which memory")),
    "requests": (marked("Requests"), ("change_requests",), marked("Changes that agents asked for")),
    "calls": (
        marked("Agents’ logged calls"),
        ("reads",),
        marked("What they asked and got, up to {kept_calls:,} for each"),
    ),
    "readings": (marked("Readings"), ("readers",), marked("Which agent has read which memory")),
    "paths": (
        marked("Paths and addresses"),
        (
            *("sources", "exports", "brief_files", "unclaimed_folders"),
            *("language_models", "meaning_models"),
        ),
        marked("Of imported and saved files, agents’ folders and models"),
    ),
    "summary_lines": (marked("Summary lines"), ("summary_lines",), marked("Made from memories")),
    "vectors": (
        marked("Search by meaning"),
        ("vectors", "message_vectors"),
        marked("Made from memories and messages"),
    ),
    "activity": (marked("Activity log"), ("activity",), marked("Who did what, with no text")),
}


@dataclass(frozen=True, slots=True)
class Stock:
    kind: str
    label: str
    count: int
    note: str


def take_stock(
    vault: Vault, census: Census, holdings: list[Holding], *, receipts: int, backups: int
) -> tuple[Stock, ...]:
    statuses = by_status(holdings)
    kept = census.kept_conversations()
    notes = {
        "memories": dotted(*(f"{n:,} {STATUS_WORDS[one]}" for one, n in statuses.items() if n)),
        "conversations": tr("You chose to keep {kept:,} whole", kept=kept) if kept else "",
    }
    queued = Drop(vault.folder).count()
    return (
        *(
            Stock(
                kind, translated(label), sum(map(census.rows, tables)), notes.get(kind, _note(note))
            )
            for kind, (label, tables, note) in KINDS.items()
        ),
        Stock("queued", tr("Queued calls"), queued, tr("Sent by agents, and still sealed")),
        Stock(
            "receipts",
            tr("Receipts"),
            receipts,
            tr("With fingerprints of what was forgotten, no text"),
        ),
        Stock("backups", tr("Managed backups"), backups, tr("Encrypted. Forgetting reaches them")),
    )


def _note(words: str) -> str:
    return translated(words).format(uncited_days=UNCITED_DAYS, kept_calls=KEPT_CALLS)


def by_status(holdings: list[Holding]) -> dict[Status, int]:
    counts = Counter[Status]()
    for holding in holdings:
        counts[holding.status] += holding.memories
    return {status: counts[status] for status in STATUS_WORDS}


def stock_in_words(stock: tuple[Stock, ...], people: int) -> str:
    count = {one.kind: one.count for one in stock}
    parts = [wording.memories(count["memories"])] if count["memories"] else []
    nouns = (Noun("conversation", "conversations"), Noun("checkpoint", "checkpoints"))
    parts += [wording.counted(count[one.plural], *one) for one in nouns if count[one.plural]]
    held = wording.listed(parts) or tr("no memories, conversations or checkpoints")
    known = wording.counted(people, "person", "people") if people else tr("nobody")
    return tr("The vault holds {held}. It lists {known} besides you.", held=held, known=known)
