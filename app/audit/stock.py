"""Every kind of record that a vault holds, and how many there are of each."""

from collections import Counter
from dataclasses import dataclass

from app import wording
from app.agents.log import KEPT_CALLS
from app.audit.findings import dotted
from app.conversations.keeping import UNCITED_DAYS
from store.drop import Drop
from store.tables.census import Census, Holding
from store.vault import Vault
from store.vocabulary import Status

STATUS_WORDS = {
    Status.CURRENT: "current",
    Status.PENDING: "waiting",
    Status.SUPERSEDED: "replaced",
    Status.RETIRED: "retired",
    Status.EXPIRED: "ended",
    Status.REJECTED: "rejected",
    Status.SET_ASIDE: "set aside",
}
# By key: the label, the tables whose rows are counted, and what is good to know.
KINDS = {
    "memories": ("Memories", ("memories",), ""),
    "earlier_versions": (
        "Earlier versions",
        ("memory_revisions", "entity_revisions"),
        "Of memories and names, from before each change",
    ),
    "evidence": ("Quotes and origins", ("evidence",), "Who said it, where and in which words"),
    "names": ("Names", ("entities",), "People, projects, organisations and things"),
    "milestones": ("Milestones", ("milestones",), "The stages of projects"),
    "conversations": ("Conversations", ("conversations",), ""),
    "messages": (
        "Messages",
        ("messages",),
        f"Erased after {UNCITED_DAYS} days, unless a memory cites them or you keep them",
    ),
    "agents": ("Agents", ("agents",), "Names and access, also of those that were revoked"),
    "checkpoints": ("Checkpoints", ("checkpoints",), "The progress that agents saved"),
    "proposals": ("Proposals", ("proposals",), "Which agent proposed which memory"),
    "requests": ("Requests", ("change_requests",), "Changes that agents asked for"),
    "calls": (
        "Agents’ logged calls",
        ("reads",),
        f"What they asked and got, up to {KEPT_CALLS:,} for each",
    ),
    "readings": ("Readings", ("readers",), "Which agent has read which memory"),
    "paths": (
        "Paths and addresses",
        (
            *("sources", "exports", "brief_files", "unclaimed_folders"),
            *("language_models", "meaning_models"),
        ),
        "Of imported and saved files, agents’ folders and models",
    ),
    "summary_lines": ("Summary lines", ("summary_lines",), "Made from memories"),
    "vectors": (
        "Search by meaning",
        ("vectors", "message_vectors"),
        "Made from memories and messages",
    ),
    "activity": ("Activity log", ("activity",), "Who did what, with no text"),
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
        "conversations": f"You chose to keep {kept:,} whole" if kept else "",
    }
    queued = Drop(vault.folder).count()
    return (
        *(
            Stock(kind, label, sum(map(census.rows, tables)), notes.get(kind, note))
            for kind, (label, tables, note) in KINDS.items()
        ),
        Stock("queued", "Queued calls", queued, "Sent by agents, and still sealed"),
        Stock("receipts", "Receipts", receipts, "With fingerprints of what was forgotten, no text"),
        Stock("backups", "Managed backups", backups, "Encrypted. Forgetting reaches them"),
    )


def by_status(holdings: list[Holding]) -> dict[Status, int]:
    counts = Counter[Status]()
    for holding in holdings:
        counts[holding.status] += holding.memories
    return {status: counts[status] for status in STATUS_WORDS}


def stock_in_words(stock: tuple[Stock, ...], people: int) -> str:
    count = {one.kind: one.count for one in stock}
    parts = [wording.memories(count["memories"])] if count["memories"] else []
    parts += [
        wording.counted(count[f"{noun}s"], noun)
        for noun in ("conversation", "checkpoint")
        if count[f"{noun}s"]
    ]
    held = wording.listed(parts) or "no memories, conversations or checkpoints"
    known = wording.counted(people, "person", "people") if people else "nobody"
    return f"The vault holds {held}. It lists {known} besides you."
