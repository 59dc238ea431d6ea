"""The programs that memories are imported from, and how to change what they have stored."""

from dataclasses import dataclass

from app.translation import tr
from store.vocabulary import SourceFormat


@dataclass(frozen=True, slots=True)
class Origin:
    # As it reads in the middle of a sentence.
    program: str
    # The rest are whole sentences, each of which can stand alone.
    untouched: str
    how_to_change: str
    how_to_delete: str


_IN_CHATGPT = tr("Settings > Personalization > Manage memories")
_IN_CLAUDE = tr("the memory settings (Settings > Capabilities)")

_MEM0 = Origin(
    "mem0",
    tr("mem0’s own memory is untouched."),
    tr("To change it in mem0, call update() or delete() with the memory’s id."),
    tr(
        "To delete it in mem0, call delete() with the memory’s id. Its history.db keeps the text "
        "after that, until you remove the memory’s rows or the file."
    ),
)
_ORIGINS = {
    SourceFormat.MEMORY_LIST: Origin(
        tr("your assistant"),
        tr("ChatGPT’s own memory is untouched (or that of whichever assistant this came from)."),
        tr(
            "To change it in ChatGPT, tell it in a chat, or delete it under {in_chatgpt}. Other "
            "assistants have memory settings too.",
            in_chatgpt=_IN_CHATGPT,
        ),
        tr(
            "To delete it in ChatGPT, open {in_chatgpt}, and also delete the chats that mention "
            "it. In another assistant, look in its memory settings.",
            in_chatgpt=_IN_CHATGPT,
        ),
    ),
    SourceFormat.CHATGPT: Origin(
        "ChatGPT",
        tr("ChatGPT’s own memory and chats are untouched."),
        tr(
            "To change what ChatGPT remembers, tell it in a chat, or open {in_chatgpt}.",
            in_chatgpt=_IN_CHATGPT,
        ),
        tr(
            "To delete it in ChatGPT, delete the chat, and look under {in_chatgpt}: deleting a "
            "chat leaves the memories saved from it.",
            in_chatgpt=_IN_CHATGPT,
        ),
    ),
    SourceFormat.CLAUDE_AI_MEMORY: Origin(
        "Claude.ai",
        tr("Claude’s own memory is untouched."),
        tr(
            "To change it in Claude.ai, tell Claude in a chat, or edit it in {in_claude}. Each "
            "project has a memory of its own.",
            in_claude=_IN_CLAUDE,
        ),
        tr(
            "To delete it in Claude.ai, remove it in {in_claude} or in the project’s memory, and "
            "also delete the chats that mention it.",
            in_claude=_IN_CLAUDE,
        ),
    ),
    SourceFormat.CLAUDE_AI: Origin(
        "Claude.ai",
        tr("Claude’s own memory and chats are untouched."),
        tr(
            "To change what Claude.ai remembers, tell Claude in a chat, or open {in_claude}.",
            in_claude=_IN_CLAUDE,
        ),
        tr(
            "To delete it in Claude.ai, delete the chat, and look for it in {in_claude}.",
            in_claude=_IN_CLAUDE,
        ),
    ),
    SourceFormat.CLAUDE_CODE_MEMORY: Origin(
        "Claude Code",
        tr("Claude Code’s own memory is untouched."),
        tr("To change it in Claude Code, edit the note in its memory folder, which /memory opens."),
        tr(
            "To delete it in Claude Code, take it out of the note in its memory folder, and out of "
            "MEMORY.md there."
        ),
    ),
    SourceFormat.CLAUDE_CODE: Origin(
        "Claude Code",
        tr("Claude Code’s own memory and transcripts are untouched."),
        tr("To see and change what Claude Code remembers, type /memory in it."),
        tr(
            "To delete it in Claude Code, delete the conversation’s file under ~/.claude/projects, "
            "and type /memory to look for it in its notes."
        ),
    ),
    SourceFormat.CODEX: Origin(
        "Codex",
        tr("Codex’s own transcripts and instructions are untouched."),
        tr("To change what Codex is told at the start, edit its AGENTS.md."),
        tr(
            "To delete it in Codex, delete the conversation’s file under ~/.codex/sessions. What "
            "you typed may also be in ~/.codex/history.jsonl."
        ),
    ),
    SourceFormat.INSTRUCTIONS: Origin(
        tr("your agents’ instructions"),
        tr("The file of instructions that your agents read is untouched."),
        tr("To change what they are told, edit that file."),
        tr(
            "To delete it, take it out of that file. If the file is under version control, its "
            "history keeps the text."
        ),
    ),
    SourceFormat.OPENCLAW: Origin(
        "OpenClaw",
        tr("OpenClaw’s own notes are untouched."),
        tr("To change it in OpenClaw, edit the note in its workspace."),
        tr(
            "To delete it in OpenClaw, take it out of MEMORY.md and the daily notes in its "
            "workspace. Its search index keeps the text until it is brought up to date."
        ),
    ),
    SourceFormat.BASIC_MEMORY: Origin(
        "Basic Memory",
        tr("Basic Memory’s own notes are untouched."),
        tr("To change it in Basic Memory, edit the note’s file, or ask a connected assistant to."),
        tr(
            "To delete it in Basic Memory, take it out of the note’s file and let Basic Memory "
            "sync. Its database may keep the text after that."
        ),
    ),
    SourceFormat.MCP_MEMORY: Origin(
        tr("the MCP memory server"),
        tr("The MCP memory server’s own file is untouched."),
        tr("To change it there, ask an assistant that uses that server, or edit the file."),
        tr(
            "To delete it there, ask an assistant that uses that server to delete the observation "
            "or relation, or take it out of the file."
        ),
    ),
    SourceFormat.MEM0: _MEM0,
    SourceFormat.MEM0_HISTORY: _MEM0,
    SourceFormat.OPENMEMORY: Origin(
        "OpenMemory",
        tr("OpenMemory’s own memory is untouched."),
        tr("To change it in OpenMemory, edit or archive it on the dashboard’s Memories page."),
        tr(
            "To delete it in OpenMemory, use the dashboard’s Memories page. That only marks it as "
            "deleted: the text stays in OpenMemory’s database and exports."
        ),
    ),
    SourceFormat.LETTA: Origin(
        "Letta",
        tr("The Letta agent’s own memory is untouched."),
        tr(
            "To change it in Letta, edit the agent’s memory block, in Letta’s app or with "
            "agents.blocks.update()."
        ),
        tr(
            "To delete it in Letta, take it out of the agent’s memory block, or call "
            "agents.passages.delete() for an archival memory. The agent’s messages may still have "
            "it."
        ),
    ),
    SourceFormat.LANGGRAPH: Origin(
        "LangGraph",
        tr("LangGraph’s own store is untouched."),
        tr("To change it in LangGraph, call the store’s put() with the same namespace and key."),
        tr(
            "To delete it in LangGraph, call the store’s delete() with its namespace and key. The "
            "SQLite file may keep the text until you run VACUUM on it."
        ),
    ),
    SourceFormat.GRAPHITI: Origin(
        tr("Zep or Graphiti"),
        tr("The graph in Zep or Graphiti is untouched."),
        tr("To change it in Zep or Graphiti, add an episode that corrects it, or delete its edge."),
        tr(
            "To delete it, call graph.edge.delete() and graph.episode.delete() in Zep, or "
            "remove_episode() in Graphiti. The summaries of its nodes may still have it."
        ),
    ),
}


def origin_of(format: SourceFormat) -> Origin | None:
    """None for plain files and our own export, which no other program reads as its memory."""
    return _ORIGINS.get(format)
