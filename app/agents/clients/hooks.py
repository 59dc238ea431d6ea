"""Our three hooks in Claude Code's settings.json, and a change to them alone."""

import difflib
import json
import shlex
import shutil
import sys
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Self

from app.agents.clients.catalogue import Program
from app.agents.clients.installation import own_command
from app.agents.clients.settings import SettingsChange, parsed, rest_stays
from app.agents.clients.settings_file import SettingsError, SettingsFile
from app.agents.protocol import HookEvent
from app.translation import tr
from app.wording import Noun

OFFER = tr("Start each session with a brief, and learn from its conversations")
WHAT_HOOKS_DO = tr(
    "Each session starts with a brief of what you approved. When one ends or is compacted, Memlens "
    "reads the conversation if it took place in a project’s folder, and puts what seems worth "
    "keeping in your inbox. Conversations in other folders are not read."
)
ONLY_THE_BRIEF = tr(
    "Each session starts with a brief of what you approved. No conversation is read for as long as "
    "it may not propose anything."
)
WITHOUT_HOOKS = tr("No conversation is read, and it has to ask for its brief.")

# More than a hook ever takes. Without it, a session's end would allow 1.5 seconds.
_TIMEOUT_SECONDS = 10
_ENDINGS = (["||", "true"], ["exit", "0"])


def hook_entry(event: HookEvent, program: Program, system: str = sys.platform) -> dict[str, Any]:
    """One line for a shell, which every version runs. A version that knows no `args` would drop
    them, and start the window. The ending holds even once Memlens is moved or removed."""
    words = [*own_command(), "hook", event.word, "--settings", str(program.file)]
    entry: dict[str, Any] = {"type": "command"}
    if system == "win32" and not shutil.which("git"):
        # Without Git's bash, hooks run in PowerShell.
        quoted = " ".join("'" + word.replace("'", "''").replace("’", "’’") + "'" for word in words)
        entry |= {"shell": "powershell", "command": f"& {quoted}; exit 0"}
    else:
        words = [word.replace("\\", "/") for word in words] if system == "win32" else words
        entry["command"] = f"{shlex.join(words)} || true"
    return {**entry, "timeout": _TIMEOUT_SECONDS}


@dataclass(frozen=True, slots=True, repr=False)
class HookSettings:
    program: Program
    file: SettingsFile
    values: dict[str, Any]

    @classmethod
    def read(cls, program: Program) -> Self:
        if program.hooks_file is None:
            raise SettingsError(tr("Memlens has no hooks for {label}.", label=program.label))
        file = SettingsFile.read(program.hooks_file)
        values = parsed(file, program.syntax)
        hooks = values.get("hooks", {})
        if not isinstance(hooks, dict) or any(
            not isinstance(hooks.get(event, []), list) for event in HookEvent
        ):
            raise SettingsError(
                tr("In {path}, “hooks” does not hold a list for each event.", path=file.path)
            )
        # Numbers as they are, since a list that holds one of ours is written anew.
        return cls(program, file, json.loads(file.text) if values else values)

    @property
    def installed(self) -> bool:
        return all(any(self._ours(event)) for event in HookEvent)

    @property
    def switched_off(self) -> bool:
        return self.values.get("disableAllHooks") is True

    def with_hooks(self) -> SettingsChange | None:
        """None when they are there already."""
        lists = {}
        for event in HookEvent:
            wanted = {"hooks": [hook_entry(event, self.program)]}
            if wanted not in self._groups(event) or len(list(self._ours(event))) > 1:
                lists[event] = [*self._others(event), wanted]
        return self._change(lists)

    def without_hooks(self) -> SettingsChange | None:
        """None when there are none."""
        ours = [event for event in HookEvent if any(self._ours(event))]
        return self._change({event: self._others(event) for event in ours})

    def _groups(self, event: HookEvent) -> list[Any]:
        groups: list[Any] = self.values.get("hooks", {}).get(event, [])
        return groups

    def _ours(self, event: HookEvent) -> Iterator[dict[str, Any]]:
        return (one for group in self._groups(event) for one in _hooks_in(group) if _is_ours(one))

    def _others(self, event: HookEvent) -> list[Any]:
        """A group goes only if ours were all that it held."""
        groups = []
        for group in self._groups(event):
            others = [one for one in _hooks_in(group) if not _is_ours(one)]
            if len(others) == len(_hooks_in(group)):
                groups.append(group)
            elif others:
                groups.append({**group, "hooks": others})
        return groups

    def _change(self, lists: dict[HookEvent, list[Any]]) -> SettingsChange | None:
        if not lists:
            return None
        self.file.check_writable()
        hooks = {**self.values.get("hooks", {}), **lists}
        hooks = {event: groups for event, groups in hooks.items() if groups or event not in lists}
        expected = {key: value for key, value in self.values.items() if key != "hooks"}
        expected |= {"hooks": hooks} if hooks else {}
        syntax, text = self.program.syntax, self.file.text
        if not hooks:
            text = syntax.remove(text, ["hooks"])
        elif "hooks" not in self.values:
            text = syntax.put(text, ["hooks"], hooks)
        else:
            for event, groups in lists.items():
                path = ["hooks", event.value]
                text = syntax.put(text, path, groups) if groups else syntax.remove(text, path)
        if not _reads_as(text, expected):
            raise SettingsError(
                tr(
                    "{path} is laid out in a way that Memlens cannot change safely.",
                    path=self.file.path,
                )
            )
        after = HookSettings(self.program, self.file, expected)
        return SettingsChange(
            self.file, text, _diff(self._shown(), after._shown()), self._summary()
        )

    def _shown(self) -> list[str]:
        """Ours alone, a line each: the owner's other hooks may hold secrets."""
        return [f"{event}: {one['command']}" for event in HookEvent for one in self._ours(event)]

    def _summary(self) -> str:
        if not self.file.content:
            return tr("{path} will hold only these hooks.", path=self.file.path)
        lists = (one for one in self.values.get("hooks", {}).values() if isinstance(one, list))
        hooks = (hook for groups in lists for group in groups for hook in _hooks_in(group))
        others = sum(not _is_ours(hook) for hook in hooks)
        return rest_stays(self.file, others, Noun("other hook", "other hooks"))


