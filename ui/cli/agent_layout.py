"""Agents, their calls and their checkpoints, as JSON and as lines to read."""

from collections.abc import Iterable, Iterator
from dataclasses import fields
from typing import Any

from app import wording
from app.agents.checkpoints import CheckpointView
from app.agents.log import ANSWER_WORDS, LogEntry
from app.agents.registry import AgentView
from app.codec import to_plain
from ui.cli.documents import memories_json, memory_json
from ui.cli.layout import memory_lines
from ui.cli.lines import in_words, local_time, table


def agent_table(agents: Iterable[AgentView]) -> list[str]:
    rows = (
        (
            in_words(one.state),
            local_time(one.last_call_at) if one.last_call_at else "never",
            one.waiting,
            f"{one.name}: reads {one.access.in_words()}",
        )
        for one in agents
    )
    return table(("State", "Last call", "Waiting", "Agent"), rows)


def agent_lines(agent: AgentView) -> list[str]:
    access = agent.access
    facts = {
        "Id": agent.id,
        "State": in_words(agent.state),
        "Program": agent.client,
        "Reads": access.in_words(),
        "Conversations": "may search them" if access.conversations else "no",
        "May propose": "yes" if access.may_propose else "no",
        "Added": wording.local_day(agent.created_at),
        "Last call": local_time(agent.last_call_at) if agent.last_call_at else "never",
        "This week": wording.counted(agent.calls_this_week, "call"),
        "In the inbox": f"{agent.waiting:,}",
        "Checkpoints": f"{agent.checkpoints:,}",
    }
    return [agent.name, "", *(f"{label:15}{value}" for label, value in facts.items() if value)]


def call_json(entry: LogEntry) -> dict[str, Any]:
    plain = (field.name for field in fields(entry) if field.name not in ("given", "about"))
    return {
        **{name: to_plain(getattr(entry, name)) for name in plain},
        "given": memories_json(entry.given),
        "about": entry.about and memory_json(entry.about),
    }


def call_lines(entries: Iterable[LogEntry]) -> Iterator[str]:
    for entry in entries:
        query = f" “{entry.query}”" if entry.query else ""
        answer = f": {ANSWER_WORDS[entry.answer].lower()}" if entry.answer else ""
        yield f"{local_time(entry.at)}  {entry.what}{query}{answer}"
        memories = [*filter(None, [entry.about]), *entry.given]
        yield from (f"    {line}" for line in filter(None, [entry.why, *memory_lines(memories)]))


def checkpoint_lines(checkpoints: Iterable[CheckpointView]) -> Iterator[str]:
    for one in checkpoints:
        where = f" in {one.project}" if one.project else ""
        yield f"{one.id}  {one.agent}{where}: {one.thread}"
        yield f"  Saved {local_time(one.saved_at)}, kept until {wording.local_day(one.expires_at)}"
        if not one.offered:
            yield "  No longer offered: its milestone is complete or its project closed."
        yield from (f"  > {line}" for line in one.state.split("\n"))
