"""The languages that settings are written in. Each raises ValueError for a text it cannot read."""

import json
import tomllib
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, Protocol

import tomlkit
from tomlkit.items import InlineTable

from app.agents.clients import jsonc


class Syntax(Protocol):
    @property
    def name(self) -> str: ...

    def parse(self, text: str) -> dict[str, Any]:
        """Fractions stay text, so that two readings of a NaN are equal."""

    def render(self, settings: dict[str, Any]) -> str: ...

    def put(self, text: str, path: Sequence[str], value: Any) -> str: ...

    def remove(self, text: str, path: Sequence[str]) -> str: ...


@dataclass(frozen=True, slots=True)
class _Json:
    comments: bool
    name: str = "JSON"

    def parse(self, text: str) -> dict[str, Any]:
        plain = jsonc.as_plain_json(text) if self.comments else text
        if not plain.strip():
            return {}
        try:
            settings = json.loads(plain, parse_float=str, parse_constant=str)
        except json.JSONDecodeError as error:
            reason = error.msg.removesuffix(" at")
            if plain.startswith(("//", "/*"), error.pos) and not self.comments:
                reason = "This program allows no comments"
            raise ValueError(f"{reason} (at line {error.lineno}, column {error.colno})") from None
        if not isinstance(settings, dict):
            raise ValueError("It does not start with {")
        return settings

    def render(self, settings: dict[str, Any]) -> str:
        return json.dumps(settings, indent=2, ensure_ascii=False) + "\n"

    def put(self, text: str, path: Sequence[str], value: Any) -> str:
        if not jsonc.as_plain_json(text).strip():
            newline = "\r\n" if "\r\n" in text else "\n"
            text = f"{text.rstrip()}{newline}{{}}{newline}".lstrip()
        return jsonc.put(text, path, value)

    def remove(self, text: str, path: Sequence[str]) -> str:
        return jsonc.remove(text, path)


@dataclass(frozen=True, slots=True)
class _Toml:
    name: str = "TOML"

    def parse(self, text: str) -> dict[str, Any]:
        return tomllib.loads(text, parse_float=str)

    def render(self, settings: dict[str, Any]) -> str:
        return tomlkit.dumps(settings)

    def put(self, text: str, path: Sequence[str], value: Any) -> str:
        if isinstance(value, dict) and (appended := self._append(text, path, value)):
            return appended
        document = tomlkit.parse(text)
        parent = _table_at(document, path[:-1])
        if isinstance(value, dict) and isinstance(parent, InlineTable):
            value = _inline(value)
        parent[path[-1]] = value
        return tomlkit.dumps(document)

    def remove(self, text: str, path: Sequence[str]) -> str:
        document = tomlkit.parse(text)
        del _table_at(document, path[:-1])[path[-1]]
        return _with_following_comments(text, tomlkit.dumps(document))

    def _append(self, text: str, path: Sequence[str], table: dict[str, Any]) -> str | None:
        """At the end it comes between no comment and its table. None where TOML forbids that."""
        for key in reversed(path):
            table = {key: table}
        newline = "\r\n" if "\r\n" in text else "\n"
        gap = "" if not text else newline if text.endswith("\n") else newline * 2
        appended = text + gap + self.render(table).replace("\n", newline)
        try:
            self.parse(appended)
        except ValueError:
            return None
        return appended


def _table_at(document: tomlkit.TOMLDocument, path: Sequence[str]) -> Any:
    table: Any = document
    for key in path:
        table = table[key]
    return table


def _inline(values: dict[str, Any]) -> InlineTable:
    table = tomlkit.inline_table()
    for key, value in values.items():
        table[key] = _inline(value) if isinstance(value, dict) else value
    return table


def _with_following_comments(before: str, after: str) -> str:
    """tomlkit takes the comments below a table away with it, though they introduce what follows."""
    remaining = after.splitlines(keepends=True)[::-1]
    kept: list[str] = []
    comments: list[str] = []
    for line in before.splitlines(keepends=True):
        if remaining and line == remaining[-1]:
            kept += [*comments, remaining.pop()]
            comments = []
        elif line.lstrip().startswith("#") or (comments and line.isspace()):
            comments.append(line)
        else:
            kept += comments
            comments = []
    if remaining:
        # A line was changed rather than dropped, as in an inline table.
        return after
    text = "".join(kept + comments)
    ends_in_gap = text.endswith(("\n\n", "\n\r\n")) and not before.endswith(("\n\n", "\n\r\n"))
    return text.removesuffix("\n").removesuffix("\r") if ends_in_gap else text


JSON: Syntax = _Json(comments=False)
JSON_WITH_COMMENTS: Syntax = _Json(comments=True)
TOML: Syntax = _Toml()
