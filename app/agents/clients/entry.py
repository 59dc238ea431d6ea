"""What a program is told about Memlens: the command to start, and its variables."""

import os
from collections.abc import Mapping
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any, Self

from app.agents.clients.catalogue import Program
from app.agents.clients.installation import own_command, require_lasting_place
from app.agents.clients.syntax import JSON
from app.agents.protocol import TOKEN_VARIABLE
from app.location import default_folder
from app.translation import tr
from store.errors import InvalidInputError

SERVER_NAME = "memlens"
VAULT_VARIABLE = "MEMLENS_VAULT"
PASSPHRASE_VARIABLE = "MEMLENS_PASSPHRASE"


@dataclass(frozen=True, slots=True, repr=False)
class Entry:
    command: str
    args: tuple[str, ...]
    env: Mapping[str, str]

    @classmethod
    def for_vault(cls, vault_path: Path, token: str, *, reference: bool = False) -> Self:
        require_lasting_place()
        words: list[str] = [*own_command(), "mcp", *(["--reference"] if reference else [])]
        command, *args = words
        folder = str(vault_path.expanduser().resolve())
        if any("\ud800" <= letter <= "\udfff" for letter in "".join([command, *args, folder])):
            raise InvalidInputError(
                tr(
                    "The path of the vault, or of Memlens, is not valid text, so no program’s "
                    "settings can hold it. Rename the folder. Nothing was changed."
                )
            )
        return cls(command, tuple(args), {TOKEN_VARIABLE: token, VAULT_VARIABLE: folder})

    @classmethod
    def from_settings(cls, found: object) -> Self | None:
        """None if it is not an entry that starts Memlens."""
        if not isinstance(found, dict):
            return None
        command, args, env = found.get("command"), found.get("args"), found.get("env", {})
        if not (isinstance(command, str) and isinstance(args, list) and isinstance(env, dict)):
            return None
        if TOKEN_VARIABLE not in env and not ("mcp" in args and "memlens" in f"{command}{args}"):
            return None
        return cls(command, tuple(map(str, args)), {key: str(env[key]) for key in env})

    @property
    def token(self) -> str:
        return self.env.get(TOKEN_VARIABLE, "")

    @property
    def vault_path(self) -> Path:
        named = self.env.get(VAULT_VARIABLE)
        return Path(os.path.expanduser(named)) if named else default_folder()  # noqa: PTH111

    def leads_to(self, vault_path: Path) -> bool:
        try:
            return self.vault_path.resolve() == vault_path.expanduser().resolve()
        except (OSError, RuntimeError, ValueError):
            return False

    def masked(self, token: str = "<token>") -> Self:
        """Variables that the owner added may be secrets too."""
        shown = {TOKEN_VARIABLE: token, VAULT_VARIABLE: self.env.get(VAULT_VARIABLE, "")}
        return replace(self, env={key: shown.get(key, "<hidden>") for key in self.env})

    def settings(self, program: Program | None = None) -> dict[str, Any]:
        transport = {"type": "stdio"} if program and program.names_transport else {}
        return {**transport, "command": self.command, "args": [*self.args], "env": {**self.env}}

    def snippet(self, program: Program | None = None) -> str:
        """To paste by hand. Without a program, in the shape that most of them read."""
        syntax, key = (program.syntax, program.servers_key) if program else (JSON, "mcpServers")
        return syntax.render({key: {SERVER_NAME: self.settings(program)}})


def passphrase_risk() -> str | None:
    if not os.environ.get(PASSPHRASE_VARIABLE):
        return None
    return tr(
        "{variable} is set. An agent started from here inherits it, and could then open the whole "
        "vault and approve its own proposals.",
        variable=PASSPHRASE_VARIABLE,
    )


def passphrase_warning() -> str | None:
    risk = passphrase_risk()
    return risk and tr("{risk} Unset it before you start one.", risk=risk)
