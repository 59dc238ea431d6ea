"""The demo's script, as read from resources/demo. Every `day` counts from today."""

import re
import tomllib
from dataclasses import dataclass, field
from importlib.resources import files
from typing import Any

from cattrs import Converter

from app.agents.registry import Access
from app.beliefs.names import OWNER_NAME
from app.demo.days import Days
from store.vocabulary import Authority, Certainty, EntityKind, Kind, SourceFormat, SourceType, Tool

FOLDER = files("resources") / "demo"

_CAST = "cast.toml"
_CALLS = "calls.toml"
_TALKS = "conversations.toml"
_MARKED = re.compile(r"\[(.+)\]")
_converter = Converter(forbid_extra_keys=True)


@dataclass(frozen=True, slots=True)
class Edit:
    day: int
    text: str | None = None
    exception: str | None = None
    # The day on which that exception ends.
    until: int | None = None


@dataclass(frozen=True, slots=True)
class Repeat:
    day: int
    said: str
    by: str = OWNER_NAME


@dataclass(frozen=True, slots=True, kw_only=True)
class Entry:
    """One memory and what became of it. Unless it says otherwise, the owner approves it."""

    day: int
    # Of something that arrived today.
    minutes_ago: int = 0
    kind: Kind
    # Without `text`, the statement is the part of `said` in square brackets.
    text: str | None = None
    said: str | None = None
    by: str = OWNER_NAME
    # With no agent, or with nothing said or found, the owner types it in.
    agent: str | None = None
    # The conversation or document that it came from.
    where: str | None = None
    source: SourceType = SourceType.EXPLICIT
    about: str | None = None
    # The relation's label and its other end.
    relation: tuple[str, str] | None = None
    project: str | None = None
    # An attribute and its value.
    sets: tuple[str, str] | None = None
    exception: str | None = None
    certainty: Certainty = Certainty.FIRM
    authority: Authority = Authority.STATEMENT
    sensitive: bool = False
    pinned: bool = False
    expires: int | None = None
    milestone: str | None = None
    link: str | None = None
    triggers: tuple[str, ...] = ()
    # `replaces` names the `key` of an earlier entry.
    key: str | None = None
    replaces: str | None = None
    waits: bool = False
    snooze: int | None = None
    reject: str | None = None
    refused: bool = False
    again: Repeat | None = None
    edit: Edit | None = None
    confirm: int | None = None
    retire: int | None = None
    forget: int | None = None

    @property
    def proposer(self) -> str | None:
        return self.agent if self.said or self.source is not SourceType.EXPLICIT else None

    @property
    def statement(self) -> str:
        if self.text:
            return self.text
        [marked] = _MARKED.findall(self.said or "")
        return f"{marked[0].upper()}{marked[1:]}"

    @property
    def quote(self) -> str | None:
        return self.said and _MARKED.sub(r"\1", self.said)


@dataclass(frozen=True, slots=True)
class Member:
    day: int
    name: str
    kind: EntityKind = EntityKind.PERSON
    aliases: tuple[str, ...] = ()
    retire: int | None = None


@dataclass(frozen=True, slots=True)
class Merge:
    day: int
    name: str
    into: str


@dataclass(frozen=True, slots=True)
class Completion:
    day: int
    project: str
    milestone: str


@dataclass(frozen=True, slots=True)
class Import:
    day: int
    file: str


@dataclass(frozen=True, slots=True)
class AgentCall:
    """What an agent sent, answered as a real one would be."""

    day: int
    agent: str
    tool: Tool
    arguments: dict[str, Any]
    minutes_ago: int = 0
    # The `key` of the entry whose id it names.
    about: str | None = None


@dataclass(frozen=True, slots=True)
class Talk:
    day: int
    format: SourceFormat
    title: str
    turns: tuple[str, ...]
    project: str | None = None
    # The owner approves its cards at once.
    approve: bool = False


@dataclass(frozen=True, slots=True)
class Cast:
    agents: tuple[str, ...]
    members: tuple[Member, ...]
    merges: tuple[Merge, ...]
    imports: tuple[Import, ...]
    # By agent.
    access: dict[str, Access] = field(default_factory=dict)
    completions: tuple[Completion, ...] = ()


def read_cast(days: Days) -> Cast:
    return _converter.structure(_read(_CAST, days), Cast)


def read_calls(days: Days) -> list[AgentCall]:
    return _converter.structure(_read(_CALLS, days)["calls"], list[AgentCall])


def read_talks(days: Days) -> list[Talk]:
    return _converter.structure(_read(_TALKS, days)["conversations"], list[Talk])


def read_entries(days: Days) -> list[Entry]:
    """A strand lists its entries by kind. Its `defaults` hold for each of them."""
    entries = []
    for name in sorted(file.name for file in FOLDER.iterdir()):
        if name.endswith(".toml") and name not in (_CAST, _CALLS, _TALKS):
            strand = _read(name, days)
            defaults = strand.pop("defaults")
            entries += [
                _converter.structure({**defaults, "kind": kind, **fields}, Entry)
                for kind, listed in strand.items()
                for fields in listed
            ]
    return entries


def _read(name: str, days: Days) -> dict[str, Any]:
    return tomllib.loads(days.written_out((FOLDER / name).read_text("utf-8")))