@dataclass(frozen=True, slots=True)
class HooksPlan:
    # Whether they are there afterwards, and what that means.
    installed: bool
    meaning: str
    # None when the file stays as it is.
    change: SettingsChange | None = None
    warnings: tuple[str, ...] = ()


def plan_hooks(program: Program, *, wanted: bool, may_propose: bool) -> HooksPlan | None:
    """A file that cannot be changed costs the hooks, and not the connection."""
    if program.hooks_file is None:
        return None
    change, warnings = None, []
    try:
        settings = HookSettings.read(program)
        change, installed = settings.with_hooks() if wanted else settings.without_hooks(), wanted
        if wanted and settings.switched_off:
            warnings.append(
                tr(
                    "No hook runs while “disableAllHooks” is set in {hooks_file}.",
                    hooks_file=program.hooks_file,
                )
            )
    except SettingsError as error:
        installed = bool(hooks_installed(program))
        if wanted or installed:
            outcome = tr("stay as they are") if installed else tr("are left out")
            warnings.append(
                tr(
                    "{error} So the hooks {outcome}: put that right and connect again.",
                    error=error,
                    outcome=outcome,
                )
            )
    meaning = (WHAT_HOOKS_DO if may_propose else ONLY_THE_BRIEF) if installed else WITHOUT_HOOKS
    return HooksPlan(installed, meaning, change, tuple(warnings))


def hooks_installed(program: Program) -> bool | None:
    """None for a program that has no hooks."""
    if program.hooks_file is None:
        return None
    try:
        return HookSettings.read(program).installed
    except SettingsError:
        return False


def _hooks_in(group: object) -> list[Any]:
    hooks = group.get("hooks") if isinstance(group, dict) else None
    return hooks if isinstance(hooks, list) else []


def _is_ours(hook: object) -> bool:
    """By its whole shape, wherever Memlens lay then. A line that the owner wrote is theirs."""
    command = hook.get("command") if isinstance(hook, dict) else None
    try:
        words = shlex.split(command) if isinstance(command, str) else []
    except ValueError:
        return False
    match words:
        case [*start, "hook", event, "--settings", _, _, _] if words[-2:] in _ENDINGS:
            start = start[1:] if words[0] == "&" else start
            return any(event == one.word for one in HookEvent) and _starts_memlens(start)
    return False


def _starts_memlens(words: list[str]) -> bool:
    match words:
        case [program]:
            return "memlens" in Path(program).name.lower() or (program,) == own_command()
        case [_, "-P", script]:
            return script.replace("\\", "/").endswith("ui/launch.py")
    return False


def _reads_as(text: str, expected: dict[str, Any]) -> bool:
    """Compared as text, so that two readings of a NaN are equal."""
    try:
        return json.dumps(json.loads(text), sort_keys=True) == json.dumps(expected, sort_keys=True)
    except ValueError:
        return False


def _diff(before: list[str], after: list[str]) -> tuple[str, ...]:
    lines = difflib.unified_diff(before, after, n=len(before), lineterm="")
    # Its first three lines name the files and the line numbers.
    return tuple(f"{line[0]} {line[1:]}" for line in list(lines)[3:])
