"""Exports in the Downloads folder, told by the names that their programs give them."""

import re
from collections.abc import Iterator

from app.exchange.looking import system_folders
from app.exchange.looking.disk import entries_in
from app.exchange.looking.found import Candidate
from store.vocabulary import SourceFormat

# What browsers add to the name of a second download.
_COPY = re.compile(r" ?\(\d+\)(?=\.\w+\Z)")
_STAMP = r"\d{4}(-\d\d){5}"
_NAMES = (
    (rf"[0-9a-f]{{64}}-{_STAMP}.*\.zip", "ChatGPT", "export", SourceFormat.CHATGPT),
    (r"(openai|chatgpt)[ _-](data[ _-])?export.*\.zip", "ChatGPT", "export", SourceFormat.CHATGPT),
    (r"conversations-\d{3}\.json", "ChatGPT", "conversations", SourceFormat.CHATGPT),
    (rf"data-({_STAMP}|.*-batch-\d+).*\.zip", "Claude.ai", "export", SourceFormat.CLAUDE_AI),
    (r"conversations-\d{3}\.zip", "Claude.ai", "conversations", SourceFormat.CLAUDE_AI),
    (r"memories-\d{3}\.zip", "Claude.ai", "memories", SourceFormat.CLAUDE_AI_MEMORY),
    (r"conversations\.json", "ChatGPT or Claude.ai", "conversations", SourceFormat.CONVERSATIONS),
    (r"memories\.json", "Claude.ai or OpenMemory", "memories", SourceFormat.CLAUDE_AI_MEMORY),
    (r"memories_export_.+\.zip", "OpenMemory", "export", SourceFormat.OPENMEMORY),
    (r"mem0([ _-].*)?\.jsonl?", "mem0", "memories", SourceFormat.MEM0),
    (r"(graphiti|zep)([ _-].*)?\.jsonl?", "Graphiti or Zep", "graph", SourceFormat.GRAPHITI),
    (r"memory\.jsonl", "MCP memory server", "memory", SourceFormat.MCP_MEMORY),
    (r"[^.].*\.af", "Letta", "agent", SourceFormat.LETTA),
)


def exports() -> Iterator[Candidate]:
    for path in entries_in(system_folders.downloads()):
        name = _COPY.sub("", path.name).lower()
        for pattern, program, what, format_ in _NAMES:
            if re.fullmatch(pattern, name):
                yield Candidate(program, f"Downloaded {what}", path, format_)
                break
