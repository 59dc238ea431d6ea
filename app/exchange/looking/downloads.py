"""Exports in the Downloads folder, told by the names that their programs give them."""

import re
from collections.abc import Iterator

from app.exchange.looking import system_folders
from app.exchange.looking.disk import entries_in
from app.exchange.looking.found import Candidate
from app.translation import tr
from store.vocabulary import SourceFormat

# What browsers add to the name of a second download.
_COPY = re.compile(r" ?\(\d+\)(?=\.\w+\Z)")
_STAMP = r"\d{4}(-\d\d){5}"
_EXPORT = tr("Downloaded export")
_CONVERSATIONS = tr("Downloaded conversations")
_MEMORIES = tr("Downloaded memories")
_NAMES = (
    (rf"[0-9a-f]{{64}}-{_STAMP}.*\.zip", "ChatGPT", _EXPORT, SourceFormat.CHATGPT),
    (r"(openai|chatgpt)[ _-](data[ _-])?export.*\.zip", "ChatGPT", _EXPORT, SourceFormat.CHATGPT),
    (r"conversations-\d{3}\.json", "ChatGPT", _CONVERSATIONS, SourceFormat.CHATGPT),
    (rf"data-({_STAMP}|.*-batch-\d+).*\.zip", "Claude.ai", _EXPORT, SourceFormat.CLAUDE_AI),
    (r"conversations-\d{3}\.zip", "Claude.ai", _CONVERSATIONS, SourceFormat.CLAUDE_AI),
    (r"memories-\d{3}\.zip", "Claude.ai", _MEMORIES, SourceFormat.CLAUDE_AI_MEMORY),
    (
        r"conversations\.json",
        tr("ChatGPT or Claude.ai"),
        _CONVERSATIONS,
        SourceFormat.CONVERSATIONS,
    ),
    (r"memories\.json", tr("Claude.ai or OpenMemory"), _MEMORIES, SourceFormat.CLAUDE_AI_MEMORY),
    (r"memories_export_.+\.zip", "OpenMemory", _EXPORT, SourceFormat.OPENMEMORY),
    (r"mem0([ _-].*)?\.jsonl?", "mem0", _MEMORIES, SourceFormat.MEM0),
    (
        r"(graphiti|zep)([ _-].*)?\.jsonl?",
        tr("Graphiti or Zep"),
        tr("Downloaded graph"),
        SourceFormat.GRAPHITI,
    ),
    (r"memory\.jsonl", tr("MCP memory server"), tr("Downloaded memory"), SourceFormat.MCP_MEMORY),
    (r"[^.].*\.af", "Letta", tr("Downloaded agent"), SourceFormat.LETTA),
)


def exports() -> Iterator[Candidate]:
    for path in entries_in(system_folders.downloads()):
        name = _COPY.sub("", path.name).lower()
        for pattern, program, title, format_ in _NAMES:
            if re.fullmatch(pattern, name):
                yield Candidate(program, title, path, format_)
                break
