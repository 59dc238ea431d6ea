"""The files that memories were imported from."""

from dataclasses import dataclass
from datetime import datetime
from pathlib import PurePath

from app.translation import marked
from store.records import Source
from store.vault import Vault
from store.vocabulary import SourceFormat

FORMAT_NAMES = {
    SourceFormat.JSON_LINES: marked("Memories as JSON Lines"),
    SourceFormat.JSON: marked("Memories as JSON"),
    SourceFormat.CSV: marked("Memories as CSV"),
    SourceFormat.MCP_MEMORY: marked("MCP memory server file"),
    SourceFormat.MEMLENS: marked("Memlens export"),
    SourceFormat.CONVERSATIONS: marked("Conversations"),
    SourceFormat.CLAUDE_CODE: marked("Claude Code conversation"),
    SourceFormat.CODEX: marked("Codex conversation"),
    SourceFormat.CHATGPT: marked("ChatGPT export"),
    SourceFormat.CLAUDE_AI: marked("Claude.ai export"),
    SourceFormat.OPENAI_MESSAGES: marked("OpenAI-style messages"),
    SourceFormat.MEM0: marked("mem0 memories"),
    SourceFormat.MEM0_HISTORY: marked("mem0 history database"),
    SourceFormat.OPENMEMORY: marked("OpenMemory export"),
    SourceFormat.LETTA: marked("Letta agent file"),
    SourceFormat.CLAUDE_CODE_MEMORY: marked("Claude Code memory"),
    SourceFormat.INSTRUCTIONS: marked("Instructions for agents"),
    SourceFormat.OPENCLAW: marked("OpenClaw notes"),
    SourceFormat.BASIC_MEMORY: marked("Basic Memory notes"),
    SourceFormat.MARKDOWN: marked("Markdown notes"),
    SourceFormat.LANGGRAPH: marked("LangGraph store"),
    SourceFormat.GRAPHITI: marked("Graphiti or Zep graph"),
    SourceFormat.CLAUDE_AI_MEMORY: marked("Claude.ai memories"),
    SourceFormat.MEMORY_LIST: marked("List of memories"),
}
# Stands where a source's path would.
PASTED = marked("Pasted text")
_NAMED_ALIKE = (SourceFormat.CLAUDE_CODE_MEMORY, SourceFormat.INSTRUCTIONS)
_COMMON_NAMES = ("memory", "claude.md", "claude.local.md", "agents.md")
CONVERSATION_FORMATS = frozenset(
    {
        *(SourceFormat.CONVERSATIONS, SourceFormat.OPENAI_MESSAGES),
        *(SourceFormat.CLAUDE_CODE, SourceFormat.CODEX),
        *(SourceFormat.CHATGPT, SourceFormat.CLAUDE_AI),
    }
)


@dataclass(frozen=True, slots=True)
class LinkView:
    read_at: datetime
    # The last attempt failed. Reading it again says why.
    unreadable: bool
    # Current memories that the source no longer has.
    gone_ids: tuple[str, ...]


@dataclass(frozen=True, slots=True)
class SourceView:
    id: str
    name: str
    path: str
    format: SourceFormat
    imported_at: datetime
    # Of any status.
    memories: int
    conversations: int = 0
    # It holds memories, and can be read again.
    linkable: bool = False
    link: LinkView | None = None


def is_pasted(path: str) -> bool:
    return path.startswith(PASTED)


def source_name(source: Source) -> str:
    """Every project has a "memory" and a CLAUDE.md, so these are told apart by their folder."""
    path = PurePath(source.path)
    if source.format in _NAMED_ALIKE and path.name.lower() in _COMMON_NAMES and path.parent.name:
        return f"{path.parent.name}/{path.name}"
    return path.name


def can_be_linked(source: Source, *, has_items: bool) -> bool:
    """An export of conversations can have memories beside them."""
    holds_memories = has_items or source.format not in CONVERSATION_FORMATS
    return holds_memories and not is_pasted(source.path)


def list_sources(vault: Vault) -> list[SourceView]:
    """Newest first."""
    with vault.read() as tx:
        sources, counts = tx.provenance.sources(), tx.provenance.memory_counts_by_source()
        talks = tx.conversations.counts_by_source()
        links, with_items = tx.source_links.all(), tx.source_links.with_items()
        gone = tx.source_links.gone_memory_ids(links)
    views = {
        id_: LinkView(link.read_at, link.unreadable, tuple(gone[id_]))
        for id_, link in links.items()
    }
    return [
        SourceView(
            id_,
            source_name(one),
            one.path,
            one.format,
            one.imported_at,
            memories=counts.get(id_, 0),
            conversations=talks.get(id_, 0),
            linkable=can_be_linked(one, has_items=id_ in with_items),
            link=views.get(id_),
        )
        for id_, one in reversed(sources.items())
    ]
