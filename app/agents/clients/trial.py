"""Tests a connection as a program would make it: start the command, then try the token."""

import tempfile
from dataclasses import dataclass
from enum import StrEnum
from pathlib import Path
from typing import TextIO, cast

from app.agents.clients.entry import Entry
from app.agents.link.caller import greet
from app.agents.protocol import NotAllowedError
from app.translation import tr
from store.errors import MemlensError, VaultLockedError

PATIENCE_SECONDS = 30.0


class Outcome(StrEnum):
    WORKING = "working"
    NOT_SERVED = "not_served"
    REFUSED = "refused"
    FAILED = "failed"


@dataclass(frozen=True, slots=True)
class Trial:
    outcome: Outcome
    message: str
    tools: tuple[str, ...] = ()

    @property
    def is_set_up(self) -> bool:
        return self.outcome in (Outcome.WORKING, Outcome.NOT_SERVED)


def try_entry(entry: Entry, seconds: float = PATIENCE_SECONDS) -> Trial:
    """Reads no memory. It blocks, so the window runs it on a worker."""
    try:
        tools = _offered_tools(entry, seconds)
    except MemlensError as error:
        return Trial(Outcome.FAILED, str(error))
    try:
        greet(entry.vault_path, entry.token)
    except VaultLockedError:
        return Trial(
            Outcome.NOT_SERVED,
            tr(
                "It is set up, but the vault is not being served now. Open Memlens and unlock it, "
                "or run “memlens serve --detach”. Until then the agent cannot recall, and its "
                "proposals are queued."
            ),
            tools,
        )
    except NotAllowedError as error:
        return Trial(
            Outcome.REFUSED,
            tr("Memlens starts, but turns this agent away. {error}", error=error),
            tools,
        )
    except MemlensError as error:
        return Trial(
            Outcome.FAILED,
            tr("Memlens starts, but cannot use the vault. {error}", error=error),
            tools,
        )
    return Trial(Outcome.WORKING, tr("The connection works: the vault answered this agent."), tools)


def _offered_tools(entry: Entry, seconds: float) -> tuple[str, ...]:
    # Not at the top: with the SDK it takes a second to load, and only a test needs them.
    import anyio

    with tempfile.TemporaryFile("w+", encoding="utf-8", errors="replace") as complaints:
        try:
            tools = anyio.run(_list_tools, entry, cast(TextIO, complaints), seconds)
        except OSError as error:
            raise MemlensError(
                tr(
                    "{command} cannot be started: {strerror}. If Memlens has moved, connect again.",
                    command=entry.command,
                    strerror=error.strerror,
                )
            ) from None
        except Exception:
            # The SDK reports a server that ended in several ways, some as groups of exceptions.
            complaints.seek(0)
            last_words = complaints.read().strip().rpartition("\n")[2][:300]
            silent = tr("{command} started, but did not answer.", command=entry.command)
            said = tr("It said: {last_words}", last_words=last_words)
            raise MemlensError(f"{silent} {said}" if last_words else silent) from None
    if tools is None:
        raise MemlensError(
            tr(
                "{command} did not answer within {seconds:g} seconds.",
                command=entry.command,
                seconds=seconds,
            )
        )
    return tools


async def _list_tools(entry: Entry, complaints: TextIO, seconds: float) -> tuple[str, ...] | None:
    import anyio
    from mcp import Client, StdioServerParameters, stdio_client

    server = StdioServerParameters(
        command=entry.command,
        args=list(entry.args),
        env=dict(entry.env),
        # Programs start it from any folder, so it must not depend on ours.
        cwd=Path.home().anchor,
    )
    tools = None
    with anyio.move_on_after(seconds):
        async with Client(stdio_client(server, errlog=complaints)) as client:
            tools = tuple(tool.name for tool in (await client.list_tools()).tools)
    return tools
