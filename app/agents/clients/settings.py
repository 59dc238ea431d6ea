"""A program's settings: what they say about Memlens, and a change to that alone."""

import copy
import difflib
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Self, TypeAlias

from tomlkit.exceptions import TOMLKitError

from app import wording
from app.agents.clients.catalogue import Program
from app.agents.clients.entry import PASSPHRASE_VARIABLE, SERVER_NAME, Entry
from app.agents.clients.settings_file import SettingsError, SettingsFile
from app.agents.clients.syntax import Syntax
from app.translation import tr
from app.wording import Noun

# The keys that lead to a value, and the value. None removes it.
_Edit: TypeAlias = tuple[tuple[str, ...], Any]


@dataclass(frozen=True, slots=True)
class SettingsChange:
    file: SettingsFile
    text: str = field(repr=False)
    # Made from our entry alone, so that no line of the owner's other settings can show in it.
    diff: tuple[str, ...]
    summary: str

    def apply(self) -> Path | None:
        """Returns the backup. Refuses if the file is no longer as it was read."""
        return self.file.replace(self.text)


@dataclass(frozen=True, slots=True, repr=False)
class Settings:
    program: Program
    file: SettingsFile
    values: dict[str, Any]

    @classmethod
    def read(cls, program: Program) -> Self:
        file = SettingsFile.read(program.file)
        values = parsed(file, program.syntax)
        if not isinstance(values.get(program.servers_key, {}), dict):
            raise SettingsError(
                tr(
                    "In {path}, “{servers_key}” does not hold servers by name.",
                    path=file.path,
                    servers_key=program.servers_key,
                )
            )
        return cls(program, file, values)

    @property
    def servers(self) -> dict[str, Any]:
        servers: dict[str, Any] = self.values.get(self.program.servers_key, {})
        return servers

    @property
    def entry(self) -> Entry | None:
        return Entry.from_settings(self.servers.get(SERVER_NAME))

    @property
    def switched_off(self) -> bool:
        ours = self.servers[SERVER_NAME] if self.entry else {}
        return ours.get("enabled") is False or ours.get("disabled") is True

    def with_entry(self, entry: Entry) -> SettingsChange:
        """What the owner added to an earlier entry stays, except the passphrase."""
        old = self.entry
        if SERVER_NAME in self.servers and not old:
            raise SettingsError(
                tr(
                    "{path} already has a server called “{server_name}” that does not start "
                    "Memlens. Rename or remove that one.",
                    path=self.file.path,
                    server_name=SERVER_NAME,
                )
            )
        env = {**(old.env if old else {}), **entry.env}
        env.pop(PASSPHRASE_VARIABLE, None)
        shown = Entry(entry.command, entry.args, env).masked("<new token>")
        return self._change(list(self._edits_for(entry)), shown)

    def without_entry(self) -> SettingsChange:
        return self._change([((self.program.servers_key, SERVER_NAME), None)], None)

    def _edits_for(self, entry: Entry) -> Iterator[_Edit]:
        key = self.program.servers_key
        wanted = entry.settings(self.program)
        if key not in self.values:
            yield (key,), {SERVER_NAME: wanted}
        elif SERVER_NAME not in self.servers:
            yield (key, SERVER_NAME), wanted
        else:
            yield from _differences((key, SERVER_NAME), self.servers[SERVER_NAME], wanted)
            if PASSPHRASE_VARIABLE in self.servers[SERVER_NAME].get("env", {}):
                yield (key, SERVER_NAME, "env", PASSPHRASE_VARIABLE), None

    def _change(self, edits: list[_Edit], shown: Entry | None) -> SettingsChange:
        self.file.check_writable()
        text = self._edited(edits)
        if text is None:
            raise SettingsError(
                tr(
                    "{path} is laid out in a way that Memlens cannot change safely.",
                    path=self.file.path,
                )
            )
        return SettingsChange(self.file, text, self._diff(shown), self._summary())

    def _edited(self, edits: list[_Edit]) -> str | None:
        """None unless reading the new text shows these edits and no other difference."""
        syntax, text, expected = self.program.syntax, self.file.text, copy.deepcopy(self.values)
        try:
            for path, value in edits:
                parent = expected
                for key in path[:-1]:
                    parent = parent[key]
                if value is None:
                    del parent[path[-1]]
                    text = syntax.remove(text, path)
                else:
                    parent[path[-1]] = value
                    text = syntax.put(text, path, value)
            # In TOML a table goes with its last member.
            no_servers: dict[str, Any] = {self.program.servers_key: {}}
            return text if no_servers | syntax.parse(text) == no_servers | expected else None
        except (ValueError, TOMLKitError):
            return None

    def _diff(self, shown: Entry | None) -> tuple[str, ...]:
        old = self.entry.masked("<old token>") if self.entry else None
        before, after = (
            one.snippet(self.program).splitlines() if one else [] for one in (old, shown)
        )
        if self.program.servers_key in self.values:
            # What encloses the entry stays, and must not look as if it came or went with it.
            around = self.program.syntax.render({self.program.servers_key: {"": 0}}).splitlines()
            frame = [line for line in before or after if line in around]
            before, after = before or frame, after or frame
        lines = difflib.unified_diff(before, after, n=len(before), lineterm="")
        # Its first three lines name the files and the line numbers.
        return tuple(f"{line[0]} {line[1:]}" for line in list(lines)[3:])

    def _summary(self) -> str:
        if not self.file.content:
            return tr("{path} will hold only this.", path=self.file.path)
        others = len(self.servers.keys() - {SERVER_NAME})
        return rest_stays(self.file, others, Noun("other server", "other servers"))


def rest_stays(file: SettingsFile, others: int, noun: Noun) -> str:
    if not others:
        return tr(
            "Everything else in {path} stays as it is. A backup is kept beside it.", path=file.path
        )
    return tr(
        "Everything else in {path} stays as it is, including {others}. A backup is kept beside it.",
        path=file.path,
        others=wording.counted(others, *noun),
    )


def parsed(file: SettingsFile, syntax: Syntax) -> dict[str, Any]:
    try:
        return syntax.parse(file.text)
    except (ValueError, RecursionError) as error:
        reason = tr("It is nested too deeply") if isinstance(error, RecursionError) else error
        raise SettingsError(
            tr(
                "{path} is not valid {name}. {reason}.",
                path=file.path,
                name=syntax.name,
                reason=reason,
            )
        ) from None


def _differences(
    path: tuple[str, ...], old: dict[str, Any], new: dict[str, Any]
) -> Iterator[_Edit]:
    for key, value in new.items():
        if isinstance(value, dict) and key in old:
            yield from _differences((*path, key), old[key], value)
        elif old.get(key) != value:
            yield (*path, key), value
