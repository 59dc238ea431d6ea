"""Every kind of record that a vault holds, and how many there are of each."""

from collections import Counter
from dataclasses import dataclass

from app import wording
from app.agents.log import KEPT_CALLS
from app.audit.findings import dotted
from app.conversations.keeping import UNCITED_DAYS
from app.translation import tr
from app.wording import Noun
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
    Status.SET_ASIDE: tr("set aside"),
}
# By key: the label, the tables whose rows are counted, and what is good to know.
KINDS = {
    "memories": (tr("Memories"), ("memories",), ""),
    "earlier_versions": (
        tr("Earlier versions"),
        ("memory_revisions", "entity_revisions"),
        tr("Of memories and names, from before each change"),
    ),
    "evidence": (
        tr("Quotes and origins"),
        ("evidence",),
        tr("Who said it, where and in which words"),
    ),
    "names": (tr("Names"), ("entities",), tr("People, projects, organisations and things")),
    "milestones": (tr("Milestones"), ("milestones",), tr("The stages of projects")),
    "conversations": (tr("Conversations"), ("conversations",), ""),
    "messages": (
        tr("Messages"),
        ("messages",),
        tr(
            "Erased after {uncited_days} days, unless a memory cites them or you keep them",
            uncited_days=UNCITED_DAYS,
        ),
    ),
    "agents": (tr("Agents"), ("agents",), tr("Names and access, also of those that were revoked")),
    "checkpoints": (tr("Checkpoints"), ("checkpoints",), tr("The progress that agents saved")),
    "proposals": (tr("Proposals"), ("proposals",), tr("Which agent proposed which memory")),
    "requests": (tr("Requests"), ("change_requests",), tr("Changes that agents asked for")),
    "calls": (
        tr("Agents’ logged calls"),
        ("reads",),
        tr("What they asked and got, up to {kept_calls:,} for each", kept_calls=KEPT_CALLS),
    ),
    "readings": (tr("Readings"), ("readers",), tr("Which agent has read which memory")),
    "paths": (
        tr("Paths and addresses"),
        (
            *("sources", "exports", "brief_files", "unclaimed_folders"),
            *("language_models", "meaning_models"),
        ),
        tr("Of imported and saved files, agents’ folders and models"),
    ),
    "summary_lines": (tr("Summary lines"), ("summary_lines",), tr("Made from memories")),
    "vectors": (
        tr("Search by meaning"),
        ("vectors", "message_vectors"),
        tr("Made from memories and messages"),
    ),
    "activity": (tr("Activity log"), ("activity",), tr("Who did what, with no text")),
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
            Stock(kind, label, sum(map(census.rows, tables)), notes.get(kind, note))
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
