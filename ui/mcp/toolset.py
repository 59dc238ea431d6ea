"""What a set of tools is made of, and short ways to write their schemas."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from typing import Any, TypeAlias

from mcp import types

from app.agents.protocol import Reply
from app.vocabulary import Tool

Schema: TypeAlias = dict[str, Any]

READING = types.ToolAnnotations(
    read_only_hint=True, destructive_hint=False, idempotent_hint=True, open_world_hint=False
)
# Also for removals: an agent only ever asks, and the owner decides.
PROPOSING = types.ToolAnnotations(
    read_only_hint=False, destructive_hint=False, idempotent_hint=True, open_world_hint=False
)


@dataclass(frozen=True, slots=True)
class Toolset:
    instructions: str
    tools: list[types.Tool]
    # Turns the vault's reply into the structured content and the texts beside it.
    present: Callable[[Tool, Reply], tuple[Reply, list[str]]]


def text(description: str | None = None) -> Schema:
    return described({"type": "string"}, description)


def choice(values: Iterable[str], description: str | None = None) -> Schema:
    return described({"type": "string", "enum": [str(value) for value in values]}, description)


def list_of(item: Schema, description: str | None = None) -> Schema:
    return described({"type": "array", "items": item}, description)


def record(
    required: Mapping[str, Schema],
    optional: Mapping[str, Schema] | None = None,
    *,
    closed: bool = False,
) -> Schema:
    schema: Schema = {"type": "object", "properties": {**required, **(optional or {})}}
    if required:
        schema["required"] = list(required)
    if closed:
        schema["additionalProperties"] = False
    return schema


def described(schema: Schema, description: str | None) -> Schema:
    return {**schema, "description": description} if description else schema
