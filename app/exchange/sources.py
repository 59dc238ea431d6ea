"""The files that memories were imported from."""

from dataclasses import dataclass
from datetime import datetime
from pathlib import PurePath

from store.vault import Vault
from store.vocabulary import SourceFormat

FORMAT_NAMES = {
    SourceFormat.JSON_LINES: "Memories as JSON Lines",
    SourceFormat.JSON: "Memories as JSON",
    SourceFormat.CSV: "Memories as CSV",
    SourceFormat.MCP_MEMORY: "MCP memory server file",
    SourceFormat.MEMLENS: "Memlens export",
    SourceFormat.CONVERSATIONS: "Conversations",
    SourceFormat.CLAUDE_CODE: "Claude Code conversation",
    SourceFormat.CODEX: "Codex conversation",
    SourceFormat.CHATGPT: "ChatGPT export",
    SourceFormat.CLAUDE_AI: "Claude.ai export",
    SourceFormat.OPENAI_MESSAGES: "OpenAI-style messages",
}
CONVERSATION_FORMATS = frozenset(
    {
        *(SourceFormat.CONVERSATIONS, SourceFormat.OPENAI_MESSAGES),
        *(SourceFormat.CLAUDE_CODE, SourceFormat.CODEX),
        *(SourceFormat.CHATGPT, SourceFormat.CLAUDE_AI),
    }
)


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


def list_sources(vault: Vault) -> list[SourceView]:
    """Newest first."""
    with vault.read() as tx:
        sources, counts = tx.provenance.sources(), tx.provenance.memory_counts_by_source()
        talks = tx.conversations.counts_by_source()
    return [
        SourceView(
            id_,
            PurePath(one.path).name,
            one.path,
            one.format,
            one.imported_at,
            memories=counts.get(id_, 0),
            conversations=talks.get(id_, 0),
        )
        for id_, one in reversed(sources.items())
    ]
